//! `multiplane font`, and the options that name a font for the other subcommands.

mod bake;
mod choice;
mod convert;
mod edit;
mod info;
mod reading;
mod sample;
mod specimen;
mod writing;

pub use choice::FontChoice;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  multiplane font info terminus.pcf.gz
  multiplane font convert terminus.pcf.gz terminus.bdf
  multiplane font bake DejaVuSans.ttf title.fnt --size 24 --outline black
  multiplane font edit sign.bdf")]
pub struct Args {
    #[command(subcommand)]
    command: Box<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Show a font's metrics and coverage, and draw a specimen
    Info(info::Args),
    /// Write a font in another format, whole, in part, or merged with others
    Convert(convert::Args),
    /// Make a bitmap font from a TTF or OTF, or give any font an outline, a shadow or colours
    Bake(bake::Args),
    /// Draw and change glyphs, in the terminal
    Edit(edit::Args),
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        match *self.command {
            Command::Info(args) => args.run(),
            Command::Convert(args) => args.run(),
            Command::Bake(args) => args.run(),
            Command::Edit(args) => args.run(),
        }
    }
}
