//! Files and pipes as screens.

mod apng;
mod gif;
mod palette;
mod raw;
mod stills;
mod threaded;

use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

pub use self::raw::RawFrames;
use self::stills::{Numbered, Pattern, Still};
use self::threaded::Threaded;
use super::{Pace, Screen, interrupt};
use crate::formats::{AtomicFile, Cause, Error};
use crate::{Blend, Image, ImageView, Paint, Rate, Rect, Size};

/// The kinds of file that a [`Recorder`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileFormat {
    /// One frame.
    Png,
    /// A loop at up to 50 frames a second, with up to 256 new colours a frame and no translucency.
    Gif,
    /// An exact loop.
    Apng,
    /// A PNG a frame, numbered from 0 where the name has `%d` or, padded, `%04d`.
    Numbered,
}

impl FileFormat {
    /// The format that a file's name asks for.
    pub fn of(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") if Pattern::of(path).is_some() => Ok(Self::Numbered),
            Some("png") => Ok(Self::Png),
            Some("gif") => Ok(Self::Gif),
            Some("apng") => Ok(Self::Apng),
            _ => Err(refusal("the name must end in .png, .gif or .apng")),
        }
    }

    fn extension(self) -> &'static str {
        match self {
            Self::Png | Self::Numbered => "png",
            Self::Gif => "gif",
            Self::Apng => "apng",
        }
    }
}

/// A file as a screen. It is written whole by [`finish`](Screen::finish), or not at all.
///
/// Frames are encoded on another thread as they come, so memory does not grow with their number.
/// [`Playback`](super::Playback) has an example.
pub struct Recorder {
    path: PathBuf,
    encoder: Box<dyn Screen + Send>,
    size: Option<Size>,
}

impl Recorder {
    /// Starts a file of the [format](FileFormat) that its name asks for.
    pub fn create(path: impl AsRef<Path>, fps: Rate) -> io::Result<Self> {
        let format = FileFormat::of(&path).map_err(|error| name_file(error, path.as_ref()))?;
        Self::create_as(path, format, fps)
    }

    /// Starts a file of this `format`, whatever its extension.
    pub fn create_as(path: impl AsRef<Path>, format: FileFormat, fps: Rate) -> io::Result<Self> {
        let path = path.as_ref().to_owned();
        let encoder: Box<dyn Screen + Send> = match format {
            FileFormat::Png => Box::new(Still::new(AtomicFile::create(&path)?)),
            FileFormat::Gif => Box::new(Threaded::new(gif::Gif::new(AtomicFile::create(&path)?, fps))),
            FileFormat::Apng => Box::new(Threaded::new(apng::Apng::new(AtomicFile::create(&path)?, fps))),
            FileFormat::Numbered => {
                let pattern = Pattern::of(&path).ok_or_else(|| name_file(refusal("the name needs a %d"), &path))?;
                Box::new(Threaded::new(Numbered::new(pattern)))
            }
        };
        Ok(Self { path, encoder, size: None })
    }

    /// The first of `stem.png`, `stem-2.png` and so on that is not in the current folder yet.
    pub fn unused_path(stem: &str, format: FileFormat) -> PathBuf {
        let suffixes = [String::new()].into_iter().chain((2..=u64::MAX).map(|number| format!("-{number}")));
        let mut paths = suffixes.map(|suffix| PathBuf::from(format!("{stem}{suffix}.{}", format.extension())));
        paths.find(|path| path.symlink_metadata().is_err()).expect("no folder holds every name")
    }

    /// The file's path.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Screen for Recorder {
    fn show(&mut self, frame: ImageView) -> io::Result<ControlFlow<()>> {
        let outcome = if frame.size().is_empty() {
            Err(refusal("a frame cannot be empty"))
        } else if *self.size.get_or_insert(frame.size()) != frame.size() {
            Err(refusal("the frames must all have one size"))
        } else {
            self.encoder.show(frame)
        };
        outcome.map_err(|error| name_file(error, &self.path))
    }

    fn pace(&self) -> Pace {
        Pace::Recorded
    }

    fn finish(&mut self) -> io::Result<()> {
        let outcome = if interrupt::is_pending() {
            Err(io::Error::new(io::ErrorKind::Interrupted, "interrupted before the last frame"))
        } else if self.size.is_none() {
            Err(refusal("there are no frames"))
        } else {
            self.encoder.finish()
        };
        outcome.map_err(|error| name_file(error, &self.path))
    }
}

/// Keeps the message, and the kind of an error that came from the system.
impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        match error.cause() {
            Cause::Io(cause) => Self::new(cause.kind(), error),
            _ => Self::new(io::ErrorKind::InvalidData, error),
        }
    }
}

fn name_file(error: io::Error, path: &Path) -> io::Error {
    error.downcast::<Error>().unwrap_or_else(|error| Error::from(error).in_file(path)).into()
}

fn refusal(why: &'static str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, why)
}

fn already_ended() -> io::Error {
    refusal("the recording has ended")
}

/// The smallest rectangle round the pixels of two equally large frames that `differ`.
fn extent(before: ImageView, after: ImageView, differ: impl Fn(u32, u32) -> bool) -> Rect {
    let rows = (0..).zip(before.rows().zip(after.rows()));
    let spans = rows.filter_map(|(y, (before, after))| {
        let differences = before.iter().zip(after).map(|(&before, &after)| differ(before, after));
        // With no early exit this is vectorised, and it settles most rows.
        differences.clone().fold(false, |any, differs| any | differs).then_some(())?;
        let (first, last) = (differences.clone().position(|is| is)?, differences.clone().rposition(|is| is)?);
        Some(Rect::spanning(first as i32..last as i32 + 1, y..y + 1))
    });
    spans.reduce(Rect::union).unwrap_or(Rect::new(0, 0, 0, 0))
}

/// Both formats need a pixel even in a frame that changes nothing.
fn at_least_a_pixel(rect: Rect) -> Rect {
    if rect.is_empty() { Rect::new(0, 0, 1, 1) } else { rect }
}

/// Makes `image` a copy of `frame`, in its own memory if the size is right.
pub(super) fn copy_into(image: &mut Image, frame: ImageView) {
    if image.size() == frame.size() {
        image.canvas().draw(frame, (0, 0), Paint::blend(Blend::Copy));
    } else {
        *image = frame.to_image();
    }
}
