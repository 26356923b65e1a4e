//! Borrowed pictures, and their conversion to other pixel formats.

use alloc::vec;
use alloc::vec::Vec;

use super::{Alpha, Image, SizeError};
use crate::kernel::{Grid, convert};
use crate::{Point, Rect, Size};

/// A borrowed picture: an [`Image`], a part of one, a [canvas](crate::Canvas::view) or any buffer.
#[derive(Clone, Copy, Debug)]
pub struct ImageView<'a> {
    pub(super) grid: Grid<'a>,
    pub(super) opaque: bool,
}

impl<'a> ImageView<'a> {
    /// A view of `height` rows of `width` pixels, one after another.
    pub fn new(buffer: &'a [u32], width: u32, height: u32) -> Result<Self, SizeError> {
        Self::with_stride(buffer, width, height, width as usize)
    }

    /// A view whose rows start `stride` pixels apart.
    #[inline]
    pub fn with_stride(buffer: &'a [u32], width: u32, height: u32, stride: usize) -> Result<Self, SizeError> {
        Ok(Self { grid: Grid::new(buffer, Size::new(width, height), stride)?, opaque: false })
    }

    /// Declares that the buffer keeps no alpha. Its top byte then reads as 255, whatever it holds.
    #[must_use]
    pub fn opaque(self) -> Self {
        Self { opaque: true, ..self }
    }

    /// Whether it was declared [`opaque`](Self::opaque).
    pub fn is_opaque(self) -> bool {
        self.opaque
    }

    /// The width and height.
    #[inline]
    pub fn size(self) -> Size {
        self.grid.size()
    }

    /// The number of columns.
    pub fn width(self) -> u32 {
        self.size().width
    }

    /// The number of rows.
    pub fn height(self) -> u32 {
        self.size().height
    }

    /// The part that is inside `rect`.
    #[must_use]
    #[inline]
    pub fn crop(self, rect: impl Into<Rect>) -> Self {
        Self { grid: self.grid.crop(rect.into()), ..self }
    }

    /// The rows as they are in the buffer, so with any top byte if the view is opaque.
    #[inline]
    pub fn rows(self) -> impl DoubleEndedIterator<Item = &'a [u32]> + ExactSizeIterator + Clone {
        (0..self.height()).map(move |y| self.grid.row(y))
    }

    /// The pixel at `point`, or `None` outside.
    #[inline]
    pub fn pixel(self, point: impl Into<Point>) -> Option<u32> {
        let point = point.into();
        let pixel = || self.grid.row(point.y as u32)[point.x as usize] | self.forced_bits();
        Rect::from(self.size()).contains(point).then(pixel)
    }

    /// An owned copy.
    pub fn to_image(self) -> Image {
        let mut pixels = Vec::with_capacity(self.size().area() as usize);
        self.rows().for_each(|row| pixels.extend(row.iter().map(|pixel| pixel | self.forced_bits())));
        Image { pixels, size: self.size() }
    }

    /// The picture as `R G B A` bytes with straight alpha.
    pub fn to_rgba8(self) -> Vec<u8> {
        let mut bytes = vec![0; self.size().area() as usize * 4];
        self.write_rgba8(&mut bytes).expect("the buffer was made to fit");
        bytes
    }

    /// Writes the picture as `R G B A` bytes with straight alpha, as `pixels` and the web take them.
    pub fn write_rgba8(self, bytes: &mut [u8]) -> Result<(), SizeError> {
        self.write(bytes.as_chunks_mut().0, |row, bytes| convert::to_rgba8(row, self.opaque, bytes))
    }

    /// Writes the picture as `R G B` bytes, as if over black.
    pub fn write_rgb8(self, bytes: &mut [u8]) -> Result<(), SizeError> {
        self.write(bytes.as_chunks_mut().0, convert::to_rgb8)
    }

    /// Writes the picture as RGB565, as if over black.
    pub fn write_rgb565(self, words: &mut [u16]) -> Result<(), SizeError> {
        self.write(words, convert::to_rgb565)
    }

    fn write<T>(self, buffer: &mut [T], convert: impl Fn(&[u32], &mut [T])) -> Result<(), SizeError> {
        if buffer.len() < self.size().area() as usize {
            return Err(SizeError::BufferTooShort { length: buffer.len(), size: self.size() });
        }
        if let Some(pixels) = self.grid.as_one_row() {
            convert(pixels, buffer);
            return Ok(());
        }
        let row_length = self.width().max(1) as usize;
        self.rows().zip(buffer.chunks_mut(row_length)).for_each(|(row, converted)| convert(row, converted));
        Ok(())
    }

    #[inline]
    pub(super) fn forced_bits(self) -> u32 {
        if self.opaque { 0xff00_0000 } else { 0 }
    }

    #[inline]
    pub(super) fn alpha(self) -> Alpha {
        if self.opaque { Alpha::Opaque } else { Alpha::Translucent }
    }
}

impl<'a> From<&'a Image> for ImageView<'a> {
    fn from(image: &'a Image) -> Self {
        image.view()
    }
}
