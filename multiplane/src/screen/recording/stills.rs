//! PNG files: one, or one a frame.

use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::{already_ended, refusal};
use crate::ImageView;
use crate::formats::AtomicFile;
use crate::screen::{Pace, Screen};

pub(super) struct Still {
    file: Option<AtomicFile>,
    has_frame: bool,
}

impl Still {
    pub(super) fn new(file: AtomicFile) -> Self {
        Self { file: Some(file), has_frame: false }
    }
}

impl Screen for Still {
    fn show(&mut self, frame: ImageView) -> io::Result<ControlFlow<()>> {
        if self.has_frame {
            return Err(refusal("a .png holds one frame; use .apng, .gif or f%04d.png"));
        }
        // A file that failed half-way is not put back, so it cannot be finished.
        let mut file = self.file.take().ok_or_else(already_ended)?;
        frame.write_png(&mut file)?;
        *self = Self { file: Some(file), has_frame: true };
        Ok(ControlFlow::Continue(()))
    }

    fn pace(&self) -> Pace {
        Pace::Recorded
    }

    fn finish(&mut self) -> io::Result<()> {
        Ok(self.file.take().ok_or_else(already_ended)?.commit()?)
    }
}

/// A path whose file name has a place for a number: `%d`, or `%04d` for four digits or more.
pub(super) struct Pattern {
    folder: PathBuf,
    before: String,
    digits: u8,
    after: String,
}

impl Pattern {
    pub(super) fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        name.match_indices('%').find_map(|(at, _)| {
            let (width, after) = name[at + 1..].split_once('d')?;
            let digits = if width.is_empty() { 1 } else { width.parse().ok()? };
            Some(Self { folder: path.parent()?.into(), before: name[..at].into(), digits, after: after.into() })
        })
    }

    /// The path of the still that would have the name of `file`, in some folder.
    pub(super) fn path_named_like(&self, file: &Path) -> Option<PathBuf> {
        let name = file.file_name()?.to_str()?;
        let number = name.get(self.before.len()..name.len().checked_sub(self.after.len())?)?;
        Some(self.path(number.parse().ok()?))
    }

    fn path(&self, number: u64) -> PathBuf {
        self.folder.join(format!("{}{number:0digits$}{}", self.before, self.after, digits = self.digits.into()))
    }
}

pub(super) struct Numbered {
    pattern: Pattern,
    next: u64,
}

impl Numbered {
    pub(super) fn new(pattern: Pattern) -> Self {
        Self { pattern, next: 0 }
    }
}

impl Screen for Numbered {
    fn show(&mut self, frame: ImageView) -> io::Result<ControlFlow<()>> {
        frame.save(self.pattern.path(self.next))?;
        self.next += 1;
        Ok(ControlFlow::Continue(()))
    }

    fn pace(&self) -> Pace {
        Pace::Recorded
    }
}
