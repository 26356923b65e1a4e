//! Changing a BDF file, and leaving every other line of it as it is.

use std::collections::{BTreeSet, HashSet};

use super::{read, write};
use crate::formats::Error;
use crate::formats::font::export::Draft;
use crate::formats::font::lines::{self, Line};
use crate::formats::font::{Charset, glyphs, xlfd};
use crate::text::{Font, Glyph};

/// `old` is what `text` reads as.
pub fn revise(text: &[u8], old: &Font, new: &Font, charset: Option<Charset>) -> Result<Draft, Error> {
    let charset = charset.map_or_else(|| xlfd::charset(old), Ok)?;
    let new = &*glyphs::one_bit(new)?;
    let lines: Vec<Line> = lines::all(text).collect();
    let header = lines.iter().position(|line| matches!(line.keyword(), b"STARTCHAR" | b"ENDFONT"));
    let (header, body) = lines.split_at(header.unwrap_or(lines.len()));

    let mut glyphs = Revision { old, new, bytes: Vec::new(), ending: lines::ending(text) };
    let mut file = Revision { bytes: Vec::new(), ..glyphs };
    let count = glyphs.body(body, charset)?;
    file.header(header, count)?;
    file.bytes.extend(glyphs.bytes);
    Ok(Draft { is_revision: true, ..Draft::new(file.bytes) })
}

struct Revision<'a> {
    old: &'a Font,
    new: &'a Font,
    bytes: Vec<u8>,
    ending: &'static str,
}

impl Revision<'_> {
    fn header(&mut self, lines: &[Line], glyphs: usize) -> Result<(), Error> {
        let (old, new) = (self.old, self.new);
        let moved = (old.metrics.ascent, old.metrics.descent) != (new.metrics.ascent, new.metrics.descent);
        let heights = [("FONT_ASCENT", new.metrics.ascent), ("FONT_DESCENT", new.metrics.descent)];
        let absent = heights.iter().filter(|(name, _)| old.property(name).is_none());
        let declared = lines.iter().find(|line| line.keyword() == b"FONTBOUNDINGBOX");
        let declared = declared.map_or(Ok(new.bounds()), |&line| read::frame(line))?;
        let frame_grows = !declared.union(old.bounds()).encloses(new.bounds());
        // Without these properties the heights come from the bounding box, and would move with it.
        let added: Vec<_> =
            absent.filter(|_| moved || frame_grows).map(|(name, rows)| format!("{name} {rows}\n")).collect();
        let has_properties = lines.iter().any(|line| line.keyword() == b"STARTPROPERTIES");
        for &line in lines {
            match line.keyword() {
                b"FONTBOUNDINGBOX" if frame_grows => {
                    self.write(&format!("FONTBOUNDINGBOX {}\n", write::frame(declared.union(new.bounds()))));
                }
                b"STARTPROPERTIES" if !added.is_empty() => {
                    let [count]: [usize; 1] = line.numbers()?;
                    self.write(&format!("STARTPROPERTIES {}\n{}", count.saturating_add(added.len()), added.concat()));
                }
                b"FONT_ASCENT" if moved => self.write(&format!("FONT_ASCENT {}\n", new.metrics.ascent)),
                b"FONT_DESCENT" if moved => self.write(&format!("FONT_DESCENT {}\n", new.metrics.descent)),
                name if name == xlfd::LINE_HEIGHT.as_bytes() && old.metrics != new.metrics => {
                    self.write(&format!("{} {}\n", xlfd::LINE_HEIGHT, new.metrics.line_height));
                }
                b"CHARS" => {
                    if !has_properties && !added.is_empty() {
                        self.write(&format!("STARTPROPERTIES {}\n{}ENDPROPERTIES\n", added.len(), added.concat()));
                    }
                    if glyphs == old.len() { self.keep(&[line]) } else { self.write(&format!("CHARS {glyphs}\n")) }
                }
                _ => self.keep(&[line]),
            }
        }
        Ok(())
    }

    /// Returns how many glyphs it wrote. A new one goes before the first with a higher code.
    fn body(&mut self, lines: &[Line], charset: Charset) -> Result<usize, Error> {
        let fresh = self.new.characters().filter(|&(character, _)| self.old.id(character).is_none());
        let mut fresh: BTreeSet<_> = fresh.filter_map(|(it, _)| Some((charset.code(it)?, it))).collect();
        let (mut count, mut seen) = (fresh.len(), HashSet::new());
        let (glyphs, end) =
            lines.split_at(lines.iter().position(|it| it.keyword() == b"ENDFONT").unwrap_or(lines.len()));
        for block in glyphs.split_inclusive(|line| line.keyword() == b"ENDCHAR") {
            let encoding = block.iter().find(|line| line.keyword() == b"ENCODING");
            let code = encoding.map(|&line| read::code(line)).transpose()?.flatten();
            while let Some(&(lower, character)) = fresh.first().filter(|first| Some(first.0) < code) {
                self.add(lower, character);
                fresh.pop_first();
            }
            let character = code.and_then(|code| charset.character(code)).filter(|&character| seen.insert(character));
            match character.map(|character| (self.old.glyph(character), self.new.glyph(character))) {
                Some((_, None)) => continue,
                Some((Some(old), Some(new))) if old != new => self.change(block, old, new),
                _ => self.keep(block),
            }
            count += usize::from(block.iter().any(|line| line.keyword() == b"STARTCHAR"));
        }
        fresh.into_iter().for_each(|(code, character)| self.add(code, character));
        self.keep(end);
        Ok(count)
    }

    fn add(&mut self, code: u32, character: char) {
        if let Some(glyph) = self.new.glyph(character) {
            self.write(&format!("STARTCHAR {}\nENCODING {code}\n", write::name_for(character)));
            self.write(&(write::widths(glyph, write::em(self.new)) + &write::shape(glyph)));
        }
    }

    fn change(&mut self, block: &[Line], old: Glyph, new: Glyph) {
        let keeps_widths = old.advance == new.advance && block.iter().any(|line| line.keyword() == b"DWIDTH");
        let mut in_bitmap = false;
        for &line in block {
            match line.keyword() {
                b"BITMAP" | b"ENDCHAR" => in_bitmap = true,
                b"BBX" => {}
                b"SWIDTH" | b"DWIDTH" if !keeps_widths => {}
                keyword if keyword == b"COMMENT" || !in_bitmap => self.keep(&[line]),
                _ => {}
            }
        }
        if !keeps_widths {
            self.write(&write::widths(new, write::em(self.new)));
        }
        self.write(&write::shape(new));
    }

    fn keep(&mut self, lines: &[Line]) {
        lines.iter().for_each(|line| self.bytes.extend(line.whole));
    }

    fn write(&mut self, lines: &str) {
        lines::append(&mut self.bytes, lines, self.ending);
    }
}
