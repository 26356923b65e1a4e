//! Shapes that have at most one run of pixels in each row.

use core::ops::Range;

use super::raster::{Runs, first_pixel};
use crate::{Rect, Vec2};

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

pub(super) enum Convex {
    Quad([Side; 4]),
    /// Each row is a chord, whose middle moves by `lean` from one row to the next.
    Ellipse {
        center: Vec2,
        half_height: f64,
        lean: f64,
        aspect: f64,
    },
}

impl Convex {
    pub fn quad(corners @ [a, b, c, d]: [Vec2; 4]) -> Option<Self> {
        corners
            .iter()
            .all(|corner| corner.is_finite())
            .then(|| Self::Quad([[a, b], [b, c], [c, d], [d, a]].map(Side::new)))
    }

    /// What the unit circle becomes when its axes become these.
    pub fn ellipse(center: Vec2, [u, v]: [Vec2; 2]) -> Option<Self> {
        let height_squared = u.y * u.y + v.y * v.y;
        let lean = (u.x * u.y + v.x * v.y) / height_squared;
        let aspect = (u.x * v.y - u.y * v.x).abs() / height_squared;
        let is_sound = center.is_finite() && (lean + aspect + height_squared).is_finite();
        is_sound.then(|| Self::Ellipse { center, half_height: libm::sqrt(height_squared), lean, aspect })
    }

    /// Its rows that are in `clip`.
    pub fn rows(&self, clip: Rect) -> Range<i32> {
        let rows = match self {
            Self::Quad(sides) => sides.iter().map(Side::rows).fold(NOTHING, cover),
            Self::Ellipse { center, half_height, .. } => {
                first_pixel(center.y - half_height)..first_pixel(center.y + half_height)
            }
        };
        overlap(rows, clip.rows())
    }

    /// Its pixels in row `y`.
    #[inline]
    pub fn columns(&self, y: i32) -> Range<i32> {
        match self {
            Self::Quad(sides) => {
                let crossings = sides.iter().filter(|side| side.rows().contains(&y)).map(|side| side.column(y));
                crossings.map(|column| column..column).fold(NOTHING, cover)
            }
            Self::Ellipse { center, half_height, lean, aspect } => {
                let down = f64::from(y) + 0.5 - center.y;
                let half_chord = aspect * libm::sqrt(((half_height - down) * (half_height + down)).max(0.0));
                let middle = center.x + lean * down;
                let columns = first_pixel(middle - half_chord)..first_pixel(middle + half_chord);
                if columns.is_empty() { NOTHING } else { columns }
            }
        }
    }

    /// Adds its pixels that are at most `width` from one that is outside.
    pub fn outline(&self, width: u8, runs: &mut Runs) {
        let width = i32::from(width);
        let narrowed = |row: Range<i32>, by: i32| row.start.saturating_add(by)..row.end.saturating_sub(by);
        let rows = self.rows(runs.clip);
        let (mut here, mut below) = (self.columns(rows.start.saturating_sub(1)), self.columns(rows.start));
        for y in rows {
            let above = core::mem::replace(&mut here, core::mem::replace(&mut below, self.columns(y + 1)));
            let outer = here.clone();
            let mut inner = overlap(narrowed(outer.clone(), width), narrowed(overlap(above, below.clone()), width - 1));
            for away in 2..=width {
                if inner.is_empty() {
                    break;
                }
                let both = overlap(self.columns(y.saturating_sub(away)), self.columns(y.saturating_add(away)));
                inner = overlap(inner, narrowed(both, (width * width - away * away).isqrt()));
            }
            if inner.is_empty() {
                runs.add_run(y, outer);
            } else {
                runs.add_run(y, outer.start..inner.start);
                runs.add_run(y, inner.end..outer.end);
            }
        }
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
