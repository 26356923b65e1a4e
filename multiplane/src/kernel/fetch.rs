//! The ways to read a row of source pixels, a vector at a time.

use fearless_simd::prelude::*;

use super::lanes::{self, Pixels, width};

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

/// The same vector wherever it is read.
#[derive(Clone, Copy)]
pub(super) struct Constant<S: Simd>(pub Pixels<S>);

impl<S: Simd> Fetch<S> for Constant<S> {
    #[inline(always)]
    fn skip(self, _: usize) -> Self {
        self
    }

    #[inline(always)]
    unsafe fn whole(self) -> Pixels<S> {
        self.0
    }

    #[inline(always)]
    unsafe fn some(self, _: usize) -> Pixels<S> {
        self.0
    }
}

/// A row, left to right.
#[derive(Clone, Copy)]
pub(super) struct Forward<S> {
    pub simd: S,
    pub next: *const u32,
}

impl<S: Simd> Fetch<S> for Forward<S> {
    #[inline(always)]
    fn skip(self, count: usize) -> Self {
        Self { next: self.next.wrapping_add(count), ..self }
    }

    #[inline(always)]
    unsafe fn whole(self) -> Pixels<S> {
        // SAFETY: the caller's promise.
        unsafe { lanes::load(self.simd, self.next) }
    }

    #[inline(always)]
    unsafe fn some(self, count: usize) -> Pixels<S> {
        // SAFETY: the caller's promise.
        lanes::load_some(self.simd, unsafe { core::slice::from_raw_parts(self.next, count) })
    }
}

/// A row, right to left from just before `end`.
#[derive(Clone, Copy)]
pub(super) struct Backward<S> {
    pub simd: S,
    pub end: *const u32,
}

impl<S: Simd> Fetch<S> for Backward<S> {
    #[inline(always)]
    fn skip(self, count: usize) -> Self {
        Self { end: self.end.wrapping_sub(count), ..self }
    }

    #[inline(always)]
    unsafe fn whole(self) -> Pixels<S> {
        // SAFETY: the caller's promise.
        unsafe { lanes::load(self.simd, self.end.sub(width::<S>())) }.reverse()
    }

    #[inline(always)]
    unsafe fn some(self, count: usize) -> Pixels<S> {
        // SAFETY: the caller's promise.
        unsafe { Strided { simd: self.simd, next: self.end.sub(1), step: -1 }.some(count) }
    }
}

/// Pixels that are `step` apart.
#[derive(Clone, Copy)]
pub(super) struct Strided<S> {
    pub simd: S,
    pub next: *const u32,
    pub step: isize,
}

impl<S: Simd> Fetch<S> for Strided<S> {
    #[inline(always)]
    fn skip(self, count: usize) -> Self {
        Self { next: self.next.wrapping_offset(self.step.wrapping_mul(count as isize)), ..self }
    }

    #[inline(always)]
    unsafe fn whole(self) -> Pixels<S> {
        // SAFETY: the caller's promise.
        unsafe { self.some(width::<S>()) }
    }

    #[inline(always)]
    unsafe fn some(self, count: usize) -> Pixels<S> {
        // SAFETY: the caller's promise; lanes past `count` repeat its last pixel.
        Pixels::<S>::from_fn(self.simd, |lane| unsafe { *self.skip(lane.min(count - 1)).next })
    }
}

/// A row faded by the alpha of another.
#[derive(Clone, Copy)]
pub(super) struct Masked<S> {
    pub source: Forward<S>,
    pub mask: Forward<S>,
    pub forced_bits: u32,
}

impl<S: Simd> Fetch<S> for Masked<S> {
    #[inline(always)]
    fn skip(self, count: usize) -> Self {
        Self { source: self.source.skip(count), mask: self.mask.skip(count), ..self }
    }

    #[inline(always)]
    unsafe fn whole(self) -> Pixels<S> {
        // SAFETY: the caller's promise.
        unsafe { lanes::times_alpha::<S>(self.source.whole() | self.forced_bits, self.mask.whole()) }
    }

    #[inline(always)]
    unsafe fn some(self, count: usize) -> Pixels<S> {
        // SAFETY: the caller's promise.
        unsafe { lanes::times_alpha::<S>(self.source.some(count) | self.forced_bits, self.mask.some(count)) }
    }
}
