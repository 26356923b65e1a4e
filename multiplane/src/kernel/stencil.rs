//! Jobs whose source has one bit a pixel.

use fearless_simd::prelude::*;

use super::aligned::Constant;
use super::brush::Brush;
use super::lanes::{Pixels, width};
use super::pipeline::{Job, draw_row};
use super::scratch::StackList;
use super::{Alpha, Blend, Ink, SizeError, Target};
use crate::{Point, Rect, Size, limits};

/// A borrowed picture of one bit a pixel. Each row starts on a byte, with its leftmost pixel in
/// the low bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bitmap<'a> {
    bytes: &'a [u8],
    size: Size,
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
            None => Err(SizeError::BufferTooShort { length: bytes.len(), size }),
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

    const fn stride(self) -> usize {
        self.size.width.div_ceil(8) as usize
    }
}

/// Draws `pixel` over the target wherever a bitmap is set. Each comes with its corner.
#[inline]
pub(crate) fn stencil<'a>(target: &mut Target, bitmaps: impl Iterator<Item = (Bitmap<'a>, Point)>, pixel: u32) {
    StackList::<_, 32>::in_chunks(bitmaps, |chunk| stencil_chunk(target, chunk, pixel));
}

fn stencil_chunk(target: &mut Target, bitmaps: &[(Bitmap, Point)], pixel: u32) {
    Ink::plain(Alpha::of(pixel).max(Alpha::Cutout), Blend::Over).draw(target, Stencil { bitmaps, pixel });
}

struct Stencil<'a> {
    bitmaps: &'a [(Bitmap<'a>, Point)],
    pixel: u32,
}

impl Job for Stencil<'_> {
    #[inline(always)]
    fn run<S: Simd, B: Brush>(self, simd: S, target: &mut Target, brush: B) {
        let lane_bits = Pixels::<S>::from_fn(simd, |lane| 1 << lane);
        let (color, nothing) = (Pixels::<S>::splat(simd, self.pixel), Pixels::<S>::splat(simd, 0));
        for &(bitmap, at) in self.bitmaps {
            let rect = Rect::at(at, bitmap.size).intersection(target.size().into());
            let mut x = rect.x;
            // Strips from top to bottom, none wider than a vector or than what is left of its byte.
            while x < rect.right() && rect.height > 0 {
                let column = (x - at.x) as usize;
                let count = (8 - column % 8).min(width::<S>()).min((rect.right() - x) as usize);
                let lane_bits = lane_bits << (column % 8) as u32;
                let strip = Rect::new(x, rect.y, count as u32, rect.height);
                let bytes = bitmap.bytes[(rect.y - at.y) as usize * bitmap.stride() + column / 8..]
                    .iter()
                    .step_by(bitmap.stride());
                // SAFETY: the strip is inside the target, and a constant never runs out.
                unsafe {
                    for (row, &byte) in target.rows_from(strip).zip(bytes) {
                        let pixels = (lane_bits & u32::from(byte)).simd_eq(0).select(nothing, color);
                        draw_row(simd, row, count, Constant::<S>(pixels), brush);
                    }
                }
                x += count as i32;
            }
        }
    }
}
