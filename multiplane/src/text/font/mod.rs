//! The one model behind every font format.

mod combine;

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::char_map::CharMap;
use super::glyph::Layers;
use super::pool::{GlyphPool, Labels, LayerPool};
use super::{Glyph, GlyphId, LimitError, Metrics};
use crate::Rect;

/// A named fact about a font, as its file gives it: `COPYRIGHT`, `WEIGHT_NAME`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Property {
    /// The name.
    pub name: String,
    /// The value.
    pub value: String,
}

/// A bitmap font: a list of glyphs, and a map from characters to them.
///
/// Several characters may share a glyph, and a glyph may have none. Looking one up takes the same
/// time in a font of any size.
///
/// ```
/// use multiplane::text::{Font, Glyph, Metrics, Picture};
/// use multiplane::{Bitmap, Point};
///
/// let mut font = Font::new(Metrics::new(3, 0));
/// let picture = Picture::Bits(Bitmap::new(&[0b111, 0b010, 0b010], 3, 3)?);
/// font.insert('T', Glyph { picture, offset: Point::new(0, -3), advance: 4 })?;
/// assert_eq!(font.glyph('T').map(|glyph| glyph.advance), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Font {
    /// What the font is called.
    pub name: String,
    /// Its heights.
    pub metrics: Metrics,
    /// What else its file says of it, in the file's order.
    pub properties: Vec<Property>,
    /// Its file's comments, a line each.
    pub comments: Vec<String>,
    /// The glyph that stands in for a character which it lacks.
    pub default_glyph: Option<GlyphId>,
    glyphs: GlyphPool,
    layers: LayerPool,
    characters: CharMap,
    /// How many characters each glyph has.
    uses: Vec<u32>,
    names: Labels,
    notes: Labels,
    kerning: BTreeMap<(char, char), i32>,
}

/// Reading.
impl Font {
    /// The number of glyphs, with or without a character.
    pub fn len(&self) -> usize {
        self.glyphs.len()
    }

    /// Whether there are no glyphs.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A character's own glyph.
    #[inline]
    pub fn glyph(&self, character: char) -> Option<Glyph<'_>> {
        self.get(self.id(character)?)
    }

    /// The place of a character's glyph.
    #[inline]
    pub fn id(&self, character: char) -> Option<GlyphId> {
        self.characters.get(character)
    }

    /// The glyph at a place.
    #[inline]
    pub fn get(&self, id: GlyphId) -> Option<Glyph<'_>> {
        self.glyphs.get(id)
    }

    /// Every glyph, in the order that they were added.
    pub fn glyphs(&self) -> impl Iterator<Item = (GlyphId, Glyph<'_>)> + Clone {
        (0..).map(GlyphId).map_while(|id| Some((id, self.get(id)?)))
    }

    /// Every character and the place of its glyph, in Unicode's order.
    pub fn characters(&self) -> impl Iterator<Item = (char, GlyphId)> + Clone {
        self.characters.iter()
    }

    /// Whether any character leads to a glyph.
    pub fn is_encoded(&self, id: GlyphId) -> bool {
        self.uses.get(id.index()).is_some_and(|&uses| uses > 0)
    }

    /// What a glyph is called in its file; empty if nothing.
    pub fn glyph_name(&self, id: GlyphId) -> &str {
        self.names.get(id)
    }

    /// What else a glyph's file says of it, kept to be written back; empty if nothing.
    pub fn glyph_note(&self, id: GlyphId) -> &str {
        self.notes.get(id)
    }

    /// The value of the first property called `name`.
    pub fn property(&self, name: &str) -> Option<&str> {
        self.properties.iter().find(|property| property.name == name).map(|property| &*property.value)
    }

    /// How much farther the pen moves between two characters; usually 0 or negative.
    #[inline]
    pub fn kerning(&self, left: char, right: char) -> i32 {
        if self.kerning.is_empty() { 0 } else { self.kerning.get(&(left, right)).copied().unwrap_or(0) }
    }

    /// Every pair of characters that is kerned, in order, and by how much.
    pub fn kerning_pairs(&self) -> impl ExactSizeIterator<Item = ([char; 2], i32)> + Clone {
        self.kerning.iter().map(|(&pair, &amount)| (pair.into(), amount))
    }

    /// The smallest rectangle, from the pen, that holds every glyph's picture.
    pub fn bounds(&self) -> Rect {
        self.glyphs().map(|(_, glyph)| glyph.bounds()).fold(Rect::default(), Rect::union)
    }
}

