//! The options that say how to read a font.

use std::path::{Path, PathBuf};

use clap::value_parser;
use multiplane::Size;
use multiplane::formats::Cause;
use multiplane::formats::font::{
    Bake, BitLayout, BitOrder, Characters, Charset, Edges, FontFile, Format, Grid, Order, ReadOptions, RowPadding,
};
use multiplane::text::Font;

use crate::values;

const OUTLINES: &str = "TTF and OTF fonts";
const CELLS: &str = "Picture grids, raw glyphs and arrays";

#[derive(clap::Args)]
pub struct Reading {
    /// The distance between baselines, in place of the font's own
    #[arg(long, value_name = "PX", value_parser = value_parser!(i16).range(0..))]
    pub(super) line_height: Option<i16>,
    /// What the font's codes mean, if it does not say or is wrong: cp437, iso8859-2, koi8-r, tcod, ...
    #[arg(long, value_name = "NAME")]
    charset: Option<Charset>,

    /// Pixels an em [default: a pixel font's own size, else 16]
    #[arg(long, value_name = "PX", value_parser = values::positive, help_heading = OUTLINES)]
    font_size: Option<f64>,
    /// One bit a pixel [default for a pixel font, and for a 1-bit format]
    #[arg(long, conflicts_with = "antialias", help_heading = OUTLINES)]
    mono: bool,
    /// Smooth edges
    #[arg(long, help_heading = OUTLINES)]
    antialias: bool,

    /// The size of each glyph's cell
    #[arg(long, value_name = "WxH", value_parser = values::size, help_heading = CELLS)]
    cell: Option<Size>,
    /// The first cell's character, or its code: 0, 32, U+0030 [default: space, or 0 for a whole code page]
    #[arg(long, value_name = "CHAR", value_parser = first_character, help_heading = CELLS)]
    first: Option<char>,
    /// Every cell's character, in order
    #[arg(long, value_name = "TEXT", conflicts_with = "first", allow_hyphen_values = true, help_heading = CELLS)]
    chars: Option<String>,
    /// How far each glyph moves the pen [default: the cell's width]
    #[arg(long, value_name = "PX", value_parser = value_parser!(i16).range(0..), help_heading = CELLS)]
    advance: Option<i16>,
    /// A cell's rows above the baseline [default: down to the foot of H]
    #[arg(long, value_name = "ROWS", value_parser = value_parser!(i16).range(0..), help_heading = CELLS)]
    baseline: Option<i16>,
    /// The pixels before a picture's first column and above its first row
    #[arg(long, value_name = "PX", default_value_t = 0, help_heading = CELLS)]
    cell_margin: u16,
    /// The pixels between a picture's cells
    #[arg(long, value_name = "PX", default_value_t = 0, help_heading = CELLS)]
    cell_spacing: u16,
    /// The cells in a picture's row [default: as many as fit]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), help_heading = CELLS)]
    cell_columns: Option<u32>,
    /// The bit that holds the leftmost pixel [default: whichever makes the letters face the right way]
    #[arg(long, help_heading = CELLS)]
    bit_order: Option<Bit>,
    /// Where the bits are that fill a row out to whole bytes
    #[arg(long, value_name = "WHERE", default_value = "after", help_heading = CELLS)]
    row_padding: Padding,
    /// A clear bit is ink
    #[arg(long, help_heading = CELLS)]
    inverted: bool,
    /// Glyphs are stored column by column, as small LCDs take them
    #[arg(long, help_heading = CELLS)]
    by_columns: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Bit {
    Lsb,
    Msb,
}

impl From<Bit> for BitOrder {
    fn from(bit: Bit) -> Self {
        match bit {
            Bit::Lsb => Self::LowFirst,
            Bit::Msb => Self::HighFirst,
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Padding {
    After,
    Before,
    None,
}

/// A font, and the format of its file unless it is built in.
pub struct Loaded {
    pub font: Font,
    pub format: Option<Format>,
    /// A BMFont's pictures.
    pub pages: Vec<PathBuf>,
}

impl Reading {
    pub fn options(&self) -> ReadOptions {
        let padding = match self.row_padding {
            Padding::After => RowPadding::After,
            Padding::Before => RowPadding::Before,
            Padding::None => RowPadding::None,
        };
        let (inverted, by_columns) = (self.inverted, self.by_columns);
        let listed =
            self.chars.as_ref().map(|text| Order::Listed(text.chars().filter(|it| !"\r\n".contains(*it)).collect()));
        let grid = Grid {
            cell: self.cell,
            order: listed.or(self.first.map(Order::From)),
            advances: self.advance.into_iter().map(i32::from).collect(),
            line_height: self.line_height.map(i32::from),
            baseline: self.baseline.map(i32::from),
            margin: self.cell_margin.into(),
            spacing: self.cell_spacing.into(),
            columns: self.cell_columns,
            bits: BitLayout { order: self.bit_order.map(BitOrder::from), padding, inverted, by_columns },
            ..Grid::default()
        };
        let edges = self.mono.then_some(Edges::Hard).or(self.antialias.then_some(Edges::Smooth));
        ReadOptions { charset: self.charset, grid, bake: Bake { size: self.font_size, edges, characters: None } }
    }

    /// A file, or the built-in font of that name if there is no such file.
    pub fn load(&self, name: &Path, options: &ReadOptions) -> anyhow::Result<Loaded> {
        let mut loaded = match name.to_str().filter(|_| !name.is_file()).and_then(Font::builtin) {
            Some(font) => Loaded { font, format: None, pages: Vec::new() },
            None => {
                let file = open(name, options)?;
                Loaded { format: Some(file.format()), pages: file.pages().to_vec(), font: file.into_font() }
            }
        };
        loaded.font.metrics.line_height = self.line_height.map_or(loaded.font.metrics.line_height, i32::from);
        Ok(loaded)
    }
}

/// The library cannot name our options in its messages, so this does.
pub fn open(path: &Path, options: &ReadOptions) -> anyhow::Result<FontFile> {
    FontFile::open(path, options).map_err(|error| match error.cause() {
        Cause::NoCellSize(_) => anyhow::anyhow!("{error} with --cell WxH"),
        _ => error.into(),
    })
}

/// A sheet that starts at the digit 0 is written `U+0030`, since `--first 0` is far more often the code.
fn first_character(text: &str) -> Result<char, String> {
    if text == "0" { Ok('\0') } else { Characters::parse_one(text).map_err(|error| error.to_string()) }
}
