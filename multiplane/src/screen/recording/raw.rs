//! Bare frames for another program.

use std::io::{self, Write};
use std::ops::ControlFlow;

use crate::ImageView;
use crate::screen::{Pace, Screen, until_closed};

/// Writes each frame as `R G B A` bytes with straight alpha and no header, as
/// `ffmpeg -f rawvideo -pixel_format rgba` reads them. A closed pipe ends the run quietly.
#[derive(Debug)]
pub struct RawFrames<W> {
    writer: W,
    bytes: Vec<u8>,
}

impl<W: Write> RawFrames<W> {
    /// A screen that writes to `writer`.
    pub fn new(writer: W) -> Self {
        Self { writer, bytes: Vec::new() }
    }
}

impl<W: Write> Screen for RawFrames<W> {
    fn show(&mut self, frame: ImageView) -> io::Result<ControlFlow<()>> {
        self.bytes.resize(frame.size().area() as usize * 4, 0);
        frame.write_rgba8(&mut self.bytes).expect("the buffer was made to fit");
        until_closed(&mut self.writer, &self.bytes)
    }

    fn pace(&self) -> Pace {
        Pace::Recorded
    }
}
