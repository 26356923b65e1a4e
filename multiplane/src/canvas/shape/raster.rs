//! From a shape to rectangles of pixels that do not overlap.

use core::ops::Range;

use super::convex::Convex;
use super::form::Form;
use super::line::Line;
use super::{Shape, mask};
use crate::{Bounds, Rect, Vec2};

/// The first pixel whose centre is at or past `edge`.
#[inline]
pub(super) fn first_pixel(edge: f64) -> i32 {
    let (exact, whole) = (edge - 0.5, (edge - 0.5) as i32);
    whole.saturating_add(i32::from(f64::from(whole) < exact))
}

/// The pixels whose centres are inside `bounds`.
pub(super) fn pixels_inside(Bounds { min, max }: Bounds) -> Rect {
    Rect::spanning(first_pixel(min.x)..first_pixel(max.x), first_pixel(min.y)..first_pixel(max.y))
}

/// Takes a shape's pixels, clips them, joins equal runs of neighbouring rows and hands them on in batches.
pub(super) struct Runs<'a> {
    pub clip: Rect,
    batch: [Rect; 32],
    length: usize,
    draw: &'a mut dyn FnMut(&[Rect]),
}

impl<'a> Runs<'a> {
    pub fn gather(clip: Rect, draw: &'a mut dyn FnMut(&[Rect]), rasterize: impl FnOnce(&mut Self)) {
        let mut runs = Self { clip, batch: [Rect::default(); _], length: 0, draw };
        rasterize(&mut runs);
        (runs.draw)(&runs.batch[..runs.length]);
    }

    #[inline]
    pub fn add_run(&mut self, y: i32, columns: Range<i32>) {
        self.add(Rect::spanning(columns, y..y + 1));
    }

    #[inline]
    fn add(&mut self, rect: Rect) {
        let rect = rect.intersection(self.clip);
        if rect.is_empty() {
            return;
        }
        // An outline has two runs a row.
        let recent = &mut self.batch[self.length.saturating_sub(2)..self.length];
        if let Some(above) = recent.iter_mut().find(|it| (it.x, it.width, it.bottom()) == (rect.x, rect.width, rect.y))
        {
            return above.height += rect.height;
        }
        if self.length == self.batch.len() {
            (self.draw)(&self.batch);
            self.length = 0;
        }
        self.batch[self.length] = rect;
        self.length += 1;
    }

    /// Adds `outer` but for `inner`, which is inside it.
    fn add_frame(&mut self, outer: Rect, inner: Rect) {
        if inner.is_empty() {
            return self.add(outer);
        }
        self.add(Rect::spanning(outer.columns(), outer.y..inner.y));
        self.add(Rect::spanning(outer.x..inner.x, inner.rows()));
        self.add(Rect::spanning(inner.right()..outer.right(), inner.rows()));
        self.add(Rect::spanning(outer.columns(), inner.bottom()..outer.bottom()));
    }
}

impl Shape<'_> {
    pub(super) fn fill(&self, runs: &mut Runs) {
        if let Some(rect) = self.upright_rect() {
            runs.add(rect);
        } else if let Some(convex) = self.convex() {
            convex.rows(runs.clip).for_each(|y| runs.add_run(y, convex.columns(y)));
        } else if let Some(bounds) = self.path_bounds() {
            mask::fill_polygon(|| self.segments(true), pixels_inside(bounds), runs);
        }
    }

    pub(super) fn stroke(&self, width: u8, runs: &mut Runs) {
        if let Some(rect) = self.upright_rect() {
            runs.add_frame(rect, rect.inflated(-i32::from(width)));
        } else if let Some(convex) = self.convex() {
            convex.outline(width, runs);
        } else if let Some(bounds) = self.path_bounds() {
            let is_closed = matches!(self.form, Form::Path { is_closed: true, .. });
            let lines = || self.segments(is_closed).map(|ends| Line::new(ends, width));
            match self.form {
                Form::Line(_) => lines().for_each(|line| line.runs(runs.clip, |y, columns| runs.add_run(y, columns))),
                _ => mask::join_lines(lines, pixels_inside(bounds.inflated(f64::from(width) + 1.0)), runs),
            }
        }
    }

    fn upright_rect(&self) -> Option<Rect> {
        let Form::Rect(Bounds { min, max }) = self.form else { return None };
        let (a, b) = (self.transform.apply(min), self.transform.apply(max));
        let is_upright = self.transform.x_axis.y == 0.0 && self.transform.y_axis.x == 0.0;
        let is_sound = min.x < max.x && min.y < max.y && a.is_finite() && b.is_finite();
        (is_upright && is_sound).then(|| pixels_inside(Bounds { min: a.min(b), max: a.max(b) }))
    }

    fn convex(&self) -> Option<Convex> {
        match self.form {
            Form::Rect(bounds) if bounds.min.x < bounds.max.x && bounds.min.y < bounds.max.y => {
                Convex::quad(bounds.corners().map(|corner| self.transform.apply(corner)))
            }
            Form::Ellipse { center, radii } if radii.x > 0.0 && radii.y > 0.0 => {
                let axes = [self.transform.x_axis * radii.x, self.transform.y_axis * radii.y];
                Convex::ellipse(self.transform.apply(center), axes)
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
