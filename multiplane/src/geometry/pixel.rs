//! Geometry in whole pixels. Arithmetic saturates, so far-off places stay far off.

use core::fmt;
use core::ops::{Add, Range, Sub};

/// A pixel's position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Point {
    /// The top-left pixel.
    pub const ZERO: Self = Self::new(0, 0);

    /// The pixel in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl From<(i32, i32)> for Point {
    #[inline]
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

impl From<[i32; 2]> for Point {
    #[inline]
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

/// A width and a height in pixels. It displays as `640x360`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Size {
    /// `width` columns by `height` rows.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// The number of pixels.
    pub const fn area(self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// Whether there are no pixels.
    pub const fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }
}

impl From<(u32, u32)> for Size {
    #[inline]
    fn from((width, height): (u32, u32)) -> Self {
        Self { width, height }
    }
}

impl From<[u32; 2]> for Size {
    #[inline]
    fn from([width, height]: [u32; 2]) -> Self {
        Self { width, height }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A rectangle of pixels. It converts from `(x, y, width, height)`, and from a [`Size`] at the origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The first column.
    pub x: i32,
    /// The first row.
    pub y: i32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Rect {
    /// Every pixel that has a position.
    pub const EVERYTHING: Self = Self::new(i32::MIN, i32::MIN, u32::MAX, u32::MAX);

    /// The rectangle whose top-left pixel is (`x`, `y`).
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// The rectangle of `size` whose top-left pixel is `corner`.
    pub const fn at(corner: Point, size: Size) -> Self {
        Self::new(corner.x, corner.y, size.width, size.height)
    }

    /// The pixels in these columns and rows. A backward range is empty.
    #[inline]
    pub fn spanning(columns: Range<i32>, rows: Range<i32>) -> Self {
        let length = |range: &Range<i32>| range.end.max(range.start).abs_diff(range.start);
        Self::new(columns.start, rows.start, length(&columns), length(&rows))
    }

    /// The top-left pixel.
    pub const fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The width and height.
    pub const fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    /// The column after the last.
    pub const fn right(self) -> i32 {
        self.x.saturating_add_unsigned(self.width)
    }

    /// The row after the last.
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add_unsigned(self.height)
    }

    /// The columns, left to right.
    pub const fn columns(self) -> Range<i32> {
        self.x..self.right()
    }

    /// The rows, top to bottom.
    pub const fn rows(self) -> Range<i32> {
        self.y..self.bottom()
    }

    /// Whether there are no pixels.
    pub const fn is_empty(self) -> bool {
        self.size().is_empty()
    }

    /// Whether `point` is one of the pixels.
    pub fn contains(self, point: impl Into<Point>) -> bool {
        let point = point.into();
        self.columns().contains(&point.x) && self.rows().contains(&point.y)
    }

    /// Whether every pixel of `other` is inside.
    #[inline]
    pub fn encloses(self, other: Self) -> bool {
        other.is_empty() || self.intersection(other) == other
    }

    /// The pixels in both; empty if there are none.
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self::spanning(
            self.x.max(other.x)..self.right().min(other.right()),
            self.y.max(other.y)..self.bottom().min(other.bottom()),
        )
    }

    /// The smallest rectangle that holds the pixels of both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (_, true) => self,
            (true, false) => other,
            (false, false) => Self::spanning(
                self.x.min(other.x)..self.right().max(other.right()),
                self.y.min(other.y)..self.bottom().max(other.bottom()),
            ),
        }
    }

    /// The rectangle moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translated(self, offset: impl Into<Point>) -> Self {
        let offset = offset.into();
        let end = Point::new(self.right(), self.bottom()) + offset;
        let start = self.corner() + offset;
        Self::spanning(start.x..end.x, start.y..end.y)
    }

    /// The rectangle grown by `margin` on every side, or shrunk if that is negative.
    #[must_use]
    pub fn inflated(self, margin: i32) -> Self {
        Self::spanning(
            self.x.saturating_sub(margin)..self.right().saturating_add(margin),
            self.y.saturating_sub(margin)..self.bottom().saturating_add(margin),
        )
    }
}

impl From<(i32, i32, u32, u32)> for Rect {
    #[inline]
    fn from((x, y, width, height): (i32, i32, u32, u32)) -> Self {
        Self { x, y, width, height }
    }
}

impl From<Size> for Rect {
    #[inline]
    fn from(size: Size) -> Self {
        Self::at(Point::ZERO, size)
    }
}
