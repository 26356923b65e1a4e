//! Reading a source along a slanted line.

use fearless_simd::prelude::*;

use super::lanes::{self, Channels, Pixels, width};
use super::mapping::{FRACTION_BITS, ONE};
use super::pipeline::Fetch;
use super::{Grid, Mapping};

/// How a scaled or turned picture is read between its pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Sampling {
    /// The pixel under the sample: crisp.
    #[default]
    Nearest,
    /// A bilinear mix of the four pixels round the sample. Beyond the picture they are transparent.
    Smooth,
}

/// A straight walk through a source. Positions are fixed point, counted from the pixel `origin`.
#[derive(Clone, Copy)]
pub(super) struct Walk<S: Simd> {
    pub origin: *const u32,
    pub stride: i32,
    pub u: S::i32s,
    pub v: S::i32s,
    pub du: i32,
    pub dv: i32,
}

impl<S: Simd> Walk<S> {
    #[inline(always)]
    pub fn skip(self, count: usize) -> Self {
        Self { u: self.u + self.du.wrapping_mul(count as i32), v: self.v + self.dv.wrapping_mul(count as i32), ..self }
    }

    #[inline(always)]
    pub fn index(self) -> S::i32s {
        (self.v >> FRACTION_BITS) * self.stride + (self.u >> FRACTION_BITS)
    }
}

/// Fetches each lane from its own address, which works at any scale and angle.
#[derive(Clone, Copy)]
pub(super) struct Gather<S: Simd, const SMOOTH: bool>(pub Walk<S>);

impl<S: Simd, const SMOOTH: bool> Gather<S, SMOOTH> {
    /// # Safety
    /// The taps at each `index` must be inside the source.
    #[cfg_attr(not(unoptimized), inline(always))]
    unsafe fn read(self, index: S::i32s) -> Pixels<S> {
        let Walk { origin, stride, u, v, .. } = self.0;
        // SAFETY: the caller's promise.
        unsafe {
            if SMOOTH {
                bilinear::<S>(lanes::gather_squares::<S>(origin, stride as isize, index), u, v)
            } else {
                lanes::gather::<S>(origin, index)
            }
        }
    }
}

impl<S: Simd, const SMOOTH: bool> Fetch<S> for Gather<S, SMOOTH> {
    #[inline(always)]
    fn skip(self, count: usize) -> Self {
        Self(self.0.skip(count))
    }

    #[inline(always)]
    unsafe fn whole(self) -> Pixels<S> {
        // SAFETY: the caller's promise.
        unsafe { self.read(self.0.index()) }
    }

    #[inline(always)]
    unsafe fn some(self, count: usize) -> Pixels<S> {
        // SAFETY: the caller's promise; lanes past `count` read at the origin.
        unsafe { self.read(self.0.index() & lanes::first_lanes(self.0.u.token(), count).bitcast::<S::i32s>()) }
    }
}

/// Loads the `ROWS` rows that a vector's samples fall in, and picks from them: much faster than
/// a gather, where the source is not shrunk and not turned far.
///
/// It reads a whole vector from the leftmost sample on, in `ROWS` rows from the top sample down.
#[derive(Clone, Copy)]
pub(super) struct Window<S: Simd, const SMOOTH: bool, const ROWS: usize> {
    source: *const u32,
    stride: usize,
    u: Slide<S>,
    v: Slide<S>,
}

/// One coordinate of a [`Window`].
#[derive(Clone, Copy)]
struct Slide<S: Simd> {
    /// The least of the lanes' positions, in full and with its low bits in every lane.
    least: i64,
    low_bits: S::i32s,
    /// How far each lane is beyond that.
    leads: S::i32s,
    step: i64,
}

impl<S: Simd> Slide<S> {
    #[inline(always)]
    fn new(simd: S, first: i64, step: i64) -> Self {
        let lag = step.min(0) * (width::<S>() as i64 - 1);
        let leads = lanes::ramp(simd) * step as i32 - lag as i32;
        Self { least: first + lag, low_bits: S::i32s::splat(simd, (first + lag) as i32), leads, step }
    }

    #[inline(always)]
    fn skip(self, count: usize) -> Self {
        let way = self.step * count as i64;
        Self { least: self.least + way, low_bits: self.low_bits + way as i32, ..self }
    }

    /// The window's first column or row.
    #[inline(always)]
    fn start(self) -> usize {
        (self.least >> FRACTION_BITS) as usize
    }

    /// The lanes' positions, counted from there.
    #[inline(always)]
    fn positions(self) -> S::i32s {
        (self.low_bits & (ONE - 1) as i32) + self.leads
    }
}

impl<S: Simd, const SMOOTH: bool, const ROWS: usize> Window<S, SMOOTH, ROWS> {
    /// The window on `source` of the target's pixels from (`x`, `y`) on.
    #[inline(always)]
    pub fn new(simd: S, source: Grid, Mapping { u, v }: Mapping, x: i32, y: i32) -> Self {
        let v = Slide::new(simd, v.at(x, y), if ROWS == 1 { 0 } else { v.right });
        Self { source: source.buffer().as_ptr(), stride: source.stride(), u: Slide::new(simd, u.at(x, y), u.right), v }
    }

    /// The pixels that are `offset` after the samples.
    ///
    /// # Safety
    /// The window must be readable there.
    #[cfg_attr(not(unoptimized), inline(always))]
    unsafe fn read(self, offset: usize) -> Pixels<S> {
        let (columns, rows) = (self.u.positions() >> FRACTION_BITS, self.v.positions());
        // SAFETY: the caller's promise.
        unsafe {
            let mut from = self.source.add(self.v.start() * self.stride + self.u.start() + offset);
            let mut pixels = lanes::permute::<S>(lanes::load(rows.token(), from), columns);
            for row in 1..ROWS as i32 {
                from = from.add(self.stride);
                let lower = lanes::permute::<S>(lanes::load(rows.token(), from), columns);
                pixels = lanes::select_by_sign::<S>((rows - (row << FRACTION_BITS)).bitcast(), pixels, lower);
            }
            pixels
        }
    }
}

impl<S: Simd, const SMOOTH: bool, const ROWS: usize> Fetch<S> for Window<S, SMOOTH, ROWS> {
    #[inline(always)]
    fn skip(self, count: usize) -> Self {
        Self { u: self.u.skip(count), v: self.v.skip(count), ..self }
    }

    #[inline(always)]
    unsafe fn whole(self) -> Pixels<S> {
        // SAFETY: whoever made the window checked that it is readable along the whole row.
        unsafe {
            if SMOOTH {
                let taps = [[self.read(0), self.read(1)], [self.read(self.stride), self.read(self.stride + 1)]];
                bilinear::<S>(taps, self.u.positions(), self.v.positions())
            } else {
                self.read(0)
            }
        }
    }

    #[inline(always)]
    unsafe fn some(self, _: usize) -> Pixels<S> {
        unreachable!("a row that is shorter than a vector is gathered")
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
