//! Debug text in place on `R G B A` bytes.

use core::fmt::Display;

use super::{ADVANCE, CELL, lines, pixels};
use crate::kernel::{self, SCRATCH_PIXELS, check_size, convert};
use crate::text::Align;
use crate::{Canvas, Color, Point, Rect, Size, SizeError};

/// A borrowed frame of `R G B A` bytes with straight alpha, as `pixels`, video decoders and the web
/// keep them, to draw debug text on. Only the pixels under the text change.
///
/// ```
/// use multiplane::text::{Align, Rgba8Frame};
///
/// let mut bytes = vec![255; 640 * 360 * 4];
/// Rgba8Frame::new(&mut bytes, 640, 360)?.text("60 fps", (639, 0), Align::Right);
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[derive(Debug)]
pub struct Rgba8Frame<'a> {
    pixels: &'a mut [[u8; 4]],
    size: Size,
    stride: usize,
    opaque: bool,
}

impl<'a> Rgba8Frame<'a> {
    /// A frame of `height` rows of `width` pixels, one after another.
    pub fn new(bytes: &'a mut [u8], width: u32, height: u32) -> Result<Self, SizeError> {
        Self::with_stride(bytes, width, height, width as usize)
    }

    /// A frame whose rows start `stride` pixels apart. The padding is never touched.
    pub fn with_stride(bytes: &'a mut [u8], width: u32, height: u32, stride: usize) -> Result<Self, SizeError> {
        let (size, length) = (Size::new(width, height), bytes.len());
        check_size(size)?;
        let pixels = bytes.as_chunks_mut().0;
        let needed = stride.saturating_mul((height as usize).saturating_sub(1)).saturating_add(width as usize);
        if stride < width as usize {
            return Err(SizeError::StrideTooShort { stride, width });
        }
        if !size.is_empty() && pixels.len() < needed {
            return Err(SizeError::BufferTooShort { length, size });
        }
        Ok(Self { pixels, size, stride, opaque: false })
    }

    /// Declares that the frame keeps no alpha. Every fourth byte then reads as 255, whatever it holds.
    #[must_use]
    pub fn opaque(self) -> Self {
        Self { opaque: true, ..self }
    }

    /// Draws debug text, as [`Canvas::text`] does.
    pub fn text(&mut self, text: impl Display, at: impl Into<Point>, align: Align) {
        self.tinted_text(text, at, align, Color::WHITE);
    }

    /// Draws debug text in a colour, as [`Canvas::tinted_text`] does.
    pub fn tinted_text(&mut self, text: impl Display, at: impl Into<Point>, align: Align, tint: Color) {
        let frame = Rect::from(self.size);
        lines::for_each_run(&text, at.into(), align, frame.rows(), &mut |run, corner| {
            let line =
                Rect::at(corner, Size::new(run.len() as u32 * ADVANCE as u32 + 1, CELL.height)).intersection(frame);
            // The frame is cut, and not the run, so that no pixel is converted twice.
            let most = SCRATCH_PIXELS as u32 / CELL.height;
            for x in line.columns().step_by(most as usize).filter(|_| !line.is_empty()) {
                let area = Rect { x, width: most, ..line }.intersection(line);
                self.edit(area, &mut |canvas| pixels::draw_run(canvas, run, corner, tint));
            }
        });
    }

    /// Converts `area` to a canvas for `draw`, and then back.
    fn edit(&mut self, area: Rect, draw: &mut dyn FnMut(&mut Canvas)) {
        let (width, opaque) = (area.width as usize, self.opaque);
        let bytes = &mut self.pixels[area.y as usize * self.stride + area.x as usize..];
        kernel::with_scratch(area.size().area() as usize, &mut |scratch| {
            for (bytes, pixels) in bytes.chunks(self.stride).zip(scratch.chunks_mut(width)) {
                match opaque {
                    true => bytes.iter().zip(pixels).for_each(|(&bytes, pixel)| *pixel = read(bytes, true)),
                    false => convert::read_rgba8(&bytes[..width], pixels),
                }
            }
            let mut canvas = Canvas::new(scratch, area.width, area.height).expect("it was sized to fit");
            draw(&mut canvas.scrolled(area.corner()));
            for (bytes, pixels) in bytes.chunks_mut(self.stride).zip(scratch.chunks(width)) {
                write_changes(pixels, &mut bytes[..width], opaque);
            }
        });
    }
}

fn read(bytes: [u8; 4], opaque: bool) -> u32 {
    let color = Color::from(bytes);
    if opaque { color.with_alpha(255).to_pixel() } else { color.to_pixel() }
}

/// Premultiplying loses some of a translucent colour, so a pixel that is as it was is not written back.
fn write_changes(pixels: &[u32], bytes: &mut [[u8; 4]], opaque: bool) {
    if bytes.iter().fold(u32::MAX, |all, &bytes| all & u32::from_le_bytes(bytes)) >> 24 == 255 {
        return convert::to_rgba8(pixels, true, bytes);
    }
    for (&pixel, bytes) in pixels.iter().zip(bytes).filter(|(pixel, bytes)| **pixel != read(**bytes, opaque)) {
        let Color { r, g, b, a } = Color::from_pixel(pixel);
        *bytes = [r, g, b, a];
    }
}
