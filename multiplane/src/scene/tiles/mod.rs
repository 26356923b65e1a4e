//! Layers of tiles: a [`Grid`] says where cells lie, each cell holds a [`Tile`], and a [`Tileset`]
//! has the pictures.

mod cells;
mod draw;
mod fit;
mod grid;
mod layer;
mod lookup;
mod order;
mod placed;
mod tile;
mod tileset;

pub(super) use draw::TileSheet;
pub use grid::{Grid, Orientation, RenderOrder, Stagger};
pub use layer::TileLayer;
pub use tile::Tile;
pub use tileset::{TileArt, TileFrame, Tileset};
