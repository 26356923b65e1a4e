//! A fast CPU 2D renderer: sprites, tile maps, parallax cameras, bitmap fonts and LED signs.
//!
//! ```
//! use multiplane::{Align, Canvas, Color};
//!
//! let mut buffer = vec![0; 640 * 360];
//! let mut canvas = Canvas::new(&mut buffer, 640, 360)?;
//! canvas.clear(Color::hex(0x203040));
//! canvas.text("60 fps", (639, 0), Align::Right);
//! # Ok::<(), multiplane::SizeError>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Draw on a buffer | [`Canvas`], [`Sprite`], [`Paint`], [`shape`], [`filter`] |
//! | Write text | [`Canvas::text`], [`Font`], [`text::Layout`] |
//! | Scroll, zoom and turn a world | [`Camera`], [`scene::Layer`], [`scene::rig`] |
//! | Run an LED sign | [`sign`] |
//! | Read maps, fonts and sprites | `formats`, with the features `maps`, `fonts` and `sprites` |
//! | Open a window, or record | `screen`, with the features `window`, `terminal`, `recording` and `panels` |
//!
//! Without its default features the crate is `no_std + alloc`.

#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

mod canvas;
mod color;
#[cfg(feature = "images")]
pub mod formats;
mod geometry;
mod kernel;
pub mod limits;
mod noise;
mod rate;
pub mod scene;
#[cfg(feature = "std")]
pub mod screen;
pub mod sign;
pub mod text;

pub use canvas::*;
pub use color::Color;
pub use geometry::{Bounds, Flip, Point, Rect, Size, Transform, Vec2};
pub use rate::Rate;
pub use scene::Camera;
pub use text::{Align, Font};

/// Compiles the Rust in the README and the manual, when the tests have the features that it uses.
#[cfg(all(doctest, feature = "window", feature = "playlist", feature = "maps", feature = "assets"))]
mod manual {
    macro_rules! pages {
        ($($name:ident $path:literal)*) => {$(
            #[doc = include_str!(concat!("../../", $path))]
            mod $name {}
        )*};
    }
    pages! {
        readme "README.md"
        camera_rig "docs/camera-rig.md"
        drawing "docs/drawing.md"
        effects "docs/effects.md"
        examples "docs/examples.md"
        fonts "docs/fonts.md"
        games "docs/games.md"
        maps "docs/maps.md"
        screens "docs/screens.md"
        signs "docs/signs.md"
        sprites "docs/sprites.md"
        text "docs/text.md"
    }
}
