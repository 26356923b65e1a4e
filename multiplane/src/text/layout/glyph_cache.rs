//! A layout's own copies of the glyphs that it uses, so that it borrows no font.

use alloc::vec::Vec;

use super::flow::Look;
use crate::Rect;
use crate::text::char_map::CharMap;
use crate::text::font_ref::Found;
use crate::text::{Font, GlyphId};

/// A copy differs from its original: the style's fonts are not those of last time.
pub(super) struct Stale;

/// Copies outlive a text, so that laying out a clock or a score again allocates nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct GlyphCache {
    glyphs: Font,
    entries: Vec<Entry>,
    /// The icons, then the style's font, then each of its named fonts.
    maps: Vec<CharMap>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    ink: Rect,
    /// Whether it is known to equal its original in the present style.
    is_checked: bool,
}

impl GlyphCache {
    pub fn start_text(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.is_checked = false);
    }

    /// The copy of what was `found` for a character, and its ink. `None` if it draws nothing.
    #[inline]
    pub fn copy(&mut self, character: char, look: &Look, found: Found) -> Result<Option<(GlyphId, Rect)>, Stale> {
        let (map, key) = match look.icon {
            Some(icon) => (0, char::from_u32(icon as u32).unwrap_or(character)),
            None => (look.font.map_or(1, |font| font + 2), character),
        };
        match self.maps.get(map).and_then(|map| map.get(key)) {
            _ if found.glyph.picture.size().is_empty() => Ok(None),
            Some(id) => {
                let entry = &mut self.entries[id.index()];
                let is_same = || self.glyphs.get(id) == Some(found.glyph) && self.glyphs.layers(id) == found.layers();
                entry.is_checked = entry.is_checked || is_same();
                if entry.is_checked { Ok(Some((id, entry.ink))) } else { Err(Stale) }
            }
            None => Ok(self.add(map, key, found)),
        }
    }

    #[cold]
    fn add(&mut self, map: usize, key: char, found: Found) -> Option<(GlyphId, Rect)> {
        let (id, ink) = (self.glyphs.push(found.glyph).ok()?, found.glyph.ink());
        self.entries.push(Entry { ink, is_checked: true });
        found.layers().map(|layers| self.glyphs.set_layers(id, layers)).transpose().ok()?;
        self.maps.resize_with(self.maps.len().max(map + 1), CharMap::default);
        self.maps[map].set(key, Some(id));
        Some((id, ink))
    }

    #[inline]
    pub fn get(&self, id: GlyphId) -> Option<Found<'_>> {
        Found::in_font(&self.glyphs, id)
    }

    pub fn has_layers(&self) -> bool {
        self.glyphs.has_layers()
    }
}
