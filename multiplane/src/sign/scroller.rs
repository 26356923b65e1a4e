//! The classic one-line scroller.

use core::time::Duration;

use super::{LIT, SPEED, UNLIT};
use crate::text::{FontRef, Glyph, PackedFont, Picture};
use crate::{Canvas, Color, Point, Rate};

/// One line of text that scrolls left for ever: column `i` shows the text's column
/// `(offset + i) % width`. It reads the text and the glyphs where they lie, and never allocates.
///
/// ```
/// use core::time::Duration;
/// use multiplane::sign::Scroller;
/// use multiplane::{Canvas, text::FONT_8X8};
///
/// let mut scroller = Scroller::new("HELLO ", &FONT_8X8);
/// let mut leds = [0; 96 * 8];
/// scroller.draw(&mut Canvas::new(&mut leds, 96, 8)?, Duration::from_millis(500));
///
/// // A MAX7219 takes a byte a column, and needs no canvas.
/// let mut columns = scroller.columns(Duration::from_millis(500));
/// let module: [u8; 8] = core::array::from_fn(|_| columns.next().unwrap_or(0) as u8);
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scroller<'a> {
    /// Columns a second.
    pub speed: Rate,
    /// The colour of the text.
    pub lit: Color,
    /// The colour of the rest.
    pub unlit: Color,
    text: &'a str,
    font: FontRef<'a>,
    width: u64,
    /// The first glyph of the last frame. The next frame's is near, however long the text is.
    bookmark: Bookmark,
}

#[derive(Clone, Copy, Debug, Default)]
struct Bookmark {
    byte: usize,
    column: u64,
}

impl<'a> Scroller<'a> {
    /// Red on dark red, at 30 columns a second.
    pub fn new(text: &'a str, font: &'a PackedFont<'a>) -> Self {
        let font = FontRef::from(font);
        let width = text.chars().map(|character| glyph(font, character).advance as u64).sum();
        Self { speed: SPEED, lit: LIT, unlit: UNLIT, text, font, width, bookmark: Bookmark::default() }
    }

    /// The columns of the text.
    pub fn width(&self) -> u64 {
        self.width
    }

    /// The column of the text that is on the first column of the matrix at `time`.
    pub fn offset(&self, time: Duration) -> u64 {
        self.speed.steps_in(time).checked_rem(self.width).unwrap_or(0)
    }

    /// Draws the whole canvas, one pixel an LED, with the line half way down.
    pub fn draw(&mut self, canvas: &mut Canvas, time: Duration) {
        let metrics = self.font.metrics();
        let baseline = (canvas.height() as i32 - metrics.height()).div_euclid(2) + metrics.ascent;
        canvas.clear(self.unlit);
        let mut pen = -(self.seek(time) as i32);
        let right = canvas.clip_rect().right();
        let visible = self.glyphs().map_while(|glyph| {
            let corner = (pen < right).then(|| Point::new(pen, baseline) + glyph.offset)?;
            pen = pen.saturating_add(glyph.advance);
            // A packed font has no other pictures.
            if let Picture::Bits(bitmap) = glyph.picture { Some((bitmap, corner)) } else { None }
        });
        canvas.stencil(visible, self.lit);
    }

    /// The columns from left to right, without end unless the text is empty. Bit 0 is the top row.
    pub fn columns(&mut self, time: Duration) -> impl Iterator<Item = u32> + use<'a> {
        let hidden = self.seek(time) as usize;
        let bits = |glyph: Glyph, x| {
            let rows = 0..glyph.picture.size().height.min(u32::BITS) as i32;
            rows.fold(0, |bits, y| bits | u32::from(glyph.picture.pixel((x, y)) != 0) << y)
        };
        self.glyphs().flat_map(move |glyph| (0..glyph.advance).map(move |x| bits(glyph, x))).skip(hidden)
    }

    /// Moves the bookmark to `time`, and returns how many columns of its glyph have left the matrix.
    fn seek(&mut self, time: Duration) -> u64 {
        let offset = self.offset(time);
        if offset < self.bookmark.column {
            self.bookmark = Bookmark::default();
        }
        for character in self.text[self.bookmark.byte..].chars() {
            let column = self.bookmark.column + glyph(self.font, character).advance as u64;
            if column > offset {
                break;
            }
            self.bookmark = Bookmark { byte: self.bookmark.byte + character.len_utf8(), column };
        }
        offset - self.bookmark.column
    }

    /// The glyphs from the bookmark on, round and round.
    fn glyphs(&self) -> impl Iterator<Item = Glyph<'a>> + use<'a> {
        let (font, again) = (self.font, if self.width == 0 { "" } else { self.text });
        self.text[self.bookmark.byte..]
            .chars()
            .chain(again.chars().cycle())
            .map(move |character| glyph(font, character))
    }
}

fn glyph(font: FontRef<'_>, character: char) -> Glyph<'_> {
    let blank = || Glyph::blank(font.metrics().height());
    let stand_in = || if character.is_whitespace() { font.glyph(' ') } else { font.stand_in() };
    font.glyph(character).or_else(stand_in).unwrap_or_else(blank)
}
