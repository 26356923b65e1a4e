//! `multiplane font convert`.

use std::path::PathBuf;

use super::reading::Reading;
use super::writing::Writing;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  multiplane font convert terminus.pcf.gz terminus.psf --subset latin1
  multiplane font convert sheet.png sheet.bdf --cell 8x8
  multiplane font convert 8x8 letters.c --subset A-Z --words")]
pub struct Args {
    /// A font file of any format, or a built-in font: debug, 8x8 or 5x7
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write: .bdf, .psf, .fnt (BMFont), .png, .hex, .h (Adafruit GFX), .c or .rs
    #[arg(value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    reading: Reading,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let gathered = self.writing.gather(&self.input, &self.output, &self.reading)?;
        self.writing.save(&gathered, &self.input, &self.output)
    }
}
