//! The job for a source that is shrunk too far to be worth composing.

use fearless_simd::prelude::*;

use super::aligned::{Rows, draw_rows};
use super::lanes::{self, Pixels, width};
use super::mapping::FRACTION_BITS;
use super::sampler::bilinear;
use super::spans::Span;
use super::{Ink, Mapping, Sampling, Target, dispatch};
use crate::{Point, Rect};

/// The most pixels that a source is asked for at a time: a whole number of vectors at any level.
pub(crate) const PROBED: usize = if cfg!(feature = "std") { 128 } else { 16 };

/// Draws the target's pixels that `mapping` leads into `region`, and asks `source` for just the
/// pixels that they sample. That is slow, but does not get slower as the source shrinks.
pub(crate) fn probe(
    target: &mut Target,
    source: &dyn Fn(&[Point], &mut [u32]),
    region: Rect,
    mapping: Mapping,
    sampling: Sampling,
    ink: &Ink,
) {
    let (Mapping { u, v }, mut points, mut taps) = (mapping, [Point::ZERO; PROBED], [[0; PROBED]; 4]);
    let offsets = [(0, 0), (1, 0), (0, 1), (1, 1)].map(Point::from);
    let offsets = &offsets[..if sampling == Sampling::Smooth { 4 } else { 1 }];
    for Span { x, y, length } in mapping.within(region.corner()).spans(region.size(), target.size()) {
        for done in (0..length).step_by(PROBED) {
            let (x, points) = (x + done as i32, &mut points[..PROBED.min(length - done)]);
            for (offset, pixels) in offsets.iter().zip(&mut taps) {
                let (mut across, mut down) = (u.at(x, y), v.at(x, y));
                for point in &mut *points {
                    let (column, row) = ((across >> FRACTION_BITS) as i32, (down >> FRACTION_BITS) as i32);
                    *point = Point::new(column.wrapping_add(offset.x), row.wrapping_add(offset.y));
                    (across, down) = (across.wrapping_add(u.right), down.wrapping_add(v.right));
                }
                source(points, &mut pixels[..points.len()]);
            }
            if sampling == Sampling::Smooth {
                dispatch!(target.level, simd => mix(simd, &mut taps, mapping, Point::new(x, y)));
            }
            let rect = Rect::new(x, y, points.len() as u32, 1);
            // SAFETY: a span is inside the target, and this part of it is no longer than the taps.
            draw_rows(target, unsafe { Rows::new(rect, taps[0].as_ptr(), 0) }, ink);
        }
    }
}

/// Replaces the first taps of the samples from `first` on with the mix of all four.
#[inline(always)]
fn mix<S: Simd>(simd: S, taps: &mut [[u32; PROBED]; 4], Mapping { u, v }: Mapping, first: Point) {
    for done in (0..PROBED).step_by(width::<S>()) {
        let tap = {
            #[inline(always)]
            |index: usize| Pixels::<S>::from_slice(simd, &taps[index][done..][..width::<S>()])
        };
        let steps = lanes::ramp(simd) + done as i32;
        let across = steps * u.right as i32 + u.at(first.x, first.y) as i32;
        let down = steps * v.right as i32 + v.at(first.x, first.y) as i32;
        let mixed = bilinear::<S>([[tap(0), tap(1)], [tap(2), tap(3)]], across, down);
        mixed.store_slice(&mut taps[0][done..][..width::<S>()]);
    }
}
