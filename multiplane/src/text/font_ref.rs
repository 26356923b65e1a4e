//! Either kind of font, borrowed.

use super::glyph::Layers;
use super::{Font, Glyph, GlyphId, Metrics, PackedFont};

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
        self.find(character).map(|found| found.glyph)
    }

    /// What is drawn for a character that the font lacks: its default glyph, else `�`, else `?`.
    pub fn stand_in(self) -> Option<Glyph<'a>> {
        self.find_stand_in().map(|found| found.glyph)
    }

    /// How much farther the pen moves between two characters.
    #[inline]
    pub fn kerning(self, left: char, right: char) -> i32 {
        match self {
            Self::Font(font) => font.kerning(left, right),
            Self::Packed(_) => 0,
        }
    }

    #[inline(always)]
    pub(super) fn find(self, character: char) -> Option<Found<'a>> {
        match self {
            Self::Font(font) => Found::in_font(font, font.id(character)?),
            Self::Packed(font) => font.glyph(character).map(Found::from),
        }
    }

    pub(super) fn find_stand_in(self) -> Option<Found<'a>> {
        let default = match self {
            Self::Font(font) => font.default_glyph.and_then(|id| Found::in_font(font, id)),
            Self::Packed(_) => None,
        };
        default.or_else(|| self.find(char::REPLACEMENT_CHARACTER)).or_else(|| self.find('?'))
    }

    /// The advance of a space, even if the font has none.
    pub(super) fn space(self) -> i32 {
        let guess = || match self {
            Self::Font(font) => (font.metrics.height() / 3).max(1),
            Self::Packed(font) => font.advance(),
        };
        self.glyph(' ').map_or_else(guess, |space| space.advance)
    }

    pub(super) fn has_layers(self) -> bool {
        matches!(self, Self::Font(font) if font.has_layers())
    }
}

/// A glyph, and where to ask for its layers.
#[derive(Clone, Copy)]
pub(super) struct Found<'a> {
    pub glyph: Glyph<'a>,
    pub origin: Option<(&'a Font, GlyphId)>,
}

impl<'a> Found<'a> {
    #[inline(always)]
    pub fn in_font(font: &'a Font, id: GlyphId) -> Option<Self> {
        Some(Self { glyph: font.get(id)?, origin: Some((font, id)) })
    }

    #[inline]
    pub fn layers(self) -> Option<Layers<'a>> {
        self.origin.and_then(|(font, id)| font.layers(id))
    }
}

impl<'a> From<Glyph<'a>> for Found<'a> {
    #[inline]
    fn from(glyph: Glyph<'a>) -> Self {
        Self { glyph, origin: None }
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
