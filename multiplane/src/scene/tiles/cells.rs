//! Where a layer keeps its tiles.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::Tile;
use crate::{Point, Rect};

const CHUNK_SIDE: u32 = 16;
const CHUNK_CELLS: usize = (CHUNK_SIDE * CHUNK_SIDE) as usize;

/// The cells of a layer, at four bytes each.
#[derive(Clone)]
pub(super) struct Cells {
    /// The cells outside of which all are empty.
    extent: Rect,
    store: Store,
}

#[derive(Clone)]
enum Store {
    /// Every cell of the extent, row after row.
    Dense(Vec<Option<Tile>>),
    /// The squares that have held a tile, by their first row and column.
    Chunked(BTreeMap<(i32, i32), Box<[Option<Tile>; CHUNK_CELLS]>>),
}

/// Cells that lie together in memory, row after row. Those past the end of `tiles` are empty.
#[derive(Clone, Copy, Default)]
pub(super) struct Block<'a> {
    pub rect: Rect,
    pub tiles: &'a [Option<Tile>],
}

impl Cells {
    /// `tiles` holds every cell of `extent`.
    pub fn dense(extent: Rect, tiles: Vec<Option<Tile>>) -> Self {
        Self { extent, store: Store::Dense(tiles) }
    }

    pub fn endless() -> Self {
        Self { extent: Rect::default(), store: Store::Chunked(BTreeMap::new()) }
    }

    pub fn extent(&self) -> Rect {
        self.extent
    }

    /// The block that holds `cell`, if any does.
    #[inline]
    pub fn block(&self, cell: Point) -> Block<'_> {
        match &self.store {
            Store::Dense(tiles) => Block { rect: self.extent, tiles },
            Store::Chunked(chunks) => {
                let rect = chunk_round(cell);
                Block { rect, tiles: chunks.get(&(rect.y, rect.x)).map_or(&[], |chunk| &chunk[..]) }
            }
        }
    }

    /// Every block that may hold a tile.
    pub fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        let (dense, chunks) = match &self.store {
            Store::Dense(tiles) => (Some(Block { rect: self.extent, tiles }), None),
            Store::Chunked(chunks) => (None, Some(chunks)),
        };
        let chunks = chunks.into_iter().flatten();
        dense
            .into_iter()
            .chain(chunks.map(|(&(y, x), tiles)| Block { rect: chunk_round(Point { x, y }), tiles: &tiles[..] }))
    }

    #[inline]
    pub fn get(&self, cell: Point) -> Option<Tile> {
        self.block(cell).get(cell)
    }

    /// A way to read cells that is fast for neighbours.
    #[inline]
    pub fn reader(&self) -> impl FnMut(Point) -> Option<Tile> + Copy {
        let mut block = Block::default();
        move |cell| {
            if place_in(block.rect, cell).is_none() {
                block = self.block(cell);
            }
            block.get(cell)
        }
    }

    /// Changes a cell, unless it is outside a dense extent.
    pub fn set(&mut self, cell: Point, tile: Option<Tile>) {
        if tile == self.get(cell) {
            return;
        }
        let (rect, tiles) = match &mut self.store {
            Store::Dense(tiles) => (self.extent, &mut tiles[..]),
            Store::Chunked(chunks) => {
                let rect = chunk_round(cell);
                self.extent = self.extent.union(rect);
                (rect, &mut chunks.entry((rect.y, rect.x)).or_insert_with(|| Box::new([None; CHUNK_CELLS]))[..])
            }
        };
        if let Some(place) = place_in(rect, cell) {
            tiles[place] = tile;
        }
    }
}

impl Block<'_> {
    #[inline]
    fn get(&self, cell: Point) -> Option<Tile> {
        *self.tiles.get(place_in(self.rect, cell)?)?
    }

    /// Its tiles, each with its cell, row by row.
    pub fn filled(self) -> impl Iterator<Item = (Point, Tile)> {
        let rows = self.rect.rows().zip(self.tiles.chunks(self.rect.width.max(1) as usize));
        rows.flat_map(move |(y, row)| {
            self.rect.columns().zip(row).filter_map(move |(x, &tile)| Some((Point { x, y }, tile?)))
        })
    }
}

fn chunk_round(cell: Point) -> Rect {
    let start = |index: i32| index & -(CHUNK_SIDE as i32);
    Rect::new(start(cell.x), start(cell.y), CHUNK_SIDE, CHUNK_SIDE)
}

#[inline]
fn place_in(rect: Rect, cell: Point) -> Option<usize> {
    let (x, y) = (cell.x.wrapping_sub(rect.x) as u32, cell.y.wrapping_sub(rect.y) as u32);
    (x < rect.width && y < rect.height).then(|| y as usize * rect.width as usize + x as usize)
}
