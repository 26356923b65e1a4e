//! The screenshot and GIF keys. What they save, or fail to, goes to standard error, and the game goes on.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::formats::Printable;
use crate::screen::{FileFormat, Recorder, Screen};
use crate::{ImageView, Rate};

pub(super) struct Capture {
    stem: String,
    fps: Rate,
    gif: Option<Recorder>,
}

impl Capture {
    /// Files are named after the letters and digits of `title`, and go in the current folder.
    pub(super) fn new(title: &str, fps: Rate) -> Self {
        let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let stem = words.take(6).collect::<Vec<_>>().join("-").to_lowercase();
        Self { stem: if stem.is_empty() { "frame".into() } else { stem }, fps, gif: None }
    }

    pub(super) fn screenshot(&self, frame: ImageView) {
        let path = Recorder::unused_path(&self.stem, FileFormat::Png);
        report("wrote", frame.save(&path).map(|()| path).map_err(Into::into));
    }

    pub(super) fn toggle_gif(&mut self) {
        if self.is_recording() {
            return self.end_gif();
        }
        let recorder = Recorder::create(Recorder::unused_path(&self.stem, FileFormat::Gif), self.fps);
        report("recording", recorder.map(|recorder| self.gif.insert(recorder).path().into()));
    }

    pub(super) fn is_recording(&self) -> bool {
        self.gif.is_some()
    }

    /// Adds a frame to the GIF. One that cannot be added, as after a change of size, ends it.
    pub(super) fn record(&mut self, frame: ImageView) {
        if let Some(Err(error)) = self.gif.as_mut().map(|gif| gif.show(frame)) {
            report("", Err(error));
            self.end_gif();
        }
    }

    fn end_gif(&mut self) {
        if let Some(mut gif) = self.gif.take() {
            report("wrote", gif.finish().map(|()| gif.path().into()));
        }
    }
}

/// Closing the window keeps what was being recorded.
impl Drop for Capture {
    fn drop(&mut self) {
        self.end_gif();
    }
}

fn report(verb: &str, outcome: io::Result<PathBuf>) {
    // A game that was started from an icon may have nowhere to write.
    let _ = match outcome {
        Ok(path) => writeln!(io::stderr(), "{verb} {}", Printable(path.display())),
        Err(error) => writeln!(io::stderr(), "{error}"),
    };
}
