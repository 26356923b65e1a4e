//! The canvas: its buffer, coordinates and clip.

use super::{Blend, ImageView, SimdLevel, SizeError};
use crate::kernel::{self, Target};
use crate::{Color, Point, Rect, Size};

/// A borrowed buffer to draw on. It is cheap to make, so make one each frame.
///
/// ```
/// use multiplane::{Canvas, Color};
///
/// let mut buffer = vec![0; 64 * 36];
/// let mut canvas = Canvas::new(&mut buffer, 64, 36)?;
/// canvas.clear(Color::BLACK);
/// canvas.fill_rect((2, 0, 8, 8), Color::RED);
/// assert_eq!(buffer[1..3], [0xff000000, 0xffff0000]);
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[derive(Debug)]
pub struct Canvas<'a> {
    /// The pixels inside the clip.
    pub(super) target: Target<'a>,
    /// The coordinates of the target's first pixel.
    pub(super) corner: Point,
    /// The canvas before any clip.
    pub(super) bounds: Rect,
}

impl<'a> Canvas<'a> {
    /// A canvas on `height` rows of `width` pixels, one after another.
    #[inline]
    pub fn new(buffer: &'a mut [u32], width: u32, height: u32) -> Result<Self, SizeError> {
        Self::with_stride(buffer, width, height, width as usize)
    }

    /// A canvas whose rows start `stride` pixels apart. The padding is never touched.
    #[inline]
    pub fn with_stride(buffer: &'a mut [u32], width: u32, height: u32, stride: usize) -> Result<Self, SizeError> {
        let size = Size::new(width, height);
        Ok(Self { target: Target::new(buffer, size, stride)?, corner: Point::ZERO, bounds: size.into() })
    }

    /// Declares that the buffer keeps no alpha, as with `softbuffer` and `minifb`. Its top byte then
    /// reads as 255, whatever it holds.
    #[must_use]
    pub fn opaque(mut self) -> Self {
        self.target.opaque = true;
        self
    }

    /// Draws at another SIMD level than the best.
    #[must_use]
    pub fn with_simd(mut self, level: SimdLevel) -> Self {
        self.target.level = level;
        self
    }

    /// The SIMD level that it draws at.
    pub fn simd(&self) -> SimdLevel {
        self.target.level
    }

    /// Whether it was declared [`opaque`](Self::opaque).
    pub fn is_opaque(&self) -> bool {
        self.target.opaque
    }

    /// The width and height, whatever the clip.
    pub fn size(&self) -> Size {
        self.bounds.size()
    }

    /// The width, whatever the clip.
    pub fn width(&self) -> u32 {
        self.bounds.width
    }

    /// The height, whatever the clip.
    pub fn height(&self) -> u32 {
        self.bounds.height
    }

    /// The pixels that drawing can change.
    #[inline]
    pub fn clip_rect(&self) -> Rect {
        Rect::at(self.corner, self.target.size())
    }

    /// This canvas, with the same coordinates, but drawing only inside `rect`.
    #[inline]
    pub fn clip(&mut self, rect: impl Into<Rect>) -> Canvas<'_> {
        let rect = rect.into().intersection(self.clip_rect());
        let target = self.target.crop(Rect::at(rect.corner() - self.corner, rect.size()));
        Canvas { target, corner: rect.corner(), bounds: self.bounds }
    }

    /// The part inside `rect` as a canvas of its own, whose (0, 0) is the corner of `rect`.
    pub fn sub(&mut self, rect: impl Into<Rect>) -> Canvas<'_> {
        let rect = rect.into();
        let clipped = self.clip(rect);
        Canvas { corner: clipped.corner - rect.corner(), bounds: rect.size().into(), ..clipped }
    }

    /// This canvas as a window on an endless one, whose pixel `origin` is at its (0, 0).
    #[inline]
    pub fn scrolled(&mut self, origin: impl Into<Point>) -> Canvas<'_> {
        let origin = origin.into();
        let shown = self.clip_rect().translated(origin);
        // What would lie beyond the last coordinate is cut off.
        let clipped = self.clip(Rect::at(shown.corner() - origin, shown.size()));
        Canvas { corner: shown.corner(), bounds: Rect::EVERYTHING, ..clipped }
    }

    /// The pixels inside the clip, to read or to draw elsewhere.
    pub fn view(&self) -> ImageView<'_> {
        ImageView { grid: self.target.grid(), opaque: self.target.opaque }
    }

    /// The rows inside the clip, as they are in the buffer.
    #[inline]
    pub fn rows_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut [u32]> + ExactSizeIterator {
        self.target.rows()
    }

    /// The pixel at `point`, or `None` outside the clip.
    pub fn pixel(&self, point: impl Into<Point>) -> Option<u32> {
        let point = point.into();
        self.view().pixel(point - self.corner).filter(|_| self.clip_rect().contains(point))
    }

    /// Replaces every pixel with `color`.
    pub fn clear(&mut self, color: Color) {
        self.blend_rect(self.clip_rect(), color, Blend::Copy);
    }

    /// Draws `color` over `rect`.
    #[inline]
    pub fn fill_rect(&mut self, rect: impl Into<Rect>, color: Color) {
        self.blend_rect(rect, color, Blend::Over);
    }

    /// Blends `color` with `rect`.
    #[inline]
    pub fn blend_rect(&mut self, rect: impl Into<Rect>, color: Color, blend: Blend) {
        let rect = rect.into().intersection(self.clip_rect());
        kernel::fill(&mut self.target, Rect::at(rect.corner() - self.corner, rect.size()), color.to_pixel(), blend);
    }

    /// Copies the pixels of `from` so that its corner lands on `to`. The two may overlap.
    pub fn copy_within(&mut self, from: impl Into<Rect>, to: impl Into<Point>) {
        let (from, to, clip) = (from.into(), to.into(), self.clip_rect());
        let shift = |from: i32, to: i32| i32::try_from(i64::from(to) - i64::from(from)).ok();
        let Some(shift) = shift(from.x, to.x).zip(shift(from.y, to.y)).map(Point::from) else { return };
        let landing = from.intersection(clip).translated(shift).intersection(clip);
        if !landing.is_empty() {
            let to = landing.corner() - self.corner;
            self.target.copy_within(Rect::at(to - shift, landing.size()), Rect::at(to, landing.size()));
        }
    }
}
