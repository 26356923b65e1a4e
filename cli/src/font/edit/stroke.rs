//! The drawing tools.

use multiplane::{Point, Rect};

use super::drawing::{self, Drawing};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Pencil,
    Line,
    Rectangle,
    Block,
    Fill,
}

/// One use of a tool, from press to release. Until then the document is as it was.
pub struct Stroke {
    tool: Tool,
    pixel: u32,
    /// The grid holds still under a stroke.
    pub frame: Rect,
    start: Point,
    last: Point,
    before: Drawing,
    pub drawing: Drawing,
}

impl Stroke {
    pub fn begin(tool: Tool, pixel: u32, start: Point, drawing: Drawing, frame: Rect) -> Self {
        let mut stroke = Self { tool, pixel, frame, start, last: start, before: drawing.clone(), drawing };
        stroke.reach(start);
        stroke
    }

    pub fn reach(&mut self, point: Point) {
        if self.tool != Tool::Pencil {
            self.drawing = self.before.clone();
        }
        let [from, to] = [self.start, point].map(|corner| Rect::new(corner.x, corner.y, 1, 1));
        let span = from.union(to);
        let points: Vec<Point> = match self.tool {
            Tool::Pencil => line(self.last, point).collect(),
            Tool::Line => line(self.start, point).collect(),
            Tool::Rectangle => drawing::points(span).filter(|&point| !span.inflated(-1).contains(point)).collect(),
            Tool::Block => drawing::points(span).collect(),
            Tool::Fill => return self.drawing.fill(self.start, self.pixel, self.frame),
        };
        points.into_iter().for_each(|point| self.drawing.set(point, self.pixel));
        self.last = point;
    }
}

fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let Point { x: across, y: down } = to - from;
    let steps = across.abs().max(down.abs()).max(1);
    let along = move |distance: i32, step: i32| (2 * distance * step + steps).div_euclid(2 * steps);
    (0..=steps).map(move |step| from + Point::new(along(across, step), along(down, step)))
}
