//! Reading a source along a slanted line.

use fearless_simd::prelude::*;

use super::lanes::{self, Channels, Pixels, width};
use super::mapping::FRACTION_BITS;
use super::pipeline::Fetch;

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
    #[inline(always)]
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
    walk: Walk<S>,
    /// The least of the walk's positions.
    left: i32,
    top: i32,
}

impl<S: Simd, const SMOOTH: bool, const ROWS: usize> Window<S, SMOOTH, ROWS> {
    /// The window of a walk whose first lane is at (`u`, `v`).
    #[inline(always)]
    pub fn new(walk: Walk<S>, u: i32, v: i32) -> Self {
        let least = |first: i32, step: i32| first + step.min(0) * (width::<S>() as i32 - 1);
        Self { walk, left: least(u, walk.du), top: least(v, walk.dv) }
    }

    /// The pixels that are `offset` after the samples.
    ///
    /// # Safety
    /// The window must be readable there.
    #[inline(always)]
    unsafe fn read(self, offset: i32) -> Pixels<S> {
        let Walk { origin, stride, u, v, .. } = self.walk;
        let (left, top) = (self.left >> FRACTION_BITS, if ROWS == 1 { 0 } else { self.top >> FRACTION_BITS });
        let (columns, rows) = ((u >> FRACTION_BITS) - left, (v >> FRACTION_BITS) - top);
        // SAFETY: the caller's promise.
        unsafe {
            let mut from = origin.offset((top * stride + left) as isize).offset(offset as isize);
            let mut pixels = lanes::permute::<S>(lanes::load(u.token(), from), columns);
            for row in 1..ROWS as i32 {
                from = from.offset(stride as isize);
                pixels = rows.simd_eq(row).select(lanes::permute::<S>(lanes::load(u.token(), from), columns), pixels);
            }
            pixels
        }
    }
}

impl<S: Simd, const SMOOTH: bool, const ROWS: usize> Fetch<S> for Window<S, SMOOTH, ROWS> {
    #[inline(always)]
    fn skip(self, count: usize) -> Self {
        let Walk { du, dv, .. } = self.walk;
        let walk = Walk { dv: if ROWS == 1 { 0 } else { dv }, ..self.walk }.skip(count);
        let after = |position: i32, step: i32| position.wrapping_add(step.wrapping_mul(count as i32));
        Self { walk, left: after(self.left, du), top: after(self.top, dv) }
    }

    #[inline(always)]
    unsafe fn whole(self) -> Pixels<S> {
        let Walk { stride, u, v, .. } = self.walk;
        // SAFETY: whoever made the window checked that it is readable along the whole row.
        unsafe {
            if SMOOTH {
                bilinear::<S>([[self.read(0), self.read(1)], [self.read(stride), self.read(stride + 1)]], u, v)
            } else {
                self.read(0)
            }
        }
    }

    #[inline(always)]
    unsafe fn some(self, count: usize) -> Pixels<S> {
        // SAFETY: the caller's promise.
        unsafe { Gather::<S, SMOOTH>(self.walk).some(count) }
    }
}

/// Mixes two rows of two taps: across, then down, each rounded, with weights of 8 bits.
#[inline(always)]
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
