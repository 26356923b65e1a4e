//! `multiplane text`.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use multiplane::filter::Halo;
use multiplane::formats;
use multiplane::text::{Align, Font, FontRef, FontStyle, Layout, TextStyle, VerticalAlign};
use multiplane::{Color, Paint, Point, Rect, Size, Sprite};

use crate::font::FontChoice;
use crate::output::{self, Show};
use crate::values::{self, NamedFile};

const EXAMPLES: &str = "\
Examples:
  multiplane text 'Hello, world' -o hello.png
  multiplane text 'GAME OVER' --font 8x8 --scale 4 --color gold --outline black -o over.png
  multiplane text '[type]Mind the [color=tomato][shake]bats' --markup --wrap 96 -o bats.gif

Markup:
  [color=C] [font=NAME] [wave] [shake] [type]   each until [/], or to the end
  [wave=PX] [shake=PX] [type=PER_SECOND]        the same, by so much
  [icon=NAME]                                   a picture
  [[                                            a bracket";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What to draw, or - to read it from standard input
    #[arg(allow_negative_numbers = true)]
    text: String,
    /// A font for the characters that the first lacks; may be repeated
    #[arg(long, value_name = "FILE")]
    fallback: Vec<PathBuf>,
    /// The picture's size [default: to fit the text]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<Size>,
    /// The top of the first line, at its left end, middle or right end [default: aligned in the picture]
    #[arg(long, value_name = "X,Y", value_parser = values::point, allow_hyphen_values = true)]
    at: Option<Point>,
    /// Which part of each line is at --at
    #[arg(long, value_enum, default_value = "left")]
    align: Across,
    /// Which part of the text's height is at --at
    #[arg(long, value_enum, default_value = "top")]
    valign: Down,
    /// Break lines to fit so many pixels
    #[arg(long, value_name = "PX", value_parser = clap::value_parser!(u32).range(1..))]
    wrap: Option<u32>,
    /// Enlarge the text by a whole factor
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    scale: u8,
    /// Add so many of the font's pixels between characters
    #[arg(long, value_name = "PX", default_value_t = 0, allow_negative_numbers = true)]
    letter_spacing: i16,
    /// The letters' colour
    #[arg(long, value_name = "COLOR", default_value = "white")]
    color: Color,
    /// Outline the letters
    #[arg(long, value_name = "COLOR")]
    outline: Option<Color>,
    /// Give the letters a shadow
    #[arg(long, value_name = "COLOR")]
    shadow: Option<Color>,
    /// The colour behind the text
    #[arg(long, value_name = "COLOR", default_value = "transparent")]
    background: Color,
    /// Read tags in brackets, as listed below
    #[arg(long)]
    markup: bool,
    /// Name a font for [font=NAME]; the built-in ones have their own names
    #[arg(long, value_name = "NAME=FILE", value_parser = values::named_file, requires = "markup")]
    named_font: Vec<NamedFile>,
    /// Name a picture for [icon=NAME]
    #[arg(long, value_name = "NAME=FILE", value_parser = values::named_file, requires = "markup")]
    icon: Vec<NamedFile>,
    #[command(flatten, next_help_heading = "Font")]
    font: FontChoice,
    #[command(flatten)]
    output: output::Args,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Across {
    Left,
    #[value(alias = "centre")]
    Center,
    Right,
}

impl From<Across> for Align {
    fn from(across: Across) -> Self {
        match across {
            Across::Left => Self::Left,
            Across::Center => Self::Center,
            Across::Right => Self::Right,
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Down {
    Top,
    Baseline,
    Middle,
    Bottom,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let (text, mut inputs) = (self.read_text()?, Vec::new());
        let font = self.with_halos(self.font.load(Some(&text), &mut inputs)?.unwrap_or_else(Font::debug), &text)?;
        let style = self.style(&font);
        let layout = self.lay_out(&text, style, &mut inputs)?;
        self.output.check_spares(&inputs)?;

        let room = layout.bounds().union(layout.ink());
        let at = match (self.at, self.size) {
            (Some(at), _) => at,
            (None, Some(size)) => pushed_inside(style.anchor(size), room, size),
            (None, None) => Point::ZERO - room.corner(),
        };
        let fitted = room.translated(at);
        let size = self.size.unwrap_or(Size::new(fitted.right().max(1) as u32, fitted.bottom().max(1) as u32));
        let show = Show { length: layout.period(), ..Show::still("text", size) };
        // One picture of text that moves shows it at rest, and not before its first letter is typed.
        let period = layout.period().filter(|_| !self.output.is_one_picture());
        self.output.play(show, |canvas, moment| {
            let looped = |period: Duration| Duration::from_nanos_u128(moment.time.as_nanos() % period.as_nanos());
            canvas.clear(self.background);
            canvas.draw_plane(&period.map_or(layout.view(), |period| layout.at(looped(period))), at, Paint::DEFAULT);
        })
    }

    fn read_text(&self) -> anyhow::Result<String> {
        if self.text != "-" {
            return Ok(self.text.clone());
        }
        formats::read_message(io::stdin()).context("standard input")
    }

    /// Gives a font the outline and the shadow that were asked for.
    fn with_halos(&self, font: Font, text: &str) -> anyhow::Result<Font> {
        if self.outline.is_none() && self.shadow.is_none() {
            return Ok(font);
        }
        let own = if font.name == Font::debug().name { FontStyle::DEBUG } else { FontStyle::PLAIN };
        let outline = self.outline.map(|color| Halo::outline(color, 1));
        // An outline would hide the shadow of the bare letter, so it casts one too.
        let spread = outline.map_or(0, |outline| u8::from(outline.color.a > 0));
        let shadow = self.shadow.map(|color| Halo { spread, ..Halo::shadow(color, (1, 1)) });
        let style = FontStyle { outline: outline.or(own.outline), shadow: shadow.or(own.shadow), ..own };
        Ok(font.subset_for(text).styled(&style)?)
    }

    fn style<'a>(&self, font: &'a Font) -> TextStyle<'a> {
        TextStyle {
            color: self.color,
            align: self.align.into(),
            vertical_align: match self.valign {
                Down::Top => VerticalAlign::Top,
                Down::Baseline => VerticalAlign::Baseline,
                Down::Middle => VerticalAlign::Middle,
                Down::Bottom => VerticalAlign::Bottom,
            },
            wrap: self.wrap,
            scale: self.scale,
            letter_spacing: self.letter_spacing.into(),
            line_height: self.font.line_height(),
            ..TextStyle::new(font)
        }
    }

    /// Loads the fallbacks and what markup may name, and lays the text out with them. Their files go to `inputs`.
    fn lay_out(&self, text: &str, style: TextStyle, inputs: &mut Vec<PathBuf>) -> anyhow::Result<Layout> {
        let mut load = |file: &PathBuf| self.with_halos(self.font.load_another(file, Some(text), inputs)?, text);
        let fallbacks = self.fallback.iter().map(&mut load).collect::<anyhow::Result<Vec<_>>>()?;
        let fallbacks: Vec<FontRef> = fallbacks.iter().map(FontRef::from).collect();
        let style = style.with_fallbacks(&fallbacks);
        if !self.markup {
            return Ok(Layout::new(text, &style));
        }
        let (mut fonts, mut icons) = (Vec::new(), Vec::new());
        for NamedFile { name, file } in &self.named_font {
            fonts.push((name.as_str(), load(file)?));
        }
        for (name, font) in Font::BUILTIN_NAMES.into_iter().filter_map(|name| Some((name, Font::builtin(name)?))) {
            fonts.push((name, self.with_halos(font, text)?));
        }
        for NamedFile { name, file } in &self.icon {
            icons.push((name.as_str(), Sprite::load(file)?));
            inputs.push(file.clone());
        }
        let fonts: Vec<_> = fonts.iter().map(|(name, font)| (*name, font.into())).collect();
        let icons: Vec<_> = icons.iter().map(|(name, icon)| (*name, icon)).collect();
        Layout::markup(text, &style.with_fonts(&fonts).with_icons(&icons)).context("bad markup")
    }
}

/// Moves `at` by the little that keeps an overhang, such as an outline, inside the picture.
fn pushed_inside(at: Point, room: Rect, size: Size) -> Point {
    let along = |at: i32, start: i32, end: i32, length: u32| {
        let (least, most) = (start.saturating_neg(), (length as i32).saturating_sub(end));
        if least <= most { at.clamp(least, most) } else { at }
    };
    Point::new(along(at.x, room.x, room.right(), size.width), along(at.y, room.y, room.bottom(), size.height))
}
