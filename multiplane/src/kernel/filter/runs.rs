//! Opaque dots and short runs. The pipeline comes to a few stores for these, which take less time than entering it.

use core::ops::Range;

use crate::kernel::{Blend, Target, fill};
use crate::{Point, Rect};

/// The longest run that is stored sooner than it is filled.
const LONGEST: usize = 256;

/// Replaces one pixel, if it is there.
#[inline(always)]
pub(crate) fn put(target: &mut Target, x: u32, y: u32, pixel: u32) {
    if (x < target.size().width) & (y < target.size().height) {
        // SAFETY: it has just been checked.
        unsafe { target.row_from(x as usize, y as usize)[0] = pixel };
    }
}

/// Replaces a run in each row from `first` on, as far as they are on the target, whose first pixel is at `corner`.
#[inline]
pub(crate) fn put_runs(target: &mut Target, corner: Point, first: i32, runs: &[Range<i32>], pixel: u32) {
    let (mut target, top) = (target.reborrow(), first.wrapping_sub(corner.y) as u32);
    let columns = Rect::at(corner, target.size()).columns();
    for (y, run) in (top..target.size().height).zip(runs) {
        let (start, end) = (run.start.max(columns.start), run.end.min(columns.end));
        if start >= end {
            continue;
        }
        let (x, length) = ((start - corner.x) as usize, (end - start) as usize);
        // SAFETY: the run has been cut to the target, and is not empty.
        let run = unsafe { target.row_from(x, y as usize).get_unchecked_mut(..length) };
        // Stores may overlap, so that no loop is left for the last few pixels.
        match length {
            ..4 => (run[0], run[length / 2], run[length - 1]) = (pixel, pixel, pixel),
            4..8 => {
                run[..4].fill(pixel);
                run[length - 4..].fill(pixel);
            }
            8..=LONGEST => {
                run.as_chunks_mut().0.fill([pixel; 8]);
                run[length - 8..].fill(pixel);
            }
            _ => fill(&mut target.reborrow(), Rect::new(x as i32, y as i32, length as u32, 1), pixel, Blend::Copy),
        }
    }
}
