//! The job for a turned or scaled source with AVX-512, whose vector can be a square block of the target.
//!
//! At any angle, all the taps of a block lie in one small [`window`] of the source. Loading that and picking from
//! it is much faster than a load for each sample. Four blocks side by side are four rows of an upright strip.

mod window;

use core::mem::MaybeUninit;
use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Avx512, i32x16, u32x16};

use self::window::{Fading, Nearest, Picker, Smooth, WINDOW, Window, Zoomed, rows_of};
use super::aligned::{Rows, draw_rows};
use super::brush::{Brush, Cutout, Replace};
use super::mapping::{Axis, FRACTION_BITS, ONE};
use super::pipeline::draw_vector;
use super::sampler::Position;
use super::{Alpha, Blend, Grid, Ink, Mapping, Target, lanes};
use crate::{Point, Rect, Size};

/// The side of a block.
const SIDE: u32 = 4;
/// The width of a strip.
const STRIP: u32 = SIDE * SIDE;
/// The rows of a strip that are sampled at a time. It has as many blocks.
const ROWS: usize = if cfg!(feature = "std") { 64 } else { 16 };

/// The samples that are drawn. The others are transparent.
#[derive(Clone, Copy)]
pub(super) enum Taps {
    /// Those inside the source.
    Nearest,
    /// Smooth ones with all four taps inside the source.
    Smooth,
    /// All smooth ones, with transparent taps outside the source, which must have its own alpha.
    Fading,
}

/// A source, and where the target's pixels have their first taps.
pub(super) struct Blocks<'a> {
    pub simd: Avx512,
    /// No smaller than a window.
    source: Grid<'a>,
    mapping: Mapping,
    taps: Taps,
    forced_bits: u32,
    /// For the samples, which have those bits already.
    ink: Ink<'a>,
}

/// Where a strip's samples are written.
#[derive(Clone, Copy)]
struct Output {
    first: *mut u32,
    stride: usize,
}

impl<'a> Blocks<'a> {
    /// `None` if another job has to draw it.
    #[inline]
    pub fn new(target: &Target, source: Grid<'a>, mapping: Mapping, taps: Taps, ink: &Ink<'a>) -> Option<Self> {
        let simd = target.level.0.as_avx512().filter(|_| ink.blend != Blend::Copy)?;
        // The least position is up to a pixel into the window, and the last tap a pixel beyond the greatest.
        let fits = |axis, length| length >= WINDOW && reach(axis, SIDE) <= i64::from(WINDOW - 2) * ONE;
        let (forced_bits, ink) = (ink.forced_bits, Ink { alpha: ink.alpha.max(Alpha::Cutout), forced_bits: 0, ..*ink });
        (fits(mapping.u, source.size().width) && fits(mapping.v, source.size().height)).then_some(Self {
            simd,
            source,
            mapping,
            taps,
            forced_bits,
            ink,
        })
    }

    /// Draws all of the target that samples the source.
    pub fn draw(&self, target: &mut Target) {
        // On a grid of four blocks a cell, with rows for columns, a span is a strip. If a cell samples the source,
        // its greatest position is inside a source that is longer by the cell's own reach.
        let coarse = |axis: Axis, length: u32| {
            let (least, reach) = (axis.start + lag(axis, STRIP), reach(axis, STRIP));
            let (right, down) = (axis.down * i64::from(SIDE), axis.right * i64::from(STRIP));
            (Axis { start: least + reach, right, down }, length + (reach as u64).div_ceil(ONE as u64) as u32)
        };
        let (source, whole) = (self.source.size(), target.size());
        let ((u, width), (v, height)) = (coarse(self.mapping.u, source.width), coarse(self.mapping.v, source.height));
        let cells = Size::new(whole.height.div_ceil(SIDE), whole.width.div_ceil(STRIP));
        for span in (Mapping { u, v }).spans(Size::new(width, height), cells) {
            let top = span.x * SIDE as i32;
            self.draw_strip(target, span.y * STRIP as i32, top..top + span.length as i32 * SIDE as i32);
        }
    }

    /// Draws `rows` of the strip that starts at column `x`, rounded up to whole blocks, so no other call may follow on
    /// from them. To keep their positions within 8 bits, they must be near the source.
    #[inline(always)]
    pub fn draw_strip(&self, target: &mut Target, x: i32, rows: Range<i32>) {
        let (stride, whole) = (target.grid().stride(), Rect::from(target.size()));
        for y in rows.clone().step_by(ROWS) {
            let height = (rows.end.abs_diff(y).min(ROWS as u32)).next_multiple_of(SIDE);
            let rect = Rect::new(x, y, STRIP, height);
            let under = Output { first: target.as_mut_ptr().wrapping_add(y as usize * stride + x as usize), stride };
            let shown = rect.intersection(whole);
            // SAFETY: the samples go inside the target or the buffer, and those that are blitted are in both.
            unsafe {
                if self.ink.is_plain_cutout() && shown == rect {
                    self.read(rect, under, under, Cutout);
                } else if !shown.is_empty() && shown.corner() == rect.corner() {
                    let mut buffer = MaybeUninit::<[u32x16<Avx512>; ROWS]>::uninit();
                    let buffer = Output { first: buffer.as_mut_ptr().cast(), stride: STRIP as usize };
                    self.read(rect, buffer, under, Replace);
                    draw_rows(target, Rows::new(shown, buffer.first, STRIP as isize), &self.ink);
                }
            }
        }
    }

