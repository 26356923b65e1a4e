//! The options that say what to write of a font, and how.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use clap::error::ErrorKind;
use multiplane::formats::font::{Characters, Edges, Format, WriteOptions};
use multiplane::formats::is_same_file;
use multiplane::text::Font;

use super::reading::{Bit, Reading};
use crate::messages;

const WRITING: &str = "Writing";

#[derive(clap::Args)]
pub struct Writing {
    /// Keep only these characters: a list such as A-Z,0-9,U+20AC, or ascii, or latin1
    #[arg(long, value_name = "LIST", help_heading = WRITING)]
    subset: Option<Characters>,
    /// Keep only the characters of this text, and those of --subset
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = WRITING)]
    subset_text: Option<String>,
    /// Take the characters that are missing from this font; may be repeated
    #[arg(long, value_name = "FILE", help_heading = WRITING)]
    merge: Vec<PathBuf>,
    /// The format, in place of the one for the extension
    #[arg(long, help_heading = WRITING)]
    format: Option<Written>,
    /// In an array, two 32-bit words for each 8x8 glyph, in place of bytes
    #[arg(long, help_heading = WRITING)]
    words: bool,
    /// In an array, the bit that holds the leftmost pixel
    #[arg(long, value_name = "BIT", default_value = "lsb", help_heading = WRITING)]
    out_bit_order: Bit,
    /// Write nothing, and fail, if the format would lose anything
    #[arg(long, help_heading = WRITING)]
    strict: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Written {
    Bdf,
    Psf,
    Bmfont,
    Png,
    Hex,
    Gfx,
    C,
    Rust,
}

/// A font to write.
pub struct Gathered {
    pub font: Font,
    /// The pages of the fonts that it was read from, which those will still need.
    pub pages: Vec<PathBuf>,
}

impl Writing {
    /// The font at `input`, merged and cut down, and baked to suit `output`.
    pub fn gather(&self, input: &Path, output: &Path, reading: &Reading) -> anyhow::Result<Gathered> {
        let mut options = reading.options();
        if self.format(output).is_one_bit() {
            options.bake.edges.get_or_insert(Edges::Hard);
        }
        options.bake.characters = self.wanted();
        let mut pages = Vec::new();
        let mut load = |path: &Path| -> anyhow::Result<Font> {
            let loaded = reading.load(path, &options)?;
            if !is_same_file(path, output) {
                pages.extend(loaded.pages);
            }
            Ok(loaded.font)
        };
        let mut font = load(input)?;
        for other in &self.merge {
            font.merge(&load(other.as_path())?)?;
        }
        let Some(wanted) = options.bake.characters else { return Ok(Gathered { font, pages }) };
        let font = font.subset(|character| wanted.contains(character));
        let missing: Characters = wanted.iter().filter(|&character| font.id(character).is_none()).collect();
        ensure!(!font.is_empty(), "{} has none of the characters to keep", input.display());
        if !missing.is_empty() {
            messages::tell(format_args!("{} does not have {missing:#}", input.display()));
        }
        Ok(Gathered { font, pages })
    }

    /// Saves the font, and tells what the format does not hold of it. It replaces none of the pages.
    pub fn save(&self, Gathered { font, pages }: &Gathered, input: &Path, output: &Path) -> anyhow::Result<()> {
        let (format, words, bit_order) = (Some(self.format(output)), self.words, self.out_bit_order.into());
        let export = font.export(output, &WriteOptions { format, words, bit_order })?;
        export.losses().iter().for_each(|loss| messages::tell(format_args!("{} {loss}", output.display())));
        if let Some(page) = pages.iter().find(|page| export.files().any(|(file, _)| is_same_file(file, page))) {
            bail!("nothing was written, since it would replace {}, a page of the font that was read", page.display());
        }
        let input_at = |path: &Path| {
            self.merge.iter().map(PathBuf::as_path).chain([input]).find(|input| is_same_file(path, input))
        };
        if let Some(input) = export.files().skip(1).find_map(|(page, _)| input_at(page)) {
            bail!("a page of {} would replace {}", output.display(), input.display());
        }
        if !export.losses().is_empty() {
            ensure!(!self.strict, "nothing was written, because of --strict");
            ensure!(input_at(output).is_none(), "nothing was written, since that would be lost from the only copy");
        }
        Ok(export.save()?)
    }

    /// An output whose format cannot be told is bad usage.
    fn format(&self, output: &Path) -> Format {
        let named = self.format.map(|format| match format {
            Written::Bdf => Format::Bdf,
            Written::Psf => Format::Psf,
            Written::Bmfont => Format::BmFont,
            Written::Png => Format::Grid,
            Written::Hex => Format::Hex,
            Written::Gfx => Format::Gfx,
            Written::C => Format::CArray,
            Written::Rust => Format::RustArray,
        });
        let problem = match named.or_else(|| Format::for_path(output)) {
            Some(format) if !self.words || matches!(format, Format::CArray | Format::RustArray) => return format,
            Some(_) => "--words is for arrays: name a .c or .rs file, or give --format c",
            None => "the output must end in .bdf, .psf, .fnt, .png, .hex, .h, .c or .rs, or have a --format",
        };
        clap::Error::raw(ErrorKind::InvalidValue, format!("{problem}\n")).exit()
    }

    fn wanted(&self) -> Option<Characters> {
        let mut wanted: Vec<char> = self.subset.iter().flat_map(Characters::iter).collect();
        wanted.extend(self.subset_text.iter().flat_map(|text| text.chars()).filter(|it| !it.is_control()));
        wanted.sort_unstable();
        wanted.dedup();
        (self.subset.is_some() || self.subset_text.is_some()).then(|| wanted.into_iter().collect())
    }
}
