//! To and from `embedded-graphics`.

use core::convert::Infallible;

use embedded_graphics_core::pixelcolor::Rgb888;
use embedded_graphics_core::prelude::{self as eg, Dimensions, DrawTarget, Pixel, RgbColor};
use embedded_graphics_core::primitives::Rectangle;

use crate::{Canvas, Color, ImageView, Point, Rect};

impl From<Rgb888> for Color {
    #[inline]
    fn from(color: Rgb888) -> Self {
        Self::rgb(color.r(), color.g(), color.b())
    }
}

impl From<Rectangle> for Rect {
    fn from(Rectangle { top_left, size }: Rectangle) -> Self {
        Self::new(top_left.x, top_left.y, size.width, size.height)
    }
}

impl From<Rect> for Rectangle {
    fn from(Rect { x, y, width, height }: Rect) -> Self {
        Self::new(eg::Point::new(x, y), eg::Size::new(width, height))
    }
}

impl Dimensions for Canvas<'_> {
    /// The whole canvas, so that a layout is the same under any clip; the clip, if it has no end.
    fn bounding_box(&self) -> Rectangle {
        if self.bounds == Rect::EVERYTHING { self.clip_rect() } else { self.bounds }.into()
    }
}

/// Whatever `embedded-graphics` can draw, it can draw on a canvas.
///
/// ```
/// use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::{Circle, PrimitiveStyle}};
///
/// let mut image = multiplane::Image::new(32, 32)?;
/// let disc = Circle::new(Point::zero(), 32).into_styled(PrimitiveStyle::with_fill(Rgb888::RED));
/// let Ok(()) = disc.draw(&mut image.canvas());
/// assert_eq!(image.pixel((16, 16)), Some(0xffff0000));
/// # Ok::<(), multiplane::SizeError>(())
/// ```
impl DrawTarget for Canvas<'_> {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        pixels.into_iter().for_each(|Pixel(at, color)| self.plot((at.x, at.y), color.into()));
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: Rgb888) -> Result<(), Infallible> {
        self.fill_rect(*area, color.into());
        Ok(())
    }
}

impl ImageView<'_> {
    /// Sends the picture, as if over black, to any `embedded-graphics` display, with its top-left
    /// corner at `at`. It goes as one block, and the display's own colour type does the converting.
    ///
    /// ```
    /// use embedded_graphics::{mock_display::MockDisplay, pixelcolor::BinaryColor};
    /// use multiplane::{Color, Image};
    ///
    /// let mut display = MockDisplay::<BinaryColor>::new();
    /// let Ok(()) = Image::from_fn(2, 1, |_| Color::WHITE)?.view().send_to(&mut display, (0, 0));
    /// display.assert_pattern(&["##"]);
    /// # Ok::<(), multiplane::SizeError>(())
    /// ```
    pub fn send_to<D>(self, display: &mut D, at: impl Into<Point>) -> Result<(), D::Error>
    where
        D: DrawTarget<Color: From<Rgb888>>,
    {
        let at = at.into();
        let shown = Rect::at(at, self.size()).intersection(display.bounding_box().into());
        if shown.is_empty() {
            return Ok(());
        }
        let pixels = self.crop(Rect::at(shown.corner() - at, shown.size())).rows().flatten();
        let colors = pixels.map(|pixel| pixel.to_be_bytes()).map(|[_, r, g, b]| Rgb888::new(r, g, b).into());
        display.fill_contiguous(&shown.into(), colors)
    }
}
