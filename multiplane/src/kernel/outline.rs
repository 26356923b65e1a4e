//! Roughly where a texture lands on a target: never too little, and seldom much too much.

use fearless_simd::prelude::*;

use super::lanes::{self, width};
use super::mapping::ONE;
use super::survey::Octagon;
use super::{Mapping, Sampling, Texture};
use crate::Rect;

/// Up to this many pixels across, the error of `f32` is far below [`SLACK`].
const LARGEST_RADIUS: f32 = 512.0;
const SLACK: f32 = 0.02;

/// From the least to the most.
#[derive(Clone, Copy)]
struct Interval {
    low: f32,
    high: f32,
}

/// An octagon round the positions at which a texture's samples are not transparent.
pub(super) struct Outline {
    u: Interval,
    v: Interval,
    sum: Interval,
    difference: Interval,
}

impl Outline {
    #[inline]
    pub fn new(texture: &Texture, sampling: Sampling) -> Self {
        let (Octagon { sums, differences }, size) = (texture.octagon(), texture.ink().size());
        let reach = SLACK + if sampling == Sampling::Smooth { 0.5 } else { 0.0 };
        let round = |low: i32, high: i32, reach: f32| Interval { low: low as f32 - reach, high: high as f32 + reach };
        Self {
            u: round(0, size.width as i32, reach),
            v: round(0, size.height as i32, reach),
            sum: round(sums.start, sums.end + 1, 2.0 * reach),
            difference: round(differences.start - 1, differences.end, 2.0 * reach),
        }
    }

    /// A box round the pixels that `mapping` leads inside, unless it is very large.
    #[inline]
    pub fn bounds(&self, Mapping { u: across, v: down }: Mapping) -> Option<Rect> {
        let Self { u, v, sum, difference } = self;
        let us = [
            sum.low - v.low,
            difference.high + v.low,
            u.high,
            u.high,
            sum.high - v.high,
            difference.low + v.high,
            u.low,
            u.low,
        ];
        let vs = [
            v.low,
            v.low,
            u.high - difference.high,
            sum.high - u.high,
            v.high,
            v.high,
            u.low - difference.low,
            sum.low - u.low,
        ];
        let [a, b, c, d] = [across.right, across.down, down.right, down.down].map(|step| step as f64);
        let per_area = ONE as f64 / (a * d - b * c);
        let along = {
            #[inline(always)]
            |per_u: f64, per_v: f64| {
                let (per_u, per_v) = (per_u * per_area, per_v * per_area);
                let origin = (across.start as f64 * per_u + down.start as f64 * per_v) * (-1.0 / ONE as f64);
                let corners: [f32; 8] = core::array::from_fn(|i| us[i] * per_u as f32 + vs[i] * per_v as f32);
                let least = corners.into_iter().reduce(|a, b| if a < b { a } else { b })?;
                let most = corners.into_iter().reduce(|a, b| if a > b { a } else { b })?;
                // Casts truncate, which is `floor` for all that is not clipped away.
                let pixel = |offset: f32| (origin + f64::from(offset + 1.0)) as i32;
                (-LARGEST_RADIUS < least && most < LARGEST_RADIUS).then(|| pixel(least - SLACK)..pixel(most + SLACK))
            }
        };
        Some(Rect::spanning(along(d, -b)?, along(-c, a)?))
    }

    /// The first of the rows of `rect` that `mapping` can lead inside, and the one after the last, for strips that
    /// are each a vector wide and start at its left.
    #[inline(always)]
    pub fn rows_of_strips<S: Simd>(&self, simd: S, Mapping { u, v }: Mapping, rect: Rect) -> [S::i32s; 2] {
        let float = |fixed: i64| fixed as f32 * (1.0 / ONE as f32);
        let u = [u.at(rect.x, rect.y), u.right, u.down].map(float);
        let v = [v.at(rect.x, rect.y), v.right, v.down].map(float);
        let sides = [
            (u, self.u),
            (v, self.v),
            ([0, 1, 2].map(|i| u[i] + v[i]), self.sum),
            ([0, 1, 2].map(|i| u[i] - v[i]), self.difference),
        ];
        let half = (width::<S>() - 1) as f32 / 2.0;
        let middles = (lanes::ramp(simd) * width::<S>() as i32).to_float::<S::f32s>() + half;
        let (mut first, mut last) = (S::f32s::splat(simd, 0.0), S::f32s::splat(simd, rect.height as f32 - 0.5));
        for ([start, right, down], Interval { low, high }) in sides {
            let per_unit = 1.0 / if down.abs() < 1e-7 { 1e-7 } else { down };
            let center = (middles * -right + ((low + high) / 2.0 - start)) * per_unit;
            let radius = ((high - low) / 2.0 + half * right.abs()) * per_unit.abs();
            (first, last) = (first.max(center - radius), last.min(center + radius));
        }
        let top: S::i32s = (first.min(rect.height as f32) + 0.99).to_int();
        let bottom: S::i32s = (last.max(-1.0) + 1.0).to_int();
        [top + rect.y, bottom + rect.y]
    }
}
