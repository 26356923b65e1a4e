//! The job for a source that is scaled or turned.

use fearless_simd::prelude::*;

use super::brush::Brush;
use super::lanes::{self, width};
use super::mapping::{FRACTION_BITS, ONE};
use super::pipeline::{Job, draw_row};
use super::sampler::{Gather, Walk, Window};
use super::spans::Span;
use super::{Grid, Ink, Mapping, Sampling, Target};
use crate::{Rect, Size};

/// Draws the target's pixels whose samples lie wholly inside `source`. With smooth sampling,
/// `mapping` leads [to the first tap](Mapping::to_first_tap).
pub(crate) fn sample(target: &mut Target, source: Grid, mapping: Mapping, sampling: Sampling, ink: &Ink) {
    match sampling {
        Sampling::Nearest => ink.draw(target, Sample::<false> { source, mapping }),
        Sampling::Smooth => ink.draw(target, Sample::<true> { source, mapping }),
    }
}

#[derive(Clone, Copy)]
struct Sample<'a, const SMOOTH: bool> {
    source: Grid<'a>,
    mapping: Mapping,
}

impl<const SMOOTH: bool> Job for Sample<'_, SMOOTH> {
    #[inline(always)]
    fn run<S: Simd, B: Brush>(self, simd: S, target: &mut Target, brush: B) {
        let Mapping { u, v } = self.mapping;
        let fits_window = lanes::has_fast_permute(simd) && u.right.abs() <= ONE;
        let rows_crossed = (v.right.abs() * (width::<S>() as i64 - 1) + ONE - 1) / ONE;
        if const { SMOOTH && B::IS_CUTOUT } {
            unreachable!("smooth samples of a cut-out are translucent");
        } else if fits_window && rows_crossed == 0 {
            self.draw::<S, B, 1>(simd, target, brush);
        } else if const { !SMOOTH && B::IS_LIGHT && width::<S>() < 16 } && fits_window && rows_crossed < 3 {
            self.draw::<S, B, 3>(simd, target, brush);
        } else if const { !SMOOTH && B::IS_LIGHT && width::<S>() == 16 } && fits_window && rows_crossed < 6 {
            self.draw::<S, B, 6>(simd, target, brush);
        } else {
            self.draw::<S, B, 0>(simd, target, brush);
        }
    }
}

impl<const SMOOTH: bool> Sample<'_, SMOOTH> {
    /// Draws through a [`Window`] of `ROWS` rows where that stays inside the buffer; 0 means none.
    #[inline(always)]
    fn draw<S: Simd, B: Brush, const ROWS: usize>(self, simd: S, target: &mut Target, brush: B) {
        let Self { source, mapping } = self;
        let (Mapping { u, v }, size, stride) = (mapping, source.size(), source.stride());
        let region = Size::new(size.width.saturating_sub(SMOOTH.into()), size.height.saturating_sub(SMOOTH.into()));
        // A lane holds a position within 127 pixels of where its piece of the span starts.
        let longest_piece = (126 * ONE / u.right.abs().max(v.right.abs()).max(1)) as usize + 1;
        let (du, dv) = (u.right as i32, v.right as i32);
        let (lane_u, lane_v) = (lanes::ramp(simd) * du, lanes::ramp(simd) * dv);
        // The last source row in which a window can start.
        let window_reach = (ROWS + usize::from(SMOOTH)).saturating_sub(1) * stride + size.width as usize + width::<S>();
        let last_window_row = (source.buffer().len() as i64 - window_reach as i64).div_euclid(stride.max(1) as i64);
        let repeats_rows = ROWS == 1 && !SMOOTH && B::REPLACES && u.down == 0;
        let mut previous_row = None;

        for span in mapping.spans(region, target.size()) {
            let Span { mut x, y, mut length } = span;
            if repeats_rows && previous_row.replace(v.at(x, y) >> FRACTION_BITS) == Some(v.at(x, y) >> FRACTION_BITS) {
                target.copy_within(Rect::new(x, y - 1, length as u32, 1), Rect::new(x, y, length as u32, 1));
                continue;
            }
            let lowest_row = v.at(x, y).max(v.at(x + length as i32 - 1, y)) >> FRACTION_BITS;
            while length > 0 {
                let (count, u, v) = (length.min(longest_piece), u.at(x, y), v.at(x, y));
                let origin = (v >> FRACTION_BITS) as usize * stride + (u >> FRACTION_BITS) as usize;
                let (origin, u, v) =
                    (source.buffer().as_ptr().wrapping_add(origin), (u & (ONE - 1)) as i32, (v & (ONE - 1)) as i32);
                let walk = Walk::<S> { origin, stride: stride as i32, u: lane_u + u, v: lane_v + v, du, dv };
                // SAFETY: a span is inside the target, and all its taps are inside the source.
                unsafe {
                    let row = target.row_from(x as usize, y as usize);
                    if const { ROWS > 0 } && lowest_row <= last_window_row {
                        draw_row(simd, row, count, Window::<S, SMOOTH, ROWS>::new(walk, u, v), brush);
                    } else {
                        gather_row::<S, SMOOTH>(row, count, walk, brush);
                    }
                }
                x += count as i32;
                length -= count;
            }
        }
    }
}

/// Apart, so that the loops with a window share one copy.
///
/// # Safety
/// As for [`draw_row`].
#[inline(never)]
unsafe fn gather_row<S: Simd, const SMOOTH: bool>(row: &mut [u32], count: usize, walk: Walk<S>, brush: impl Brush) {
    let simd = walk.u.token();
    simd.vectorize(
        #[inline(always)]
        // SAFETY: the caller's promise.
        move || unsafe { draw_row(simd, row, count, Gather::<S, SMOOTH>(walk), brush) },
    );
}
