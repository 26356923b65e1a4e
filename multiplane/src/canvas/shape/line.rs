//! Lines. Each row is worked out on its own, so a clip changes no pixel and far ends cost nothing.

use core::ops::Range;

use super::convex::{Convex, NOTHING, cover, overlap};
use super::raster::first_pixel;
use crate::{Point, Rect, Vec2};

/// A line between two pixels, from the upper one down.
pub(super) struct Line {
    top: Vec2,
    bottom: Vec2,
    width: u8,
}

impl Line {
    pub fn new(ends: [Vec2; 2], width: u8) -> Self {
        let [a, b] = ends.map(|end| end.map(libm::floor));
        let (top, bottom) = if a.y <= b.y { (a, b) } else { (b, a) };
        Self { top, bottom, width }
    }

    /// Gives `add` its one run in each of the rows of `clip` that it reaches.
    #[inline]
    pub fn runs(&self, clip: Rect, add: impl FnMut(i32, Range<i32>)) {
        if self.width == 1 { self.thin_runs(clip, add) } else { self.wide_runs(clip, add) }
    }

    /// Bresenham's pixels: for each step along the longer axis, the nearest one on the other.
    fn thin_runs(&self, clip: Rect, mut add: impl FnMut(i32, Range<i32>)) {
        let Self { top, bottom, .. } = *self;
        let step = bottom - top;
        let x_after = |rows: f64| top.x + 0.5 + rows * step.x / step.y;
        let half_pixel = 0.5f64.copysign(step.x);
        for y in overlap(top.y as i32..(bottom.y + 1.0) as i32, clip.rows()) {
            let rows = f64::from(y) - top.y;
            if step.x.abs() < step.y {
                let x = first_pixel(x_after(rows) - 0.5);
                add(y, x..x.saturating_add(1));
            } else {
                let enters = if rows == 0.0 { top.x + 0.5 - half_pixel } else { x_after(rows - 0.5) };
                let leaves = if rows == step.y { bottom.x + 0.5 + half_pixel } else { x_after(rows + 0.5) };
                add(y, first_pixel(enters.min(leaves))..first_pixel(enters.max(leaves)));
            }
        }
    }

    /// A band with a disc at each end.
    fn wide_runs(&self, clip: Rect, mut add: impl FnMut(i32, Range<i32>)) {
        let radius = f64::from(self.width) * 0.5;
        // An even width has no middle pixel, and is centred on a corner.
        let [top, bottom] = [self.top, self.bottom].map(|end| end + Vec2::splat(radius % 1.0));
        let along = (bottom - top) / (bottom - top).length() * radius;
        let side = Vec2::new(-along.y, along.x);
        let disc = |center| Convex::ellipse(center, [Vec2::new(radius, 0.0), Vec2::new(0.0, radius)]);
        let parts = [disc(top), disc(bottom), Convex::quad([top - side, top + side, bottom + side, bottom - side])];
        for y in overlap(first_pixel(top.y - radius)..first_pixel(bottom.y + radius), clip.rows()) {
            add(y, parts.iter().flatten().map(|part| part.columns(y)).fold(NOTHING, cover));
        }
    }
}

/// The pixels of a thin [`Line`], one by one, which is faster for a short one.
pub(super) struct Dots {
    from: Point,
    to: Point,
}

impl Dots {
    const LONGEST: f64 = 256.0;

    #[inline]
    pub fn new(from: Vec2, to: Vec2) -> Option<Self> {
        let is_within = |step: Vec2, limit: f64| step.x.abs() <= limit && step.y.abs() <= limit;
        (is_within(from, 1e9) && is_within(to - from, Self::LONGEST))
            .then(|| Self { from: from.pixel(), to: to.pixel() })
    }

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(Point)) {
        let (across, down) = ((self.to.x - self.from.x).abs(), (self.to.y - self.from.y).abs());
        let (is_steep, long, short) = (across < down, across.max(down), across.min(down));
        // From this end, ties go the way that they do in a line's rows.
        let (mut at, end) =
            if (self.from.x < self.to.x) == is_steep { (self.to, self.from) } else { (self.from, self.to) };
        let (right, below) = ((end.x - at.x).signum(), (end.y - at.y).signum());
        let (always, sometimes) = if is_steep {
            (Point::new(0, below), Point::new(right, 0))
        } else {
            (Point::new(right, 0), Point::new(0, below))
        };
        let mut error = -long;
        for _ in 0..=long {
            visit(at);
            error += 2 * short;
            let turns = !(error >> 31);
            error -= (2 * long) & turns;
            at = Point::new(at.x + always.x + (sometimes.x & turns), at.y + always.y + (sometimes.y & turns));
        }
    }
}
