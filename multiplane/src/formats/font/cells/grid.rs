//! What a file of bare cells does not say, and the line in which Multiplane's own files say it.

use std::borrow::Cow;

use crate::formats::Error;
use crate::formats::font::{Characters, Charset};
use crate::text::Font;
use crate::{Rect, Size};

/// Where the glyphs of a picture or of raw bits lie, and what they stand for.
///
/// The classic sheet that starts at the space needs only its cell. A grid or an array that
/// Multiplane wrote needs nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    /// The size of each cell.
    pub cell: Option<Size>,
    /// The cells' characters. They start at the space, or at 0 in what looks like a whole code page.
    pub order: Option<Order>,
    /// Each cell's advance; the last also serves the cells after it. With none, it is the cell's width.
    pub advances: Vec<i32>,
    /// The distance between baselines, if it is not the cell's height.
    pub line_height: Option<i32>,
    /// The rows above the baseline, if that is not where the letters stand.
    pub baseline: Option<i32>,
    /// The columns of a cell that lie before the pen.
    pub pen: i32,
    /// The pixels before a picture's first column and above its first row.
    pub margin: u32,
    /// The pixels between a picture's cells.
    pub spacing: u32,
    /// The cells in each row of a picture, if not as many as fit.
    pub columns: Option<u32>,
    /// How raw glyphs and arrays store their pixels.
    pub bits: BitLayout,
}

/// Which characters a run of cells stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    /// This one, and those that follow it in the charset.
    From(char),
    /// These. Any further cells are ignored.
    Listed(Characters),
}

/// How raw glyphs store their pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BitLayout {
    /// Where the leftmost pixel is. With `None`, it is whichever makes the letters face the right way.
    pub order: Option<BitOrder>,
    /// Where a row's spare bits are.
    pub padding: RowPadding,
    /// A clear bit is ink.
    pub inverted: bool,
    /// Columns are stored in place of rows, each from its top, as small LCDs take them.
    pub by_columns: bool,
}

/// Which end of a byte or word holds the first pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BitOrder {
    /// The low bit, as a [`PackedFont`](crate::text::PackedFont) has it.
    #[default]
    LowFirst,
    /// The high bit, as a PC's video memory has it.
    HighFirst,
}

/// Where the bits are that fill a row out to whole bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RowPadding {
    /// After the pixels.
    #[default]
    After,
    /// Before the pixels.
    Before,
    /// There are none: only each glyph starts on a byte.
    None,
}

/// What marks the description in a comment, and names it in a PNG.
pub(super) const LABEL: &str = "Multiplane grid";

impl Grid {
    /// Cells of this size, and all else as is usual.
    pub fn new(cell: impl Into<Size>) -> Self {
        Self { cell: Some(cell.into()), ..Self::default() }
    }

    /// The character of each of at most `count` cells. With no order, the first has the code `first`.
    pub(in crate::formats::font) fn characters(&self, charset: Charset, first: u32, count: usize) -> Vec<Option<char>> {
        let first = match &self.order {
            Some(Order::Listed(characters)) => return characters.iter().take(count).map(Some).collect(),
            Some(Order::From(character)) => charset.code(*character).unwrap_or(*character as u32),
            None => first,
        };
        (first..).take(count).map(|code| charset.character(code)).collect()
    }

    /// The grid in which these characters of a font are written, each as its pixels in `frame`.
    pub(super) fn of(font: &Font, frame: Rect, characters: &Characters) -> Self {
        let usual = super::usual_advance(font);
        let mut advances: Vec<_> =
            characters.iter().map(|it| font.glyph(it).map_or(usual, |glyph| glyph.advance)).collect();
        while matches!(advances[..], [.., before, last] if before == last) {
            advances.pop();
        }
        let (line_height, baseline) = (Some(font.metrics.line_height), Some(-frame.y));
        let order = Some(Order::Listed(characters.clone()));
        Self { order, advances, line_height, baseline, pen: -frame.x, ..Self::new(frame.size()) }
    }

    pub(super) fn description(&self) -> String {
        let advances: Vec<_> = self.advances.iter().map(i32::to_string).collect();
        let facts = [
            self.cell.map(|cell| format!("cell={}x{}", cell.width, cell.height)),
            self.baseline.map(|rows| format!("baseline={rows}")),
            self.line_height.map(|rows| format!("line-height={rows}")),
            (self.pen != 0).then(|| format!("pen={}", self.pen)),
            self.bits
                .order
                .map(|order| format!("bit-order={}", if order == BitOrder::LowFirst { "lsb" } else { "msb" })),
            match &self.order {
                Some(Order::Listed(characters)) => Some(format!("characters={characters}")),
                _ => None,
            },
            Some(format!("advances={}", advances.join(","))),
        ];
        facts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// This grid, with what it leaves open taken from a file's description of the same cells.
    pub(super) fn completed(&self, description: Option<&str>) -> Result<Cow<'_, Self>, Error> {
        let Some(described) = description.map(Self::parse).transpose()? else { return Ok(Cow::Borrowed(self)) };
        if self.cell.is_some_and(|cell| Some(cell) != described.cell) {
            return Ok(Cow::Borrowed(self));
        }
        Ok(Cow::Owned(Self {
            cell: described.cell,
            order: self.order.clone().or(described.order),
            advances: if self.advances.is_empty() { described.advances } else { self.advances.clone() },
            line_height: self.line_height.or(described.line_height),
            baseline: self.baseline.or(described.baseline),
            pen: if self.pen == 0 { described.pen } else { self.pen },
            bits: BitLayout { order: self.bits.order.or(described.bits.order), ..self.bits },
            ..*self
        }))
    }

    fn parse(description: &str) -> Result<Self, Error> {
        let mut grid = Self::default();
        for (name, value) in description.split_whitespace().filter_map(|fact| fact.split_once('=')) {
            let unreadable = || Error::invalid(format_args!("the grid's description has a bad `{name}={value:.40}`"));
            let number = |text: &str| text.parse::<i16>().map(i32::from).map_err(|_| unreadable());
            match name {
                "cell" => {
                    let (width, height) = value.split_once('x').ok_or_else(unreadable)?;
                    grid.cell = Some(Size::new(number(width)? as u32, number(height)? as u32));
                }
                "baseline" => grid.baseline = Some(number(value)?),
                "line-height" => grid.line_height = Some(number(value)?),
                "pen" => grid.pen = number(value)?,
                "bit-order" => {
                    grid.bits.order = Some(if value == "msb" { BitOrder::HighFirst } else { BitOrder::LowFirst })
                }

                "characters" => grid.order = Some(Order::Listed(value.parse()?)),
                "advances" => grid.advances = value.split(',').map(number).collect::<Result<_, _>>()?,
                _ => {}
            }
        }
        Ok(grid)
    }
}
