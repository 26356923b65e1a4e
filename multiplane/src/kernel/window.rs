//! Sampling by loading the few rows that neighbouring samples fall in, and picking from them. Where the
//! source is not shrunk, that is faster than a load for each sample.

use fearless_simd::prelude::*;

use super::brush::Brush;
use super::lanes::{self, Pixels, width, window_width};
use super::mapping::{FRACTION_BITS, ONE};
use super::pipeline::draw_vector;
use super::sampler::{Course, Line, Position, bilinear};

/// Reads `lines`, and returns those that are too short, or too near the end of the source's buffer.
///
/// # Safety
/// As for [`Sampler::push`](super::sampler::Sampler::push). As many samples as a window is wide must lie in
/// that many columns, and in `ROWS` rows.
#[inline(never)]
pub(super) unsafe fn read<'l, S: Simd, const SMOOTH: bool, const ROWS: usize>(
    simd: S,
    course: &Course,
    lines: &'l mut [Line],
    brush: impl Brush,
) -> &'l mut [Line] {
    let Course { source, step, .. } = *course;
    let (stride, columns) = (source.stride(), window_width::<S>());
    let reach = (ROWS - 1 + usize::from(SMOOTH)) * stride + source.size().width as usize + columns;
    // A window can start in the rows before this position.
    let end = ((source.buffer().len() as i64 - reach as i64).div_euclid(stride.max(1) as i64) + 1) * ONE;
    // From a window's first sample to its leftmost and to its top one.
    let lag = Position::ZERO.after(columns - 1, Position { u: step.u.min(0), v: step.v.min(0) });
    simd.vectorize(
        #[inline(always)]
        move || {
            // What is constant is worked out in here, where the compiler sees it.
            let step = Position { v: if ROWS == 1 { 0 } else { step.v }, ..step };
            let (lanes, columns) = (width::<S>(), window_width::<S>());
            let in_window = lanes::ramp(simd) & (columns as i32 - 1);
            let leads = Lanes::splat(simd, Position { u: -lag.u, v: -lag.v }).after(in_window, step);
            let windows = Windows::<S, SMOOTH, ROWS> { source: source.buffer().as_ptr(), stride, step, leads };
            let spread = Lanes::splat(simd, Position::ZERO).after(lanes::ramp(simd) - in_window, step);
            let advance = Lanes::splat(simd, Position::ZERO.after(lanes, step));
            let mut left = 0;
            for index in 0..lines.len() {
                let line @ Line { start, length, to, needed } = lines[index];
                if length < lanes || start.v.max(start.after(length - 1, step).v) >= end {
                    lines[left] = line;
                    left += 1;
                    continue;
                }
                // The last vector may overlap the one before.
                let (mut corner, mut x, last) = (start.after(1, lag), 0, length - lanes);
                let (tail, mut corners) = (corner.after(last, step), Lanes::splat(simd, corner).plus(spread));
                // SAFETY: each vector is within the line, and its windows within the buffer.
                unsafe {
                    while x < last {
                        lanes::prefetch(needed.wrapping_add(x));
                        draw_vector(simd, to.add(x), windows.read(corner, corners), brush);
                        (corner, corners, x) = (corner.after(lanes, step), corners.plus(advance), x + lanes);
                    }
                    draw_vector(simd, to.add(last), windows.read(tail, Lanes::splat(simd, tail).plus(spread)), brush);
                }
            }
            &mut lines[..left]
        },
    )
}

/// The low 32 bits of a position in each lane.
#[derive(Clone, Copy)]
struct Lanes<S: Simd> {
    u: S::i32s,
    v: S::i32s,
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    fn splat(simd: S, Position { u, v }: Position) -> Self {
        Self { u: S::i32s::splat(simd, u as i32), v: S::i32s::splat(simd, v as i32) }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self { u: self.u + other.u, v: self.v + other.v }
    }

    #[inline(always)]
    fn after(self, counts: S::i32s, step: Position) -> Self {
        self.plus(Self { u: counts * step.u as i32, v: counts * step.v as i32 })
    }
}

/// The one or two windows of a vector. Each has `ROWS` rows from the top one of its samples down, and starts at the leftmost.
#[derive(Clone, Copy)]
struct Windows<S: Simd, const SMOOTH: bool, const ROWS: usize> {
    source: *const u32,
    stride: usize,
    step: Position,
    /// How far each lane's sample is beyond the corner of its window.
    leads: Lanes<S>,
}

impl<S: Simd, const SMOOTH: bool, const ROWS: usize> Windows<S, SMOOTH, ROWS> {
    /// `corner` is that of the first window, and `corners` that of each lane's.
    ///
    /// # Safety
    /// The windows must be readable, and for smooth samples a row lower and a column further too.
    #[cfg_attr(not(unoptimized), inline(always))]
    unsafe fn read(self, corner: Position, corners: Lanes<S>) -> Pixels<S> {
        let fraction = (ONE - 1) as i32;
        let Lanes { u, v } = Lanes::<S> { u: corners.u & fraction, v: corners.v & fraction }.plus(self.leads);
        let first = self.source.wrapping_offset(corner.index(self.stride));
        let second = self.source.wrapping_offset(corner.after(window_width::<S>(), self.step).index(self.stride));
        let pick = {
            #[inline(always)]
            |offset: usize| {
                let row = {
                    #[inline(always)]
                    |row: usize| {
                        let offset = offset + row * self.stride;
                        // SAFETY: the caller's promise.
                        unsafe {
                            lanes::pick::<S>(
                                [first.wrapping_add(offset), second.wrapping_add(offset)],
                                u >> FRACTION_BITS,
                            )
                        }
                    }
                };
                let mut pixels = row(0);
                for index in 1..ROWS {
                    pixels = lanes::select_by_sign::<S>(
                        (v - ((index as i32) << FRACTION_BITS)).bitcast(),
                        pixels,
                        row(index),
                    );
                }
                pixels
            }
        };
        if SMOOTH {
            bilinear::<S>([[pick(0), pick(1)], [pick(self.stride), pick(self.stride + 1)]], u, v)
        } else {
            pick(0)
        }
    }
}
