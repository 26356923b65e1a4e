//! A grid of tiles.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::cells::Cells;
use super::fit::Fits;
use super::{Grid, Orientation, Tile, Tileset};
use crate::kernel::check_size;
use crate::{Alpha, Point, Rect, Size, SizeError};

/// A grid of tiles. A frame costs what it shows, whatever the size of the layer.
///
/// ```
/// # use multiplane::{Image, scene::{Tile, TileLayer, Tileset}};
/// # let sheet = Image::new(64, 64)?;
/// let tileset = Tileset::sheet(&sheet, (16, 16));
/// let mut ground = TileLayer::from_fn(tileset, (16, 16), (200, 12), |cell| (cell.y > 8).then(|| Tile::new(1)))?;
/// ground.set((5, 9), None);
/// assert_eq!(ground.get((6, 9)), Some(Tile::new(1)));
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[derive(Clone)]
pub struct TileLayer {
    pub(super) tileset: Arc<Tileset>,
    pub(super) grid: Grid,
    pub(super) cells: Cells,
    /// The pixels that any tile which the layer has held can touch, from its anchor.
    pub(super) reach: Rect,
    /// The worst class of any tile that the layer has held.
    pub(super) alpha: Alpha,
    /// For each picture, a bit for each way to flip and turn it that the two above allow for.
    admitted: Vec<u32>,
    pub(super) fits: Fits,
    crop: Rect,
}

impl TileLayer {
    /// An empty layer of `size` columns and rows. A plain cell size will do as the `grid`.
    pub fn new(
        tileset: impl Into<Arc<Tileset>>,
        grid: impl Into<Grid>,
        size: impl Into<Size>,
    ) -> Result<Self, SizeError> {
        Self::from_fn(tileset, grid, size, |_| None)
    }

    /// The layer whose tiles `tile_at` gives.
    pub fn from_fn(
        tileset: impl Into<Arc<Tileset>>,
        grid: impl Into<Grid>,
        size: impl Into<Size>,
        tile_at: impl FnMut(Point) -> Option<Tile>,
    ) -> Result<Self, SizeError> {
        let extent = Rect::from(size.into());
        check_size(extent.size())?;
        let mut tiles = Vec::with_capacity(extent.size().area() as usize);
        tiles.extend(extent.rows().flat_map(|y| extent.columns().map(move |x| Point { x, y })).map(tile_at));
        Self::from_tiles(tileset, grid, extent, tiles)
    }

    /// The layer whose cells in `extent` hold `tiles`, row after row. A plain [`Size`] will do as the extent.
    pub fn from_tiles(
        tileset: impl Into<Arc<Tileset>>,
        grid: impl Into<Grid>,
        extent: impl Into<Rect>,
        mut tiles: Vec<Option<Tile>>,
    ) -> Result<Self, SizeError> {
        let extent = extent.into();
        if (tiles.len() as u64) < extent.size().area() {
            return Err(SizeError::BufferTooShort { length: tiles.len(), size: extent.size() });
        }
        tiles.truncate(extent.size().area() as usize);
        let mut layer = Self::endless(tileset, grid);
        // Few are new, and a search for them keeps all that it needs in registers.
        let mut rest = tiles.iter().flatten();
        while let Some(&tile) = rest.find(|&&tile| layer.is_new(tile)) {
            layer.admit(tile);
        }
        Ok(Self { cells: Cells::dense(extent, tiles), ..layer })
    }

    /// An empty layer that takes a tile in any cell, negative ones too, and uses memory only near those.
    pub fn endless(tileset: impl Into<Arc<Tileset>>, grid: impl Into<Grid>) -> Self {
        let tileset: Arc<Tileset> = tileset.into();
        Self {
            admitted: vec![0; tileset.len()],
            fits: Fits::new(tileset.len()),
            tileset,
            grid: grid.into(),
            cells: Cells::endless(),
            reach: Rect::default(),
            alpha: Alpha::Opaque,
            crop: Rect::EVERYTHING,
        }
    }

