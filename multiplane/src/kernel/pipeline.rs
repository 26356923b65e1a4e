//! The loop over one row, which every job shares.

use fearless_simd::prelude::*;

use super::Target;
use super::brush::{AnyInk, Brush};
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

/// A place in a row of source pixels.
pub(super) trait Fetch<S: Simd>: Copy {
    /// The place `count` pixels further on.
    fn skip(self, count: usize) -> Self;

    /// The next vector.
    ///
    /// # Safety
    /// That many pixels must be left in the row.
    unsafe fn whole(self) -> Pixels<S>;

    /// The next `count` pixels, fewer than a vector. The other lanes hold anything.
    ///
    /// # Safety
    /// That many pixels, and at least one, must be left in the row.
    unsafe fn some(self, count: usize) -> Pixels<S>;
}

/// A fetch that asks for another row of pixels as it goes, so that they are cached in time.
#[derive(Clone, Copy)]
pub(super) struct Prefetching<F> {
    pub fetch: F,
    /// Need not be valid.
    pub row: *const u32,
}

impl<S: Simd, F: Fetch<S>> Fetch<S> for Prefetching<F> {
    #[inline(always)]
    fn skip(self, count: usize) -> Self {
        Self { fetch: self.fetch.skip(count), row: self.row.wrapping_add(count) }
    }

    #[inline(always)]
    unsafe fn whole(self) -> Pixels<S> {
        lanes::prefetch(self.row);
        // SAFETY: the caller's promise.
        unsafe { self.fetch.whole() }
    }

    #[inline(always)]
    unsafe fn some(self, count: usize) -> Pixels<S> {
        // SAFETY: the caller's promise.
        unsafe { self.fetch.some(count) }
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
/// A whole vector must be readable and writable at `to`.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) unsafe fn draw_vector<S: Simd, B: Brush>(simd: S, to: *mut u32, source: Pixels<S>, brush: B) {
    // SAFETY: the caller's promise.
    unsafe {
        if B::IS_CUTOUT {
            lanes::store_opaque::<S>(to, source);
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
