//! Which cells reach into a rectangle, in the order in which they are drawn.
//!
//! In every orientation the cells are drawn in lines, along which both the cell and its anchor move
//! by a constant step. So each line is cut to the rectangle by division, and no other cell is visited.

use core::ops::Range;

use super::{Grid, Orientation, RenderOrder};
use crate::{Point, Rect};

/// Cells that are drawn one after another. It yields each with its anchor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub cell: Point,
    pub cell_step: Point,
    pub anchor: Point,
    pub anchor_step: Point,
    pub length: u32,
}

impl Iterator for Line {
    type Item = (Point, Point);

    #[inline]
    fn next(&mut self) -> Option<(Point, Point)> {
        self.length = self.length.checked_sub(1)?;
        let here = (self.cell, self.anchor);
        (self.cell, self.anchor) = (self.cell + self.cell_step, self.anchor + self.anchor_step);
        Some(here)
    }
}

impl Grid {
    /// The cells of `extent` whose anchors are in `window`, from back to front.
    pub(super) fn lines_in(self, extent: Rect, window: Rect) -> impl Iterator<Item = Line> {
        let lines =
            if extent.is_empty() || window.is_empty() || !self.has_area() { 0..0 } else { self.lines(extent, window) };
        let upwards = self.follows_order() && matches!(self.order, RenderOrder::RightUp | RenderOrder::LeftUp);
        let mirror = lines.start + lines.end - 1;
        lines.filter_map(move |line| self.part_of_line(if upwards { mirror - line } else { line }, extent, window))
    }

    fn follows_order(&self) -> bool {
        matches!(self.orientation, Orientation::Orthogonal | Orientation::Oblique { .. })
    }

    /// The lines that may cross both `extent` and `window`.
    fn lines(&self, extent: Rect, window: Rect) -> Range<i64> {
        let (rows, columns) = (widened(extent.rows()), widened(extent.columns()));
        let lines = match self.orientation {
            Orientation::Isometric { .. } => columns.start + rows.start..columns.end + rows.end - 1,
            Orientation::Staggered { stagger, .. } if !stagger.moves_rows() => 2 * rows.start..2 * rows.end,
            Orientation::Oblique { skew } if skew.y != 0 => {
                let Some(to_cells) = self.lattice().inverse() else { return rows };
                let near = widened(to_cells.apply_to_bounds(window).pixels().inflated(2).rows());
                return near.start.max(rows.start)..near.end.min(rows.end);
            }
            _ => rows,
        };
        // The lines are level, and any two of them are as far apart as the next two.
        let height_of = |line| {
            let ((x, y), _) = self.line(line);
            self.exact_anchor(x, y).1
        };
        let pairs = |first| steps_within(height_of(first), height_of(2) - height_of(0), widened(window.rows()));
        let (even, odd) = (pairs(0), pairs(1));
        (2 * even.start).min(2 * odd.start + 1).max(lines.start)..(2 * even.end - 1).max(2 * odd.end).min(lines.end)
    }

    /// A cell of a line, and the step to the next one.
    fn line(&self, line: i64) -> ((i64, i64), (i64, i64)) {
        match self.orientation {
            Orientation::Isometric { .. } => ((0, line), (1, -1)),
            Orientation::Staggered { stagger, .. } if !stagger.moves_rows() => {
                ((stagger.shift(line), line.div_euclid(2)), (2, 0))
            }
            _ if self.follows_order() && matches!(self.order, RenderOrder::LeftDown | RenderOrder::LeftUp) => {
                ((0, line), (-1, 0))
            }
            _ => ((0, line), (1, 0)),
        }
    }

    fn part_of_line(&self, line: i64, extent: Rect, window: Rect) -> Option<Line> {
        let ((x, y), (right, down)) = self.line(line);
        let (anchor, next) = (self.exact_anchor(x, y), self.exact_anchor(x + right, y + down));
        let anchor_step = (next.0 - anchor.0, next.1 - anchor.1);
        let limits = [
            steps_within(x, right, widened(extent.columns())),
            steps_within(y, down, widened(extent.rows())),
            steps_within(anchor.0, anchor_step.0, widened(window.columns())),
            steps_within(anchor.1, anchor_step.1, widened(window.rows())),
        ];
        let steps = limits.into_iter().reduce(|a, b| a.start.max(b.start)..a.end.min(b.end))?;
        let point = |x: i64, y: i64| Point::new(x as i32, y as i32);
        (!steps.is_empty()).then(|| Line {
            cell: point(x + steps.start * right, y + steps.start * down),
            cell_step: point(right, down),
            anchor: point(anchor.0 + steps.start * anchor_step.0, anchor.1 + steps.start * anchor_step.1),
            anchor_step: point(anchor_step.0, anchor_step.1),
            length: (steps.end - steps.start) as u32,
        })
    }
}

fn widened(range: Range<i32>) -> Range<i64> {
    range.start.into()..range.end.into()
}

/// Every `n` for which `start + n * step` is in `range`.
#[inline]
fn steps_within(start: i64, step: i64, range: Range<i64>) -> Range<i64> {
    /// Farther than any cell is from another.
    const FAR: i64 = 1 << 40;
    let (first, last) = (range.start - start, range.end - 1 - start);
    match step {
        0 if range.contains(&start) => -FAR..FAR,
        0 => 0..0,
        1.. => -(-first).div_euclid(step)..last.div_euclid(step) + 1,
        ..0 => -last.div_euclid(-step)..(-first).div_euclid(-step) + 1,
    }
}
