//! Jobs whose source is scaled or turned.

use fearless_simd::prelude::*;

use super::aligned::Constant;
use super::brush::Brush;
use super::lanes::{self, Channels, Pixels, width};
use super::mapping::{FRACTION_BITS, ONE, Span};
use super::pipeline::{Fetch, Job, draw_row};
use super::{Grid, Ink, Mapping, Target};
use crate::{Point, Rect, Size};

/// How a scaled or turned picture is read between its pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Sampling {
    /// The pixel under the sample: crisp.
    #[default]
    Nearest,
    /// A bilinear mix of the four pixels round the sample. Beyond the picture they are transparent.
    Smooth,
}

/// Draws the target's pixels whose samples lie wholly inside `source`. With smooth sampling,
/// `mapping` leads [to the first tap](Mapping::to_first_tap).
pub(crate) fn sample(target: &mut Target, source: Grid, mapping: Mapping, sampling: Sampling, ink: &Ink) {
    match sampling {
        Sampling::Nearest => ink.draw(target, Sample::<false> { source, mapping }),
        Sampling::Smooth => ink.draw(target, Sample::<true> { source, mapping }),
    }
}

/// Draws the target's pixels that `mapping` leads into `region`, and asks `source` for just the
/// pixels that they sample. That is slow, but does not get slower as the source shrinks.
pub(crate) fn probe(
    target: &mut Target,
    source: &dyn Fn(Point) -> u32,
    region: Rect,
    mapping: Mapping,
    sampling: Sampling,
    ink: &Ink,
) {
    ink.draw(target, Probe { source, region, mapping, sampling });
}

struct Sample<'a, const SMOOTH: bool> {
    source: Grid<'a>,
    mapping: Mapping,
}

impl<const SMOOTH: bool> Job for Sample<'_, SMOOTH> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, target: &mut Target, brush: impl Brush) {
        let Self { source, mapping } = self;
        let (Mapping { u, v }, size) = (mapping, source.size());
        let region = Size::new(size.width.saturating_sub(SMOOTH.into()), size.height.saturating_sub(SMOOTH.into()));
        // A lane holds a position within 127 pixels of where its piece of the span starts.
        let longest_piece = (126 * ONE / u.right.abs().max(v.right.abs()).max(1)) as usize + 1;
        let (ramp, stride) = (lanes::ramp(simd), source.stride());
        let (du, dv) = (u.right as i32, v.right as i32);
        for Span { mut x, y, mut length } in mapping.spans(region, target.size()) {
            while length > 0 {
                let (count, u, v) = (length.min(longest_piece), u.at(x, y), v.at(x, y));
                let first = (v >> FRACTION_BITS) as usize * stride + (u >> FRACTION_BITS) as usize;
                let fetch = Stepper::<S, SMOOTH> {
                    first: source.buffer().as_ptr().wrapping_add(first),
                    stride: stride as i32,
                    u: ramp * du + (u & (ONE - 1)) as i32,
                    v: ramp * dv + (v & (ONE - 1)) as i32,
                    du,
                    dv,
                };
                // SAFETY: a span is inside the target, and all its taps are inside the source.
                unsafe { draw_row(simd, target.row_from(x as usize, y as usize), count, fetch, brush) };
                x += count as i32;
                length -= count;
            }
        }
    }
}

/// A straight walk through a source, with positions counted from the pixel `first`.
#[derive(Clone, Copy)]
struct Stepper<S: Simd, const SMOOTH: bool> {
    first: *const u32,
    stride: i32,
    u: S::i32s,
    v: S::i32s,
    du: i32,
    dv: i32,
}

impl<S: Simd, const SMOOTH: bool> Stepper<S, SMOOTH> {
    #[inline(always)]
    fn index(self) -> S::i32s {
        (self.v >> FRACTION_BITS) * self.stride + (self.u >> FRACTION_BITS)
    }

