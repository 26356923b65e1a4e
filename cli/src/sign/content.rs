//! The options for what a sign shows.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use multiplane::formats::playlist::{Clock, Entry, Feed, LiveText, Names, Playlist, Template, ZonePlan};
use multiplane::sign::{self, Cursor, Motion, Style, Transition, Wave};
use multiplane::text::{FONT_8X8, Font};
use multiplane::{Color, Rate, Size, Sprite};

use crate::font::FontChoice;
use crate::text::Across;
use crate::values::{self, NamedFile};

const CLASSIC: Size = Size::new(96, 8);

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    zone: Zone,
    #[command(flatten)]
    font: FontChoice,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Source {
    /// The message, or several to play in turn. With -, each line of standard input takes over as it comes
    #[arg(allow_negative_numbers = true)]
    text: Vec<String>,
    /// Show the lines of a file, and follow its changes
    #[arg(long, value_name = "FILE")]
    watch: Option<PathBuf>,
    /// Show the local time, in a strftime format
    #[arg(long, value_name = "FORMAT", num_args = 0..=1, default_missing_value = "%H:%M", value_parser = Clock::new)]
    clock: Option<Clock>,
    /// Play the zones of a TOML playlist
    #[arg(long, value_name = "FILE", conflicts_with = "font")]
    playlist: Option<PathBuf>,
}

#[derive(clap::Args)]
#[group(conflicts_with = "playlist")]
#[command(next_help_heading = "Message")]
struct Zone {
    /// The columns and rows of LEDs [default: 96x8, or as tall as the font]
    #[arg(long, value_name = "WxH", value_parser = matrix)]
    matrix: Option<Size>,
    /// The LEDs along each side of one of the font's pixels
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    scale: u8,
    /// The colour of the text
    #[arg(long, value_name = "COLOR", default_value = "#ff0000")]
    lit: Color,
    /// Read tags such as [color=lime], [wave] and [icon=NAME] in the text
    #[arg(long)]
    markup: bool,
    /// An image for markup to show
    #[arg(long, value_name = "NAME=FILE", value_parser = values::named_file, requires = "markup")]
    icon: Vec<NamedFile>,
    /// Break lines to fit the matrix
    #[arg(long)]
    wrap: bool,
    /// Pixels a second
    #[arg(long, value_name = "PX_PER_S", default_value = "30", value_parser = values::rate)]
    speed: Rate,
    /// left, right, up, down, bounce, bounce-vertical, still, or auto to stand still if it fits
    /// [default: left, or auto with --clock, --enter or --wrap]
    #[arg(long, alias = "direction")]
    motion: Option<Motion>,
    /// How a message enters: scroll, wipe, blinds, scan, sweep, slice, grow or mesh, each with -left, -right, -up or
    /// -down; open or close, with -vertical; dissolve, checker, fade, typewriter or cursor. Join several with +
    #[arg(long, value_name = "EFFECT")]
    enter: Option<Transition>,
    /// How it leaves
    #[arg(long, value_name = "EFFECT")]
    exit: Option<Transition>,
    /// The seconds that each of those takes [default: it moves at --speed]
    #[arg(long, value_name = "S", value_parser = values::seconds)]
    effect_time: Option<Duration>,
    /// The seconds that it rests [default: 2 when still, else 0]
    #[arg(long, value_name = "S", value_parser = values::seconds)]
    hold: Option<Duration>,
    /// The blank pixels between messages that scroll
    #[arg(long, value_name = "PX", default_value_t = 0)]
    gap: u32,
    /// Blink once in so many seconds
    #[arg(long, value_name = "S", value_parser = values::seconds)]
    blink: Option<Duration>,
    /// Ride a sine wave of this height
    #[arg(long, value_name = "PX", default_value_t = 0)]
    wave: u16,
    /// Its place across the matrix, unless it moves sideways
    #[arg(long, default_value = "center")]
    align: Across,
}

impl Args {
    pub fn playlist(self) -> anyhow::Result<Playlist> {
        let Self { source, zone, font } = self;
        if let Some(file) = source.playlist {
            return Ok(Playlist::load(file)?);
        }
        let mut files: Vec<_> = zone.icon.iter().map(|icon| icon.file.clone()).collect();
        let (line_height, loaded) = (font.line_height(), font.load(source.known_text().as_deref(), &mut files)?);
        let mut font = loaded.map_or_else(|| FONT_8X8.to_font(), Ok)?;
        font.metrics.line_height = line_height.unwrap_or(font.metrics.line_height);
        let stands = source.clock.is_some() || zone.enter.is_some() || zone.wrap;
        let template = zone.template(font, if stands { Motion::Auto } else { Motion::TICKER })?;
        let line = template.font.metrics.height().unsigned_abs().saturating_mul(zone.scale.into());
        let matrix = sign::check_matrix(zone.matrix.unwrap_or(Size { height: line.max(CLASSIC.height), ..CLASSIC }))?;

        let mut plan = ZonePlan::new(matrix);
        plan.speed = zone.speed;
        if let Some(file) = source.watch {
            plan.live = Some(LiveText { feed: Feed::File(file), template });
        } else if let Some(clock) = source.clock {
            plan.entries.push(Entry::Clock(clock, template.into()));
        } else if source.is_stdin() {
            plan.live = Some(LiveText { feed: Feed::Stdin, template });
        } else {
            for text in &source.text {
                plan.entries.push(Entry::Fixed(template.message(text, matrix)?.into()));
            }
        }
        // As the classic dark red is to red.
        let unlit = zone.lit.tinted(Color::rgb(sign::UNLIT.r, sign::UNLIT.r, sign::UNLIT.r));
        Ok(Playlist { matrix, unlit, zones: vec![plan], files })
    }
}

impl Source {
    fn is_stdin(&self) -> bool {
        self.text == ["-"]
    }

    /// A text with every character that the sign will show, unless that comes as it runs.
    fn known_text(&self) -> Option<String> {
        match &self.clock {
            // Times and the names of days, months and zones are all ASCII.
            Some(clock) => Some(clock.format().chars().chain(' '..='~').collect()),
            None => (self.watch.is_none() && !self.is_stdin()).then(|| self.text.join(" ")),
        }
    }
}

impl Zone {
    fn template(&self, font: Font, usual_motion: Motion) -> anyhow::Result<Template> {
        let mut names = Names::default();
        for NamedFile { name, file } in &self.icon {
            names.icons.push((name.clone(), Sprite::load(file)?));
        }
        let mut template = Template::new(font);
        (template.color, template.scale, template.wrap) = (self.lit, self.scale, self.wrap);
        (template.markup, template.names) = (self.markup, Arc::new(names));
        template.style = Style {
            motion: self.motion.unwrap_or(usual_motion),
            enter: self.enter.clone().unwrap_or_default(),
            exit: self.exit.clone().unwrap_or_default(),
            effect_time: self.effect_time,
            hold: self.hold,
            gap: self.gap,
            blink: self.blink.filter(|period| !period.is_zero()),
            wave: (self.wave > 0).then(|| Wave::new(self.wave)),
            align: self.align.into(),
            cursor: Cursor::Bar(self.lit),
            ..Style::default()
        };
        Ok(template)
    }
}

fn matrix(text: &str) -> Result<Size, String> {
    sign::check_matrix(values::size(text)?).map_err(|error| error.to_string())
}
