//! Glyphs to and from rows of bits.

use std::borrow::Cow;

use crate::formats::Error;
use crate::text::{Font, Glyph, GlyphId, LimitError, Picture};
use crate::{Bitmap, Image, Point, Rect, Size, Sprite, limits};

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

/// Refuses a glyph that is too large before any memory is spent on it.
pub(super) fn check_size(size: Size) -> Result<Size, Error> {
    Error::check_limit("pixels along a glyph's side", size.width.max(size.height).into(), limits::GLYPH_SIDE.into())?;
    Ok(size)
}

/// Refuses a font that would be too large before any time is spent on it.
pub(super) fn check_total(glyphs: usize, pixels: u64) -> Result<(), Error> {
    Error::check_limit("glyphs", glyphs as u64, limits::GLYPHS as u64)?;
    Error::check_limit("pixels in a font", pixels, limits::FONT_PIXELS)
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

/// Every character with its glyph, in Unicode's order.
pub(super) fn by_character(font: &Font) -> impl Iterator<Item = (char, Glyph<'_>)> + Clone {
    font.characters().filter_map(|(character, id)| Some((character, font.get(id)?)))
}

/// The pixels that are at least half opaque, less a dark outline or shadow.
pub(super) fn threshold(glyph: Glyph) -> Bits {
    let brightness =
        |pixel: u32| u32::from(pixel.to_le_bytes()[..3].iter().fold(0, |most, &channel| channel.max(most)));
    let brightest = glyph.picture.to_image().pixels().iter().copied().map(brightness).max().unwrap_or(0);
    Bits::from_fn(glyph.picture.size(), |point| {
        let pixel = glyph.picture.pixel(point);
        pixel >> 24 >= 128 && brightness(pixel) * 4 >= brightest
    })
}

pub(super) fn one_bit(font: &Font) -> Result<Cow<'_, Font>, Error> {
    let mut flat = Cow::Borrowed(font);
    for (id, glyph) in font.glyphs().filter(|(_, glyph)| !matches!(glyph.picture, Picture::Bits(_))) {
        flat.to_mut().replace(id, Glyph { picture: threshold(glyph).picture(), ..glyph })?;
    }
    Ok(flat)
}

/// Hands `image` to `take` as the simplest picture that holds it.
pub(super) fn with_picture<T>(image: &Image, take: impl FnOnce(Picture) -> T) -> T {
    let all = |test: fn(u32) -> bool| image.pixels().iter().copied().all(test);
    if all(|pixel| pixel == 0 || pixel == u32::MAX) {
        take(Bits::from_fn(image.size(), |point| image.pixel(point) != Some(0)).picture())
    } else if all(|pixel| pixel == (pixel >> 24) * 0x0101_0101) {
        take(Picture::Coverage(&Sprite::new(image)))
    } else {
        take(Picture::Color(&Sprite::new(image)))
    }
}

/// Glyphs from pictures.
impl Font {
    /// Gives a character a glyph from an image, stored as bits if it is only white and transparent.
    /// `offset` goes from the pen to the image's top-left corner.
    pub fn insert_image(
        &mut self,
        character: char,
        image: &Image,
        offset: Point,
        advance: i32,
    ) -> Result<GlyphId, LimitError> {
        with_picture(image, |picture| self.insert(character, Glyph { picture, offset, advance }))
    }
}
