//! Text that is laid out as it is drawn, and not kept.

use super::TextStyle;
use super::flow::{Flow, Span, box_round};
use super::painter::{Painter, Pass};
use super::style::scaled;
use crate::text::Glyph;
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
    let mut painter = Painter::new(canvas);
    for &pass in Pass::all(font.has_layers() || fallbacks.iter().any(|font| font.has_layers())) {
        for line in flow.lines() {
            flow.place(
                &line,
                #[inline(always)]
                |piece| painter.paint(pass, piece.found, at + Point::new(piece.x, line.baseline), color),
            );
        }
    }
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
