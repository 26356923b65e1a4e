//! Animations, sprite layers, image and sprite files, and the asset library.

#[path = "../support/mod.rs"]
mod support;

mod animation;
#[cfg(feature = "sprites")]
mod aseprite;
#[cfg(feature = "sprites")]
mod aseprite_writer;
#[cfg(feature = "assets")]
mod assets;
#[cfg(feature = "sprites")]
mod corpus;
#[cfg(feature = "sprites")]
mod images;
#[cfg(feature = "sprites")]
mod json_sheet;
mod layer;

use std::time::Duration;

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}
