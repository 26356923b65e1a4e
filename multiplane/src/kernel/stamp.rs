//! The job for a small texture that is turned.
//!
//! Its rows are only a few vectors long, so finding their exact ends would cost as much as drawing
//! them. Instead each row of the texture's [octagon](Octagon) is found roughly and drawn in whole
//! vectors, and lanes that miss the texture come out transparent.

use fearless_simd::prelude::*;

use super::brush::Brush;
use super::lanes::{self, Pixels, width};
use super::mapping::{FRACTION_BITS, ONE};
use super::pipeline::{Job, draw_vector};
use super::sampler::{Walk, bilinear};
use super::texture::Octagon;
use super::{Alpha, Blend, Ink, Mapping, Sampling, Target, Texture};
use crate::Rect;

/// With these, a vector that starts on the texture ends before its 8-bit positions wrap round to it.
const LARGEST_SIDE: u32 = 126;
const LARGEST_STEP: i64 = 4 * ONE;

/// The most lanes that a vector has at any level.
const WIDEST_VECTOR: i32 = 16;

/// A texture, and where the target's pixels sample it.
pub(crate) struct Stamp<'a> {
    texture: &'a Texture,
    mapping: Mapping,
    sampling: Sampling,
    /// Holds every pixel that the texture touches, and has a vector's room to its right.
    rect: Rect,
}

impl<'a> Stamp<'a> {
    /// `mapping` leads into the texture's ink. `None` if another job has to, or should, draw it.
    #[inline]
    pub fn new(
        target: &Target,
        texture: &'a Texture,
        mapping: Mapping,
        sampling: Sampling,
        blend: Blend,
    ) -> Option<Self> {
        let (Mapping { u, v }, size) = (mapping, texture.ink().size());
        let longest_step = (u.right.abs() + v.right.abs()).max(u.down.abs() + v.down.abs());
        let is_small = size.width.max(size.height) <= LARGEST_SIDE
            && (ONE / 2..=LARGEST_STEP).contains(&longest_step)
            && u.right.abs() + v.right.abs() >= ONE / 4;
        if !is_small || (v.right == 0 && u.right.abs() <= ONE && sampling == Sampling::Nearest) || blend == Blend::Copy
        {
            return None;
        }
        let rect = mapping.target_rect(Rect::from(size).inflated((sampling == Sampling::Smooth).into()), target.size());
        let has_room = rect.right() + WIDEST_VECTOR <= target.size().width as i32;
        (has_room && !size.is_empty()).then_some(Self { texture, mapping, sampling, rect })
    }

    pub fn draw(self, target: &mut Target, ink: &Ink) {
        let least_alpha = if self.sampling == Sampling::Smooth { Alpha::Translucent } else { Alpha::Cutout };
        if !self.rect.is_empty() {
            Ink { alpha: ink.alpha.max(least_alpha), ..*ink }.draw(target, self);
        }
    }

    /// For each pair of the octagon's sides, the columns at which the rectangle's rows cross them.
    #[inline(always)]
    fn crossings(&self) -> [Crossing; 4] {
        let (Mapping { u, v }, size) = (self.mapping, self.texture.ink().size());
        let Octagon { sums, differences } = self.texture.octagon().clone();
        let float = |fixed: i64| fixed as f32 * (1.0 / ONE as f32);
        let u = [u.at(self.rect.x, self.rect.y), u.right, u.down].map(float);
        let v = [v.at(self.rect.x, self.rect.y), v.right, v.down].map(float);
        // The margin is far above the error of `f32` here.
        let reach = if self.sampling == Sampling::Smooth { 0.52 } else { 0.02 };
        [
            Crossing::new(u, 0.0 - reach, size.width as f32 + reach),
            Crossing::new(v, 0.0 - reach, size.height as f32 + reach),
            Crossing::new(
                [0, 1, 2].map(|i| u[i] + v[i]),
                sums.start as f32 - 2.0 * reach,
                (sums.end + 1) as f32 + 2.0 * reach,
            ),
            Crossing::new(
                [0, 1, 2].map(|i| u[i] - v[i]),
                (differences.start - 1) as f32 - 2.0 * reach,
                differences.end as f32 + 2.0 * reach,
            ),
        ]
    }

