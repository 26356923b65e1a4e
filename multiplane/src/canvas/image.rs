//! Owned pictures.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::{Canvas, ImageView, SizeError};
use crate::kernel::{check_size, convert};
use crate::{Color, Point, Size};

/// A picture that owns its pixels. Draw on it through [`canvas`](Self::canvas).
///
/// ```
/// use multiplane::{Color, Image};
///
/// let mut image = Image::new(4, 4)?;
/// image.canvas().fill_rect((1, 1, 2, 2), Color::BLUE);
/// assert_eq!(image.pixel((1, 1)), Some(0xff0000ff));
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Image {
    pub(super) pixels: Vec<u32>,
    pub(super) size: Size,
}

impl Image {
    /// A transparent picture.
    pub fn new(width: u32, height: u32) -> Result<Self, SizeError> {
        let size = Size::new(width, height);
        check_size(size)?;
        Ok(Self { pixels: vec![0; size.area() as usize], size })
    }

    /// The picture whose colours `color_at` gives.
    pub fn from_fn(width: u32, height: u32, mut color_at: impl FnMut(Point) -> Color) -> Result<Self, SizeError> {
        let mut image = Self::new(width, height)?;
        for (y, row) in (0..).zip(image.canvas().rows_mut()) {
            (0..).zip(row).for_each(|(x, pixel)| *pixel = color_at(Point::new(x, y)).to_pixel());
        }
        Ok(image)
    }

    /// The picture in the first `width * height` of these premultiplied pixels.
    pub fn from_pixels(mut pixels: Vec<u32>, width: u32, height: u32) -> Result<Self, SizeError> {
        let size = ImageView::new(&pixels, width, height)?.size();
        pixels.truncate(size.area() as usize);
        Ok(Self { pixels, size })
    }

    /// The picture in these `R G B A` bytes with straight alpha.
    pub fn from_rgba8(bytes: &[u8], width: u32, height: u32) -> Result<Self, SizeError> {
        Self::converted(bytes.as_chunks().0, Size::new(width, height), convert::from_rgba8)
    }

    /// The picture in these `R G B` bytes.
    pub fn from_rgb8(bytes: &[u8], width: u32, height: u32) -> Result<Self, SizeError> {
        Self::converted(bytes.as_chunks().0, Size::new(width, height), convert::from_rgb8)
    }

    /// The picture in these RGB565 words.
    pub fn from_rgb565(words: &[u16], width: u32, height: u32) -> Result<Self, SizeError> {
        Self::converted(words, Size::new(width, height), convert::from_rgb565)
    }

    fn converted<T>(buffer: &[T], size: Size, convert: fn(&[T]) -> Vec<u32>) -> Result<Self, SizeError> {
        if (buffer.len() as u64) < size.area() {
            return Err(SizeError::BufferTooShort { length: buffer.len(), size });
        }
        check_size(size)?;
        Ok(Self { pixels: convert(&buffer[..size.area() as usize]), size })
    }

    /// Makes every pixel of exactly the colour `key` transparent.
    #[must_use]
    pub fn with_color_key(mut self, key: Color) -> Self {
        let key = key.to_pixel();
        self.pixels.iter_mut().for_each(|pixel| *pixel = if *pixel == key { 0 } else { *pixel });
        self
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.size.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.size.height
    }

    /// The pixel at `point`, or `None` outside.
    pub fn pixel(&self, point: impl Into<Point>) -> Option<u32> {
        self.view().pixel(point)
    }

    /// The pixels, row after row.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// The pixels, row after row, to change.
    pub fn pixels_mut(&mut self) -> &mut [u32] {
        &mut self.pixels
    }

    /// The picture, borrowed: to crop or convert.
    #[inline]
    pub fn view(&self) -> ImageView<'_> {
        ImageView::new(&self.pixels, self.size.width, self.size.height).expect("an image holds all its pixels")
    }

    /// A canvas that draws on the picture.
    #[inline]
    pub fn canvas(&mut self) -> Canvas<'_> {
        Canvas::new(&mut self.pixels, self.size.width, self.size.height).expect("an image holds all its pixels")
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({})", self.size)
    }
}
