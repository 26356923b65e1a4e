//! Bare frames for another program.

use std::io::{self, Write};
use std::ops::ControlFlow;

use crate::screen::{Pace, Screen, until_closed};
use crate::{ImageView, Rect};

/// About so many pixels are converted at a time, so that a large frame is not held twice.
const STRIP_PIXELS: u32 = 1 << 18;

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
        let height = STRIP_PIXELS.div_ceil(frame.width().max(1));
        for top in (0..frame.height() as i32).step_by(height as usize) {
            let strip = frame.crop(Rect::new(0, top, frame.width(), height));
            self.bytes.resize(strip.size().area() as usize * 4, 0);
            strip.write_rgba8(&mut self.bytes).expect("the buffer was made to fit");
            if until_closed(&mut self.writer, &self.bytes)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn pace(&self) -> Pace {
        Pace::Recorded
    }
}
