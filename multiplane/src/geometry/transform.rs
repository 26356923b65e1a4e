//! Affine transforms and flips.

use core::ops::Mul;

use super::{Bounds, Point, Size, Vec2};

/// An affine transform. `a * b` applies `b` first. A position converts to the move there.
///
/// ```
/// use multiplane::{Transform, Vec2};
///
/// // A 16x16 sprite at twice its size, with its middle at (100, 50).
/// let place = Transform::translate((100, 50)) * Transform::scale(2.0) * Transform::translate((-8, -8));
/// assert_eq!(place.apply((0, 0)), Vec2::new(84.0, 34.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// Where a step of (1, 0) leads.
    pub x_axis: Vec2,
    /// Where a step of (0, 1) leads.
    pub y_axis: Vec2,
    /// Where the origin lands.
    pub offset: Vec2,
}

impl Transform {
    /// The transform that changes nothing.
    pub const IDENTITY: Self = Self::scale(1.0);

    /// A move by `offset`.
    pub fn translate(offset: impl Into<Vec2>) -> Self {
        Self { offset: offset.into(), ..Self::IDENTITY }
    }

    /// A zoom about the origin.
    pub const fn scale(factor: f64) -> Self {
        Self::stretch(factor, factor)
    }

    /// A zoom about the origin, with a factor for each axis.
    pub const fn stretch(x: f64, y: f64) -> Self {
        Self { x_axis: Vec2::new(x, 0.0), y_axis: Vec2::new(0.0, y), offset: Vec2::ZERO }
    }

    /// A clockwise turn about the origin. Quarter turns are exact.
    pub fn rotate(radians: f64) -> Self {
        // No `f64` is exactly a right angle, so its cosine comes out near 1e-16.
        let exact = |value: f64| if value.abs() < 1e-14 { 0.0 } else { value };
        let (sin, cos) = libm::sincos(radians);
        let (sin, cos) = (exact(sin), exact(cos));
        Self { x_axis: Vec2::new(cos, sin), y_axis: Vec2::new(-sin, cos), offset: Vec2::ZERO }
    }

    /// The same transform with `pivot` in the role of the origin.
    #[must_use]
    pub fn about(self, pivot: impl Into<Vec2>) -> Self {
        let pivot = pivot.into();
        Self::translate(pivot) * self * Self::translate(-pivot)
    }

    /// Where `point` lands.
    pub fn apply(self, point: impl Into<Vec2>) -> Vec2 {
        self.apply_to_step(point.into()) + self.offset
    }

    /// What a displacement becomes: [`apply`](Self::apply) without the move.
    #[inline]
    pub fn apply_to_step(self, step: Vec2) -> Vec2 {
        self.x_axis * step.x + self.y_axis * step.y
    }

    /// The smallest upright box round what `bounds` becomes.
    pub fn apply_to_bounds(self, bounds: impl Into<Bounds>) -> Bounds {
        let [a, b, c, d] = bounds.into().corners().map(|corner| self.apply(corner));
        Bounds { min: a.min(b).min(c.min(d)), max: a.max(b).max(c.max(d)) }
    }

    /// The factor by which areas grow; negative if the transform mirrors.
    pub const fn determinant(self) -> f64 {
        self.x_axis.x * self.y_axis.y - self.x_axis.y * self.y_axis.x
    }

    /// The transform that undoes this one, or `None` if this one is singular or not finite.
    pub fn inverse(self) -> Option<Self> {
        let determinant = self.determinant();
        let mut inverse = Self {
            x_axis: Vec2::new(self.y_axis.y, -self.x_axis.y) / determinant,
            y_axis: Vec2::new(-self.y_axis.x, self.x_axis.x) / determinant,
            offset: Vec2::ZERO,
        };
        inverse.offset = -inverse.apply_to_step(self.offset);
        // Any other part that is not finite has spread to one of these two.
        (determinant.is_finite() && inverse.offset.is_finite()).then_some(inverse)
    }

    /// Whether this is only a move.
    #[inline]
    pub fn is_translation(self) -> bool {
        self.x_axis == Self::IDENTITY.x_axis && self.y_axis == Self::IDENTITY.y_axis
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl<T: Into<Transform>> Mul<T> for Transform {
    type Output = Self;

    fn mul(self, first: T) -> Self {
        let first = first.into();
        Self {
            x_axis: self.apply_to_step(first.x_axis),
            y_axis: self.apply_to_step(first.y_axis),
            offset: self.apply(first.offset),
        }
    }
}

impl<T: Into<f64>> From<(T, T)> for Transform {
    fn from(position: (T, T)) -> Self {
        Self::translate(position)
    }
}

impl From<Vec2> for Transform {
    #[inline]
    fn from(position: Vec2) -> Self {
        Self::translate(position)
    }
}

impl From<Point> for Transform {
    #[inline]
    fn from(position: Point) -> Self {
        Self::translate(position)
    }
}

/// One of the eight ways to mirror or turn a picture on the pixel grid.
///
/// As in Tiled, the diagonal flip comes first. The result keeps its top-left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flip {
    /// Left becomes right.
    pub horizontal: bool,
    /// Top becomes bottom.
    pub vertical: bool,
    /// Rows become columns.
    pub diagonal: bool,
}

impl Flip {
    /// The picture as it is.
    pub const NONE: Self = Self { horizontal: false, vertical: false, diagonal: false };
    /// Left becomes right.
    pub const HORIZONTAL: Self = Self { horizontal: true, ..Self::NONE };
    /// Top becomes bottom.
    pub const VERTICAL: Self = Self { vertical: true, ..Self::NONE };
    /// A half turn.
    pub const BOTH: Self = Self { vertical: true, ..Self::HORIZONTAL };

    /// The size that a picture of `size` has afterwards.
    pub const fn apply_to_size(self, size: Size) -> Size {
        if self.diagonal { Size::new(size.height, size.width) } else { size }
    }

    /// The transform that flips a picture of `size`.
    pub fn transform(self, size: Size) -> Transform {
        let mut transform = Transform::IDENTITY;
        if self.diagonal {
            core::mem::swap(&mut transform.x_axis, &mut transform.y_axis);
        }
        let sign = |mirrored| if mirrored { -1.0 } else { 1.0 };
        let middle = Vec2::from(self.apply_to_size(size)) * 0.5;
        Transform::stretch(sign(self.horizontal), sign(self.vertical)).about(middle) * transform
    }
}
