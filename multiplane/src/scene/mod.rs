//! Worlds of layers, and the camera that looks at them.
//!
//! A frame is a pure function of the layers, a [`Camera`] and a time. Each layer has a [`Parallax`];
//! the camera turns that into a [`View`], which says where the layer lands and what of it is seen.

pub mod animation;
mod camera;
mod image;
mod layer;
mod parallax;
pub mod rig;
pub mod sprites;
mod stack;
mod tiles;
mod view;

pub use camera::{Camera, ZoomLimits};
pub use image::{ImageLayer, Repeat};
pub use layer::{Content, Layer};
pub use parallax::{Origin, Parallax, ZoomMode};
pub use tiles::{Grid, Orientation, RenderOrder, Stagger, Tile, TileArt, TileFrame, TileLayer, Tileset};
pub use view::{Region, View};
