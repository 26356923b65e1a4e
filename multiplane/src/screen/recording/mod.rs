//! Files and pipes as screens.

mod apng;
mod changes;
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
use crate::formats::{AtomicFile, Error, file, is_same_file, memory};
use crate::{Blend, Image, ImageView, Paint, Rate, Size};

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
        match &*file::extension(path) {
            "png" if Pattern::of(path).is_some() => Ok(Self::Numbered),
            "png" => Ok(Self::Png),
            "gif" => Ok(Self::Gif),
            "apng" => Ok(Self::Apng),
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

    /// The frames' worth of memory that its encoder and its queue can hold at once.
    fn frames_held(self) -> u64 {
        match self {
            Self::Png => 0,
            Self::Numbered => 4,
            Self::Apng => 6,
            Self::Gif => 9,
        }
    }
}

/// A file as a screen. It is written whole by [`finish`](Screen::finish), or not at all.
///
/// Frames are encoded on another thread as they come, so memory does not grow with their number.
/// [`Playback`](super::Playback) has an example.
pub struct Recorder {
    path: PathBuf,
    format: FileFormat,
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
        Ok(Self { path, format, encoder, size: None })
    }

    /// The first of `stem.png`, `stem-2.png` and so on that is not in the current folder yet.
    pub fn unused_path(stem: &str, format: FileFormat) -> PathBuf {
        let suffixes = [String::new()].into_iter().chain((2..=u64::MAX).map(|number| format!("-{number}")));
        let mut paths = suffixes.map(|suffix| PathBuf::from(format!("{stem}{suffix}.{}", format.extension())));
        paths.find(|path| path.symlink_metadata().is_err()).expect("no folder holds every name")
    }

    /// Whether a recording to `path` could replace `file`, as one of its numbered stills or as a whole.
    pub fn could_replace(path: &Path, file: &Path) -> bool {
        let still = Pattern::of(path).and_then(|pattern| pattern.path_named_like(file));
        is_same_file(still.as_deref().unwrap_or(path), file)
    }

    /// The file's path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    fn check_size(&mut self, size: Size) -> io::Result<()> {
        match self.size {
            _ if size.is_empty() => Err(refusal("a frame cannot be empty")),
            Some(first) if first != size => Err(refusal("the frames must all have one size")),
            Some(_) => Ok(()),
            None => {
                let bytes = self.format.frames_held() * size.area() * 4;
                memory::check_available(bytes, format_args!("a recording of {size}"))?;
                self.size = Some(size);
                Ok(())
            }
        }
    }
}

impl Screen for Recorder {
    fn show(&mut self, frame: ImageView) -> io::Result<ControlFlow<()>> {
        let outcome = self.check_size(frame.size()).and_then(|()| self.encoder.show(frame));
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

fn name_file(error: io::Error, path: &Path) -> io::Error {
    error.downcast::<Error>().unwrap_or_else(|error| Error::from(error).in_file(path)).into()
}

fn refusal(why: &'static str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, why)
}

fn already_ended() -> io::Error {
    refusal("the recording has ended")
}

/// Makes `image` a copy of `frame`, in its own memory if the size is right.
pub(super) fn copy_into(image: &mut Image, frame: ImageView) {
    if image.size() == frame.size() {
        image.canvas().draw(frame, (0, 0), Paint::blend(Blend::Copy));
    } else {
        *image = frame.to_image();
    }
}
