//! The loops of filters, gradients and shapes. Floating-point ones use only operations that IEEE 754 rounds
//! one way, so here too every level gives the same bytes.

mod blur;
mod lookup;
mod ramp;
mod runs;

pub(crate) use blur::{blur_columns, blur_rows};
pub use lookup::Beyond;
pub(crate) use lookup::Lookup;
pub(crate) use ramp::{Ramp, RampTable};
pub(crate) use runs::{fill_runs, put};

use fearless_simd::prelude::*;

/// `value` held between two limits. NaN becomes the lower at every level.
#[inline(always)]
fn clamp<S: Simd>(value: S::f32s, min: f32, max: f32) -> S::f32s {
    value.simd_gt(min).select(value.min(max), S::f32s::splat(value.token(), min))
}
