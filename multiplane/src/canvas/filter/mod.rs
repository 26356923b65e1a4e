//! Pixel kernels, and the filters built on them.
//!
//! A kernel is a closure of yours. It is compiled once for each SIMD level, run at the canvas's,
//! and split over threads. See [`Canvas::shade`](crate::Canvas::shade),
//! [`map_pixels`](crate::Canvas::map_pixels) and [`distort`](crate::Canvas::distort).

mod bloom;
mod blur;
mod halo;
mod kernels;
mod matrix;
mod palette;
mod rgba;
mod spare;

pub use bloom::Bloom;
pub use blur::Blur;
pub use halo::{Corners, Halo, Patch};
pub use matrix::ColorMatrix;
pub use rgba::{Rgba, wave};
pub(crate) use spare::Spare;

pub use crate::kernel::filter::Beyond;
