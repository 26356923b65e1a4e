//! Reading a source along parallel lines.

use core::mem::MaybeUninit;

use fearless_simd::prelude::*;

use super::brush::{Brush, Cutout, Replace};
use super::lanes::{Channels, Pixels, window_width};
use super::mapping::{FRACTION_BITS, ONE};
use super::spans::Span;
use super::{Grid, Mapping, SPECIALIZES, SimdLevel, dispatch, scattered, window};

/// How a scaled or turned picture is read between its pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Sampling {
    /// The pixel under the sample: crisp.
    #[default]
    Nearest,
    /// A bilinear mix of the four pixels round the sample. Beyond the picture they are transparent.
    Smooth,
}

/// A place in a source, or the way from one to another, in fixed point.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub u: i64,
    pub v: i64,
}

impl Position {
    pub const ZERO: Self = Self { u: 0, v: 0 };

    #[inline(always)]
    pub fn after(self, count: usize, step: Self) -> Self {
        Self { u: self.u + step.u * count as i64, v: self.v + step.v * count as i64 }
    }

    /// The index of its pixel, in rows that are `stride` apart.
    #[inline(always)]
    pub fn index(self, stride: usize) -> isize {
        (self.v >> FRACTION_BITS).wrapping_mul(stride as i64).wrapping_add(self.u >> FRACTION_BITS) as isize
    }

    /// This step as an offset in `source`, if that is too large to be in the cache.
    #[inline(always)]
    pub fn as_prefetch_offset(self, source: Grid) -> Option<isize> {
        (source.size().area() > 1 << 17).then(|| self.index(source.stride()))
    }
}

/// Samples in a row, and where to write them.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub start: Position,
    pub length: usize,
    pub to: *mut u32,
    /// Pixels that are needed next, and so are fetched meanwhile. Need not be valid.
    pub needed: *const u32,
}

impl Line {
    #[inline(always)]
    pub fn new(Mapping { u, v }: Mapping, Span { x, y, length }: Span, to: *mut u32, needed: *const u32) -> Self {
        Self { start: Position { u: u.at(x, y), v: v.at(x, y) }, length, to, needed }
    }
}

/// A source, and the step from each sample to the next.
#[derive(Clone, Copy)]
pub(super) struct Course<'a> {
    pub source: Grid<'a>,
    pub step: Position,
    /// From a sample to one that is needed soon, and so is fetched meanwhile.
    pub ahead: Option<isize>,
}

/// How samples are taken and written. Writing one twice does no harm in any of them.
#[derive(Clone, Copy)]
pub(super) enum Mode {
    Nearest,
    /// Only those that are opaque are written.
    NearestCutout,
    Smooth,
}

/// How many lines ahead a large source is fetched.
const ROWS_AHEAD: usize = 8;
const WAITING: usize = if cfg!(feature = "std") { 64 } else { 4 };

/// Collects lines, and reads them in the quickest way that their course allows.
pub(super) struct Sampler<'a> {
    level: SimdLevel,
    course: Course<'a>,
    mode: Mode,
    lines: [MaybeUninit<Line>; WAITING],
    waiting: usize,
}

impl<'a> Sampler<'a> {
    #[inline(always)]
    pub fn new(level: SimdLevel, source: Grid<'a>, Mapping { u, v }: Mapping, mode: Mode) -> Self {
        let ahead = Position::ZERO.after(ROWS_AHEAD, Position { u: u.down, v: v.down }).as_prefetch_offset(source);
        let course = Course { source, step: Position { u: u.right, v: v.right }, ahead };
        Self { level, course, mode, lines: [const { MaybeUninit::uninit() }; _], waiting: 0 }
    }

    /// # Safety
    /// The line must not be empty, all its taps must be inside the source, and its pixels must be writable until
    /// the next [`finish`](Self::finish).
    #[inline(always)]
    pub unsafe fn push(&mut self, line: Line) {
        self.lines[self.waiting].write(line);
        self.waiting += 1;
        if self.waiting == WAITING {
            self.finish();
        }
    }

    /// Reads the lines that wait.
    #[inline(never)]
    pub fn finish(&mut self) {
        // SAFETY: that many have been written.
        let lines = unsafe { self.lines[..core::mem::take(&mut self.waiting)].assume_init_mut() };
        // SAFETY: the promises made to `push`.
        dispatch!(self.level, simd => unsafe {
            match self.mode {
                Mode::Nearest => read::<_, false>(simd, &self.course, lines, Replace),
                Mode::NearestCutout => read::<_, false>(simd, &self.course, lines, Cutout),
                Mode::Smooth => read::<_, true>(simd, &self.course, lines, Replace),
            }
        });
    }
}

/// # Safety
/// As for [`Sampler::push`].
#[inline(always)]
unsafe fn read<S: Simd, const SMOOTH: bool>(simd: S, course: &Course, lines: &mut [Line], brush: impl Brush) {
    let fits_window = SimdLevel(simd.level()).has_fast_permute() && course.step.u.abs() <= ONE;
    let rows = 1 + (course.step.v.abs() * (window_width::<S>() as i64 - 1) + ONE - 1) / ONE;
    // SAFETY: the caller's promise.
    unsafe {
        let left = if const { !SPECIALIZES } {
            lines
        } else if const { SMOOTH } && fits_window && rows == 1 {
            window::read::<S, SMOOTH, 1>(simd, course, lines, brush)
        } else if const { !SMOOTH && window_width::<S>() == 4 } && fits_window && rows <= 2 {
            window::read::<S, SMOOTH, 2>(simd, course, lines, brush)
        } else if const { !SMOOTH && window_width::<S>() == 4 } && fits_window && rows == 3 {
            window::read::<S, SMOOTH, 3>(simd, course, lines, brush)
        } else {
            lines
        };
        if !left.is_empty() {
            scattered::read::<S, SMOOTH>(simd, course, left, brush);
        }
    }
}

/// Mixes two rows of two taps: across, then down, each rounded, with weights of 8 bits.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn bilinear<S: Simd>(taps: [[Pixels<S>; 2]; 2], u: S::i32s, v: S::i32s) -> Pixels<S> {
    let [[top_left, top_right], [bottom_left, bottom_right]] = taps;
    let (across, down) = (weight::<S>(u), weight::<S>(v));
    let top = Channels::<S>::of(top_left).lerp(Channels::of(top_right), across);
    let bottom = Channels::<S>::of(bottom_left).lerp(Channels::of(bottom_right), across);
    top.lerp(bottom, down).pixels()
}

/// The top 8 bits of a position's fraction, in 32,768ths, in both halves of its lane.
#[inline(always)]
fn weight<S: Simd>(position: S::i32s) -> S::i16s {
    let top_bits = position.bitcast::<Pixels<S>>() & 0x00ff_0000;
    (top_bits | top_bits >> 16).bitcast::<S::i16s>() << 7
}
