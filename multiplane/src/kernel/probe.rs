//! The job for a source that is shrunk too far to be worth composing.

use fearless_simd::prelude::*;

use super::brush::Brush;
use super::fetch::Constant;
use super::lanes::{self, Pixels, width};
use super::mapping::FRACTION_BITS;
use super::pipeline::{Job, draw_row};
use super::sampler::bilinear;
use super::spans::Span;
use super::{Ink, Mapping, Sampling, Target};
use crate::{Point, Rect};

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
    ink.draw_slowly(target, Probe { source, region, mapping, sampling });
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
    fn run<S: Simd, B: Brush>(self, simd: S, target: &mut Target, brush: B) {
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
