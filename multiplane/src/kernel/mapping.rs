//! Where each target pixel samples its source, in fixed point.
//!
//! A transform is rounded once, here. After that all is integer arithmetic, so a clip, a band or a
//! piece of a tile layer samples exactly where the whole picture would.

use core::ops::Range;

use crate::{Bounds, Point, Rect, Size, Transform, Vec2};

/// The bits after the point. The 8 left in a 32-bit lane let a kernel narrow a position exactly.
pub(super) const FRACTION_BITS: u32 = 24;
pub(super) const ONE: i64 = 1 << FRACTION_BITS;

/// Bounds that keep the position of any pixel of any target well inside an `i64`.
const STEP_LIMIT: i64 = 1 << 43;
const START_LIMIT: i64 = 1 << 60;

/// One source coordinate, as `start + x·right + y·down` of the target's pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Axis {
    pub start: i64,
    pub right: i64,
    pub down: i64,
}

impl Axis {
    fn new(start: f64, right: f64, down: f64) -> Option<Self> {
        Some(Self {
            start: fixed(start, START_LIMIT)?,
            right: fixed(right, STEP_LIMIT)?,
            down: fixed(down, STEP_LIMIT)?,
        })
    }

    #[inline(always)]
    pub fn at(self, x: i32, y: i32) -> i64 {
        self.start + i64::from(x) * self.right + i64::from(y) * self.down
    }

    fn starting_at(self, x: i64, y: i64) -> Option<Self> {
        let start =
            i128::from(self.start) + i128::from(x) * i128::from(self.right) + i128::from(y) * i128::from(self.down);
        (start.abs() < START_LIMIT.into()).then_some(Self { start: start as i64, ..self })
    }

    /// The source pixels sampled by those in `rect`, which is not empty.
    fn reach(self, rect: Rect) -> Range<i32> {
        let (across, along) = (self.right * i64::from(rect.width - 1), self.down * i64::from(rect.height - 1));
        let corner = self.at(rect.x, rect.y);
        let pixel = |position: i64| (position >> FRACTION_BITS).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        pixel(corner + across.min(0) + along.min(0))..pixel(corner + across.max(0) + along.max(0) + ONE)
    }
}

/// Rounds up, so that a sample which falls exactly on the edge between two pixels takes the second
/// all across the canvas, as it would in exact arithmetic. Floating-point noise is not rounded up.
fn fixed(value: f64, limit: i64) -> Option<i64> {
    let scaled = value * ONE as f64 - 1.0 / 64.0;
    let truncated = scaled as i64;
    (scaled.abs() < limit as f64).then(|| truncated + i64::from((truncated as f64) < scaled))
}

/// The source position of the centre of each of a target's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mapping {
    pub(super) u: Axis,
    pub(super) v: Axis,
}

impl Mapping {
    /// The mapping for a source placed by `transform`, on a target whose first pixel is `corner`.
    /// It is rounded at the pixel `anchor`. `None` if nothing sensible can be drawn.
    pub fn new(transform: Transform, anchor: Point, corner: Point) -> Option<Self> {
        let inverse = transform.inverse()?;
        let start = inverse.apply_to_step(Vec2::from(anchor) + Vec2::splat(0.5) - transform.offset);
        let (x, y) = (i64::from(corner.x) - i64::from(anchor.x), i64::from(corner.y) - i64::from(anchor.y));
        Some(Self {
            u: Axis::new(start.x, inverse.x_axis.x, inverse.y_axis.x)?.starting_at(x, y)?,
            v: Axis::new(start.y, inverse.x_axis.y, inverse.y_axis.y)?.starting_at(x, y)?,
        })
    }

    /// The same mapping into the part of the source that starts at `corner`.
    pub fn within(self, corner: Point) -> Self {
        self.moved_back(i64::from(corner.x) * ONE, i64::from(corner.y) * ONE)
    }

    /// The mapping to the top-left one of the four pixels that a smooth sample mixes.
    pub fn to_first_tap(self) -> Self {
        self.moved_back(ONE / 2, ONE / 2)
    }

    fn moved_back(self, u: i64, v: i64) -> Self {
        Self { u: Axis { start: self.u.start - u, ..self.u }, v: Axis { start: self.v.start - v, ..self.v } }
    }

    /// Whether every sample falls on the centre of a pixel, so that smoothing changes nothing.
    pub fn hits_centers(self) -> bool {
        let Self { u, v } = self.to_first_tap();
        (u.start | u.right | u.down | v.start | v.right | v.down) % ONE == 0
    }

    /// Where a source of `size` lands and how it is mirrored, if its rows stay rows of that length.
    pub fn as_blit(self, size: Size) -> Option<(Point, crate::Flip)> {
        let Self { u, v } = self;
        if u.right.abs() != ONE || v.down.abs() != ONE || u.down != 0 || v.right != 0 {
            return None;
        }
        let corner = |start: i64, step: i64, length: u32| {
            let first = start >> FRACTION_BITS;
            let corner = if step > 0 { -first } else { first + 1 - i64::from(length) };
            corner.clamp(i32::MIN.into(), i32::MAX.into()) as i32
        };
        let flip = crate::Flip { horizontal: u.right < 0, vertical: v.down < 0, diagonal: false };
        Some((Point::new(corner(u.start, u.right, size.width), corner(v.start, v.down, size.height)), flip))
    }

    /// A box round the source pixels sampled by the target's pixels in `rect`.
    pub fn source_rect(self, rect: Rect) -> Rect {
        if rect.is_empty() { Rect::default() } else { Rect::spanning(self.u.reach(rect), self.v.reach(rect)) }
    }

    /// A box round the pixels of a `target` that sample inside `source`.
    pub fn target_rect(self, source: Rect, target: Size) -> Rect {
        let whole = Rect::from(target);
        let Some(forward) = self.to_transform().inverse() else { return whole };
        let Bounds { min, max } = forward.apply_to_bounds(source).inflated(1.0 / 16.0);
        // Casts truncate, which is `floor` for all that is not clipped away.
        Rect::spanning(min.x as i32..(max.x + 1.0) as i32, min.y as i32..(max.y + 1.0) as i32).intersection(whole)
    }

    fn to_transform(self) -> Transform {
        let vector = |u: i64, v: i64| Vec2::new(u as f64, v as f64) * (1.0 / ONE as f64);
        let Self { u, v } = self;
        Transform { x_axis: vector(u.right, v.right), y_axis: vector(u.down, v.down), offset: vector(u.start, v.start) }
    }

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
