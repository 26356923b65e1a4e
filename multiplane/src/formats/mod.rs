//! Files in and out: images, fonts, maps, sprites and playlists, each behind a cargo feature.

#[cfg(feature = "assets")]
pub mod assets;
mod error;
pub(crate) mod file;
#[cfg(feature = "fonts")]
pub mod font;
pub(crate) mod image;
#[cfg(feature = "maps")]
pub mod map;
#[cfg(feature = "playlist")]
pub mod playlist;
#[cfg(feature = "sprites")]
pub mod sprite;
#[cfg(any(feature = "fonts", feature = "maps"))]
mod xml;

pub use error::{Cause, Error, Place, Printable};
pub use file::{AtomicFile, read};
