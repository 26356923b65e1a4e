//! Picks the way to find a shape's pixels.

use super::convex::{self, Convex, Quad};
use super::edge::pixels_inside;
use super::ellipse::Ellipse;
use super::form::Form;
use super::line::with_line;
use super::runs::Runs;
use super::{Shape, mask};
use crate::{Bounds, Rect, Vec2};

impl Shape<'_> {
    /// Inlined, most of an ellipse is worked out while the caller compiles.
    #[inline(always)]
    pub(super) fn fill(&self, runs: &mut Runs) {
        match self.as_ellipse() {
            Some(ellipse) => ellipse.fill(runs),
            None => self.fill_straight(runs),
        }
    }

    #[inline(always)]
    pub(super) fn stroke(&self, width: u8, runs: &mut Runs) {
        match self.as_ellipse() {
            Some(ellipse) => ellipse.outline(width, runs),
            None => self.stroke_straight(width, runs),
        }
    }

    fn fill_straight(self, runs: &mut Runs) {
        if let Some(rect) = self.as_upright_rect() {
            runs.add(rect);
        } else if let Some(quad) = self.as_quad() {
            convex::fill(&quad, runs);
        } else if let Some(bounds) = self.path_bounds() {
            mask::fill_polygon(|| self.segments(true), pixels_inside(bounds), runs);
        }
    }

    fn stroke_straight(self, width: u8, runs: &mut Runs) {
        if let Some(rect) = self.as_upright_rect() {
            runs.add_frame(rect, rect.inflated(-i32::from(width)));
        } else if let Some(quad) = self.as_quad() {
            convex::outline(&quad, width, runs);
        } else if let Some(bounds) = self.path_bounds() {
            let is_closed = matches!(self.form, Form::Path { is_closed: true, .. });
            let lines = |visit: &mut dyn FnMut(&dyn Convex)| {
                self.segments(is_closed).for_each(|ends| with_line(ends, width, visit));
            };
            match self.form {
                Form::Line(_) => lines(&mut |line| convex::fill(line, runs)),
                _ => mask::join(lines, pixels_inside(bounds.inflated(f64::from(width) + 1.0)), runs),
            }
        }
    }

    fn as_upright_rect(&self) -> Option<Rect> {
        let Form::Rect(Bounds { min, max }) = self.form else { return None };
        let (a, b) = (self.transform.apply(min), self.transform.apply(max));
        let is_upright = self.transform.x_axis.y == 0.0 && self.transform.y_axis.x == 0.0;
        let is_sound = min.x < max.x && min.y < max.y && a.is_finite() && b.is_finite();
        (is_upright && is_sound).then(|| pixels_inside(Bounds { min: a.min(b), max: a.max(b) }))
    }

    fn as_quad(&self) -> Option<Quad> {
        match self.form {
            Form::Rect(bounds) if bounds.min.x < bounds.max.x && bounds.min.y < bounds.max.y => {
                Quad::new(bounds.corners().map(|corner| self.transform.apply(corner)))
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn as_ellipse(&self) -> Option<Ellipse> {
        match self.form {
            Form::Ellipse { center, radii } if radii.x > 0.0 && radii.y > 0.0 => {
                let axes = [self.transform.x_axis * radii.x, self.transform.y_axis * radii.y];
                Ellipse::new(self.transform.apply(center), axes)
            }
            _ => None,
        }
    }

    fn points(&self) -> impl DoubleEndedIterator<Item = Vec2> + ExactSizeIterator {
        let points = match &self.form {
            Form::Line(ends) => &ends[..],
            Form::Path { points, .. } => points,
            Form::Rect(_) | Form::Ellipse { .. } => &[],
        };
        points.iter().map(|&point| self.transform.apply(point))
    }

    /// The box round the points, if there are any and all are finite.
    fn path_bounds(&self) -> Option<Bounds> {
        Bounds::around(self.points()).filter(|_| self.points().all(Vec2::is_finite))
    }

    /// A lone point counts as a segment to itself.
    fn segments(&self, is_closed: bool) -> impl Iterator<Item = [Vec2; 2]> {
        let mut points = self.points();
        let start = if is_closed || points.len() == 1 { self.points().next_back() } else { points.next() };
        points.scan(start.unwrap_or_default(), |from, to| Some([core::mem::replace(from, to), to]))
    }
}
