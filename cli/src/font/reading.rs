//! The options that say how to read a font.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use clap::value_parser;
use multiplane::Size;
use multiplane::formats::font::{
    Bake, BitLayout, BitOrder, Characters, Charset, Edges, FontFile, Format, Grid, Order, ReadOptions, RowPadding,
};
use multiplane::text::Font;

use crate::values;

/// `--font`, and how to read it.
#[derive(clap::Args)]
pub struct FontChoice {
    /// A font file of any format, or a built-in font: debug, 8x8 or 5x7
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    #[arg(skip)]
    files: RefCell<Vec<PathBuf>>,
}

impl FontChoice {
    /// The font of `--font`, if that was given.
    pub fn load(&self) -> anyhow::Result<Option<Font>> {
        self.font.as_deref().map(|name| self.read(name, &self.reading.options())).transpose()
    }

    /// The same, but of an outline font only what draws `text` is baked.
    pub fn load_for(&self, text: &str) -> anyhow::Result<Option<Font>> {
        self.font.as_deref().map(|name| self.load_named(name, text)).transpose()
    }

    /// Another font to draw `text`, read with the same options.
    pub fn load_named(&self, name: &Path, text: &str) -> anyhow::Result<Font> {
        let mut options = self.reading.options();
        options.bake.characters = Some(Characters::for_text(text));
        self.read(name, &options)
    }

    /// The files of all the fonts that have been loaded.
    pub fn files(&self) -> Vec<PathBuf> {
        self.files.borrow().clone()
    }

    fn read(&self, name: &Path, options: &ReadOptions) -> anyhow::Result<Font> {
        let Loaded { font, pages, .. } = self.reading.load(name, options)?;
        self.files.borrow_mut().extend(pages.into_iter().chain([name.to_owned()]));
        Ok(font)
    }

    /// The value of `--line-height`, which a loaded font already has.
    pub fn line_height(&self) -> Option<i32> {
        self.reading.line_height.map(i32::from)
    }
}

const OUTLINES: &str = "TTF and OTF fonts";
const CELLS: &str = "Picture grids, raw glyphs and arrays";

#[derive(clap::Args)]
pub struct Reading {
    /// The distance between baselines, in place of the font's own
    #[arg(long, value_name = "PX", value_parser = value_parser!(i16).range(0..))]
    line_height: Option<i16>,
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
    FontFile::open(path, options).map_err(|error| match error.to_string() {
        message if message.ends_with("its cells") || message.ends_with("their cells") => {
            anyhow::anyhow!("{message} with --cell WxH")
        }
        _ => error.into(),
    })
}

/// A sheet that starts at the digit 0 is written `U+0030`, since `--first 0` is far more often the code.
fn first_character(text: &str) -> Result<char, String> {
    if text == "0" { Ok('\0') } else { Characters::parse_one(text).map_err(|error| error.to_string()) }
}
