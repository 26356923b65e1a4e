//! Layers of one picture, which may repeat.

use alloc::sync::Arc;

use super::View;
use crate::canvas::Sheet;
use crate::shape::Pattern;
use crate::{Alpha, Canvas, Paint, Plane, Point, Rect, Size, Sprite, Vec2};

/// One picture with its top-left corner at the layer's origin.
///
/// ```
/// # use multiplane::{Image, Sprite, scene::{ImageLayer, Layer, Repeat}};
/// # let picture = Sprite::from(Image::new(64, 32)?);
/// let clouds = Layer::new(ImageLayer::new(picture, Repeat::X)).with_parallax(0.2).with_velocity((-6, 0));
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct ImageLayer {
    picture: Arc<Sprite>,
    pattern: Pattern,
    repeat: Repeat,
    crop: Rect,
}

/// The axes along which a picture repeats without end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Repeat {
    /// It is drawn once.
    #[default]
    None,
    /// To the left and right.
    X,
    /// Up and down.
    Y,
    /// All over.
    Both,
}

impl Repeat {
    /// `repeated` on the axes that repeat, and `once` on the others.
    pub(crate) fn choose(self, repeated: Rect, once: Rect) -> Rect {
        let across = if matches!(self, Self::X | Self::Both) { repeated } else { once };
        let down = if matches!(self, Self::Y | Self::Both) { repeated } else { once };
        Rect::new(across.x, down.y, across.width, down.height)
    }
}

impl ImageLayer {
    /// A layer of `picture`: a [`Sprite`], or an `Arc` of one to share.
    pub fn new(picture: impl Into<Arc<Sprite>>, repeat: Repeat) -> Self {
        let picture: Arc<Sprite> = picture.into();
        Self { pattern: Pattern::new(Arc::clone(&picture)), picture, repeat, crop: Rect::EVERYTHING }
    }

    /// Shows only the pixels of the layer that are inside `rect`.
    #[must_use]
    pub fn cropped(self, rect: impl Into<Rect>) -> Self {
        Self { crop: rect.into(), ..self }
    }

    /// The size of the picture.
    pub fn size(&self) -> Size {
        self.picture.size()
    }

    /// The axes along which it repeats.
    pub fn repeat(&self) -> Repeat {
        self.repeat
    }

    /// Draws the layer as `view` sees it.
    pub fn draw(&self, canvas: &mut Canvas, view: &View, paint: Paint) {
        let mut canvas = canvas.clip(view.viewport());
        match self.sheet(view, paint) {
            Some(Sheet { plane, place, paint, .. }) => canvas.draw_plane(plane, place, paint),
            None => canvas.draw(&*self.picture, view.transform(), view.paint(paint)),
        }
    }

    /// Whether it is more than one whole sprite, and so is drawn as a [`Plane`].
    pub(super) fn is_plane(&self) -> bool {
        (self.repeat, self.crop) != (Repeat::None, Rect::EVERYTHING)
    }

    pub(super) fn sheet(&self, view: &View, paint: Paint) -> Option<Sheet<'_>> {
        let paint = view.paint(paint);
        let paint = paint.with_sampling(paint.sampling.unwrap_or(self.picture.sampling()));
        let place = if self.crop == Rect::EVERYTHING { self.near_origin(view) } else { *view }.transform();
        self.is_plane().then_some(Sheet { plane: self, place, paint, overlaps_itself: false })
    }

    /// The same view but for whole repeats, so that scrolling never runs out of coordinates.
    fn near_origin(&self, view: &View) -> View {
        const FAR: f64 = (1 << 16) as f64;
        let period = Vec2::from(self.size()) * FAR;
        let skipped = (view.region().center() / period).map(libm::trunc) * period;
        view.shifted(skipped * Vec2::from(self.repeat.choose(Rect::new(0, 0, 1, 1), Rect::default()).size()))
    }
}

impl Plane for ImageLayer {
    fn bounds(&self) -> Rect {
        self.repeat.choose(self.pattern.bounds(), self.size().into()).intersection(self.crop)
    }

    fn compose(&self, canvas: &mut Canvas) {
        self.pattern.compose(&mut canvas.clip(self.bounds()));
    }

    fn alpha(&self, area: Rect) -> Alpha {
        self.picture.alpha().max(if self.bounds().encloses(area) { Alpha::Opaque } else { Alpha::Cutout })
    }

    fn pixel(&self, point: Point) -> u32 {
        if self.bounds().contains(point) { self.pattern.pixel(point) } else { 0 }
    }
}
