//! The exact run of pixels that a transformed rectangle covers in each row.

use core::ops::Range;

use super::Mapping;
use super::mapping::{Axis, ONE};
use crate::{Rect, Size};

impl Mapping {
    /// The pixels of a `target` that sample inside a `source` at the origin, row by row.
    #[inline(always)]
    pub(super) fn spans(self, source: Size, target: Size) -> Spans {
        let rect = self.target_rect(source.into(), target);
        let mut rows = if rect.is_empty() || source.is_empty() { 0..0 } else { rect.rows() };
        for (axis, length) in [(self.u, source.width), (self.v, source.height)] {
            // A coordinate that stays the same along a row rules whole rows in or out.
            if axis.right == 0 {
                let [first, end] = Edge::pair(Axis { right: axis.down, down: 0, ..axis }, length, 0);
                let inside = axis.down != 0 || (0..i64::from(length) * ONE).contains(&axis.start);
                rows = first.column.clamp(rows.start.into(), i32::MAX.into()) as i32..if inside {
                    end.column.clamp(0, rows.end.into()) as i32
                } else {
                    0
                };
            }
        }
        let first_row = if rows.is_empty() { 0 } else { rows.start };
        let ([u_first, u_end], [v_first, v_end]) =
            (Edge::pair(self.u, source.width, first_row), Edge::pair(self.v, source.height, first_row));
        Spans { rows, width: target.width.into(), edges: [u_first, v_first, u_end, v_end] }
    }
}

/// The column at which a source coordinate crosses a limit, followed from row to row without
/// dividing again: `column` is the quotient, rounded up, and `excess` what that rounding added.
#[derive(Clone, Copy)]
struct Edge {
    column: i64,
    excess: i64,
    column_step: i64,
    excess_step: i64,
    divisor: i64,
}

impl Edge {
    /// The first column of row `y` in which `axis` is in `0..length`, and the one after the last.
    #[inline(always)]
    fn pair(axis: Axis, length: u32, y: i32) -> [Self; 2] {
        if axis.right == 0 {
            let fixed_at = |column| Self { column, excess: 0, column_step: 0, excess_step: 0, divisor: 1 };
            return [fixed_at(i64::MIN), fixed_at(i64::MAX)];
        }
        let length = i64::from(length) * ONE;
        // Mirroring the range makes the coordinate grow along the row.
        let (position, down) =
            if axis.right > 0 { (axis.at(0, y), axis.down) } else { (length - 1 - axis.at(0, y), -axis.down) };
        let divisor = axis.right.abs();
        let crossing = |past_limit: i64| Self {
            column: -past_limit.div_euclid(divisor),
            excess: past_limit.rem_euclid(divisor),
            column_step: -down.div_euclid(divisor),
            excess_step: down.rem_euclid(divisor),
            divisor,
        };
        [crossing(position), crossing(position - length)]
    }

    #[inline(always)]
    fn advance(&mut self) -> i64 {
        let column = self.column;
        self.excess += self.excess_step;
        let carry = self.excess >= self.divisor;
        self.excess -= core::hint::select_unpredictable(carry, self.divisor, 0);
        self.column += self.column_step - i64::from(carry);
        column
    }
}

/// A run of pixels in one of the target's rows: inside it, and not empty.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub x: i32,
    pub y: i32,
    pub length: usize,
}

pub(super) struct Spans {
    rows: Range<i32>,
    width: i64,
    /// Two that start a span, and two that end it.
    edges: [Edge; 4],
}

impl Spans {
    /// All the spans of a source that is not turned, which are alike.
    #[inline]
    pub fn upright_rect(mut self) -> Option<Rect> {
        let Span { x, y, length } = self.next()?;
        Some(Rect::spanning(x..x + length as i32, y..self.rows.end))
    }
}

impl Iterator for Spans {
    type Item = Span;

    #[inline(always)]
    fn next(&mut self) -> Option<Span> {
        loop {
            let y = self.rows.next()?;
            let [a, b, c, d] = &mut self.edges;
            let (first, end) = (a.advance().max(b.advance()).max(0), c.advance().min(d.advance()).min(self.width));
            if first < end {
                return Some(Span { x: first as i32, y, length: (end - first) as usize });
            }
        }
    }
}
