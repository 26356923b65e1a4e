//! Ellipses, row by row.

use core::ops::Range;

use super::convex::{self, Convex, write_each_row};
use super::edge::first_pixel;
use super::runs::Runs;
use crate::{SimdLevel, Vec2};

/// Each row is a chord, whose middle moves by `lean` from one row to the next.
pub(super) struct Ellipse {
    center: Vec2,
    half_height: f64,
    rows: Range<i32>,
    lean: f64,
    aspect: f64,
}

impl Ellipse {
    /// What the unit circle becomes when its axes become these.
    #[inline(always)]
    pub fn new(center: Vec2, [u, v]: [Vec2; 2]) -> Option<Self> {
        let height_squared = u.y * u.y + v.y * v.y;
        // All else waits for the height, and that of an upright one takes no root.
        let half_height = if u.y == 0.0 { v.y.abs() } else { sqrt(height_squared) };
        let lean = (u.x * u.y + v.x * v.y) / height_squared;
        let aspect = (u.x * v.y - u.y * v.x).abs() / height_squared;
        let is_sound = center.is_finite() && (lean + aspect + height_squared).is_finite();
        let rows = first_pixel(center.y - half_height)..first_pixel(center.y + half_height);
        is_sound.then_some(Self { center, half_height, rows, lean, aspect })
    }

    pub fn fill(&self, runs: &mut Runs) {
        convex::fill(self, runs);
    }

    pub fn outline(&self, width: u8, runs: &mut Runs) {
        convex::outline(self, width, runs);
    }
}

impl Convex for Ellipse {
    #[inline(always)]
    fn rows(&self) -> Range<i32> {
        self.rows.clone()
    }

    #[inline(always)]
    fn columns(&self, y: i32) -> Range<i32> {
        let down = f64::from(y) + 0.5 - self.center.y;
        let square = (self.half_height - down) * (self.half_height + down);
        let half_chord = self.aspect * sqrt(if square > 0.0 { square } else { 0.0 });
        let middle = self.center.x + self.lean * down;
        first_pixel(middle - half_chord)..first_pixel(middle + half_chord)
    }

    /// A vector of rows at a time: one by one, each would wait for its square root.
    #[inline(always)]
    fn write_rows(&self, level: SimdLevel, first: i32, rows: &mut [Range<i32>]) {
        // So few are done before the wider vectors would have the ellipse.
        if rows.len() <= 8 {
            return write_each_row(self, first, rows);
        }
        level.vectorize(
            #[inline(always)]
            || write_each_row(self, first, rows),
        );
    }
}

/// Both are exact, and that of `std` vectorises.
#[inline(always)]
fn sqrt(value: f64) -> f64 {
    #[cfg(feature = "std")]
    return value.sqrt();
    #[cfg(not(feature = "std"))]
    return libm::sqrt(value);
}
