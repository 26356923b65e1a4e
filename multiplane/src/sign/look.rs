//! A picture as a matrix of LEDs would show it.

use core::str::FromStr;

use super::{NameError, UNLIT};
use crate::filter::Blur;
use crate::{Blend, Canvas, Color, Image, ImageView, Paint, Point, Rect, Size, SizeError, Transform};

/// How many LEDs far the glow reaches.
const GLOW_RADIUS: u8 = 2;

/// The shape of an LED. It parses from `round` or `square`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dot {
    /// A disc with a smooth edge. Under three pixels across it is square.
    #[default]
    Round,
    /// A square.
    Square,
}

impl FromStr for Dot {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        match text {
            "round" => Ok(Self::Round),
            "square" => Ok(Self::Square),
            _ => Err(NameError { expected: "round or square" }),
        }
    }
}

/// What a matrix of LEDs looks like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LedStyle {
    /// The pixels from one LED to the next.
    pub pitch: u32,
    /// The pixels between two LEDs. An LED keeps at least one.
    pub gap: u32,
    /// The shape of each.
    pub dot: Dot,
    /// How much light spills round them, from 0 to 1.
    pub glow: f64,
    /// The colour of an LED where the picture is transparent.
    pub unlit: Color,
    /// The colour between the LEDs.
    pub board: Color,
}

impl LedStyle {
    /// Round LEDs on black, with a gap that suits the pitch. At a pitch of 1 each is one plain pixel.
    pub const fn with_pitch(pitch: u32) -> Self {
        Self { pitch, gap: pitch.saturating_add(3) / 6, dot: Dot::Round, glow: 0.0, unlit: UNLIT, board: Color::BLACK }
    }

    /// How much of the pixel at `point` of an LED's cell the LED covers.
    fn coverage(&self, point: Point) -> f64 {
        let gap = self.gap.min(self.pitch - 1);
        let radius = f64::from(self.pitch - gap) / 2.0;
        let from_center = |coordinate: i32| (f64::from(coordinate) + 0.5 - f64::from(gap / 2) - radius).abs();
        let (x, y) = (from_center(point.x), from_center(point.y));
        let distance = if self.dot == Dot::Round && radius > 1.0 { libm::hypot(x, y) } else { x.max(y) };
        radius + 0.5 - distance
    }
}

impl Default for LedStyle {
    fn default() -> Self {
        Self::with_pitch(8)
    }
}

/// Draws pictures of one size as LEDs, a dot for each pixel.
///
/// ```
/// use multiplane::sign::{LedLook, LedStyle};
/// use multiplane::Image;
///
/// let frame = Image::new(32, 8)?;
/// let mut look = LedLook::new(frame.size(), LedStyle { glow: 0.6, ..LedStyle::with_pitch(10) })?;
/// let mut picture = Image::new(look.size().width, look.size().height)?;
/// look.draw(&mut picture.canvas(), &frame, (0, 0));
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct LedLook {
    style: LedStyle,
    size: Size,
    /// The coverage of one row of dots.
    dots: Image,
    /// The colour of each LED.
    leds: Image,
    /// One row of `leds`, as wide as `dots`.
    widened: Image,
    glow: Image,
    blur: Blur,
}

impl LedLook {
    /// The look of a matrix of so many LEDs.
    pub fn new(matrix: impl Into<Size>, style: LedStyle) -> Result<Self, SizeError> {
        let (matrix, pitch) = (matrix.into(), style.pitch.max(1));
        let style = LedStyle { pitch, ..style };
        let size = Size::new(matrix.width.saturating_mul(pitch), matrix.height.saturating_mul(pitch));
        crate::kernel::check_size(size)?;
        let dot = Image::from_fn(pitch, pitch, |point| Color::WHITE.faded(style.coverage(point)))?;
        let mut dots = Image::new(size.width, pitch)?;
        (0..size.width as i32).step_by(pitch as usize).for_each(|x| dots.canvas().blit(&dot, (x, 0)));
        let leds = Image::new(matrix.width, matrix.height)?;
        let glow = if style.glow > 0.0 { leds.clone() } else { Image::default() };
        Ok(Self { style, size, dots, leds, widened: Image::new(size.width, 1)?, glow, blur: Blur::new(GLOW_RADIUS) })
    }

    /// The pixels that it draws.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Draws `frame` over the canvas, with the board's top-left corner at `at`.
    pub fn draw<'a>(&mut self, canvas: &mut Canvas, frame: impl Into<ImageView<'a>>, at: impl Into<Point>) {
        let mut canvas = canvas.sub(Rect::at(at.into(), self.size));
        self.light(frame.into());
        let (pitch, width) = (self.style.pitch, self.size.width);
        let glow = Paint::SMOOTH.with_opacity(self.style.glow);
        // A row of LEDs at a time, so that its pixels stay in the cache from one layer to the next.
        for row in 0..self.leds.height() {
            let top = (row * pitch) as i32;
            let mut canvas = canvas.clip((0, top, width, pitch));
            if canvas.clip_rect().is_empty() {
                continue;
            }
            canvas.fill_rect(canvas.clip_rect(), self.style.board);
            canvas.draw(&self.glow, Transform::scale(f64::from(pitch)), glow);
            let leds = self.leds.view().crop((0, row as i32, width, 1));
            self.widened.canvas().draw(leds, Transform::scale(f64::from(pitch)), Paint::blend(Blend::Copy));
            for y in 0..pitch as i32 {
                canvas.blit_masked(&self.widened, self.dots.view().crop((0, y, width, 1)), (0, top + y));
            }
        }
    }

    /// Works out the colour of each LED, and the glow round them.
    fn light(&mut self, frame: ImageView) {
        let mut leds = self.leds.canvas();
        leds.clear(self.style.unlit);
        if self.style.glow > 0.0 {
            let mut glow = self.glow.canvas();
            glow.draw(frame, Point::ZERO, Paint::blend(Blend::Copy));
            self.blur.apply(&mut glow);
            leds.draw(&self.glow, Point::ZERO, Paint::blend(Blend::Screen).with_opacity(self.style.glow / 2.0));
        }
        leds.blit(frame, Point::ZERO);
    }
}
