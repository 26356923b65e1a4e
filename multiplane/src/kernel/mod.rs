//! Rows of pixels at SIMD speed.
//!
//! Everything drawn goes through one pipeline, a vector of pixels at a time:
//!
//! 1. A [`Job`](pipeline::Job) walks the rows that it covers, and gives each a
//!    [`Fetch`](pipeline::Fetch) that yields source pixels: [`aligned`], [`affine`], [`stencil`].
//! 2. A [`Brush`](brush::Brush) [`recolor`]s them and [`blend`]s them with the destination.
//!
//! Both halves are generic over the SIMD level and inlined into one loop, so a fast path is a
//! choice of type parameters, not a second copy. What `fearless_simd` lacks is in [`lanes`].
//!
//! This is the only module with `unsafe`, and all that it exports is safe: a [`Grid`] or a
//! [`Target`] is checked when it is made, and each job clips to them.

#![allow(unsafe_code, reason = "hot loops skip bounds checks, and a few intrinsics have no portable form")]

mod affine;
mod aligned;
mod batch;
mod blend;
mod brush;
pub(crate) mod convert;
pub(crate) mod filter;
mod grid;
pub(crate) mod lanes;
mod level;
mod mapping;
pub(crate) mod outlined;
mod pipeline;
mod placed;
mod probe;
mod recolor;
mod sampler;
mod scratch;
mod spans;
mod stamp;
mod stencil;
mod texture;

pub(crate) use affine::sample;
pub(crate) use aligned::{blit, blit_masked, fill};
pub(crate) use batch::{BAND_PIXELS, draw_batch, draw_in_order, draw_one};
pub use blend::Blend;
pub use brush::Alpha;
pub(crate) use brush::Ink;
pub use grid::SizeError;
pub(crate) use grid::{Grid, Target, check_size};
pub use level::SimdLevel;
use level::dispatch;
pub(crate) use mapping::Mapping;
pub(crate) use outlined::{Fill, outlined_text};
pub(crate) use placed::Placed;
pub(crate) use probe::probe;
pub use recolor::ColorTransform;
pub(crate) use recolor::Tint;
pub use sampler::Sampling;
pub(crate) use scratch::{SCRATCH_PIXELS, with_scratch};
pub(crate) use stamp::Stamp;
pub use stencil::Bitmap;
pub(crate) use stencil::stencil;
pub(crate) use texture::Texture;
