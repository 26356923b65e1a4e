//! Drawing a kept layout: at rest, at a time, in part or in another colour.

use core::time::Duration;

use super::Layout;
use super::motion::Phase;
use super::painter::{Painter, Pass};
use super::reach::Reach;
use crate::{Canvas, Color, Paint, Plane, Point, Rect, Transform};

/// A [`Layout`] as it looks on one frame. Draw it with [`Canvas::draw_plane`].
#[derive(Clone, Copy, Debug)]
pub struct LayoutView<'a> {
    layout: &'a Layout,
    /// `None` is at rest, with everything typed.
    time: Option<Duration>,
    count: usize,
    tint: Color,
    /// The layout's scale, or 1 for the picture that is then enlarged.
    factor: i32,
}

impl Layout {
    /// The text at rest, with everything typed: what drawing the layout itself shows.
    pub fn view(&self) -> LayoutView<'_> {
        LayoutView { layout: self, time: None, count: usize::MAX, tint: Color::WHITE, factor: self.factor }
    }

    /// The text as its markup has moved and typed it by `time`.
    pub fn at(&self, time: Duration) -> LayoutView<'_> {
        LayoutView { time: Some(time), ..self.view() }
    }
}

impl LayoutView<'_> {
    /// Shows only the first `count` glyphs.
    #[must_use]
    pub fn first(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// Multiplies the letters' colours. Outlines, shadows and icons take only its alpha.
    #[must_use]
    pub fn tinted(self, tint: Color) -> Self {
        Self { tint: self.tint.tinted(tint), ..self }
    }
}

impl Plane for LayoutView<'_> {
    fn bounds(&self) -> Rect {
        if self.factor > 1 { self.layout.ink() } else { self.layout.ink }
    }

    fn compose(&self, canvas: &mut Canvas) {
        if self.factor > 1 {
            let unscaled = Self { factor: 1, ..*self };
            return canvas.draw_plane(&unscaled, Transform::scale(self.factor.into()), Paint::DEFAULT);
        }
        let (layout, clip) = (self.layout, canvas.clip_rect());
        let phase = self.time.filter(|_| layout.moves).map(Phase::at);
        let millis = self.time.and_then(|time| time.as_millis().try_into().ok()).unwrap_or(u32::MAX);
        let mut painter = Painter::new(canvas);
        for &pass in Pass::all(layout.cache.has_layers()) {
            for row in &layout.rows[Reach::visible(&layout.rows, |row| row.rows, clip.rows())] {
                let visible = Reach::visible(&layout.glyphs[row.glyphs.clone()], |glyph| glyph.columns, clip.columns());
                for index in row.glyphs.start + visible.start..self.count.min(row.glyphs.start + visible.end) {
                    let glyph = &layout.glyphs[index];
                    let shown = glyph.picture.filter(|_| glyph.typed_at <= millis);
                    let Some(found) = shown.and_then(|id| layout.cache.get(id)) else { continue };
                    let stray = phase.as_ref().map_or(Point::ZERO, |phase| glyph.motion.offset(index, phase));
                    let color = match self.tint {
                        Color::WHITE => glyph.color,
                        tint if glyph.is_icon => glyph.color.tinted(Color::WHITE.with_alpha(tint.a)),
                        tint => glyph.color.tinted(tint),
                    };
                    painter.paint(pass, found, glyph.pen + stray, color);
                }
            }
        }
    }
}

impl Plane for Layout {
    fn bounds(&self) -> Rect {
        self.ink()
    }

    fn compose(&self, canvas: &mut Canvas) {
        self.view().compose(canvas);
    }
}
