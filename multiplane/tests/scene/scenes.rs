//! Layers to test with.

use multiplane::scene::{Grid, Orientation, RenderOrder, Stagger, Tile, TileArt, TileLayer, Tileset};
use multiplane::{Alpha, Color, Flip, Image, Point, Size, Sprite};
use proptest::prelude::*;

pub fn noise(seed: u32, at: Point) -> u32 {
    let mixed = seed.wrapping_mul(0x9e37_79b9)
        ^ (at.x as u32).wrapping_mul(0x85eb_ca6b)
        ^ (at.y as u32).wrapping_mul(0xc2b2_ae35);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    mixed ^ mixed >> 13
}

pub fn noisy(seed: u32, size: impl Into<Size>, class: Alpha) -> Image {
    let size = size.into();
    let color = |at| match (Color::argb(noise(seed, at)), class) {
        (color, Alpha::Opaque) => color.with_alpha(255),
        (color, Alpha::Cutout) => color.with_alpha(if color.a < 100 { 0 } else { 255 }),
        (color, Alpha::Translucent) => color,
    };
    Image::from_fn(size.width, size.height, color).unwrap()
}

pub fn solid(size: impl Into<Size>, color: Color) -> Sprite {
    let size = size.into();
    Image::from_fn(size.width, size.height, |_| color).unwrap().into()
}

/// What a layer of noise is like.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub seed: u32,
    pub grid: Grid,
    /// The worst class of its tiles.
    pub class: Alpha,
    /// Whether tiles have any size and offset, and not that of a cell.
    pub ragged: bool,
    pub flipped: bool,
    /// The share of cells that hold a tile, in percent.
    pub fill: u32,
}

impl Recipe {
    pub fn tileset(&self) -> Tileset {
        let art = |index: u32| {
            let class = [Alpha::Opaque, Alpha::Cutout, Alpha::Translucent][index as usize % 3].min(self.class);
            let [a, b, c, d] = noise(self.seed, Point::new(index as i32, -1)).to_le_bytes().map(u32::from);
            let size = if self.ragged { Size::new(3 + a % 20, 3 + b % 28) } else { self.grid.cell };
            let mut art = TileArt::from(Sprite::from(noisy(self.seed + index, size, class)));
            if self.ragged {
                art.offset = Point::new(c as i32 % 9 - 4, d as i32 % 9 - 4);
            }
            art
        };
        (0..7).map(art).collect()
    }

    pub fn tile(&self, cell: Point) -> Option<Tile> {
        let [a, b, c, _] = noise(self.seed, cell).to_le_bytes();
        let is_square = self.grid.cell.width == self.grid.cell.height;
        let flip =
            Flip { horizontal: c & 1 > 0, vertical: c & 2 > 0, diagonal: c & 4 > 0 && (is_square || self.ragged) };
        (u32::from(a) % 100 < self.fill)
            .then(|| Tile::new(usize::from(b) % 7).with_flip(if self.flipped { flip } else { Flip::NONE }))
    }

    pub fn layer(&self, size: impl Into<Size>) -> TileLayer {
        TileLayer::from_fn(self.tileset(), self.grid, size, |cell| self.tile(cell)).unwrap()
    }
}

pub fn grids() -> impl Strategy<Value = Grid> {
    let staggers = [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];
    let orders = [RenderOrder::RightDown, RenderOrder::RightUp, RenderOrder::LeftDown, RenderOrder::LeftUp];
    let orientations = prop_oneof![
        Just(Orientation::Orthogonal),
        Just(Orientation::Isometric { rows: 12 }),
        (0..4_usize, 0..5_u32).prop_map(move |(at, side)| Orientation::Staggered { stagger: staggers[at], side }),
        (-4..5, -4..5).prop_map(|skew| Orientation::Oblique { skew: skew.into() }),
    ];
    ((6..13_u32, 6..13_u32), orientations, 0..4_usize)
        .prop_map(move |(cell, orientation, at)| Grid { order: orders[at], ..Grid::new(cell, orientation) })
}

fn recipes(grids: impl Strategy<Value = Grid>, ragged: impl Strategy<Value = bool>) -> impl Strategy<Value = Recipe> {
    let classes = prop_oneof![Just(Alpha::Opaque), Just(Alpha::Cutout), Just(Alpha::Translucent)];
    (0..1000_u32, grids, classes, ragged, any::<bool>(), prop_oneof![Just(100), 20..100_u32])
        .prop_map(|(seed, grid, class, ragged, flipped, fill)| Recipe { seed, grid, class, ragged, flipped, fill })
}

/// Layers whose tiles do not overlap.
pub fn tidy() -> impl Strategy<Value = Recipe> {
    recipes(prop_oneof![Just((16, 16)), Just((8, 8)), (5..20_u32, 5..20_u32)].prop_map(Grid::from), Just(false))
}

/// Layers of every orientation, whose tiles may overlap.
pub fn any_recipe() -> impl Strategy<Value = Recipe> {
    recipes(grids(), any::<bool>())
}
