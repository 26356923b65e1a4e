//! `multiplane font info`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::ensure;
use multiplane::formats::font::Characters;
use multiplane::formats::{Printable, is_same_file};
use multiplane::screen::{Screen, Terminal};
use multiplane::text::Picture;

use super::reading::{Loaded, Reading};
use super::{sample, specimen};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  multiplane font info terminus.pcf.gz
  multiplane font info sheet.png --cell 8x8 -o specimen.png")]
pub struct Args {
    /// A font file of any format, or a built-in font: debug, 8x8 or 5x7
    #[arg(value_name = "FILE")]
    font: PathBuf,
    /// Write a specimen as a PNG: the sample, and the first 1,024 characters
    #[arg(short, long, visible_alias = "specimen", value_name = "FILE", value_parser = png_path)]
    output: Option<PathBuf>,
    /// The specimen's line of text
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    sample: Option<String>,
    /// List every run of characters, every property and every comment
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    reading: Reading,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let loaded = self.reading.load(&self.font, &self.reading.options())?;
        let (font, mut out) = (&loaded.font, io::stdout());
        let own = || sample::line(|it| font.id(it).is_some(), font.characters().map(|(character, _)| character));
        let sample = self.sample.clone().unwrap_or_else(own);
        if let Some(path) = &self.output {
            let is_input = loaded.pages.iter().chain([&self.font]).any(|file| is_same_file(file, path));
            ensure!(!is_input, "{} holds the font's glyphs: give the specimen another name", path.display());
            specimen::picture(font, &sample, &specimen::chart(font))?.save(path)?;
        }
        let printed = facts(&loaded, self.all)
            .iter()
            .try_for_each(|(name, value)| writeln!(out, "{:<12} {}", Printable(name).to_string(), Printable(value)));
        if printed.is_ok() && self.output.is_none() && out.is_terminal() {
            let columns = ratatui::crossterm::terminal::size().map_or(80, |(columns, _)| columns);
            let line = specimen::picture(font, &sample, &[])?;
            let _ = Terminal::inline().show(line.view().crop((0, 0, columns.into(), line.height())))?;
        }
        Ok(printed?)
    }
}

fn png_path(text: &str) -> Result<PathBuf, &'static str> {
    text.to_ascii_lowercase().ends_with(".png").then(|| text.into()).ok_or("a specimen is a .png file")
}

/// Each fact's name and value.
fn facts(Loaded { font, format, .. }: &Loaded, all: bool) -> Vec<(String, String)> {
    let characters: Characters = font.characters().map(|(character, _)| character).collect();
    let advances = font.characters().filter_map(|(_, id)| Some(font.get(id)?.advance));
    let (narrowest, widest) = (advances.clone().min().unwrap_or(0), advances.max().unwrap_or(0));
    let has = |kind: fn(Picture) -> bool| font.glyphs().any(|(_, glyph)| kind(glyph.picture));
    let pixels = match () {
        _ if has(|picture| matches!(picture, Picture::Color(_))) => "colour",
        _ if has(|picture| matches!(picture, Picture::Coverage(_))) => "anti-aliased",
        _ => "1-bit",
    };
    let share = |list: &str| {
        let list: Characters = list.parse().expect("a list of characters");
        format!("{} of {}", list.iter().filter(|&character| font.id(character).is_some()).count(), list.len())
    };
    let (metrics, bounds) = (font.metrics, font.bounds());
    let facts = [
        ("Name", font.name.clone()),
        ("Format", format.map_or("built in".into(), |format| format.to_string())),
        ("Pixels", pixels.into()),
        ("Size", font.property("PIXEL_SIZE").map(|size| format!("{size} px an em")).unwrap_or_default()),
        ("Ascent", metrics.ascent.to_string()),
        ("Descent", metrics.descent.to_string()),
        ("Line height", metrics.line_height.to_string()),
        ("Advance", if narrowest == widest { widest.to_string() } else { format!("{narrowest} to {widest}") }),
        ("Bounds", format!("{}x{} at {},{} from the pen", bounds.width, bounds.height, bounds.x, bounds.y)),
        ("Glyphs", font.len().to_string()),
        ("Characters", characters.len().to_string()),
        ("Kerning", format!("{} pairs", font.kerning_pairs().len())),
        ("ASCII", share("ascii")),
        ("Latin-1", share("latin1")),
        ("Coverage", if all { characters.to_string() } else { format!("{characters:#}") }),
        ("Copyright", font.property("COPYRIGHT").unwrap_or_default().into()),
    ];
    let mut facts: Vec<_> =
        facts.into_iter().filter(|fact| !fact.1.is_empty()).map(|(name, it)| (name.into(), it)).collect();
    if all {
        facts.extend(font.properties.iter().map(|property| (property.name.clone(), property.value.clone())));
        facts.extend(font.comments.iter().map(|comment| ("Comment".into(), comment.clone())));
    }
    facts
}
