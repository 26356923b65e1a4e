//! From characters to glyphs in two array reads, however many there are.

use alloc::vec::Vec;

use super::GlyphId;

const PAGE: usize = 256;
const ABSENT: u32 = u32::MAX;

/// Unicode in pages of 256 characters, of which only those in use are stored.
#[derive(Clone, Debug, Default)]
pub(super) struct CharMap {
    /// For each page of Unicode, its place in `pages`, or `u16::MAX`.
    directory: Vec<u16>,
    pages: Vec<[u32; PAGE]>,
}

impl CharMap {
    #[inline]
    pub fn get(&self, character: char) -> Option<GlyphId> {
        let page = self.pages.get(usize::from(*self.directory.get(character as usize / PAGE)?))?;
        Some(page[character as usize % PAGE]).filter(|&id| id != ABSENT).map(GlyphId)
    }

    /// Sets or clears a character's glyph, and returns the one that it had.
    pub fn set(&mut self, character: char, glyph: Option<GlyphId>) -> Option<GlyphId> {
        let (number, before) = (character as usize / PAGE, self.get(character));
        if glyph != before {
            self.directory.resize(self.directory.len().max(number + 1), u16::MAX);
            if self.directory[number] == u16::MAX {
                self.directory[number] = self.pages.len() as u16;
                self.pages.push([ABSENT; PAGE]);
            }
            self.pages[usize::from(self.directory[number])][character as usize % PAGE] =
                glyph.map_or(ABSENT, |id| id.0);
        }
        before
    }

    /// Every entry, in the order of the characters.
    pub fn iter(&self) -> impl Iterator<Item = (char, GlyphId)> + Clone {
        let pages = (0_u32..).step_by(PAGE).zip(&self.directory);
        pages
            .filter_map(|(first, &page)| Some((first..).zip(self.pages.get(usize::from(page))?)))
            .flatten()
            .filter(|&(_, &id)| id != ABSENT)
            .filter_map(|(code, &id)| Some((char::from_u32(code)?, GlyphId(id))))
    }

    pub fn shrink_to_fit(&mut self) {
        self.directory.shrink_to_fit();
        self.pages.shrink_to_fit();
    }
}
