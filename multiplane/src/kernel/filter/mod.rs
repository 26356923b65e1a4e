//! The loops of filters, gradients and shapes. Floating-point ones use only operations that IEEE 754 rounds
//! one way, so here too every level gives the same bytes.

mod blur;
mod lookup;
mod ramp;
mod runs;

pub(crate) use blur::blur_turning;
pub use lookup::Beyond;
pub(crate) use lookup::Lookup;
pub(crate) use ramp::{Ramp, RampTable};
pub(crate) use runs::{put, put_runs};

use fearless_simd::prelude::*;

use super::lanes::{self, Limit, Pixels};

/// Writes as many lanes as `to` holds. Only a row's last vector pays for a mask.
#[inline(always)]
fn store<S: Simd>(to: &mut [u32], pixels: Pixels<S>) {
    if to.len() == lanes::width::<S>() { pixels.store_slice(to) } else { lanes::store_some::<S>(to, pixels) }
}

/// `value` held between two limits. NaN becomes the lower at every level.
#[inline(always)]
fn clamp<S: Simd>(value: S::f32s, min: f32, max: f32) -> S::f32s {
    value.simd_gt(min).select(value.at_most(max), S::f32s::splat(value.token(), min))
}
