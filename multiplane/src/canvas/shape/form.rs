//! Shapes as values.

use crate::{Bounds, Rect, Size, Transform, Vec2};

/// Something to [`fill`](crate::Canvas::fill) or [`stroke`](crate::Canvas::stroke). A rectangle converts to one.
///
/// ```
/// use multiplane::{Color, Image, scene::Camera, shape::Shape};
///
/// let mut image = Image::new(64, 64)?;
/// let mut canvas = image.canvas();
/// canvas.fill(Shape::circle((32, 32), 20.0), Color::BLUE);
///
/// let camera = Camera::new((64, 64)).with_rotation(0.3);
/// canvas.stroke(Shape::rect((8, 8, 48, 48)).transformed(camera.transform()), 1, Color::RED);
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape<'a> {
    pub(super) form: Form<'a>,
    pub(super) transform: Transform,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form<'a> {
    Rect(Bounds),
    Ellipse { center: Vec2, radii: Vec2 },
    Line([Vec2; 2]),
    Path { points: &'a [Vec2], is_closed: bool },
}

impl<'a> Shape<'a> {
    /// A rectangle: `(x, y, width, height)`, a [`Rect`] or a [`Bounds`].
    pub fn rect(bounds: impl Into<Bounds>) -> Self {
        Self::of(Form::Rect(bounds.into()))
    }

    /// A circle. A whole-numbered centre lies between pixels; add 0.5 to centre it on one.
    pub fn circle(center: impl Into<Vec2>, radius: f64) -> Self {
        Self::ellipse(center, Vec2::splat(radius))
    }

    /// An ellipse, with a radius an axis.
    pub fn ellipse(center: impl Into<Vec2>, radii: impl Into<Vec2>) -> Self {
        Self::of(Form::Ellipse { center: center.into(), radii: radii.into() })
    }

    /// A straight line, to stroke.
    pub fn line(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self::of(Form::Line([from.into(), to.into()]))
    }

    /// Lines from each point to the next. It fills as a [`polygon`](Self::polygon).
    pub fn polyline(points: &'a [Vec2]) -> Self {
        Self::of(Form::Path { points, is_closed: false })
    }

    /// A polygon, which may be concave. Where it crosses itself, it fills by the even-odd rule.
    pub fn polygon(points: &'a [Vec2]) -> Self {
        Self::of(Form::Path { points, is_closed: true })
    }

    /// The shape as `transform` leaves it: a camera's, for one. A gradient or a pattern goes with
    /// it, and the width of a stroke does not.
    #[must_use]
    pub fn transformed(self, transform: impl Into<Transform>) -> Self {
        Self { transform: transform.into() * self.transform, ..self }
    }

    #[inline]
    fn of(form: Form<'a>) -> Self {
        Self { form, transform: Transform::IDENTITY }
    }
}

impl<T: Into<f64>> From<(T, T, T, T)> for Shape<'_> {
    fn from(rect: (T, T, T, T)) -> Self {
        Self::rect(rect)
    }
}

impl From<Bounds> for Shape<'_> {
    fn from(bounds: Bounds) -> Self {
        Self::rect(bounds)
    }
}

impl From<Rect> for Shape<'_> {
    fn from(rect: Rect) -> Self {
        Self::rect(rect)
    }
}

impl From<Size> for Shape<'_> {
    fn from(size: Size) -> Self {
        Self::rect(size)
    }
}
