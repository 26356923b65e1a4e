//! Tiled and LDtk maps, as one [`Map`] of [layers](crate::scene::Layer), objects and properties.
//!
//! ```no_run
//! use std::time::Duration;
//! use multiplane::{Image, formats::map::Map};
//!
//! let map = Map::load("level.tmx")?;
//! let camera = map.camera((640, 360)).with_zoom(2.0);
//! let mut frame = Image::new(640, 360)?;
//! map.draw(&mut frame.canvas(), &camera, Duration::ZERO);
//! frame.save("level.png")?;
//! # Ok::<(), multiplane::formats::Error>(())
//! ```

mod builder;
mod color;
mod info;
mod ldtk;
mod loader;
mod model;
mod paths;
mod tiled;

pub use info::{IntGrid, LayerInfo, Object, Properties, Shape, TileInfo, Value};
pub use loader::Loader;
pub use model::Map;