    #[inline(always)]
    fn draw_rows<S: Simd, const SMOOTH: bool>(self, simd: S, target: &mut Target, brush: impl Brush) {
        let (rect, crossings) = (self.rect, self.crossings());
        let Mapping { u, v } = if SMOOTH { self.mapping.to_first_tap() } else { self.mapping };
        let (origin, stride) = (self.texture.first_pixel(), self.texture.stride() as i32);
        let (du, dv, ramp) = (u.right as i32, v.right as i32, lanes::ramp(simd));
        let (lane_u, lane_v) = (ramp * du, ramp * dv);
        let target_stride = target.grid().stride();
        for top in rect.rows().step_by(width::<S>()) {
            // Here a lane is a row.
            let rows: S::f32s = (ramp + (top - rect.y)).to_float();
            let (mut first, mut end) = (S::f32s::splat(simd, 0.0), S::f32s::splat(simd, rect.width as f32 - 0.5));
            for crossing in &crossings {
                first = first.max(rows * crossing.slope + crossing.first);
                end = end.min(rows * crossing.slope + crossing.last);
            }
            let first: S::i32s = (first.min(rect.width as f32) + 0.99).to_int();
            let end: S::i32s = (end.max(-1.0) + 1.0).to_int();
            let first_u = first * du + ramp * u.down as i32 + u.at(rect.x, top) as i32;
            let first_v = first * dv + ramp * v.down as i32 + v.at(rect.x, top) as i32;

            let mut row = target.as_mut_ptr().wrapping_add(top as usize * target_stride + rect.x as usize);
            for lane in 0..width::<S>().min((rect.bottom() - top) as usize) {
                let mut walk =
                    Walk::<S> { origin, stride, u: lane_u + first_u[lane], v: lane_v + first_v[lane], du, dv };
                let mut x = first[lane];
                while x < end[lane] {
                    // SAFETY: the vector starts inside the rectangle, which has room for it to end.
                    unsafe { draw_vector(simd, row.add(x as usize), self.fetch::<S, SMOOTH>(walk), brush) };
                    walk = walk.skip(width::<S>());
                    x += width::<S>() as i32;
                }
                row = row.wrapping_add(target_stride);
            }
        }
    }

    /// The samples of a walk through the texture, wherever they fall.
    #[inline(always)]
    fn fetch<S: Simd, const SMOOTH: bool>(&self, walk: Walk<S>) -> Pixels<S> {
        let size = self.texture.ink().size();
        let (columns, rows) = (walk.u >> FRACTION_BITS, walk.v >> FRACTION_BITS);
        let (width, height) = (size.width as i32, size.height as i32);
        if SMOOTH {
            // Rows -1 and `height` are the texture's transparent margin.
            let in_rows = between::<S>(rows, -1, height);
            let (left, right) =
                (between::<S>(columns, 0, width) & in_rows, between::<S>(columns, -1, width - 1) & in_rows);
            // SAFETY: the margin holds the taps beside the texture, and other lanes read at its origin.
            let taps =
                unsafe { lanes::gather_squares::<S>(walk.origin, walk.stride as isize, walk.index() & (left | right)) };
            let (left, right): (Pixels<S>, Pixels<S>) = (left.bitcast(), right.bitcast());
            bilinear::<S>(
                [[taps[0][0] & left, taps[0][1] & right], [taps[1][0] & left, taps[1][1] & right]],
                walk.u,
                walk.v,
            )
        } else {
            let outside = !(between::<S>(columns, 0, width) & between::<S>(rows, 0, height));
            // SAFETY: lanes outside the texture read at -1, in its transparent margin.
            unsafe { lanes::gather::<S>(walk.origin, walk.index() | outside) }
        }
    }
}

impl Job for Stamp<'_> {
    #[inline(always)]
    fn run<S: Simd, B: Brush>(self, simd: S, target: &mut Target, brush: B) {
        if const { B::REPLACES } {
            unreachable!("a stamp draws transparent pixels round its texture");
        } else if const { !B::IS_CUTOUT } && self.sampling == Sampling::Smooth {
            self.draw_rows::<S, true>(simd, target, brush);
        } else {
            self.draw_rows::<S, false>(simd, target, brush);
        }
    }
}

/// All bits set in the lanes that are in `start..end`.
#[inline(always)]
fn between<S: Simd>(value: S::i32s, start: i32, end: i32) -> S::i32s {
    // The shift makes one signed comparison do for two.
    (value + i32::MIN.wrapping_sub(start)).simd_lt(i32::MIN + (end - start)).to_vector()
}

/// The columns between which row 0 is inside two parallel sides, and how they move from row to row.
struct Crossing {
    first: f32,
    last: f32,
    slope: f32,
}

impl Crossing {
    /// Where `start + x·right + y·down` is from `low` to `high`.
    #[inline(always)]
    fn new([start, right, down]: [f32; 3], low: f32, high: f32) -> Self {
        let per_unit = 1.0 / if right.abs() < 1e-7 { 1e-7 } else { right };
        let (low, high) = ((low - start) * per_unit, (high - start) * per_unit);
        let (first, last) = if low < high { (low, high) } else { (high, low) };
        Self { first, last, slope: -down * per_unit }
    }
}
