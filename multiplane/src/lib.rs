//! A fast CPU 2D renderer: sprites, tile maps, parallax cameras, bitmap fonts and LED signs.

#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

mod canvas;
mod color;
#[cfg(feature = "images")]
pub mod formats;
mod geometry;
mod kernel;
pub mod limits;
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
