//! What shapes are filled with, and the calls that draw them.

use core::fmt;

use super::Shape;
use super::line::Dots;
use super::runs::Runs;
use crate::kernel::filter::put;
use crate::{Blend, Canvas, Color, Paint, Plane, Point, Rect, Transform, Vec2};

/// What a shape is drawn with. A [`Color`] converts to one, and so does a reference to any
/// [`Plane`], such as a [`Gradient`](super::Gradient) or a [`Pattern`](super::Pattern).
#[derive(Clone, Copy)]
pub enum Fill<'a> {
    /// One colour.
    Solid(Color, Blend),
    /// A picture, placed in the shape's own coordinates.
    Picture {
        /// The picture.
        plane: &'a dyn Plane,
        /// From the picture to the shape.
        place: Transform,
        /// How it is drawn.
        paint: Paint,
    },
}

impl<'a> Fill<'a> {
    /// A picture with its origin at `place`, or under any transform.
    pub fn picture(plane: &'a dyn Plane, place: impl Into<Transform>, paint: Paint) -> Self {
        Self::Picture { plane, place: place.into(), paint }
    }
}

impl From<Color> for Fill<'_> {
    fn from(color: Color) -> Self {
        Self::Solid(color, Blend::Over)
    }
}

impl<'a, P: Plane> From<&'a P> for Fill<'a> {
    fn from(plane: &'a P) -> Self {
        Self::picture(plane, Transform::IDENTITY, Paint::DEFAULT)
    }
}

impl fmt::Debug for Fill<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solid(color, blend) => f.debug_tuple("Solid").field(color).field(blend).finish(),
            Self::Picture { place, paint, .. } => {
                f.debug_struct("Picture").field("place", place).field("paint", paint).finish_non_exhaustive()
            }
        }
    }
}

impl Canvas<'_> {
    /// Draws `color` over one pixel.
    #[inline]
    pub fn plot(&mut self, at: impl Into<Point>, color: Color) {
        if color.a == 255 {
            self.put(at.into(), color.to_pixel());
        } else {
            self.fill_rect(Rect::at(at.into(), (1, 1).into()), color);
        }
    }

    /// Draws a thin line from the pixel that holds `from` to the one that holds `to`, both included.
    pub fn line(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>, color: Color) {
        let (from, to) = (from.into(), to.into());
        match Dots::new(from, to) {
            Some(dots) if color.a == 255 => {
                // A canvas that is a local stays in registers while pixels are stored.
                let (mut canvas, pixel) = (self.clip(self.clip_rect()), color.to_pixel());
                dots.for_each(|at| canvas.put(at, pixel));
            }
            _ => self.stroke(Shape::line(from, to), 1, color),
        }
    }

    /// Draws the pixels whose centres are inside `shape`.
    #[inline(always)]
    pub fn fill<'s, 'f>(&mut self, shape: impl Into<Shape<'s>>, fill: impl Into<Fill<'f>>) {
        let shape = shape.into();
        shape.fill(&mut Runs::new(self, &fill.into(), &shape.transform));
    }

    /// Draws the outline of `shape`, `width` canvas pixels wide.
    ///
    /// That of a rectangle or an ellipse is the outermost pixels of its fill. That of a line or a
    /// polygon is centred on the pixels that hold its points, with round ends and corners.
    #[inline(always)]
    pub fn stroke<'s, 'f>(&mut self, shape: impl Into<Shape<'s>>, width: u8, fill: impl Into<Fill<'f>>) {
        let shape = shape.into();
        if width > 0 {
            shape.stroke(width, &mut Runs::new(self, &fill.into(), &shape.transform));
        }
    }

    #[inline(always)]
    fn put(&mut self, at: Point, pixel: u32) {
        let (x, y) = (at.x.wrapping_sub(self.corner.x), at.y.wrapping_sub(self.corner.y));
        put(&mut self.target, x as u32, y as u32, pixel);
    }
}
