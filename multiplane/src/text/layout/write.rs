//! Text that is laid out as it is drawn, and not kept.

use super::TextStyle;
use super::flow::{Flow, Line, Span, box_round};
use super::painter::{Painter, Pass};
use super::style::scaled;
use crate::text::{FontRef, Glyph, Picture, characters};
use crate::{Canvas, Paint, Plane, Point, Rect, Transform};

/// The room that text takes, from its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    /// By the glyphs' advances and the lines' heights. Text is aligned by this, so digits that
    /// change do not move their neighbours.
    pub bounds: Rect,
    /// The smallest rectangle that holds every pixel drawn.
    pub ink: Rect,
}

impl Canvas<'_> {
    /// Draws a string in any font, with no allocation. Brackets are just text; for markup, or to
    /// transform text, see [`Layout`](super::Layout).
    ///
    /// ```
    /// use multiplane::text::{FONT_8X8, TextStyle};
    /// # use multiplane::{Color, Image};
    /// # let mut image = Image::new(320, 180)?;
    /// # let mut canvas = image.canvas();
    ///
    /// canvas.write("GAME OVER", (8, 8), &TextStyle::new(&FONT_8X8).with_color(Color::RED));
    /// # Ok::<(), multiplane::SizeError>(())
    /// ```
    pub fn write(&mut self, text: &str, at: impl Into<Point>, style: &TextStyle) {
        let (flow, at) = (Flow { text, spans: &[Span::plain(text)], style }, at.into());
        match style.factor() {
            1 => paint(self, flow, at),
            factor => {
                let unscaled = Unscaled { flow, bounds: extent(flow, |glyph| glyph.bounds()).ink };
                self.draw_plane(&unscaled, Transform::from(at) * Transform::scale(factor.into()), Paint::DEFAULT);
            }
        }
    }
}

impl TextStyle<'_> {
    /// The room that [`Canvas::write`] takes for `text`.
    pub fn measure(&self, text: &str) -> Extent {
        let Extent { bounds, ink } =
            extent(Flow { text, spans: &[Span::plain(text)], style: self }, |glyph| glyph.ink());
        Extent { bounds: scaled(bounds, self.factor()), ink: scaled(ink, self.factor()) }
    }
}

fn extent(flow: Flow, ink_of: fn(Glyph) -> Rect) -> Extent {
    let mut ink = Rect::default();
    let bounds = box_round(flow.lines().map(|line| {
        flow.place(&line, |piece| ink = ink.union(ink_of(piece.found.glyph).translated((piece.x, line.baseline))))
    }));
    Extent { bounds, ink }
}

fn paint(canvas: &mut Canvas, flow: Flow, at: Point) {
    let TextStyle { font, fallbacks, color, .. } = *flow.style;
    let has_halos = font.has_layers() || fallbacks.iter().any(|font| font.has_layers());
    for &pass in Pass::all(has_halos) {
        for line in flow.lines() {
            let drawn = match font {
                _ if has_halos => line.bytes.start,
                FontRef::Packed(&font) => {
                    stencil_start(canvas, flow, &line, at, move |character| font.glyph(character))
                }
                FontRef::Font(font) if font.kerning_pairs().len() > 0 => line.bytes.start,
                FontRef::Font(font) => stencil_start(canvas, flow, &line, at, |character| font.glyph(character)),
            };
            if drawn < line.bytes.end {
                let mut painter = Painter::new(canvas);
                flow.place(
                    &line,
                    #[inline(always)]
                    |piece| {
                        if piece.offset >= drawn {
                            painter.paint(pass, piece.found, at + Point::new(piece.x, line.baseline), color);
                        }
                    },
                );
            }
        }
    }
}

/// Draws a line for as long as each character is simply one 1-bit glyph, which is usually to its
/// end, and returns the offset where it stopped. With nothing to decide, the loop is several times faster.
#[inline(never)]
fn stencil_start<'a>(
    canvas: &mut Canvas,
    flow: Flow,
    line: &Line,
    at: Point,
    glyph_of: impl Fn(char) -> Option<Glyph<'a>>,
) -> usize {
    let simple = characters::simple_start(&flow.text[line.bytes.clone()]);
    let (mut x, spacing, mut left_over) = (flow.start(line), flow.style.letter_spacing, 0);
    let (mut rest, baseline, stopped) = (simple.chars(), line.baseline, &mut left_over);
    let bitmaps = core::iter::from_fn(move || {
        let character = rest.next()?;
        let Some(Glyph { picture: Picture::Bits(bitmap), offset, advance }) = glyph_of(character) else {
            *stopped = rest.as_str().len() + character.len_utf8();
            return None;
        };
        let corner = at + Point::new(x, baseline) + offset;
        x = x.saturating_add(advance).saturating_add(spacing);
        Some((bitmap, corner))
    });
    canvas.stencil(bitmaps, flow.style.color);
    line.bytes.start + simple.len() - left_over
}

struct Unscaled<'a> {
    flow: Flow<'a>,
    bounds: Rect,
}

impl Plane for Unscaled<'_> {
    fn bounds(&self) -> Rect {
        self.bounds
    }

    fn compose(&self, canvas: &mut Canvas) {
        paint(canvas, self.flow, Point::ZERO);
    }
}
