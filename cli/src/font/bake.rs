//! `multiplane font bake`.

use std::path::PathBuf;

use multiplane::filter::Halo;
use multiplane::text::FontStyle;
use multiplane::{Color, Point};

use super::reading::Reading;
use super::writing::Writing;
use crate::values;

const STYLE: &str = "Style";

#[derive(clap::Args)]
#[command(
    mut_arg("font_size", |size| size.long("size").alias("font-size")),
    after_help = "Examples:
  multiplane font bake DejaVuSans.ttf dejavu.bdf --size 12 --subset latin1
  multiplane font bake 8x8 title.fnt --gradient gold,orangered --outline black --shadow '#0008'"
)]
pub struct Args {
    /// A font file of any format, or a built-in font: debug, 8x8 or 5x7
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write. Only .fnt (BMFont) and .png hold colours and smooth edges
    #[arg(value_name = "OUT", required_unless_present = "named_output")]
    output: Option<PathBuf>,
    /// The same as OUT
    #[arg(short = 'o', long = "output", value_name = "FILE", conflicts_with = "output")]
    named_output: Option<PathBuf>,

    /// Thicken strokes, by 1 pixel or with --bold=PX
    #[arg(long, value_name = "PX", num_args = 0..=1, require_equals = true, default_missing_value = "1", help_heading = STYLE)]
    bold: Option<u8>,
    /// The colour of the glyphs
    #[arg(long, default_value = "white", help_heading = STYLE)]
    color: Color,
    /// Colours from the top of a capital to its foot
    #[arg(long, value_name = "TOP,FOOT", value_parser = gradient, help_heading = STYLE)]
    gradient: Option<[Color; 2]>,
    /// Light the top edge of every stroke
    #[arg(long, value_name = "COLOR", help_heading = STYLE)]
    highlight: Option<Color>,
    /// Draw a line round each glyph
    #[arg(long, value_name = "COLOR", help_heading = STYLE)]
    outline: Option<Color>,
    /// The outline's width
    #[arg(long, value_name = "PX", default_value_t = 1, requires = "outline", help_heading = STYLE)]
    outline_width: u8,
    /// Draw a shadow behind each glyph
    #[arg(long, value_name = "COLOR", help_heading = STYLE)]
    shadow: Option<Color>,
    /// How far the shadow falls
    #[arg(long, value_name = "X,Y", default_value = "1,1", value_parser = values::point, allow_hyphen_values = true)]
    #[arg(requires = "shadow", help_heading = STYLE)]
    shadow_offset: Point,
    /// How far the shadow's edge fades
    #[arg(long, value_name = "PX", default_value_t = 0, requires = "shadow", help_heading = STYLE)]
    shadow_blur: u8,
    /// Add to every advance [default: the outline's width, so that it covers no neighbour]
    #[arg(long, value_name = "PX", allow_negative_numbers = true, help_heading = STYLE)]
    spacing: Option<i16>,

    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    reading: Reading,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let output = self.output.as_ref().or(self.named_output.as_ref()).expect("clap requires one of them");
        let mut gathered = self.writing.gather(&self.input, output, &self.reading)?;
        let style = self.style();
        if style != FontStyle::PLAIN {
            gathered.font = gathered.font.styled(&style)?;
        }
        self.writing.save(&gathered, &self.input, output)
    }

    fn style(&self) -> FontStyle {
        let spread = self.outline.map_or(0, |_| self.outline_width);
        let shadow = |color| Halo { spread, ..Halo::shadow(color, self.shadow_offset).with_blur(self.shadow_blur) };
        FontStyle {
            bold: self.bold.unwrap_or(0),
            spacing: self.spacing.unwrap_or(spread.into()).into(),
            color: self.color,
            gradient: self.gradient,
            highlight: self.highlight,
            outline: self.outline.map(|color| Halo::outline(color, self.outline_width)),
            shadow: self.shadow.map(shadow),
        }
    }
}

/// Two colours, either of which may have commas of its own: `rgb(9,9,9),red`.
fn gradient(text: &str) -> Result<[Color; 2], String> {
    let split = |(comma, _)| Some([text[..comma].parse().ok()?, text[comma + 1..].parse().ok()?]);
    text.match_indices(',').find_map(split).ok_or_else(|| "expected two colours, such as gold,orangered".into())
}