/// Building and editing. A [`GlyphId`] that is not of this font changes nothing.
impl Font {
    /// A font with no glyphs.
    pub fn new(metrics: Metrics) -> Self {
        Self { metrics, ..Self::default() }
    }

    /// Gives a character a copy of `glyph`. Other characters that shared its old glyph keep that.
    pub fn insert(&mut self, character: char, glyph: Glyph) -> Result<GlyphId, LimitError> {
        if let Some(id) = self.id(character).filter(|id| self.uses[id.index()] == 1) {
            return self.replace(id, glyph).map(|()| id);
        }
        let id = self.push(glyph)?;
        self.map(character, id);
        Ok(id)
    }

    /// Adds a copy of `glyph` that has no character yet.
    pub fn push(&mut self, glyph: Glyph) -> Result<GlyphId, LimitError> {
        let id = self.glyphs.push(glyph)?;
        self.uses.push(0);
        Ok(id)
    }

    /// Changes a glyph for all its characters. It keeps its place, name and note.
    pub fn replace(&mut self, id: GlyphId, glyph: Glyph) -> Result<(), LimitError> {
        if id.index() < self.len() {
            self.glyphs.replace(id, glyph)?;
            self.layers.remove(id);
        }
        Ok(())
    }

    /// Leads a character to a glyph that the font already has.
    pub fn map(&mut self, character: char, id: GlyphId) {
        if id.index() < self.len() {
            self.unmap(character);
            self.characters.set(character, Some(id));
            self.uses[id.index()] += 1;
        }
    }

    /// Takes a character away but keeps its glyph, and returns that glyph's place.
    pub fn unmap(&mut self, character: char) -> Option<GlyphId> {
        self.characters.set(character, None).inspect(|id| self.uses[id.index()] -= 1)
    }

    /// Takes a character away, and its glyph too unless another shares it. Later glyphs move up a place.
    pub fn remove(&mut self, character: char) {
        if let Some(removed) = self.unmap(character).filter(|&id| !self.is_encoded(id)) {
            *self = self.copy(|id| id != removed, |_| true);
        }
    }

    /// Sets what a glyph is called.
    pub fn set_glyph_name(&mut self, id: GlyphId, name: &str) {
        if id.index() < self.len() {
            self.names.set(id, name);
        }
    }

    /// Sets a glyph's [note](Self::glyph_note).
    pub fn set_glyph_note(&mut self, id: GlyphId, note: &str) {
        if id.index() < self.len() {
            self.notes.set(id, note);
        }
    }

    /// Sets the first property called `name`, or adds one at the end.
    pub fn set_property(&mut self, name: &str, value: impl Into<String>) {
        match self.properties.iter_mut().find(|property| property.name == name) {
            Some(property) => property.value = value.into(),
            None => self.properties.push(Property { name: name.into(), value: value.into() }),
        }
    }

    /// Sets the [kerning](Self::kerning) of a pair, whether or not the font has its characters.
    pub fn set_kerning(&mut self, left: char, right: char, amount: i32) {
        match amount {
            0 => self.kerning.remove(&(left, right)),
            _ => self.kerning.insert((left, right), amount),
        };
    }

    /// Gives back the memory that was set aside for more glyphs.
    pub fn shrink_to_fit(&mut self) {
        self.glyphs.shrink_to_fit();
        self.characters.shrink_to_fit();
        self.uses.shrink_to_fit();
        self.names.shrink_to_fit();
        self.notes.shrink_to_fit();
    }
}

/// The layers of styled glyphs.
impl Font {
    pub(super) fn has_layers(&self) -> bool {
        !self.layers.is_empty()
    }

    #[inline]
    pub(super) fn layers(&self, id: GlyphId) -> Option<Layers<'_>> {
        self.layers.get(id)
    }

    pub(super) fn set_layers(&mut self, id: GlyphId, layers: Layers) -> Result<(), LimitError> {
        self.layers.set(id, layers)
    }

    pub(super) fn without_layers(&self) -> Self {
        Self { layers: LayerPool::default(), ..self.clone() }
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({:?}, {} glyphs, {:?})", self.name, self.len(), self.metrics)
    }
}
