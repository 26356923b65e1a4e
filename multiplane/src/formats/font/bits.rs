//! Glyphs to and from rows of bits.

use crate::formats::Error;
use crate::text::{Glyph, Picture};
use crate::{Bitmap, Image, Point, Rect, Size};

/// An owned [`Bitmap`].
pub(super) struct Bits {
    pub bytes: Vec<u8>,
    size: Size,
}

impl Bits {
    pub fn from_fn(size: Size, is_set: impl Fn(Point) -> bool) -> Self {
        let mut bytes = vec![0; stride(size.width) * size.height as usize];
        for (y, row) in (0..).zip(bytes.chunks_mut(stride(size.width).max(1))) {
            for x in 0..size.width as usize {
                row[x / 8] |= u8::from(is_set(Point::new(x as i32, y))) << (x % 8);
            }
        }
        Self { bytes, size }
    }

    /// The pixels that are not transparent.
    pub fn of_image(image: &Image) -> Self {
        let byte = |eight: &[u32]| eight.iter().rev().fold(0, |byte, &pixel| byte << 1 | u8::from(pixel != 0));
        let mut bytes = Vec::with_capacity(stride(image.width()) * image.height() as usize);
        image.view().rows().for_each(|row| bytes.extend(row.chunks(8).map(byte)));
        Self { bytes, size: image.size() }
    }

    /// What a 1-bit glyph has within `frame`, which is counted from the pen.
    pub fn of(glyph: Glyph, frame: Rect) -> Self {
        match glyph.picture {
            Picture::Bits(bitmap) if glyph.bounds() == frame => {
                Self { bytes: bitmap.bytes().into(), size: frame.size() }
            }
            _ => Self::from_fn(frame.size(), |point| glyph.pixel(point + frame.corner()) != 0),
        }
    }

    pub fn picture(&self) -> Picture<'_> {
        picture(&self.bytes, self.size).unwrap_or(Picture::EMPTY)
    }

    /// The rows with their leftmost pixels in the high bits, as most files have them.
    pub fn high_first(mut self) -> Vec<u8> {
        self.bytes.iter_mut().for_each(|byte| *byte = byte.reverse_bits());
        self.bytes
    }
}

/// The bytes in a row.
pub(super) fn stride(width: u32) -> usize {
    width.div_ceil(8) as usize
}

pub(super) fn picture(rows: &[u8], size: Size) -> Result<Picture<'_>, Error> {
    Ok(Picture::Bits(Bitmap::new(rows, size.width, size.height)?))
}

/// Adds the bytes that hex digits spell, with their bits reversed. False if any is not a digit.
pub(super) fn extend_from_hex(rows: &mut Vec<u8>, digits: &[u8]) -> bool {
    const NOT_A_DIGIT: u8 = 0x10;
    static REVERSED: [u8; 256] = {
        let (mut table, mut byte) = ([NOT_A_DIGIT; 256], 0);
        while byte < 256 {
            if let Some(digit) = (byte as u8 as char).to_digit(16) {
                table[byte] = (digit as u8).reverse_bits() >> 4;
            }
            byte += 1;
        }
        table
    };
    let mut seen = 0;
    let mut byte = |&[left, right]: &[u8; 2]| {
        let [left, right] = [REVERSED[usize::from(left)], REVERSED[usize::from(right)]];
        seen |= left | right;
        left | right << 4
    };
    let (pairs, odd) = digits.as_chunks();
    rows.extend(pairs.iter().map(&mut byte));
    rows.extend(odd.first().map(|&digit| byte(&[digit, b'0'])));
    seen & NOT_A_DIGIT == 0
}

pub(super) fn push_hex(text: &mut String, bytes: &[u8]) {
    let digit = |nibble: u8| char::from(b"0123456789ABCDEF"[usize::from(nibble)]);
    text.extend(bytes.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]));
}
