//! Rows of pixels at SIMD speed.
//!
//! Everything drawn goes through one pipeline, a vector of pixels at a time:
//!
//! 1. A job walks the rows that it covers, and [`fetch`]es source pixels for each.
//! 2. A [`brush`] [`recolor`]s them and [`blend`]s them with the destination.
//!
//! Both halves are generic over the SIMD level and inlined into one loop, so a fast path is a
//! choice of type parameters, not a second copy. What `fearless_simd` lacks is in [`lanes`].
//!
//! | Source | Job |
//! |---|---|
//! | A colour, or any picture as it is or flipped | [`aligned`] |
//! | A [`texture`] in its own colours | [`placed`] cuts it into [`patch`]es, which a [`batch`] sorts |
//! | A row of tiles | [`paving`] |
//! | An upright picture, enlarged or a little shrunk | [`zoom`] |
//! | A small turned texture | [`stamp`] |
//! | Most that is turned, with AVX-512 | `blocks` |
//! | Any other [`mapping`] | [`affine`], with a [`sampler`]; [`probe`](mod@probe) if it shrinks far |
//! | 1-bit glyphs | [`stencil`](mod@stencil), [`outlined`] |
//!
//! This is the only module with `unsafe`, and all that it exports is safe: a [`Grid`] or a
//! [`Target`] is checked when it is made, and each job clips to them.

#![allow(unsafe_code, reason = "hot loops skip bounds checks, and a few intrinsics have no portable form")]

mod affine;
mod aligned;
mod batch;
mod bitmap;
mod blend;
#[cfg(target_arch = "x86_64")]
mod blocks;
mod brush;
pub(crate) mod convert;
#[cfg(feature = "threads")]
pub(crate) mod crew;
mod fetch;
pub(crate) mod filter;
mod grid;
pub(crate) mod lanes;
mod level;
mod mapping;
mod outline;
pub(crate) mod outlined;
mod patch;
mod paving;
mod pipeline;
mod placed;
mod probe;
mod recolor;
mod sampler;
mod scattered;
mod scratch;
mod spans;
mod stamp;
mod stencil;
mod survey;
mod texture;
mod window;
mod zoom;

pub(crate) use affine::sample;
pub(crate) use aligned::{blit, blit_masked, fill};
pub(crate) use batch::{BAND_PIXELS, draw_batch, draw_in_order};
pub use bitmap::Bitmap;
pub use blend::Blend;
pub use brush::Alpha;
pub(crate) use brush::Ink;
pub use grid::SizeError;
pub(crate) use grid::{Grid, Target, check_size};
pub use level::SimdLevel;
use level::{SPECIALIZES, dispatch};
pub(crate) use mapping::Mapping;
pub(crate) use outlined::{OutlinedGlyph, outlined_text};
pub(crate) use paving::{CellRow, CellSet, pave};
pub(crate) use placed::Placed;
pub(crate) use probe::{PROBED, probe};
pub use recolor::ColorTransform;
pub(crate) use recolor::Tint;
pub use sampler::Sampling;
pub(crate) use scratch::{SCRATCH_PIXELS, with_scratch};
pub(crate) use stamp::Stamp;
pub(crate) use stencil::stencil;
pub(crate) use texture::Texture;
