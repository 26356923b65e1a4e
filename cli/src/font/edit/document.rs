//! The font as it was opened, the changes to it, and their history.

use std::collections::BTreeMap;
use std::mem;
use std::rc::Rc;

use multiplane::Point;
use multiplane::text::{Font, Glyph, Metrics};

use super::drawing::Drawing;

pub struct Document {
    original: Font,
    now: Changes,
    saved: Changes,
    undone: Vec<Step>,
    done: Vec<Step>,
}

/// All that differs from the original.
#[derive(Clone, PartialEq)]
struct Changes {
    /// `None` for a character that is deleted.
    glyphs: BTreeMap<char, Option<Rc<Drawing>>>,
    metrics: Metrics,
}

/// A state to go back or forward to, and the character at which it differs.
struct Step {
    changes: Changes,
    character: char,
}

impl Document {
    pub fn new(original: Font) -> Self {
        let now = Changes { glyphs: BTreeMap::new(), metrics: original.metrics };
        Self { original, saved: now.clone(), now, undone: Vec::new(), done: Vec::new() }
    }

    pub fn metrics(&self) -> Metrics {
        self.now.metrics
    }

    pub fn has(&self, character: char) -> bool {
        self.now.glyphs.get(&character).map_or(self.original.id(character).is_some(), Option::is_some)
    }

    pub fn characters(&self) -> impl Iterator<Item = char> {
        let added = self.now.glyphs.keys().copied().filter(|&character| self.original.id(character).is_none());
        self.original.characters().map(|(character, _)| character).chain(added).filter(|&character| self.has(character))
    }

    pub fn drawing(&self, character: char) -> Option<Drawing> {
        match self.now.glyphs.get(&character) {
            Some(changed) => changed.as_deref().cloned(),
            None => self.original_drawing(character),
        }
    }

    /// What a new glyph starts as: as wide as the font's others.
    pub fn blank(&self) -> Drawing {
        let model = ['0', 'n', 'N', ' '].into_iter().chain(self.characters()).find_map(|it| self.drawing(it));
        let height = self.metrics().height();
        Drawing::blank(model.map_or(height, |model| model.advance), height)
    }

    pub fn is_modified(&self) -> bool {
        self.now != self.saved
    }

    pub fn is_unsaved(&self, character: char) -> bool {
        self.now.glyphs.get(&character) != self.saved.glyphs.get(&character)
    }

    pub fn has_unsaved_baseline(&self) -> bool {
        self.now.metrics.ascent != self.saved.metrics.ascent
    }

    pub fn mark_saved(&mut self) {
        self.saved = self.now.clone();
    }

    /// `None` deletes the character.
    pub fn set(&mut self, character: char, drawing: Option<Drawing>) {
        let mut changes = self.now.clone();
        match drawing == self.original_drawing(character) {
            true => changes.glyphs.remove(&character),
            false => changes.glyphs.insert(character, drawing.map(Rc::new)),
        };
        self.record(Step { changes, character });
    }

    /// `character` is the one on show, which an undo comes back to.
    pub fn set_metrics(&mut self, metrics: Metrics, character: char) {
        self.record(Step { changes: Changes { metrics, ..self.now.clone() }, character });
    }

    /// Returns the character that changed.
    pub fn undo(&mut self) -> Option<char> {
        travel(&mut self.now, &mut self.done, &mut self.undone)
    }

    pub fn redo(&mut self) -> Option<char> {
        travel(&mut self.now, &mut self.undone, &mut self.done)
    }

    /// The original with the changes made. All else of it is as it was read.
    pub fn to_font(&self) -> anyhow::Result<Font> {
        let mut font = self.original.clone();
        font.metrics = self.metrics();
        let lowered = Point::new(0, font.metrics.ascent - self.original.metrics.ascent);
        for (id, glyph) in self.original.glyphs().filter(|_| lowered != Point::ZERO) {
            font.replace(id, Glyph { offset: glyph.offset - lowered, ..glyph })?;
        }
        for (&character, drawing) in &self.now.glyphs {
            match drawing {
                Some(drawing) => drawing.insert_into(&mut font, character)?,
                None => font.remove(character),
            }
        }
        Ok(font)
    }

    /// A font of only what `text` needs, which is quick to make however large the whole is.
    pub fn font_for(&self, text: &str) -> anyhow::Result<Font> {
        let mut font = Font::new(self.metrics());
        for character in text.chars() {
            self.drawing(character).map(|drawing| drawing.insert_into(&mut font, character)).transpose()?;
        }
        for (left, right) in text.chars().zip(text.chars().skip(1)) {
            font.set_kerning(left, right, self.original.kerning(left, right));
        }
        Ok(font)
    }

    fn original_drawing(&self, character: char) -> Option<Drawing> {
        self.original.glyph(character).map(|glyph| Drawing::of(glyph, self.original.metrics.ascent))
    }

    fn record(&mut self, step: Step) {
        if step.changes != self.now {
            self.undone = vec![step];
            self.redo();
        }
    }
}

fn travel(now: &mut Changes, from: &mut Vec<Step>, to: &mut Vec<Step>) -> Option<char> {
    let Step { changes, character } = from.pop()?;
    to.push(Step { changes: mem::replace(now, changes), character });
    Some(character)
}
