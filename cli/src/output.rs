//! The one way out for frames: to the file that `-o` names, else a window, else the terminal, else a file here.

mod adapters;
mod show;
mod timing;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use multiplane::screen::{FileFormat, Moment, Pace, Playback, RawFrames, Recorder, Scaling, Screen, Terminal, Window};
use multiplane::{Canvas, Rate};

use self::adapters::{Progress, RealTime, Restyled};
pub use self::show::{Look, Show};
pub use self::timing::Timing;
use self::timing::frames_in;
use crate::messages;

pub const USUAL_FPS: Rate = Rate::per_second(60);
const GIF_FPS: Rate = Rate::per_second(50);
/// The slowest rate there is.
const ALMOST_NEVER: Rate = Rate::per_second(0);
const ENDLESS: u64 = u64::MAX;

/// The options of every subcommand that makes frames.
#[derive(clap::Args)]
#[group(id = "output-options")]
#[command(next_help_heading = "Output")]
pub struct Args {
    /// A .png, .gif or .apng file, numbered stills (f%04d.png), or - for raw RGBA frames
    /// [default: a window, else the terminal]
    #[arg(short, long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(Target::new))]
    output: Option<Target>,
    #[command(flatten)]
    timing: Timing,
}

impl From<Timing> for Args {
    fn from(timing: Timing) -> Self {
        Self { output: None, timing }
    }
}

/// What `-o` names.
#[derive(Clone)]
enum Target {
    Pipe,
    File(PathBuf, FileFormat),
}

impl Target {
    fn new(path: PathBuf) -> io::Result<Self> {
        if path == Path::new("-") {
            Ok(Self::Pipe)
        } else {
            FileFormat::of(&path).map(|format| Self::File(path, format))
        }
    }
}

impl Args {
    /// The frames asked for, or else those of one loop.
    pub fn frame_count(&self, show: &Show) -> u64 {
        let fps = self.fps(show);
        self.timing.frames_asked(fps).or(show.length.map(|length| frames_in(length, fps))).unwrap_or(1)
    }

    /// Whether `-o` asks for a single picture, even of something that moves.
    pub fn is_one_picture(&self) -> bool {
        matches!(self.output, Some(Target::File(_, FileFormat::Png))) && !self.timing.has_length()
    }

    /// Refuses an `-o` that names one of the files that the frames are drawn from.
    pub fn check_spares(&self, inputs: &[PathBuf]) -> anyhow::Result<()> {
        if let Some(Target::File(path, _)) = &self.output
            && let Some(input) = inputs.iter().find(|input| Recorder::could_replace(path, input))
        {
            anyhow::bail!("{}: the picture is drawn from this file: give -o another name", input.display());
        }
        Ok(())
    }

    /// Has `draw` draw each frame on a transparent canvas, and sends it where the options say.
    pub fn play(&self, show: Show, draw: impl FnMut(&mut Canvas, Moment)) -> anyhow::Result<()> {
        let destination = self.destination(&show);
        let frames = self.frames_for(&destination, &show);
        // A still in a window stays until it is closed, with no need to draw it again.
        let fps = if frames == ENDLESS && show.is_still() { ALMOST_NEVER } else { self.fps(&show) };
        let is_terminal = matches!(destination, Destination::Terminal);
        let unasked_file = match &destination {
            Destination::File(path, _) if self.output.is_none() => Some(path.clone()),
            _ => None,
        };
        let mut screens: Vec<_> = show.panel.into_iter().collect();
        if let Some(screen) = destination.open(fps, frames)? {
            screens.push(match show.look {
                _ if is_terminal => Box::new(Restyled::over(screen, show.backdrop, show.size)?),
                Some(look) => Box::new(Restyled::with_look(screen, look)?),
                None => screen,
            });
        }
        if screens.pace() == Pace::Recorded && show.is_live {
            screens.push(Box::new(RealTime));
        } else if screens.pace() == Pace::Recorded {
            screens.push(Box::new(Progress::new(frames)));
        }
        Playback::new(show.size, fps).frames(frames).play(&mut screens, draw)?;
        if let Some(path) = unasked_file {
            messages::line(format_args!("wrote {}", path.display()));
        }
        Ok(())
    }

    fn fps(&self, show: &Show) -> Rate {
        let is_gif = matches!(self.output, Some(Target::File(_, FileFormat::Gif)));
        self.timing.fps.or(show.fps).unwrap_or(if is_gif { GIF_FPS } else { USUAL_FPS })
    }

    fn destination(&self, show: &Show) -> Destination {
        if self.output.is_none()
            && show.panel.is_none()
            && let Ok(window) = Window::new(show.name, Scaling::Integer)
        {
            return Destination::Window(Box::new(window));
        }
        match &self.output {
            Some(Target::File(path, format)) => Destination::File(path.clone(), *format),
            Some(Target::Pipe) => Destination::Pipe,
            None if io::stdout().is_terminal() => Destination::Terminal,
            None if show.panel.is_some() => Destination::PanelAlone,
            None => {
                let format = if self.frame_count(show) > 1 { FileFormat::Gif } else { FileFormat::Png };
                Destination::File(Recorder::unused_path(show.name, format), format)
            }
        }
    }

    fn frames_for(&self, destination: &Destination, show: &Show) -> u64 {
        match destination {
            _ if self.timing.has_length() => self.frame_count(show),
            Destination::File(_, FileFormat::Png) => 1,
            Destination::Pipe if show.is_live => ENDLESS,
            Destination::File(..) | Destination::Pipe => self.frame_count(show),
            Destination::Terminal if show.is_still() => 1,
            _ => ENDLESS,
        }
    }
}

/// Where the frames go, besides a panel.
enum Destination {
    File(PathBuf, FileFormat),
    Pipe,
    Window(Box<Window>),
    Terminal,
    PanelAlone,
}

impl Destination {
    fn open(self, fps: Rate, frames: u64) -> anyhow::Result<Option<Box<dyn Screen>>> {
        Ok(Some(match self {
            // An APNG is a PNG too, so no frame that was asked for has to be dropped.
            Self::File(path, FileFormat::Png) if frames > 1 => {
                Box::new(Recorder::create_as(path, FileFormat::Apng, fps)?)
            }
            Self::File(path, format) => Box::new(Recorder::create_as(path, format, fps)?),
            Self::Pipe if io::stdout().is_terminal() => {
                anyhow::bail!("raw frames need a pipe or a file, not a terminal")
            }
            Self::Pipe => Box::new(RawFrames::new(io::stdout())),
            Self::Window(window) => window,
            Self::Terminal if frames == 1 => Box::new(Terminal::inline()),
            Self::Terminal => Box::new(Terminal::full_screen()?),
            Self::PanelAlone => return Ok(None),
        }))
    }
}
