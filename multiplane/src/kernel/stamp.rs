//! The job for a small texture that is turned.
//!
//! Its rows are only a few vectors long, so finding their exact ends would cost as much as drawing
//! them. Instead each row of the texture's [octagon](Octagon) is found roughly and drawn in whole
//! vectors, and lanes that miss the texture come out transparent.

use core::mem::MaybeUninit;

use fearless_simd::prelude::*;

use super::brush::Brush;
use super::lanes::{self, Pixels, width};
use super::mapping::{FRACTION_BITS, ONE};
use super::pipeline::{Job, draw_vector};
use super::sampler::{Walk, bilinear};
use super::texture::Octagon;
use super::{Alpha, Blend, Ink, Mapping, Sampling, Target, Texture};
use crate::{Rect, Size};

/// With these, a vector that starts on the texture ends before its 8-bit positions wrap round to it.
const LARGEST_SIDE: u32 = 126;
const LARGEST_STEP: i64 = 4 * ONE;

/// The vectors that are listed at a time.
const LISTED: usize = 288;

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
        let fits_list = rect.width as usize + 2 * WIDEST_VECTOR as usize <= LISTED;
        let has_room = rect.right() + WIDEST_VECTOR <= target.size().width as i32;
        (has_room && fits_list && !size.is_empty()).then_some(Self { texture, mapping, sampling, rect })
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

    /// Lists the vectors first and then draws them, since a loop a row would be mispredicted often.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn draw_rows<S: Simd, const SMOOTH: bool>(self, simd: S, target: &mut Target, brush: impl Brush) {
        let (rect, crossings) = (self.rect, self.crossings());
        let Mapping { u, v } = if SMOOTH { self.mapping.to_first_tap() } else { self.mapping };
        let (du, dv, ramp, lanes) = (u.right as i32, v.right as i32, lanes::ramp(simd), width::<S>() as i32);
        let (pixels, target_stride) = (target.as_mut_ptr(), target.grid().stride() as i32);
        let mut list = [const { MaybeUninit::<[i32; LISTED]>::uninit() }; 3];
        let [offsets, us, vs] = list.each_mut().map(|column| column.as_mut_ptr().cast::<u32>());

        let mut tops = rect.rows().step_by(width::<S>()).peekable();
        while tops.peek().is_some() {
            let mut listed = 0;
            // Each row writes whole vectors of entries, and so up to one vector more than it lists.
            let most_a_block = (rect.width as usize).div_ceil(width::<S>()) * width::<S>() + width::<S>();
            while let Some(top) = tops.next_if(|_| listed + most_a_block <= LISTED) {
                // Here a lane is a row.
                let rows: S::f32s = (ramp + (top - rect.y)).to_float();
                let (mut first, mut last) = (S::f32s::splat(simd, 0.0), S::f32s::splat(simd, rect.width as f32 - 0.5));
                for crossing in &crossings {
                    first = first.max(rows * crossing.slope + crossing.first);
                    last = last.min(rows * crossing.slope + crossing.last);
                }
                let first: S::i32s = (first.min(rect.width as f32) + 0.99).to_int();
                let end: S::i32s = (last.max(-1.0) + 1.0).to_int();
                let counts = ((end - first).max(0) + (lanes - 1)) >> lanes.ilog2()
                    & ramp.simd_lt(rect.bottom() - top).to_vector();
                let first_offset = first + (ramp + top) * target_stride + rect.x;
                let first_u = first * du + ramp * u.down as i32 + u.at(rect.x, top) as i32;
                let first_v = first * dv + ramp * v.down as i32 + v.at(rect.x, top) as i32;
                for row in 0..width::<S>() {
                    for line in 0..3 {
                        lanes::prefetch(pixels.wrapping_offset(first_offset[row] as isize).wrapping_add(line * 16));
                    }
                    // And here one of the row's vectors.
                    let (mut x, mut at) = (ramp * lanes, listed);
                    listed += counts[row] as usize;
                    loop {
                        // SAFETY: the list has room for this block of rows.
                        unsafe {
                            lanes::store::<S>(offsets.add(at), (x + first_offset[row]).bitcast());
                            lanes::store::<S>(us.add(at), (x * du + first_u[row]).bitcast());
                            lanes::store::<S>(vs.add(at), (x * dv + first_v[row]).bitcast());
                        }
                        (x, at) = (x + lanes * lanes, at + width::<S>());
                        if at >= listed {
                            break;
                        }
                    }
                }
            }
            let (origin, stride, size) =
                (self.texture.first_pixel(), self.texture.stride() as i32, self.texture.ink().size());
            for index in 0..listed {
                // SAFETY: the entry was just written. Its vector starts inside the rectangle, which has room for it to end.
                unsafe {
                    let (u, v) = (ramp * du + *us.add(index) as i32, ramp * dv + *vs.add(index) as i32);
                    let source = fetch::<S, SMOOTH>(Walk { origin, stride, u, v, du, dv }, size);
                    draw_vector(simd, pixels.add(*offsets.add(index) as usize), source, brush);
                }
            }
        }
    }
}

/// The samples of a walk, wherever they fall.
///
/// # Safety
/// The walk's origin must be the first pixel of a texture whose ink has this `size`.
#[cfg_attr(not(unoptimized), inline(always))]
unsafe fn fetch<S: Simd, const SMOOTH: bool>(walk: Walk<S>, size: Size) -> Pixels<S> {
    let (width, height) = (size.width as i32, size.height as i32);
    if SMOOTH {
        // Rows -1 and `height` are the texture's transparent margin.
        let in_rows = between::<S>(walk.v, -1, height);
        let (left, right) = (between::<S>(walk.u, 0, width) & in_rows, between::<S>(walk.u, -1, width - 1) & in_rows);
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
        // A lane outside the texture has one of these negative, and reads at -1, in the margin.
        let (u, v) = (walk.u, walk.v);
        let margins = u | v | (!u + (width << FRACTION_BITS)) | (!v + (height << FRACTION_BITS));
        // SAFETY: as just said.
        unsafe { lanes::gather::<S>(walk.origin, walk.index() | margins >> 31) }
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

/// All bits set in the lanes whose position is in the pixels `start..end`.
#[inline(always)]
fn between<S: Simd>(positions: S::i32s, start: i32, end: i32) -> S::i32s {
    // The shift makes one signed comparison do for two.
    (positions + i32::MIN.wrapping_sub(start << FRACTION_BITS))
        .simd_lt(i32::MIN + ((end - start) << FRACTION_BITS))
        .to_vector()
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
