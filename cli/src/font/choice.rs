//! `--font`, for the subcommands that draw text.

use std::path::{Path, PathBuf};

use multiplane::formats::font::Characters;
use multiplane::text::Font;

use super::reading::{Loaded, Reading};

/// `--font`, and how to read it.
#[derive(clap::Args)]
pub struct FontChoice {
    /// A font file of any format, or a built-in font: debug, 8x8 or 5x7
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

impl FontChoice {
    /// The font of `--font`, if that was given. Of an outline font only what draws `text` is baked, if
    /// the text is known. Its files are added to `inputs`.
    pub fn load(&self, text: Option<&str>, inputs: &mut Vec<PathBuf>) -> anyhow::Result<Option<Font>> {
        self.font.as_deref().map(|name| self.load_another(name, text, inputs)).transpose()
    }

    /// Another font, read in the same way.
    pub fn load_another(&self, name: &Path, text: Option<&str>, inputs: &mut Vec<PathBuf>) -> anyhow::Result<Font> {
        let mut options = self.reading.options();
        options.bake.characters = text.map(Characters::for_text);
        let Loaded { font, pages, .. } = self.reading.load(name, &options)?;
        inputs.extend(pages.into_iter().chain([name.to_owned()]));
        Ok(font)
    }

    /// The value of `--line-height`, which a loaded font already has.
    pub fn line_height(&self) -> Option<i32> {
        self.reading.line_height.map(i32::from)
    }
}
