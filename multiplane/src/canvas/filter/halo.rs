//! Outlines, drop shadows and glows, which are all a picture's shape: grown, blurred and moved.

use super::Blur;
use crate::{Color, Image, ImageView, Paint, Point, Rect, SizeError};

/// A picture's shape in one colour, to go behind it: an outline, a drop shadow or a glow.
///
/// It makes a new picture, so apply it once, when loading, and draw the result as a sprite.
///
/// ```
/// use multiplane::{Color, Image, Point, filter::Halo};
///
/// let coin = Image::from_fn(8, 8, |_| Color::YELLOW)?;
/// let outlined = Halo::outline(Color::BLACK, 1).behind(&coin)?;
/// assert_eq!((outlined.image.width(), outlined.corner), (10, Point::new(-1, -1)));
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Halo {
    /// Its colour where the shape is opaque.
    pub color: Color,
    /// The pixels by which the shape grows on every side.
    pub spread: u8,
    /// How it grows round corners.
    pub corners: Corners,
    /// The [radius](Blur::radius) by which it is then blurred.
    pub blur: u8,
    /// How far it is then moved.
    pub offset: Point,
}

/// How a shape grows round its corners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Corners {
    /// By a square. At a spread of 1, that is all eight neighbours of a pixel.
    #[default]
    Square,
    /// By a disc. At a spread of 1, that is the four neighbours which share a side.
    Round,
}

/// A picture made from another, which it may reach beyond.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch {
    /// The new picture.
    pub image: Image,
    /// Where its top-left corner lies in the old one.
    pub corner: Point,
}

impl Halo {
    /// A line `width` pixels wide round the shape.
    pub const fn outline(color: Color, width: u8) -> Self {
        Self { color, spread: width, corners: Corners::Square, blur: 0, offset: Point::ZERO }
    }

    /// A hard shadow. Soften it [`with_blur`](Self::with_blur).
    pub fn shadow(color: Color, offset: impl Into<Point>) -> Self {
        Self { offset: offset.into(), ..Self::outline(color, 0) }
    }

    /// A light that fades out over `radius` pixels.
    pub const fn glow(color: Color, radius: u8) -> Self {
        Self::outline(color, radius / 3).with_corners(Corners::Round).with_blur(radius - radius / 3)
    }

    /// Sets the blur's radius.
    #[must_use]
    pub const fn with_blur(self, blur: u8) -> Self {
        Self { blur, ..self }
    }

    /// Sets how the shape grows round corners.
    #[must_use]
    pub const fn with_corners(self, corners: Corners) -> Self {
        Self { corners, ..self }
    }

    /// The pixels that the halo of a picture in `rect` may reach.
    pub fn reach(self, rect: Rect) -> Rect {
        rect.inflated(self.margin()).translated(self.offset)
    }

    /// The halo of `picture`, without the picture.
    pub fn alone<'a>(self, picture: impl Into<ImageView<'a>>) -> Result<Patch, SizeError> {
        let (picture, margin) = (picture.into(), self.margin());
        let Rect { width, height, .. } = Rect::from(picture.size()).inflated(margin);
        let mut shape = Image::new(width, height)?;
        for (from, to) in picture.rows().zip(shape.canvas().rows_mut().skip(margin as usize)) {
            for (pixel, white) in from.iter().zip(&mut to[margin as usize..]) {
                *white = ((pixel | picture.forced_bits()) >> 24) * 0x0101_0101;
            }
        }
        let mut shape = self.grow(shape);
        Blur::new(self.blur).apply(&mut shape.canvas());
        let mut image = Image::new(width, height)?;
        image.canvas().draw(&shape, Point::ZERO, Paint::tint(self.color));
        Ok(Patch { image, corner: self.offset - Point::new(margin, margin) })
    }

    /// `picture` with its halo behind it.
    pub fn behind<'a>(self, picture: impl Into<ImageView<'a>>) -> Result<Patch, SizeError> {
        let picture = picture.into();
        let both = self.reach(picture.size().into()).union(picture.size().into());
        let mut image = Image::new(both.width, both.height)?;
        let halo = self.alone(picture)?;
        image.canvas().blit(&halo.image, halo.corner - both.corner());
        image.canvas().blit(picture, Point::ZERO - both.corner());
        Ok(Patch { image, corner: both.corner() })
    }

    fn margin(self) -> i32 {
        i32::from(self.spread) + i32::from(self.blur)
    }

    /// Gives each pixel the largest value within the spread. The shape has that much empty margin,
    /// so its rows can be shifted as one long row.
    fn grow(self, mut shape: Image) -> Image {
        let (spread, stride) = (usize::from(self.spread), shape.width() as usize);
        let (mut grown, mut widened_by) = (shape.clone(), 0);
        for rows in (0..=spread).rev() {
            let columns = match self.corners {
                Corners::Square => spread,
                Corners::Round => ((spread * (spread + 1)).saturating_sub(1) - rows * rows).isqrt(),
            };
            for _ in widened_by..columns {
                let narrower = shape.clone();
                raise_to_neighbors(shape.pixels_mut(), narrower.pixels(), 1);
            }
            widened_by = columns;
            raise_to_neighbors(grown.pixels_mut(), shape.pixels(), rows * stride);
        }
        grown
    }
}

/// Raises each of `values` to those of `others` that lie `distance` before and after it.
fn raise_to_neighbors(values: &mut [u32], others: &[u32], distance: usize) {
    let raise = |(value, other): (&mut u32, &u32)| *value = (*value).max(*other);
    values.iter_mut().zip(&others[distance..]).for_each(raise);
    values[distance..].iter_mut().zip(others).for_each(raise);
}
