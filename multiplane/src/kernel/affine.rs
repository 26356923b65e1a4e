//! The job for a source that is scaled or turned.

use fearless_simd::prelude::*;

use super::aligned::Forward;
use super::brush::{Brush, Replace};
use super::lanes::{self, width};
use super::mapping::{FRACTION_BITS, ONE};
use super::pipeline::{Job, Prefetching, draw_row};
use super::sampler::{Gather, Walk, Window};
use super::spans::Span;
use super::{Grid, Ink, Mapping, Sampling, Target};
use crate::Size;

/// Draws the target's pixels whose samples lie wholly inside `source`. With smooth sampling,
/// `mapping` leads [to the first tap](Mapping::to_first_tap).
pub(crate) fn sample(target: &mut Target, source: Grid, mapping: Mapping, sampling: Sampling, ink: &Ink) {
    let longest_piece = (126 * ONE / mapping.u.right.abs().max(mapping.v.right.abs()).max(1)) as usize + 1;
    match sampling {
        Sampling::Nearest => ink.draw(target, Sample::<false> { source, mapping, longest_piece }),
        Sampling::Smooth => ink.draw(target, Sample::<true> { source, mapping, longest_piece }),
    }
}

#[derive(Clone, Copy)]
struct Sample<'a, const SMOOTH: bool> {
    source: Grid<'a>,
    mapping: Mapping,
    /// The most pixels that are gathered from one origin: a lane holds a position within 127 of it.
    longest_piece: usize,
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
    #[cfg_attr(not(unoptimized), inline(always))]
    fn draw<S: Simd, B: Brush, const ROWS: usize>(self, simd: S, target: &mut Target, brush: B) {
        let Self { source, mapping, .. } = self;
        let (Mapping { u, v }, size, stride) = (mapping, source.size(), source.stride());
        let region = Size::new(size.width.saturating_sub(SMOOTH.into()), size.height.saturating_sub(SMOOTH.into()));
        // The last source row in which a window can start.
        let window_reach = (ROWS + usize::from(SMOOTH)).saturating_sub(1) * stride + size.width as usize + width::<S>();
        let last_window_row = (source.buffer().len() as i64 - window_reach as i64).div_euclid(stride.max(1) as i64);
        let (target_stride, mut previous_row) = (target.grid().stride(), None);

        for span in mapping.spans(region, target.size()) {
            let Span { x, y, length } = span;
            let [first_row, last_row] = [x, x + length as i32 - 1].map(|x| v.at(x, y) >> FRACTION_BITS);
            // A zoomed row that is drawn again is quicker to copy.
            if const { ROWS == 1 && !SMOOTH && B::REPLACES }
                && u.down == 0
                && previous_row.replace(first_row) == Some(first_row)
            {
                let above = target.as_mut_ptr().wrapping_add((y as usize - 1) * target_stride + x as usize);
                // SAFETY: the span is inside the target, and so is the same one in the row above.
                unsafe {
                    let row = core::slice::from_raw_parts_mut(above.add(target_stride), length);
                    draw_row(simd, row, length, Forward { simd, next: above }, Replace::EXACTLY);
                }
                continue;
            }
            // SAFETY: a span is inside the target, and all its taps are inside the source.
            unsafe {
                let row = target.row_from(x as usize, y as usize);
                if const { ROWS > 0 } && length >= width::<S>() && first_row.max(last_row) <= last_window_row {
                    let fetch = Window::<S, SMOOTH, ROWS>::new(simd, source, mapping, x, y);
                    if const { ROWS == 1 && !SMOOTH && B::REPLACES } {
                        // This row waits on arithmetic, and its copies below would wait on memory.
                        let below = row.as_ptr().wrapping_add(target_stride);
                        let fetch = Prefetching {
                            fetch: Prefetching { fetch, row: below },
                            row: below.wrapping_add(target_stride),
                        };
                        draw_row(simd, row, length, fetch, brush);
                    } else {
                        draw_row(simd, row, length, fetch, brush);
                    }
                } else {
                    self.gather(simd, row, span, brush);
                }
            }
        }
    }

    /// Apart, so that the loops with a window share one copy.
    ///
    /// # Safety
    /// `row` must start at the span and hold it, and all the span's taps must be inside the source.
    #[inline(never)]
    unsafe fn gather<S: Simd>(&self, simd: S, row: &mut [u32], span: Span, brush: impl Brush) {
        let (Mapping { u, v }, stride) = (self.mapping, self.source.stride());
        let (du, dv) = (u.right as i32, v.right as i32);
        simd.vectorize(
            #[inline(always)]
            move || {
                let longest_piece = self.longest_piece;
                for done in (0..span.length).step_by(longest_piece) {
                    let (u, v) = (u.at(span.x + done as i32, span.y), v.at(span.x + done as i32, span.y));
                    let origin = (v >> FRACTION_BITS) as usize * stride + (u >> FRACTION_BITS) as usize;
                    let (u, v) = (
                        lanes::ramp(simd) * du + (u & (ONE - 1)) as i32,
                        lanes::ramp(simd) * dv + (v & (ONE - 1)) as i32,
                    );
                    let walk = Walk::<S> {
                        origin: self.source.buffer().as_ptr().wrapping_add(origin),
                        stride: stride as i32,
                        u,
                        v,
                        du,
                        dv,
                    };
                    // SAFETY: the caller's promise.
                    unsafe {
                        draw_row(
                            simd,
                            &mut row[done..],
                            longest_piece.min(span.length - done),
                            Gather::<S, SMOOTH>(walk),
                            brush,
                        )
                    };
                }
            },
        );
    }
}
