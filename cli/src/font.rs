//! `multiplane font`, and the options that name a font for the other subcommands.

mod convert;
mod reading;
mod writing;

pub use reading::FontChoice;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  multiplane font info terminus.pcf.gz
  multiplane font convert terminus.pcf.gz terminus.bdf
  multiplane font bake DejaVuSans.ttf title.fnt --size 24 --outline black
  multiplane font edit sign.bdf")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Write a font in another format, whole, in part, or merged with others
    Convert(convert::Args),
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        match self.command {
            Command::Convert(args) => args.run(),
        }
    }
}
