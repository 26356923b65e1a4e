//! Fonts that are only a run of equal cells: a picture, raw bits, or an array in source code.

pub(super) mod array;
mod grid;
pub(super) mod picture;
pub(super) mod raw;

use std::collections::BTreeMap;

pub use grid::{BitLayout, BitOrder, Grid, Order, RowPadding};

use super::{Charset, check, glyphs};
use crate::formats::Error;
use crate::text::{Font, Glyph, Metrics};
use crate::{Image, Point, Rect, Size};

/// The cells of a file, in its order.
struct Cells<F> {
    size: Size,
    count: usize,
    image: F,
}

impl<F: Fn(usize) -> Result<Image, Error>> Cells<F> {
    fn into_font(self, grid: &Grid, charset: Option<Charset>) -> Result<Font, Error> {
        check::font_size(self.count, self.count as u64 * self.size.area())?;
        let characters = self.characters(grid, charset);
        let ascent = grid.baseline.unwrap_or_else(|| {
            baseline(self.size.height, |character| self.ink(characters.iter().position(|&it| it == Some(character))?))
        });
        let mut font = Font::new(Metrics::new(ascent, (self.size.height as i32).saturating_sub(ascent)));
        font.metrics.line_height = grid.line_height.unwrap_or(font.metrics.line_height);
        let is_listed = matches!(grid.order, Some(Order::Listed(_)));
        for (index, character) in characters.into_iter().enumerate() {
            let image = (self.image)(index)?;
            let advance = grid.advances.get(index).or(grid.advances.last()).map_or(self.size.width as i32, |&it| it);
            let offset = Point::ZERO - Point::new(grid.pen, ascent);
            let is_blank = image.pixels().iter().all(|&pixel| pixel == 0);
            // A blank cell is a gap in the sheet, which a fallback font may fill.
            match character
                .filter(|&it| font.id(it).is_none() && (is_listed || !is_blank || it == ' ' || it == '\u{a0}'))
            {
                Some(character) => _ = font.insert_image(character, &image, offset, advance)?,
                None if is_blank => {}
                None => _ = glyphs::with_picture(&image, |picture| font.push(Glyph { picture, offset, advance }))?,
            }
        }
        if font.id(' ').is_none() && grid.order.is_none() && !font.is_empty() {
            font.insert(' ', Glyph::blank(self.size.width as i32))?;
        }
        Ok(font)
    }

    /// A sheet starts at the space, unless it is a whole code page. That has its space in cell 32,
    /// where the other has `@`, and its `a` in cell 97, where the other has a control code.
    fn characters(&self, grid: &Grid, charset: Option<Charset>) -> Vec<Option<char>> {
        let is_blank = |index| self.ink(index).is_none_or(Rect::is_empty);
        let is_code_page = matches!(self.count, 128 | 256 | 512) && is_blank(32) && (is_blank(1) || !is_blank(97));
        let usual = if is_code_page && grid.order.is_none() { Charset::CP437 } else { Charset::UNICODE };
        let charset = charset.unwrap_or(usual);
        grid.characters(charset, if is_code_page { 0 } else { charset.code(' ').unwrap_or(0) }, self.count)
    }

    fn ink(&self, index: usize) -> Option<Rect> {
        Some(glyphs::with_picture(&(self.image)(index).ok()?, |picture| picture.ink()))
    }
}

/// The rows above the baseline in a format that does not say: down to where a letter stands.
pub(super) fn baseline(height: u32, ink_of: impl Fn(char) -> Option<Rect>) -> i32 {
    let letter = "HEALTx01".chars().filter_map(ink_of).find(|ink| !ink.is_empty());
    letter.map_or((height - height / 8) as i32, Rect::bottom)
}

/// The commonest advance of ASCII's characters, or of all if the font has none of those.
pub(super) fn usual_advance(font: &Font) -> i32 {
    let mut counts = BTreeMap::new();
    sample(font).for_each(|glyph| *counts.entry(glyph.advance).or_insert(0_usize) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(advance, _)| advance)
}

/// The cell, from the pen, of a font whose ordinary characters all have the same one.
pub(super) fn monospaced_frame(font: &Font) -> Option<Rect> {
    let advance = usual_advance(font);
    let frame = line_frame(font, advance);
    let has_ascii = (' '..='~').any(|character| font.id(character).is_some());
    let strays = sample(font).filter(|&glyph| glyph.advance != advance).count();
    (strays * 10 <= if has_ascii { sample(font).count() } else { 0 }).then_some(frame)
}

/// The smallest cell, from the pen, that holds a line's height and every character's pixels.
pub(super) fn roomy_frame(font: &Font) -> Rect {
    glyphs::by_character(font).map(|(_, glyph)| glyph.ink()).fold(line_frame(font, usual_advance(font)), Rect::union)
}

/// A glyph that is meant to be wider than the cell is left out. One that only overhangs is cut.
pub(super) fn fits(glyph: Glyph, frame: Rect) -> bool {
    glyph.advance <= frame.width as i32 || glyph.ink().right() <= frame.right()
}

fn line_frame(font: &Font, width: i32) -> Rect {
    Rect::new(0, font.metrics.ascent.saturating_neg(), width.max(1) as u32, font.metrics.height().max(1) as u32)
}

fn sample(font: &Font) -> impl Iterator<Item = Glyph<'_>> {
    let is_ascii = |character: char| (' '..='~').contains(&character);
    let has_ascii = font.characters().any(|(character, _)| is_ascii(character));
    glyphs::by_character(font).filter(move |&(character, _)| is_ascii(character) || !has_ascii).map(|(_, glyph)| glyph)
}
