//! Animated PNG. Each frame replaces the rectangle in which it differs from the last.

use std::io::{self, Seek, SeekFrom};
use std::ops::ControlFlow;

use super::changes::{at_least_a_pixel, extent};
use super::{already_ended, copy_into};
use crate::formats::AtomicFile;
use crate::formats::image::png::{compress, write_chunk, write_header};
use crate::screen::{Pace, Screen};
use crate::{Image, ImageView, Rate};

/// Where the `acTL` chunk starts: after the signature and `IHDR`.
const FRAME_COUNT_OFFSET: u64 = 8 + 25;
const KEEP_THEN_REPLACE: [u8; 2] = [0, 0];

pub(super) struct Apng {
    file: Option<AtomicFile>,
    fps: Rate,
    last: Image,
    frames: u32,
    /// The `fcTL` and `fdAT` chunks so far, which share one numbering.
    chunks: u32,
}

impl Apng {
    pub(super) fn new(file: AtomicFile, fps: Rate) -> Self {
        Self { file: Some(file), fps, last: Image::default(), frames: 0, chunks: 0 }
    }
}

impl Screen for Apng {
    fn show(&mut self, frame: ImageView) -> io::Result<ControlFlow<()>> {
        let file = self.file.as_mut().ok_or_else(already_ended)?;
        let rect = if self.frames == 0 {
            write_header(file, frame.size())?;
            write_frame_count(file, 0)?;
            frame.size().into()
        } else {
            at_least_a_pixel(extent(self.last.view(), frame, |before, after| before != after))
        };
        let place = [self.chunks, rect.width, rect.height, rect.x as u32, rect.y as u32].map(u32::to_be_bytes);
        let delay = delay_fraction(self.fps).map(u16::to_be_bytes);
        write_chunk(file, b"fcTL", &[place.as_flattened(), delay.as_flattened(), &KEEP_THEN_REPLACE])?;
        self.chunks += 1;
        for data in compress(frame.crop(rect)) {
            if self.frames == 0 {
                write_chunk(file, b"IDAT", &[&data])?;
            } else {
                write_chunk(file, b"fdAT", &[&self.chunks.to_be_bytes(), &data])?;
                self.chunks += 1;
            }
        }
        self.frames += 1;
        copy_into(&mut self.last, frame);
        Ok(ControlFlow::Continue(()))
    }

    fn pace(&self) -> Pace {
        Pace::Recorded
    }

    fn finish(&mut self) -> io::Result<()> {
        let mut file = self.file.take().ok_or_else(already_ended)?;
        write_chunk(&mut file, b"IEND", &[])?;
        file.seek(SeekFrom::Start(FRAME_COUNT_OFFSET))?;
        write_frame_count(&mut file, self.frames)?;
        Ok(file.commit()?)
    }
}

fn write_frame_count(file: &mut AtomicFile, frames: u32) -> io::Result<()> {
    const FOREVER: [u8; 4] = [0; 4];
    write_chunk(file, b"acTL", &[&frames.to_be_bytes(), &FOREVER])
}

/// The seconds of one frame, as the nearest fraction of 16-bit numbers over a power of ten.
fn delay_fraction(fps: Rate) -> [u16; 2] {
    let (mut seconds, mut frames) = (1000, fps.per_kilosecond());
    while seconds > 1 && (frames.is_multiple_of(10) || frames > u16::MAX.into()) {
        (seconds, frames) = (seconds / 10, frames.saturating_add(5) / 10);
    }
    [seconds, frames.try_into().unwrap_or(u16::MAX)]
}
