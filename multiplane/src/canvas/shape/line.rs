//! Lines.

use core::ops::Range;

use super::convex::{Convex, Quad};
use super::edge::{NOTHING, cover, first_pixel};
use super::ellipse::Ellipse;
use crate::{Point, Vec2};

/// Lends `visit` the line between the pixels that hold `ends`.
pub(super) fn with_line(ends: [Vec2; 2], width: u8, visit: &mut dyn FnMut(&dyn Convex)) {
    let [a, b] = ends.map(|end| end.map(libm::floor));
    let [top, bottom] = if a.y <= b.y { [a, b] } else { [b, a] };
    if width == 1 { visit(&ThinLine { top, bottom }) } else { visit(&WideLine::new([top, bottom], width)) }
}

/// Bresenham's pixels: for each step along the longer axis, the nearest one on the other.
struct ThinLine {
    top: Vec2,
    bottom: Vec2,
}

impl Convex for ThinLine {
    fn rows(&self) -> Range<i32> {
        self.top.y as i32..(self.bottom.y + 1.0) as i32
    }

    #[inline]
    fn columns(&self, y: i32) -> Range<i32> {
        let Self { top, bottom } = *self;
        let (step, rows) = (bottom - top, f64::from(y) - top.y);
        let x_after = |rows: f64| top.x + 0.5 + rows * step.x / step.y;
        if step.x.abs() < step.y {
            let x = first_pixel(x_after(rows) - 0.5);
            return x..x.saturating_add(1);
        }
        let half_pixel = 0.5f64.copysign(step.x);
        let enters = if rows == 0.0 { top.x + 0.5 - half_pixel } else { x_after(rows - 0.5) };
        let leaves = if rows == step.y { bottom.x + 0.5 + half_pixel } else { x_after(rows + 0.5) };
        first_pixel(enters.min(leaves))..first_pixel(enters.max(leaves))
    }
}

/// A band with a disc at each end.
struct WideLine {
    rows: Range<i32>,
    band: Option<Quad>,
    discs: [Option<Ellipse>; 2],
}

impl WideLine {
    fn new(ends: [Vec2; 2], width: u8) -> Self {
        let radius = f64::from(width) * 0.5;
        // An even width has no middle pixel, and is centred on a corner.
        let ends @ [top, bottom] = ends.map(|end| end + Vec2::splat(radius % 1.0));
        let along = (bottom - top) / (bottom - top).length() * radius;
        let side = Vec2::new(-along.y, along.x);
        Self {
            rows: first_pixel(top.y - radius)..first_pixel(bottom.y + radius),
            band: Quad::new([top - side, top + side, bottom + side, bottom - side]),
            discs: ends.map(|end| Ellipse::new(end, [Vec2::new(radius, 0.0), Vec2::new(0.0, radius)])),
        }
    }
}

impl Convex for WideLine {
    fn rows(&self) -> Range<i32> {
        self.rows.clone()
    }

    fn columns(&self, y: i32) -> Range<i32> {
        let chords = self.discs.iter().flatten().map(|disc| disc.columns(y)).filter(|chord| !chord.is_empty());
        chords.fold(self.band.as_ref().map_or(NOTHING, |band| band.columns(y)), cover)
    }
}

/// The pixels of a [`ThinLine`], one by one, which is faster for a short one.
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
