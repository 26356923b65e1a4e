//! A font's glyphs as files need them, and glyphs from images.

use std::borrow::Cow;

use super::bits::Bits;
use crate::formats::Error;
use crate::text::{Font, Glyph, GlyphId, LimitError, Picture};
use crate::{Image, Point, Sprite};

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
        take(Bits::of_image(image).picture())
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
