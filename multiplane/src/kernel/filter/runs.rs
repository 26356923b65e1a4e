//! One colour on many small places.

use fearless_simd::prelude::*;

use crate::kernel::aligned::Constant;
use crate::kernel::brush::{Brush, Over, Replace};
use crate::kernel::lanes::Pixels;
use crate::kernel::pipeline::{Job, draw_row};
use crate::kernel::{Alpha, Blend, Ink, Target, dispatch, fill};
use crate::{Point, Rect, Size};

/// Blends `pixel` with each of `rects`. They start inside the target, whose first pixel is at `corner`.
pub(crate) fn fill_runs(target: &mut Target, corner: Point, rects: &[Rect], pixel: u32, blend: Blend) {
    let job = FillRuns { corner, rects, pixel };
    if Ink::plain(Alpha::of(pixel), blend).replaces() {
        dispatch!(target.level, simd => job.run(simd, target, Replace::EXACTLY));
    } else if blend == Blend::Over {
        dispatch!(target.level, simd => job.run(simd, target, Over));
    } else {
        rects.iter().for_each(|rect| fill(target, Rect::at(rect.corner() - corner, rect.size()), pixel, blend));
    }
}

/// Replaces one pixel, if it is there: all that the pipeline comes to for an opaque dot.
#[inline(always)]
pub(crate) fn put(target: &mut Target, x: u32, y: u32, pixel: u32) {
    if x < target.size().width && y < target.size().height {
        // SAFETY: it has just been checked.
        unsafe { target.row_from(x as usize, y as usize)[0] = pixel };
    }
}

struct FillRuns<'a> {
    corner: Point,
    rects: &'a [Rect],
    pixel: u32,
}

impl Job for FillRuns<'_> {
    #[inline(always)]
    fn run<S: Simd, B: Brush>(self, simd: S, target: &mut Target, brush: B) {
        let (fetch, Size { width, height }) = (Constant::<S>(Pixels::<S>::splat(simd, self.pixel)), target.size());
        for rect in self.rects {
            let (x, y) = (rect.x.wrapping_sub(self.corner.x) as u32, rect.y.wrapping_sub(self.corner.y) as u32);
            let count = rect.width.min(width.saturating_sub(x)) as usize;
            for y in (y..y.saturating_add(rect.height).min(height)).take_while(|_| count > 0) {
                // SAFETY: the run is cut to the target and not empty, and a constant never runs out.
                unsafe { draw_row(simd, target.row_from(x as usize, y as usize), count, fetch, brush) };
            }
        }
    }
}
