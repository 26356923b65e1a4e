//! 1-bit fonts that are read where they lie.

use core::ops::RangeInclusive;

use super::{Font, Glyph, LimitError, Metrics, Picture};
use crate::{Bitmap, Point, Size};

/// A 1-bit font of equal cells that a program embeds as a constant: nothing is parsed or allocated.
///
/// The cells follow one another, each a [`Bitmap`]: every row starts on a byte and has its
/// leftmost pixel in the low bit. So an 8×8 glyph is 8 bytes.
///
/// ```
/// use multiplane::text::PackedFont;
///
/// const ARROWS: PackedFont = PackedFont::new(3, 3, '<', &[2, 1, 2, 7, 0, 7, 2, 4, 2]).with_advance(4);
/// assert!(ARROWS.glyph('>').is_some());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct PackedFont<'a> {
    cells: Cells<'a>,
    cell: Size,
    first: char,
    ranges: &'a [RangeInclusive<char>],
    metrics: Metrics,
    advance: u8,
    advances: &'a [u8],
}

/// Words cannot be viewed as bytes in a constant, so that waits until they are read.
#[derive(Clone, Copy, Debug)]
enum Cells<'a> {
    Bytes(&'a [u8]),
    #[cfg(target_endian = "little")]
    Words(&'a [u32]),
}

impl<'a> PackedFont<'a> {
    /// Cells of `width` by `height` for the characters from `first` on, as far as `bytes` go. They
    /// stand on the baseline, and advance by their width.
    pub const fn new(width: u8, height: u8, first: char, bytes: &'a [u8]) -> Self {
        Self {
            cells: Cells::Bytes(bytes),
            cell: Size::new(width as u32, height as u32),
            first,
            ranges: &[],
            metrics: Metrics::new(height as i32, 0),
            advance: width,
            advances: &[],
        }
    }

    /// 8×8 cells of two words each. The first holds rows 0 to 3, with row 0 in its low byte.
    ///
    /// ```
    /// # use multiplane::text::PackedFont;
    /// const LETTER_A: PackedFont = PackedFont::from_words('A', &[0x66663C3C, 0x66667E66]);
    /// ```
    #[cfg(target_endian = "little")]
    pub const fn from_words(first: char, words: &'a [u32]) -> Self {
        Self { cells: Cells::Words(words), ..Self::new(8, 8, first, &[]) }
    }

    /// Gives the cells to these runs of characters in turn, in place of one run from the first.
    /// A look-up walks the runs, so put the commonest first.
    #[must_use]
    pub const fn with_ranges(self, ranges: &'a [RangeInclusive<char>]) -> Self {
        Self { ranges, ..self }
    }

    /// Sets how far every glyph moves the pen.
    #[must_use]
    pub const fn with_advance(self, advance: u8) -> Self {
        Self { advance, ..self }
    }

    /// Gives each cell an advance of its own, which makes the font proportional.
    #[must_use]
    pub const fn with_advances(self, advances: &'a [u8]) -> Self {
        Self { advances, ..self }
    }

    /// Sets how many of a cell's rows are above the baseline.
    #[must_use]
    pub const fn with_ascent(self, ascent: u8) -> Self {
        let (ascent, descent) = (ascent as i32, self.cell.height as i32 - ascent as i32);
        Self { metrics: Metrics { ascent, descent, ..self.metrics }, ..self }
    }

    /// Sets the distance from one baseline to the next.
    #[must_use]
    pub const fn with_line_height(self, line_height: u8) -> Self {
        Self { metrics: Metrics { line_height: line_height as i32, ..self.metrics }, ..self }
    }

    /// The size of every glyph's picture.
    pub const fn cell(&self) -> Size {
        self.cell
    }

    /// How far a glyph moves the pen, unless it has an advance of its own.
    pub const fn advance(&self) -> i32 {
        self.advance as i32
    }

    /// Its heights.
    pub const fn metrics(&self) -> Metrics {
        self.metrics
    }

    /// All the cells.
    #[inline]
    pub fn bytes(&self) -> &'a [u8] {
        match self.cells {
            Cells::Bytes(bytes) => bytes,
            #[cfg(target_endian = "little")]
            Cells::Words(words) => bytemuck::cast_slice(words),
        }
    }

    /// A character's own glyph.
    #[inline]
    pub fn glyph(&self, character: char) -> Option<Glyph<'a>> {
        let (index, Size { width, height }) = (self.index(character)?, self.cell);
        let start = index.checked_mul((width.div_ceil(8) * height).max(1) as usize)?;
        Some(Glyph {
            picture: Picture::Bits(Bitmap::new(self.bytes().get(start..)?, width, height).ok()?),
            offset: Point::new(0, -self.metrics.ascent),
            advance: self.advances.get(index).copied().unwrap_or(self.advance).into(),
        })
    }

    /// Every character that has a glyph, in the order of the cells.
    pub fn characters(&self) -> impl Iterator<Item = char> + Clone {
        let endless = self.ranges.is_empty().then_some(self.first..=char::MAX);
        self.ranges.iter().cloned().chain(endless).flatten().take_while(|&character| self.glyph(character).is_some())
    }

    /// A copy that can be styled, edited and saved.
    pub fn to_font(&self) -> Result<Font, LimitError> {
        let mut font = Font::new(self.metrics);
        for (character, glyph) in self.characters().filter_map(|character| Some((character, self.glyph(character)?))) {
            font.insert(character, glyph)?;
        }
        Ok(font)
    }

    #[inline]
    fn index(&self, character: char) -> Option<usize> {
        let distance = |from: char, to: char| (to as usize).checked_sub(from as usize);
        if self.ranges.is_empty() {
            return distance(self.first, character);
        }
        let mut before = 0;
        for range in self.ranges {
            if (*range.start()..=*range.end()).contains(&character) {
                return Some(before + distance(*range.start(), character)?);
            }
            before += distance(*range.start(), *range.end()).map_or(0, |last| last + 1);
        }
        None
    }
}