    /// # Safety
    /// The taps at each `index` must be inside the source.
    #[inline(always)]
    unsafe fn read(self, index: S::i32s) -> Pixels<S> {
        // SAFETY: the caller's promise.
        unsafe {
            if SMOOTH {
                let upper = lanes::gather_pairs::<S>(self.first, index);
                let lower = lanes::gather_pairs::<S>(self.first.offset(self.stride as isize), index);
                bilinear::<S>([upper, lower], self.u, self.v)
            } else {
                lanes::gather::<S>(self.first, index)
            }
        }
    }
}

impl<S: Simd, const SMOOTH: bool> Fetch<S> for Stepper<S, SMOOTH> {
    #[inline(always)]
    fn skip(self, count: usize) -> Self {
        Self { u: self.u + self.du.wrapping_mul(count as i32), v: self.v + self.dv.wrapping_mul(count as i32), ..self }
    }

    #[inline(always)]
    unsafe fn whole(self) -> Pixels<S> {
        // SAFETY: the caller's promise.
        unsafe { self.read(self.index()) }
    }

    #[inline(always)]
    unsafe fn some(self, count: usize) -> Pixels<S> {
        // SAFETY: the caller's promise; lanes past `count` read at `first`.
        unsafe { self.read(self.index() & lanes::first_lanes(self.u.token(), count).bitcast::<S::i32s>()) }
    }
}

/// Mixes two rows of two taps: across, then down, each rounded, with weights of 8 bits.
#[inline(always)]
fn bilinear<S: Simd>(taps: [[Pixels<S>; 2]; 2], u: S::i32s, v: S::i32s) -> Pixels<S> {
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

struct Probe<'a> {
    source: &'a dyn Fn(Point) -> u32,
    region: Rect,
    mapping: Mapping,
    sampling: Sampling,
}

impl Probe<'_> {
    /// The pixel at `offset` from the sample of each of a span's pixels.
    #[inline(never)]
    fn read(&self, span: Span, offset: Point, pixels: &mut [u32]) {
        let Mapping { u, v } = self.mapping;
        for (x, pixel) in (span.x..).zip(&mut pixels[..span.length]) {
            let sample =
                Point::new((u.at(x, span.y) >> FRACTION_BITS) as i32, (v.at(x, span.y) >> FRACTION_BITS) as i32);
            *pixel = (self.source)(sample + offset);
        }
    }

    #[inline(always)]
    fn tap<S: Simd>(&self, simd: S, span: Span, right: i32, down: i32) -> Pixels<S> {
        let mut pixels = Pixels::<S>::splat(simd, 0);
        self.read(span, Point::new(right, down), pixels.as_mut_slice());
        pixels
    }
}

impl Job for Probe<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, target: &mut Target, brush: impl Brush) {
        let Mapping { u, v } = self.mapping;
        for Span { x, y, length } in self.mapping.within(self.region.corner()).spans(self.region.size(), target.size())
        {
            for done in (0..length).step_by(width::<S>()) {
                let span = Span { x: x + done as i32, y, length: width::<S>().min(length - done) };
                let mut pixels = self.tap(simd, span, 0, 0);
                if self.sampling == Sampling::Smooth {
                    let taps = [
                        [pixels, self.tap(simd, span, 1, 0)],
                        [self.tap(simd, span, 0, 1), self.tap(simd, span, 1, 1)],
                    ];
                    let u = lanes::ramp(simd) * u.right as i32 + u.at(span.x, y) as i32;
                    let v = lanes::ramp(simd) * v.right as i32 + v.at(span.x, y) as i32;
                    pixels = bilinear::<S>(taps, u, v);
                }
                // SAFETY: a span is inside the target, and a constant never runs out.
                unsafe {
                    draw_row(
                        simd,
                        target.row_from(span.x as usize, y as usize),
                        span.length,
                        Constant::<S>(pixels),
                        brush,
                    )
                };
            }
        }
    }
}
