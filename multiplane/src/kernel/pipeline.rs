//! The loop over one row, which every job shares.

use fearless_simd::prelude::*;

use super::Target;
use super::brush::{AnyInk, Brush};
use super::fetch::Fetch;
use super::lanes::{self, Pixels, width};

/// Something to draw: it finds the rows that it covers and calls [`draw_row`] for each.
pub(super) trait Job: Sized {
    fn run<S: Simd, B: Brush>(self, simd: S, target: &mut Target, brush: B);

    /// Runs with an ink that has no brush of its own.
    #[inline(always)]
    fn run_rare<S: Simd>(self, simd: S, target: &mut Target, ink: AnyInk) {
        self.run(simd, target, ink);
    }
}

/// Draws `count` pixels from `fetch` on the start of `row`. The rest of `row` keeps its values.
///
/// # Safety
/// `count` must be at least 1, and both `row` and `fetch` must have that many pixels.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) unsafe fn draw_row<S: Simd, B: Brush>(
    simd: S,
    row: &mut [u32],
    count: usize,
    mut fetch: impl Fetch<S>,
    brush: B,
) {
    debug_assert!((1..=row.len()).contains(&count));
    let Some(last) = count.checked_sub(width::<S>()) else {
        // SAFETY: the caller's promise.
        return unsafe { draw_short_row(simd, row, count, fetch.some(count), brush) };
    };
    let row = row.as_mut_ptr();
    // SAFETY: no vector starts after `last`, so each ends within `count`.
    unsafe {
        // The last vector may overlap the one before. Mixed first and stored last, it needs no mask.
        let tail = fetch.skip(last).whole();
        let mixed_tail = brush.mix::<S>(tail, lanes::load(simd, row.add(last)));
        let mut x = 0;
        while x < last {
            draw_vector(simd, row.add(x), fetch.whole(), brush);
            fetch = fetch.skip(width::<S>());
            x += width::<S>();
        }
        if B::IS_CUTOUT && lanes::has_fast_masks::<S>() {
            lanes::store_opaque::<S>(row.add(last), tail);
        } else {
            lanes::store::<S>(row.add(last), mixed_tail);
        }
    }
}

/// # Safety
/// A whole vector must be writable at `to`, and readable unless the brush replaces it.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) unsafe fn draw_vector<S: Simd, B: Brush>(simd: S, to: *mut u32, source: Pixels<S>, brush: B) {
    // SAFETY: the caller's promise.
    unsafe {
        if B::IS_CUTOUT {
            lanes::store_opaque::<S>(to, source);
        } else if B::REPLACES {
            lanes::store::<S>(to, brush.mix::<S>(source, source));
        } else {
            lanes::store::<S>(to, brush.mix::<S>(source, lanes::load(simd, to)));
        }
    }
}

/// # Safety
/// `row` must have `count` pixels.
#[inline(always)]
unsafe fn draw_short_row<S: Simd>(simd: S, row: &mut [u32], count: usize, source: Pixels<S>, brush: impl Brush) {
    // SAFETY: a whole vector is touched only if the row has one.
    unsafe {
        let whole = !lanes::has_fast_masks::<S>() && row.len() >= width::<S>();
        let under =
            if whole { lanes::load(simd, row.as_ptr()) } else { lanes::load_some(simd, row.get_unchecked(..count)) };
        let mixed = brush.mix::<S>(source, under);
        if whole {
            lanes::store::<S>(row.as_mut_ptr(), under ^ ((under ^ mixed) & lanes::first_lanes(simd, count)));
        } else {
            lanes::store_some::<S>(row.get_unchecked_mut(..count), mixed);
        }
    }
}