    /// # Safety
    /// `rect` must be whole blocks of a strip, no more than [`ROWS`] high, and `to` must have room for it.
    #[inline(always)]
    unsafe fn read(&self, rect: Rect, to: Output, under: Output, brush: impl Brush) {
        let is_zoomed = reach(self.mapping.v, SIDE) <= i64::from(Zoomed::ROWS - 1) * ONE;
        // SAFETY: the caller's promise.
        unsafe {
            match self.taps {
                Taps::Nearest if is_zoomed => self.read_with::<Zoomed>(rect, to, under, brush),
                Taps::Nearest => self.read_with::<Nearest>(rect, to, under, brush),
                Taps::Smooth => self.read_with::<Smooth>(rect, to, under, brush),
                Taps::Fading => self.read_with::<Fading>(rect, to, under, brush),
            }
        }
    }

    /// Meanwhile it asks for the next strip of the target, of which `under` is this one.
    ///
    /// # Safety
    /// As for [`read`](Self::read).
    #[inline(never)]
    unsafe fn read_with<P: Picker>(&self, rect: Rect, mut to: Output, under: Output, brush: impl Brush) {
        let Self { simd, source, mapping: Mapping { u, v }, forced_bits, .. } = *self;
        simd.vectorize(
            #[inline(always)]
            move || {
                let (u, v) = (Ruler::new(simd, u), Ruler::new(simd, v));
                let mut list = [const { MaybeUninit::<Listed>::uninit() }; ROWS / 16];
                for (y, slot) in rect.rows().step_by(16).zip(&mut list) {
                    let (corner, size) = (Point::new(rect.x, y), source.size());
                    let (us, vs) = (u.measure(corner, size.width - WINDOW), v.measure(corner, size.height - P::ROWS));
                    let windows = vs.windows * source.stride() as i32 + us.windows;
                    slot.write(Listed { windows: windows.into(), us: us.corners.into(), vs: vs.corners.into() });
                }
                // From a window to the one two strips further on, as the next strip's often shares its cache lines.
                let ahead = Position::ZERO.after(2 * STRIP as usize, Position { u: u.axis.right, v: v.axis.right });
                let ahead = ahead.as_prefetch_offset(source);
                let mut needed = under.first.wrapping_add(2 * STRIP as usize - 1);
                for first in (0..rect.height as usize).step_by(SIDE as usize) {
                    // SAFETY: these blocks have been listed.
                    let Listed { windows, us, vs } = unsafe { list.get_unchecked(first / 16).assume_init_ref() };
                    let window = {
                        #[inline(always)]
                        |block: usize| {
                            let lane = (first & 12) + block;
                            let first = source.buffer().as_ptr().wrapping_add(windows[lane] as u32 as usize);
                            let (u, v) = (u.leads + us[lane], v.leads + vs[lane]);
                            Window { first, stride: source.stride(), u, v, forced_bits }
                        }
                    };
                    if let Some(ahead) = ahead {
                        for row in 0..WINDOW as usize {
                            lanes::prefetch(
                                window(row / 2).first.wrapping_offset(ahead).wrapping_add(row * source.stride()),
                            );
                        }
                    }
                    // SAFETY: each window has been moved inside the source.
                    let blocks =
                        unsafe { [P::pick(window(0)), P::pick(window(1)), P::pick(window(2)), P::pick(window(3))] };
                    for row in rows_of(blocks) {
                        lanes::prefetch(needed);
                        // SAFETY: the caller's promise.
                        unsafe { draw_vector(simd, to.first, row, brush) };
                        (to.first, needed) = (to.first.wrapping_add(to.stride), needed.wrapping_add(under.stride));
                    }
                }
            },
        );
    }
}

/// The blocks in 16 rows of a strip.
#[repr(align(64))]
struct Listed {
    /// The index of each one's window in the source.
    windows: [i32; 16],
    /// The position of its corner in that window.
    us: [i32; 16],
    vs: [i32; 16],
}

/// One axis of the source, for a square of pixels or of blocks.
#[derive(Clone, Copy)]
struct Ruler {
    axis: Axis,
    /// How far each pixel of a block is beyond its corner.
    leads: i32x16<Avx512>,
}

/// For each of a square of blocks, where its window starts, and how far into that its corner is.
struct Measured {
    windows: i32x16<Avx512>,
    corners: i32x16<Avx512>,
}

impl Ruler {
    #[inline(always)]
    fn new(simd: Avx512, axis: Axis) -> Self {
        let (xs, ys) = (lanes::ramp(simd) & (SIDE as i32 - 1), lanes::ramp(simd) >> SIDE.ilog2());
        Self { axis, leads: xs * axis.right as i32 + ys * axis.down as i32 }
    }

    /// A window is moved to start between 0 and `last`. It keeps every tap that is inside the source that way, so
    /// a tap is inside the source exactly if it is inside the window.
    #[inline(always)]
    fn measure(self, corner: Point, last: u32) -> Measured {
        let lag = lag(self.axis, SIDE);
        let first = self.axis.at(corner.x, corner.y) + lag;
        let whole = (first >> FRACTION_BITS) as i32;
        let least = (self.leads << SIDE.ilog2()) + (first & (ONE - 1)) as i32;
        let windows = ((least >> FRACTION_BITS) + whole).max(0).min(last as i32);
        Measured { windows, corners: least - ((windows - whole) << FRACTION_BITS) - lag as i32 }
    }
}

/// How far apart the positions can be in pixels that are so `wide` and a block high.
#[inline(always)]
fn reach(axis: Axis, wide: u32) -> i64 {
    axis.right.abs() * i64::from(wide - 1) + axis.down.abs() * i64::from(SIDE - 1)
}

/// From the position of their corner to the least of them.
#[inline(always)]
fn lag(axis: Axis, wide: u32) -> i64 {
    axis.right.min(0) * i64::from(wide - 1) + axis.down.min(0) * i64::from(SIDE - 1)
}
