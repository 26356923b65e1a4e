//! Geometry between the pixels.

use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use super::{Point, Rect, Size};

/// A position or a displacement. Pixel (0, 0) is the square from (0, 0) to (1, 1).
///
/// `*` and `/` take a number, or another `Vec2` for a factor an axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    /// Rightwards.
    pub x: f64,
    /// Downwards.
    pub y: f64,
}

impl Vec2 {
    /// (0, 0).
    pub const ZERO: Self = Self::splat(0.0);
    /// (1, 1).
    pub const ONE: Self = Self::splat(1.0);

    /// The vector (`x`, `y`).
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// `value` on both axes.
    pub const fn splat(value: f64) -> Self {
        Self::new(value, value)
    }

    /// `f` applied to each axis.
    #[must_use]
    pub fn map(self, f: impl Fn(f64) -> f64) -> Self {
        Self::new(f(self.x), f(self.y))
    }

    /// The smaller value on each axis.
    #[must_use]
    pub const fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    /// The larger value on each axis.
    #[must_use]
    pub const fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }

    /// The dot product.
    pub const fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The distance from the origin.
    pub fn length(self) -> f64 {
        libm::sqrt(self.dot(self))
    }

    /// The point `share` of the way from here to `other`.
    #[must_use]
    pub fn lerp(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    /// The nearest whole position, by `floor(x + 0.5)`: halves go the same way on both sides of 0.
    #[must_use]
    pub fn snapped(self) -> Self {
        self.map(|value| libm::floor(value + 0.5))
    }

    /// The pixel that holds this position.
    pub fn pixel(self) -> Point {
        Point::new(libm::floor(self.x) as i32, libm::floor(self.y) as i32)
    }

    /// Whether neither axis is NaN or infinite.
    pub const fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }
}

macro_rules! per_axis {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Vec2 {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self::new(self.x.$method(other.x), self.y.$method(other.y))
            }
        }
    )*};
}
per_axis!(Add add, Sub sub, Mul mul, Div div);

impl Mul<f64> for Vec2 {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        self * Self::splat(factor)
    }
}

impl Div<f64> for Vec2 {
    type Output = Self;

    #[inline]
    fn div(self, divisor: f64) -> Self {
        self / Self::splat(divisor)
    }
}

impl Neg for Vec2 {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl<T: Into<f64>> From<(T, T)> for Vec2 {
    fn from((x, y): (T, T)) -> Self {
        Self::new(x.into(), y.into())
    }
}

impl<T: Into<f64>> From<[T; 2]> for Vec2 {
    fn from([x, y]: [T; 2]) -> Self {
        (x, y).into()
    }
}

impl From<Point> for Vec2 {
    #[inline]
    fn from(point: Point) -> Self {
        (point.x, point.y).into()
    }
}

impl From<Size> for Vec2 {
    #[inline]
    fn from(size: Size) -> Self {
        (size.width, size.height).into()
    }
}

impl From<Vec2> for [f64; 2] {
    fn from(vector: Vec2) -> Self {
        [vector.x, vector.y]
    }
}

/// An upright box. It converts from `(x, y, width, height)`, a [`Rect`] and a [`Size`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// The top-left corner.
    pub min: Vec2,
    /// The bottom-right corner.
    pub max: Vec2,
}

impl Bounds {
    /// The box of `size` whose top-left corner is `corner`.
    pub fn at(corner: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let min = corner.into();
        Self { min, max: min + size.into() }
    }

    /// The smallest box round `points`, or `None` if there are none.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    /// The width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// The corners, clockwise from the top left.
    pub const fn corners(self) -> [Vec2; 4] {
        let Self { min, max } = self;
        [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
    }

    /// Whether `point` is inside. The right and bottom edges are outside.
    pub fn contains(self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        (self.min.x..self.max.x).contains(&point.x) && (self.min.y..self.max.y).contains(&point.y)
    }

    /// Whether the boxes share more than an edge.
    pub const fn overlaps(self, other: Self) -> bool {
        self.min.x < other.max.x && other.min.x < self.max.x && self.min.y < other.max.y && other.min.y < self.max.y
    }

    /// The smallest box that holds both.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The box grown by `margin` on every side, or shrunk if that is negative.
    #[must_use]
    pub fn inflated(self, margin: f64) -> Self {
        Self { min: self.min - Vec2::splat(margin), max: self.max + Vec2::splat(margin) }
    }

    /// The pixels that the box touches.
    pub fn pixels(self) -> Rect {
        let (start, end) = (self.min.pixel(), self.max.map(libm::ceil).pixel());
        Rect::spanning(start.x..end.x, start.y..end.y)
    }
}

impl<T: Into<f64>> From<(T, T, T, T)> for Bounds {
    fn from((x, y, width, height): (T, T, T, T)) -> Self {
        Self::at((x, y), (width, height))
    }
}

impl From<Rect> for Bounds {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self::at(rect.corner(), rect.size())
    }
}

impl From<Size> for Bounds {
    #[inline]
    fn from(size: Size) -> Self {
        Self::at(Vec2::ZERO, size)
    }
}
