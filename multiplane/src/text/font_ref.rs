//! Either kind of font, borrowed.

use super::{Font, Glyph, Metrics, PackedFont};

/// A font to read: a `&`[`Font`] or a `&`[`PackedFont`].
#[derive(Clone, Copy, Debug)]
pub enum FontRef<'a> {
    /// A font that was loaded or built.
    Font(&'a Font),
    /// A constant.
    Packed(&'a PackedFont<'a>),
}

impl<'a> FontRef<'a> {
    /// Its heights.
    #[inline]
    pub fn metrics(self) -> Metrics {
        match self {
            Self::Font(font) => font.metrics,
            Self::Packed(font) => font.metrics(),
        }
    }

    /// A character's own glyph.
    #[inline]
    pub fn glyph(self, character: char) -> Option<Glyph<'a>> {
        match self {
            Self::Font(font) => font.glyph(character),
            Self::Packed(font) => font.glyph(character),
        }
    }

    /// What is drawn for a character that the font lacks: its default glyph, else `�`, else `?`.
    pub fn stand_in(self) -> Option<Glyph<'a>> {
        let default = match self {
            Self::Font(font) => font.default_glyph.and_then(|id| font.get(id)),
            Self::Packed(_) => None,
        };
        default.or_else(|| self.glyph(char::REPLACEMENT_CHARACTER)).or_else(|| self.glyph('?'))
    }

    /// How much farther the pen moves between two characters.
    #[inline]
    pub fn kerning(self, left: char, right: char) -> i32 {
        match self {
            Self::Font(font) => font.kerning(left, right),
            Self::Packed(_) => 0,
        }
    }
}

impl<'a> From<&'a Font> for FontRef<'a> {
    fn from(font: &'a Font) -> Self {
        Self::Font(font)
    }
}

impl<'a> From<&'a PackedFont<'a>> for FontRef<'a> {
    fn from(font: &'a PackedFont<'a>) -> Self {
        Self::Packed(font)
    }
}
