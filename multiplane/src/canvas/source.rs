//! Anything that can be drawn as a picture.

use super::{Alpha, Canvas, Image, ImageView, Paint, Plane, Sampling, Sprite};
use crate::kernel::Ink;
use crate::{Flip, Point, Rect, Size};

/// A picture to draw: a `&`[`Sprite`], an `&`[`Image`] or an [`ImageView`]. Sprites are fastest.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    /// The pixels that are not known to be transparent.
    pub(super) ink: ImageView<'a>,
    pub(super) ink_corner: Point,
    pub(super) ink_alpha: Alpha,
    pub(super) size: Size,
    pub(super) sampling: Sampling,
    pub(super) sprite: Option<&'a Sprite>,
}

impl Source<'_> {
    /// The width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    pub(super) fn ink_rect(&self) -> Rect {
        Rect::at(self.ink_corner, self.ink.size())
    }

    pub(super) fn flipped_ink_corner(&self, flip: Flip) -> Point {
        let (size, ink) = (flip.apply_to_size(self.size), flip.apply_to_size(self.ink.size()));
        let Point { x, y } = self.ink_corner;
        let (x, y) = if flip.diagonal { (y, x) } else { (x, y) };
        let along = |is_flipped, start: i32, spare: u32| if is_flipped { spare as i32 - start } else { start };
        Point::new(along(flip.horizontal, x, size.width - ink.width), along(flip.vertical, y, size.height - ink.height))
    }

    pub(super) fn ink_for<'p>(&self, paint: &'p Paint) -> Ink<'p> {
        Ink { forced_bits: self.ink.forced_bits(), ..paint.ink(self.ink_alpha) }
    }
}

impl<'a> From<&'a Sprite> for Source<'a> {
    #[inline]
    fn from(sprite: &'a Sprite) -> Self {
        Self {
            ink: ImageView { grid: sprite.texture.grid(), opaque: false },
            ink_corner: sprite.ink().corner(),
            ink_alpha: sprite.texture.alpha(),
            size: sprite.size(),
            sampling: sprite.sampling(),
            sprite: Some(sprite),
        }
    }
}

impl<'a> From<ImageView<'a>> for Source<'a> {
    #[inline]
    fn from(ink: ImageView<'a>) -> Self {
        Self {
            ink,
            ink_corner: Point::ZERO,
            ink_alpha: ink.alpha(),
            size: ink.size(),
            sampling: Sampling::Nearest,
            sprite: None,
        }
    }
}

impl<'a> From<&'a Image> for Source<'a> {
    #[inline]
    fn from(image: &'a Image) -> Self {
        image.view().into()
    }
}

impl Plane for Source<'_> {
    fn bounds(&self) -> Rect {
        self.size.into()
    }

    fn alpha(&self, area: Rect) -> Alpha {
        self.ink_alpha.max(if self.ink_rect().encloses(area) { Alpha::Opaque } else { Alpha::Cutout })
    }

    fn compose(&self, canvas: &mut Canvas) {
        canvas.blit(*self, Point::ZERO);
    }

    fn pixel(&self, point: Point) -> u32 {
        self.ink.pixel(point - self.ink_corner).unwrap_or(0)
    }
}
