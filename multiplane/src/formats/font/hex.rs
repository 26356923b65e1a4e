//! Unifont's hex: a line for each character, of its code, a colon and its rows.

use std::collections::BTreeSet;

use super::bits::{self, Bits};
use super::export::Draft;
use super::lines::{self, Line};
use super::{cells, check, glyphs};
use crate::formats::Error;
use crate::text::{Font, Glyph, Metrics};
use crate::{Point, Rect, Size, limits};

const WIDEST: u32 = 32;

struct Entry<'a> {
    /// Unifont has glyphs for surrogates, which are not characters.
    character: Option<char>,
    digits: &'a [u8],
}

impl<'a> Entry<'a> {
    fn read(line: Line<'a>) -> Result<Self, Error> {
        let entry = || {
            let (code, rest) = line.text.split_at(line.text.iter().position(|&byte| byte == b':')?);
            let code = u32::from_str_radix(str::from_utf8(code).ok()?, 16).ok()?;
            (code <= char::MAX.into()).then(|| Self { character: char::from_u32(code), digits: &rest[1..] })
        };
        entry().ok_or_else(|| line.fault("expected a character's code in hex, then a colon"))
    }

    /// Leaves the picture in `rows`, and returns its size.
    fn decode(&self, height: u32, rows: &mut Vec<u8>) -> Result<Size, Error> {
        let count = self.digits.len();
        if count == 0 || !count.is_multiple_of(height as usize * 2) {
            return Err(Error::invalid(format_args!("{count} digits do not make {height} rows of whole bytes")));
        }
        rows.clear();
        if !bits::extend_from_hex(rows, self.digits) {
            return Err(Error::invalid("the glyph has something other than hex digits"));
        }
        check::glyph_size(Size::new((count / height as usize * 4) as u32, height))
    }
}

fn is_entry(line: &Line) -> bool {
    line.text.first().is_some_and(|&first| first != b'#')
}

/// The entries that can be read, for a look ahead. It stops at the limit, where the reader will.
fn entries(text: &[u8]) -> impl Iterator<Item = Entry<'_>> {
    lines::of(text).take(limits::GLYPHS).filter(is_entry).filter_map(|line| Entry::read(line).ok())
}

/// 32 digits are 8×16 or 16×8. The file does not say which, but its letters are not the wide ones.
fn height(text: &[u8]) -> u32 {
    let first: Vec<usize> = entries(text).map(|entry| entry.digits.len()).take(256).collect();
    if first.iter().filter(|&&digits| digits == 16).count() * 2 >= first.len() { 8 } else { 16 }
}

pub(super) fn read(text: &[u8]) -> Result<Font, Error> {
    let height = height(text);
    let ascent = cells::baseline(height, |character| {
        let mut rows = Vec::new();
        let size = entries(text).find(|entry| entry.character == Some(character))?.decode(height, &mut rows).ok()?;
        Some(bits::picture(&rows, size).ok()?.ink())
    });
    let mut font = Font::new(Metrics::new(ascent, height as i32 - ascent));
    let mut rows = Vec::new();
    for line in lines::of(text) {
        if !is_entry(&line) {
            font.comments.push(lines::string(line.text[1..].trim_ascii_start()).into());
            check::note_count(&font)?;
            continue;
        }
        let mut add = || -> Result<_, Error> {
            let entry = Entry::read(line)?;
            let size = entry.decode(height, &mut rows)?;
            let (offset, advance) = (Point::new(0, -ascent), size.width as i32);
            let glyph = Glyph { picture: bits::picture(&rows, size)?, offset, advance };
            Ok(match entry.character {
                Some(character) => font.insert(character, glyph)?,
                None => font.push(glyph)?,
            })
        };
        add().map_err(|error| error.at(line.place()))?;
    }
    Ok(font)
}

pub(super) fn write(font: &Font) -> Result<Draft, Error> {
    let height = match font.metrics.height() {
        8 if cells::usual_advance(font) <= 8 => 8,
        ..=16 => 16,
        rows => {
            return Err(Error::unsupported(format_args!("hex holds glyphs 16 rows high, and this font has {rows}")));
        }
    };
    let corner = Point::new(0, -font.metrics.ascent);
    let lines = glyphs::by_character(font).map(|(character, glyph)| line(character, 4, glyph, corner, height));
    Ok(Draft { cell_corner: Some(corner), ..Draft::new(String::from_iter(lines)) })
}

/// Changes only the lines that differ. `old` is what `text` reads as.
pub(super) fn revise(text: &[u8], old: &Font, new: &Font) -> Draft {
    let (corner, height, ending) = (Point::new(0, -new.metrics.ascent), height(text), lines::ending(text));
    let code_digits = lines::of(text).find(is_entry).and_then(|line| line.text.iter().position(|&byte| byte == b':'));
    let write = |file: &mut Vec<u8>, character| {
        let line = new.glyph(character).map(|glyph| line(character, code_digits.unwrap_or(4), glyph, corner, height));
        lines::append(file, &line.unwrap_or_default(), ending);
    };
    let is_unchanged = |&it: &char| old.glyph(it).map(|old| Glyph { offset: corner, ..old }) == new.glyph(it);
    let mut fresh: BTreeSet<_> = new.characters().map(|(it, _)| it).filter(|&it| old.id(it).is_none()).collect();
    let mut file = Vec::with_capacity(text.len());
    for line in lines::all(text) {
        let character = Some(line).filter(is_entry).and_then(|line| Entry::read(line).ok()?.character);
        while let Some(&lower) = fresh.first().filter(|&&first| Some(first) < character) {
            write(&mut file, lower);
            fresh.pop_first();
        }
        match character.filter(|character| !is_unchanged(character)) {
            Some(character) => write(&mut file, character),
            None => file.extend(line.whole),
        }
    }
    fresh.into_iter().for_each(|character| write(&mut file, character));
    Draft { cell_corner: Some(corner), is_revision: true, ..Draft::new(file) }
}

/// Empty for a glyph that is too wide.
fn line(character: char, code_digits: usize, glyph: Glyph, corner: Point, height: u32) -> String {
    let width = (glyph.advance.max(1) as u32).next_multiple_of(8);
    if width > WIDEST {
        return String::new();
    }
    let mut line = format!("{:0code_digits$X}:", character as u32);
    bits::push_hex(&mut line, &Bits::of(glyph, Rect::at(corner, Size::new(width, height))).high_first());
    line + "\n"
}
