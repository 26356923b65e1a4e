//! Text for debugging: one call, no set-up and no allocation, and legible on any background.

mod font;
mod graph;
mod lines;
mod pixels;
mod rgba8;
#[cfg(feature = "std")]
pub mod trace;

use core::fmt::Display;

pub use graph::FrameGraph;
pub use rgba8::Rgba8Frame;

use super::Align;
use crate::{Canvas, Color, Point, Size};

/// Each glyph's box. It is wider than the advance, so neighbours' outlines overlap.
const CELL: Size = Size::new(9, 16);
const ADVANCE: i32 = 8;
const LINE_HEIGHT: i32 = 13;

impl Canvas<'_> {
    /// Draws debug text: white, outlined and shadowed, in the built-in font.
    ///
    /// `at` is the top of the first line, at its left end, middle or right end. Characters are 8
    /// apart and lines 13. Any but printable ASCII and the no-break space draws `?`. For other
    /// fonts, see [`write`](Self::write).
    ///
    /// ```
    /// # use multiplane::{Image, text::Align};
    /// # let (mut image, lives) = (Image::new(640, 360)?, 3);
    /// # let mut canvas = image.canvas();
    /// canvas.text("60 fps", (639, 0), Align::Right);
    /// canvas.text(format_args!("lives: {lives}"), (0, 0), Align::Left);
    /// # Ok::<(), multiplane::SizeError>(())
    /// ```
    pub fn text(&mut self, text: impl Display, at: impl Into<Point>, align: Align) {
        self.tinted_text(text, at, align, Color::WHITE);
    }

    /// Draws debug [`text`](Self::text) in a colour, whose alpha also fades the outline and shadow.
    pub fn tinted_text(&mut self, text: impl Display, at: impl Into<Point>, align: Align, tint: Color) {
        let rows = self.clip_rect().rows();
        lines::for_each_run(&text, at.into(), align, rows, &mut |run, corner| {
            pixels::draw_run(self, run, corner, tint)
        });
    }
}