    /// Shows only the pixels of the layer that are inside `rect`.
    #[must_use]
    pub fn cropped(self, rect: impl Into<Rect>) -> Self {
        Self { crop: rect.into(), ..self }
    }

    /// The pictures of its tiles.
    pub fn tileset(&self) -> &Arc<Tileset> {
        &self.tileset
    }

    /// Where its cells lie.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The cells outside of which all are empty.
    pub fn extent(&self) -> Rect {
        self.cells.extent()
    }

    /// The pixels outside of which nothing is drawn.
    pub fn bounds(&self) -> Rect {
        let reaches = self.grid.outermost(self.extent()).map(|cell| self.reach.translated(self.grid.anchor(cell)));
        reaches.fold(Rect::default(), Rect::union).intersection(self.crop)
    }

    /// The tile in a cell.
    #[inline]
    pub fn get(&self, cell: impl Into<Point>) -> Option<Tile> {
        self.cells.get(cell.into())
    }

    /// Puts a tile, or `None`, in a cell. A cell outside a layer of fixed size stays empty.
    pub fn set(&mut self, cell: impl Into<Point>, tile: impl Into<Option<Tile>>) {
        let tile = tile.into();
        self.cells.set(cell.into(), tile);
        if let Some(tile) = tile.filter(|&tile| self.is_new(tile)) {
            self.admit(tile);
        }
    }

    /// Every tile with its cell.
    pub fn tiles(&self) -> impl Iterator<Item = (Point, Tile)> {
        self.cells.blocks().flat_map(|block| block.filled())
    }

    /// Whether the cells are plain rectangles and no tile leaves its own, so that none overlap.
    pub(super) fn is_tidy(&self) -> bool {
        let cell = self.grid.cell;
        self.grid.orientation == Orientation::Orthogonal
            && Rect::at(Point::new(0, (cell.height as i32).wrapping_neg()), cell).encloses(self.reach)
    }

    /// The anchors from which a tile can reach into `area`.
    #[inline]
    pub(super) fn anchors_reaching(&self, area: Rect) -> Rect {
        let first = area.corner() - Point::new(self.reach.right(), self.reach.bottom()) + Point::new(1, 1);
        let end = Point::new(area.right(), area.bottom()) - self.reach.corner();
        if area.is_empty() { area } else { Rect::spanning(first.x..end.x, first.y..end.y) }
    }

    /// Whether the tileset has its picture, which the layer has not yet held in this pose.
    #[inline]
    fn is_new(&self, tile: Tile) -> bool {
        self.admitted.get(tile.index()).is_some_and(|poses| poses >> tile.pose() & 1 == 0)
    }

    #[cold]
    fn admit(&mut self, tile: Tile) {
        self.admitted[tile.index()] |= 1 << tile.pose();
        let Some(art) = self.tileset.get(tile) else { return };
        self.fits.note(tile.index(), art, self.grid.cell);
        let size = art.size_in(self.grid.cell);
        for phase in self.tileset.phases(art).filter(|phase| !phase.sprite.ink().is_empty()) {
            // Scaling leaves rounding errors, which must not widen a tile that just fills its cell.
            let bounds = phase.transform(tile, size.into()).apply_to_bounds(phase.sprite.ink()).inflated(-1e-6);
            self.reach = self.reach.union(bounds.pixels());
            self.alpha = self.alpha.max(phase.sprite.alpha());
        }
    }
}

impl fmt::Debug for TileLayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TileLayer").field("grid", &self.grid).field("extent", &self.extent()).finish_non_exhaustive()
    }
}

/// Puts each tile in its cell.
impl Extend<(Point, Tile)> for TileLayer {
    fn extend<I: IntoIterator<Item = (Point, Tile)>>(&mut self, tiles: I) {
        tiles.into_iter().for_each(|(cell, tile)| self.set(cell, tile));
    }
}
