//! The one way out for frames: to the file that `-o` names, else a window, else the terminal, else a file here.

mod adapters;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PathBufValueParser, TypedValueParser};
use multiplane::formats::Printable;
use multiplane::screen::{FileFormat, Moment, Pace, Playback, RawFrames, Recorder, Scaling, Screen, Terminal, Window};
use multiplane::{Canvas, Color, ImageView, Rate, Size};

use self::adapters::{Progress, RealTime, Restyled};
use crate::values;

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

/// The options of everything that moves.
#[derive(clap::Args)]
pub struct Timing {
    /// Frames a second [default: 60, 50 for a GIF, or what suits a sign's speed]
    #[arg(long, value_parser = values::rate)]
    pub fps: Option<Rate>,
    /// Stop after so many frames [default: one loop for a file]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), conflicts_with = "seconds")]
    frames: Option<u64>,
    /// Stop after so many seconds
    #[arg(long, value_name = "S", value_parser = values::seconds)]
    seconds: Option<Duration>,
}

impl Timing {
    /// The frames that the options ask for, if they give a length.
    pub fn frames_asked(&self, fps: Rate) -> Option<u64> {
        self.frames.or(self.seconds.map(|length| frames_in(length, fps)))
    }

    fn has_length(&self) -> bool {
        self.frames.is_some() || self.seconds.is_some()
    }
}

/// The frames that start before the end, with slack for a length that was rounded up to a nanosecond.
fn frames_in(length: Duration, fps: Rate) -> u64 {
    fps.steps_in(length.saturating_sub(Duration::from_nanos(2))).saturating_add(1)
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

/// What a subcommand has to show.
pub struct Show<'a> {
    /// The window's title, and the stem of the file's name when there is nowhere else to go.
    pub name: &'a str,
    pub size: Size,
    /// One loop of what moves, or `None` for a still.
    pub length: Option<Duration>,
    /// The rate when `--fps` gives none, if it matters.
    pub fps: Option<Rate>,
    /// A screen that gets the frames too. With one, only `-o` makes a file.
    pub panel: Option<Box<dyn Screen + 'a>>,
    /// Whether what is drawn depends on the outside world, so that even a file must be made in real time.
    pub is_live: bool,
    /// How a file or a window shows a frame. A terminal and a panel get it as it was drawn.
    pub look: Option<Look<'a>>,
    /// What a terminal shows behind the frame.
    pub backdrop: Color,
}

impl<'a> Show<'a> {
    pub fn still(name: &'a str, size: Size) -> Self {
        Self { name, size, length: None, fps: None, panel: None, is_live: false, look: None, backdrop: Color::BLACK }
    }

    pub fn looping(name: &'a str, size: Size, length: Duration) -> Self {
        Self { length: Some(length), ..Self::still(name, size) }
    }

    fn is_still(&self) -> bool {
        self.length.is_none() && self.panel.is_none() && !self.is_live
    }
}

/// Redraws each frame on a transparent canvas of another size.
pub struct Look<'a> {
    pub size: Size,
    pub draw: &'a mut dyn FnMut(&mut Canvas, ImageView),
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
            && inputs.iter().any(|input| is_same_file(input, path))
        {
            anyhow::bail!("{}: the picture is drawn from this file: give -o another name", path.display());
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
            eprintln!("wrote {}", Printable(path.display()));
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

/// Whether both paths lead to one file that exists.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}
