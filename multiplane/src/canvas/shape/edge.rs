//! Which pixels are inside an edge, and arithmetic on runs of them.

use core::ops::Range;

use crate::{Bounds, Rect, Vec2};

/// The first pixel whose centre is at or past `edge`.
#[inline(always)]
pub(super) fn first_pixel(edge: f64) -> i32 {
    /// Adding this rounds to a whole number, which is then in the low bits. A cast takes twice as long.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    let (exact, min, max) = (edge - 0.5, f64::from(i32::MIN), f64::from(i32::MAX));
    let exact = if exact > min { exact } else { min };
    let exact = if exact < max { exact } else { max };
    let nearest = exact + ROUNDER;
    nearest.to_bits() as i32 + i32::from(nearest - ROUNDER < exact)
}

/// The pixels whose centres are inside `bounds`.
pub(super) fn pixels_inside(Bounds { min, max }: Bounds) -> Rect {
    Rect::spanning(first_pixel(min.x)..first_pixel(max.x), first_pixel(min.y)..first_pixel(max.y))
}

/// A straight edge, from its upper end down. Neighbouring shapes get the same crossings from it,
/// whichever way round they go.
#[derive(Clone, Copy)]
pub(super) struct Side {
    top: Vec2,
    /// The step to its lower end.
    step: Vec2,
    first_row: i32,
    end_row: i32,
}

impl Side {
    #[inline]
    pub fn new([a, b]: [Vec2; 2]) -> Self {
        let (top, bottom) = if a.y <= b.y { (a, b) } else { (b, a) };
        Self { top, step: bottom - top, first_row: first_pixel(top.y), end_row: first_pixel(bottom.y) }
    }

    /// The rows whose centre line it crosses.
    #[inline]
    pub fn rows(&self) -> Range<i32> {
        self.first_row..self.end_row
    }

    /// The first pixel of row `y` whose centre is on or right of it.
    #[inline]
    pub fn column(&self, y: i32) -> i32 {
        first_pixel(self.top.x + (f64::from(y) + 0.5 - self.top.y) * self.step.x / self.step.y)
    }
}

/// The empty range that adds nothing to a [`cover`].
pub(super) const NOTHING: Range<i32> = Range { start: i32::MAX, end: i32::MIN };

#[inline]
pub(super) fn cover(a: Range<i32>, b: Range<i32>) -> Range<i32> {
    a.start.min(b.start)..a.end.max(b.end)
}

#[inline]
pub(super) fn overlap(a: Range<i32>, b: Range<i32>) -> Range<i32> {
    a.start.max(b.start)..a.end.min(b.end)
}
