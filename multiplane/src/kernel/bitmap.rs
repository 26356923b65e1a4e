//! Pictures of one bit a pixel.

use core::ops::Range;

use super::SizeError;
use crate::{Point, Rect, Size, limits};

/// A borrowed picture of one bit a pixel. Each row starts on a byte, with its leftmost pixel in
/// the low bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bitmap<'a> {
    /// Exactly its rows.
    pub(super) bytes: &'a [u8],
    pub(super) size: Size,
}

impl<'a> Bitmap<'a> {
    /// The picture in the first `width.div_ceil(8) * height` of `bytes`.
    #[inline]
    pub const fn new(bytes: &'a [u8], width: u32, height: u32) -> Result<Self, SizeError> {
        let size = Size::new(width, height);
        if width > limits::IMAGE_SIDE || height > limits::IMAGE_SIDE {
            return Err(SizeError::TooLarge(size));
        }
        match bytes.split_at_checked(width.div_ceil(8) as usize * height as usize) {
            Some((bytes, _)) => Ok(Self { bytes, size }),
            None => Err(SizeError::BufferTooShort { length: bytes.len().saturating_mul(8), size }),
        }
    }

    /// The width and height.
    pub const fn size(self) -> Size {
        self.size
    }

    /// The rows, one after another.
    pub const fn bytes(self) -> &'a [u8] {
        self.bytes
    }

    /// Whether the pixel at `point` is set. None outside is.
    #[inline]
    pub fn is_set(self, point: impl Into<Point>) -> bool {
        let point = point.into();
        let byte = || self.bytes[point.y as usize * self.stride() + point.x as usize / 8];
        Rect::from(self.size).contains(point) && byte() >> (point.x % 8) & 1 == 1
    }

    /// Rows outside of which no pixel is set. Only a large glyph has enough blank ones above it to
    /// repay a start that has to wait for its bytes.
    #[inline(always)]
    pub(super) fn inked_rows(self) -> Range<usize> {
        let height = self.size.height as usize;
        match (self.stride(), self.bytes.first_chunk().zip(self.bytes.last_chunk())) {
            (2, Some((&first, &last))) => {
                let (above, below) =
                    (u128::from_le_bytes(first).trailing_zeros(), u128::from_le_bytes(last).leading_zeros());
                above as usize / 16..height - below as usize / 16
            }
            // The rows of a descender.
            (1, _) if self.bytes.ends_with(&[0; 2]) => 0..height - 2,
            _ => 0..height,
        }
    }

    pub(super) const fn stride(self) -> usize {
        self.size.width.div_ceil(8) as usize
    }
}
