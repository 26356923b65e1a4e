//! GIF. Each frame stores only what changes, with a palette of its own.
//!
//! A frame is written when the next one comes, because that decides how long it lasts and whether
//! it must be wiped: a GIF can make a pixel transparent again in no other way.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::{io, mem};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::changes::{at_least_a_pixel, extent};
use super::palette::Indexer;
use super::{already_ended, copy_into, refusal};
use crate::formats::AtomicFile;
use crate::screen::{Pace, Screen};
use crate::{Blend, Color, Image, ImageView, Rate, Rect};

/// In hundredths of a second, like all times here. Viewers play a shorter delay as a tenth of a second.
const SHORTEST_DELAY: u64 = 2;
const FASTEST: Rate = Rate::per_second(50);

pub(super) struct Gif {
    /// Until the first frame gives the encoder its size.
    file: Option<AtomicFile>,
    encoder: Option<Encoder<AtomicFile>>,
    fps: Rate,
    frames: u64,
    /// What the frames written so far leave on a viewer's screen.
    shown: Image,
    waiting: Image,
    waiting_since: u64,
    next: Image,
    indexer: Indexer,
}

impl Gif {
    pub(super) fn new(file: AtomicFile, fps: Rate) -> Self {
        let [shown, waiting, next] = Default::default();
        let indexer = Indexer::default();
        Self { file: Some(file), encoder: None, fps, frames: 0, shown, waiting, waiting_since: 0, next, indexer }
    }

    fn start(&mut self, file: AtomicFile) -> io::Result<()> {
        let side = |side: u32| u16::try_from(side).map_err(|_| refusal("a GIF has at most 65535 pixels a side"));
        let size = self.next.size();
        let mut encoder = Encoder::new(file, side(size.width)?, side(size.height)?, &[]).map_err(to_io)?;
        encoder.set_repeat(Repeat::Infinite).map_err(to_io)?;
        self.encoder = Some(encoder);
        self.shown = Image::new(size.width, size.height).map_err(io::Error::other)?;
        mem::swap(&mut self.waiting, &mut self.next);
        Ok(())
    }

    /// Rounded from the exact time, so that errors never add up.
    fn time_of(&self, frame: u64) -> u64 {
        (self.fps.time_of(frame).as_millis() as u64 + 5) / 10
    }

    /// Writes the waiting frame, to last until `end` and make way for the next, which then waits.
    fn write_waiting(&mut self, end: u64) -> io::Result<()> {
        let encoder = self.encoder.as_mut().ok_or_else(already_ended)?;
        let (shown, waiting) = (self.shown.view(), self.waiting.view());
        let vanishing = extent(waiting, self.next.view(), |now, next| now != 0 && next == 0);
        // Decoders disagree on the colour of what the first frame does not cover.
        let is_first = self.waiting_since == 0;
        let changed =
            if is_first { Rect::from(waiting.size()) } else { extent(shown, waiting, |before, now| before != now) };
        let rect = at_least_a_pixel(changed.union(vanishing));
        let indexed = self.indexer.index(waiting.crop(rect), shown.crop(rect), !vanishing.is_empty());
        let mut frame = Frame {
            left: rect.x as u16,
            top: rect.y as u16,
            width: rect.width as u16,
            height: rect.height as u16,
            dispose: if vanishing.is_empty() { DisposalMethod::Keep } else { DisposalMethod::Background },
            transparent: indexed.transparent,
            palette: Some(indexed.palette),
            buffer: Cow::Borrowed(indexed.indices),
            ..Frame::default()
        };
        // A delay too long for its 16 bits is shared among repeats.
        while self.waiting_since < end {
            frame.delay = (end - self.waiting_since).try_into().unwrap_or(u16::MAX - SHORTEST_DELAY as u16);
            encoder.write_frame(&frame).map_err(to_io)?;
            self.waiting_since += u64::from(frame.delay);
        }
        mem::swap(&mut self.shown, &mut self.waiting);
        mem::swap(&mut self.waiting, &mut self.next);
        if !vanishing.is_empty() {
            self.shown.canvas().blend_rect(rect, Color::TRANSPARENT, Blend::Copy);
        }
        Ok(())
    }
}

impl Screen for Gif {
    fn show(&mut self, frame: ImageView) -> io::Result<ControlFlow<()>> {
        let start = self.time_of(self.frames).max(self.waiting_since + SHORTEST_DELAY);
        self.frames += 1;
        let is_overtaken = self.time_of(self.frames) <= start;
        copy_into(&mut self.next, frame);
        drop_translucency(self.next.pixels_mut());
        if let Some(file) = self.file.take() {
            self.start(file)?;
        } else if !is_overtaken && (self.fps <= FASTEST || self.next != self.waiting) {
            // When frames must go, repeats go first, so that what moves keeps its own timing.
            self.write_waiting(start)?;
        }
        Ok(ControlFlow::Continue(()))
    }

    fn pace(&self) -> Pace {
        Pace::Recorded
    }

    fn finish(&mut self) -> io::Result<()> {
        copy_into(&mut self.next, self.waiting.view());
        self.write_waiting(self.time_of(self.frames).max(self.waiting_since + SHORTEST_DELAY))?;
        Ok(self.encoder.take().ok_or_else(already_ended)?.into_inner().map_err(to_io)?.commit()?)
    }
}

/// Makes each pixel opaque or 0, whichever is nearer.
fn drop_translucency(pixels: &mut [u32]) {
    for run in pixels.chunks_mut(64) {
        if run.iter().fold(u32::MAX, |all, pixel| all & pixel) < 0xff00_0000 {
            for pixel in run {
                *pixel = if *pixel < 0x8000_0000 { 0 } else { Color::from_pixel(*pixel).with_alpha(255).to_pixel() };
            }
        }
    }
}

fn to_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
