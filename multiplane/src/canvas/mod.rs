//! Pictures, and the canvas that draws them.
//!
//! A pixel is a premultiplied `u32`, `0xAARRGGBB`. Drawing is immediate and never fails: what is
//! off the canvas, empty, NaN or singular draws nothing. A steady frame allocates nothing.

mod bands;
mod blit;
#[cfg(feature = "embedded-graphics")]
mod embedded;
pub mod filter;
mod image;
mod paint;
mod plane;
pub mod shape;
mod source;
mod sprite;
mod stack;
mod surface;
#[cfg(feature = "threads")]
mod threads;
mod view;

pub use image::Image;
pub use paint::Paint;
pub use plane::Plane;
pub use source::Source;
pub use sprite::{SheetLayout, Sprite};
pub(crate) use stack::Sheet;
pub use surface::Canvas;
pub use view::ImageView;

pub use crate::kernel::{Alpha, Bitmap, Blend, ColorTransform, Sampling, SimdLevel, SizeError};
