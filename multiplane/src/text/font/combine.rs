//! Fonts made from parts of others.

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;

use super::Font;
use crate::text::characters::Composed;
use crate::text::{FontRef, GlyphId, LimitError, Metrics};

/// Subsetting and merging.
impl Font {
    /// The font with only the characters that `keep` accepts, and their glyphs.
    #[must_use]
    pub fn subset(&self, keep: impl Fn(char) -> bool) -> Self {
        let mut wanted = vec![false; self.len()];
        self.characters().filter(|&(character, _)| keep(character)).for_each(|(_, id)| wanted[id.index()] = true);
        self.copy(|id| wanted[id.index()], keep)
    }

    /// The font with only what it takes to draw `text`, the [stand-in](FontRef::stand_in) included.
    #[must_use]
    pub fn subset_for(&self, text: &str) -> Self {
        let used: BTreeSet<char> = Composed::new(text).map(|(_, character)| character).chain([' ']).collect();
        let mut wanted: BTreeSet<GlyphId> = used.iter().filter_map(|&character| self.id(character)).collect();
        let stand_in = FontRef::from(self).find_stand_in().and_then(|found| found.origin).map(|(_, id)| id);
        wanted.extend(stand_in);
        let mut subset = self.copy(|id| wanted.contains(&id), |character| used.contains(&character));
        subset.default_glyph = stand_in.map(|id| GlyphId(wanted.range(..id).count() as u32));
        subset
    }

    /// Adds the characters that this font lacks from `other`, on the same baseline, with their
    /// kerning. The metrics grow to hold both fonts. On an error the font is as it was.
    pub fn merge(&mut self, other: &Self) -> Result<(), LimitError> {
        let mut merged = self.clone();
        let added = other.subset(|character| self.id(character).is_none());
        let places = merged.absorb(&added, |_| true, |_| true)?;
        merged.default_glyph = self.default_glyph.or_else(|| *places.get(added.default_glyph?.index())?);
        if !added.is_empty() {
            let (ours, theirs) = (self.metrics, other.metrics);
            let gap = ours.line_height.saturating_sub(ours.height());
            merged.metrics = Metrics::new(ours.ascent.max(theirs.ascent), ours.descent.max(theirs.descent));
            merged.metrics.line_height = merged.metrics.line_height.saturating_add(gap);
        }
        *self = merged;
        Ok(())
    }

    pub(super) fn copy(&self, keep_glyph: impl FnMut(GlyphId) -> bool, keep_character: impl Fn(char) -> bool) -> Self {
        let (name, properties, comments) = (self.name.clone(), self.properties.clone(), self.comments.clone());
        let mut copy = Self { name, properties, comments, ..Self::new(self.metrics) };
        let places = copy.absorb(self, keep_glyph, keep_character).expect("a part is within the limits of the whole");
        copy.default_glyph = self.default_glyph.and_then(|id| *places.get(id.index())?);
        copy
    }

    /// Adds some of the glyphs and characters of `other`, and returns where each glyph went.
    fn absorb(
        &mut self,
        other: &Self,
        mut keep_glyph: impl FnMut(GlyphId) -> bool,
        keep_character: impl Fn(char) -> bool,
    ) -> Result<Vec<Option<GlyphId>>, LimitError> {
        let mut places = vec![None; other.len()];
        for (id, glyph) in other.glyphs().filter(|&(id, _)| keep_glyph(id)) {
            let place = self.push(glyph)?;
            self.names.set(place, other.glyph_name(id));
            self.notes.set(place, other.glyph_note(id));
            other.layers(id).map(|layers| self.set_layers(place, layers)).transpose()?;
            places[id.index()] = Some(place);
        }
        let place_of = |character: char| places[other.id(character)?.index()].filter(|_| keep_character(character));
        for (character, _) in other.characters() {
            place_of(character).inspect(|&place| self.map(character, place));
        }
        for (pair, amount) in other.kerning_pairs() {
            if pair.into_iter().all(|character| place_of(character).is_some()) {
                self.kerning.insert(pair.into(), amount);
            }
        }
        Ok(places)
    }
}
