//! Files in and out: images, fonts, maps, sprites and playlists, each behind a cargo feature.

#[cfg(feature = "assets")]
pub mod assets;
#[cfg(any(feature = "fonts", feature = "sprites"))]
mod budget;
mod error;
pub(crate) mod file;
#[cfg(feature = "fonts")]
pub mod font;
pub(crate) mod image;
#[cfg(any(feature = "fonts", feature = "sprites"))]
mod json;
#[cfg(feature = "maps")]
pub mod map;
pub(crate) mod memory;
#[cfg(feature = "playlist")]
pub mod playlist;
#[cfg(any(feature = "fonts", feature = "sprites"))]
mod reference;
#[cfg(feature = "sprites")]
mod sprite;
#[cfg(feature = "playlist")]
mod text;
#[cfg(any(feature = "fonts", feature = "maps"))]
mod xml;

pub use error::{Cause, Error, Place, Printable};
pub use file::{AtomicFile, is_same_file, read};
#[cfg(feature = "playlist")]
pub use text::read_message;
