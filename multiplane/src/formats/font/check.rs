//! Refusing a font that is past the limits, before time or memory is spent on it.

use crate::formats::Error;
use crate::text::Font;
use crate::{Size, limits};

pub(super) fn glyph_size(size: Size) -> Result<Size, Error> {
    Error::check_limit("pixels along a glyph's side", size.width.max(size.height).into(), limits::GLYPH_SIDE.into())?;
    Ok(size)
}

pub(super) fn glyph_count(glyphs: usize) -> Result<(), Error> {
    Error::check_limit("glyphs", glyphs as u64, limits::GLYPHS as u64)
}

pub(super) fn font_size(glyphs: usize, pixels: u64) -> Result<(), Error> {
    glyph_count(glyphs)?;
    Error::check_limit("pixels in a font", pixels, limits::FONT_PIXELS)
}

pub(super) fn kerning_count(pairs: usize) -> Result<(), Error> {
    Error::check_limit("kerning pairs", pairs as u64, limits::KERNING_PAIRS)
}

/// A file may be little but comments or properties, each of which costs memory.
pub(super) fn note_count(font: &Font) -> Result<(), Error> {
    let count = font.comments.len() + font.properties.len();
    Error::check_limit("comments and properties", count as u64, limits::GLYPHS as u64)
}
