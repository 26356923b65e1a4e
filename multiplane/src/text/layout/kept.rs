//! Text that is laid out once and drawn many times.

use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;
use core::time::Duration;

use super::flow::{Flow, Span, box_round};
use super::glyph_cache::{GlyphCache, Stale};
use super::markup::Markup;
use super::motion::{self, Motion, Typist};
use super::reach::Reach;
use super::style::scaled;
use super::{MarkupError, TextStyle};
use crate::text::GlyphId;
use crate::{Color, Point, Rect, Size};

/// Text with every glyph in its place. It borrows nothing, and drawing it costs only what is visible.
///
/// It is a [`Plane`](crate::Plane) whose origin is the text's position, so it takes any transform
/// and paint, a camera's included.
///
/// ```
/// use multiplane::text::{FONT_8X8, Layout, TextStyle};
/// # use multiplane::{Image, Paint};
/// # let (mut image, time) = (Image::new(320, 180)?, std::time::Duration::ZERO);
/// # let mut canvas = image.canvas();
///
/// let style = TextStyle::new(&FONT_8X8).with_wrap(160);
/// let sign = Layout::markup("Mind the [color=#f44][shake]bats[/shake][/color]!", &style)?;
/// canvas.draw_plane(&sign.at(time), (8, 8), Paint::DEFAULT);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Markup
///
/// | Tag | Effect |
/// |---|---|
/// | `[color=#f80]` | A colour. With the `css-colors` feature, any CSS colour |
/// | `[font=name]` | One of the style's [`fonts`](TextStyle::fonts) |
/// | `[icon=name]` | One of the style's [`icons`](TextStyle::icons). It needs no closing |
/// | `[link=target]` | Found by [`link_at`](Self::link_at) |
/// | `[wave]`, `[wave=3]` | Glyphs bob, by so many pixels |
/// | `[shake]`, `[shake=2]` | Glyphs tremble, by so many pixels |
/// | `[type]`, `[type=40]` | Glyphs appear one by one, 20 or so many a second |
///
/// `[/color]` and the like, or just `[/]`, close the tag that opened last; one left open runs to
/// the end. `[[` is a bracket, and [`Escaped`](super::Escaped) writes it for you.
#[derive(Clone, Default)]
pub struct Layout {
    pub(super) glyphs: Vec<Kept>,
    pub(super) rows: Vec<Row>,
    pub(super) cache: GlyphCache,
    links: Vec<LinkArea>,
    markup: Markup,
    /// In the font's pixels, like every place below.
    bounds: Rect,
    pub(super) ink: Rect,
    pub(super) factor: i32,
    typing_time: Duration,
    pub(super) moves: bool,
}

/// A glyph of a [`Layout`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacedGlyph {
    /// What it shows. An icon is U+FFFC.
    pub character: char,
    /// Where it starts on its baseline.
    pub pen: Point,
}

#[derive(Clone, Copy)]
pub(super) struct Kept {
    character: char,
    pub pen: Point,
    pub picture: Option<GlyphId>,
    pub color: Color,
    pub is_icon: bool,
    pub motion: Motion,
    /// When it appears, in milliseconds.
    pub typed_at: u32,
    pub columns: Reach,
}

#[derive(Clone)]
pub(super) struct Row {
    pub glyphs: Range<usize>,
    pub rows: Reach,
}

#[derive(Clone, Copy)]
struct LinkArea {
    rect: Rect,
    link: usize,
}

impl Layout {
    /// Lays out plain text, in which brackets are just text.
    pub fn new(text: &str, style: &TextStyle) -> Self {
        let mut layout = Self::default();
        layout.set(text, style);
        layout
    }

    /// Lays out text with [markup](#markup).
    pub fn markup(source: &str, style: &TextStyle) -> Result<Self, MarkupError> {
        let mut layout = Self::default();
        layout.set_markup(source, style).map(|()| layout)
    }

    /// Lays out other plain text in the same memory.
    pub fn set(&mut self, text: &str, style: &TextStyle) {
        self.keep(Flow { text, spans: &[Span::plain(text)], style });
    }

    /// Lays out other markup in the same memory. On an error the layout is left empty.
    pub fn set_markup(&mut self, source: &str, style: &TextStyle) -> Result<(), MarkupError> {
        let mut markup = core::mem::take(&mut self.markup);
        markup.read(source, style).inspect_err(|_| self.set("", style))?;
        self.keep(Flow { text: &markup.text, spans: &markup.spans, style });
        self.markup = markup;
        Ok(())
    }

    /// The room that it takes by its glyphs' advances and its lines' heights.
    pub fn bounds(&self) -> Rect {
        scaled(self.bounds, self.factor)
    }

    /// The size of its [`bounds`](Self::bounds).
    pub fn size(&self) -> Size {
        self.bounds().size()
    }

    /// The smallest rectangle that holds every pixel that it draws, at any time.
    pub fn ink(&self) -> Rect {
        scaled(self.ink, self.factor)
    }

    /// The number of glyphs, spaces and icons included.
    pub fn len(&self) -> usize {
        self.glyphs.len()
    }

    /// Whether there are no glyphs.
    pub fn is_empty(&self) -> bool {
        self.glyphs.is_empty()
    }

    /// The number of lines.
    pub fn line_count(&self) -> usize {
        self.rows.len()
    }

    /// The glyphs, in reading order.
    pub fn glyphs(&self) -> impl ExactSizeIterator<Item = PlacedGlyph> + DoubleEndedIterator + Clone {
        self.glyphs.iter().map(|&Kept { character, pen, .. }| PlacedGlyph {
            character,
            pen: Point::new(pen.x.saturating_mul(self.factor), pen.y.saturating_mul(self.factor)),
        })
    }

    /// Each link's target and box, once for every line that it is on.
    pub fn links(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.links.iter().map(|area| (self.markup.target(area.link), scaled(area.rect, self.factor)))
    }

    /// The target of the link at `point`, which counts from the text's position.
    pub fn link_at(&self, point: impl Into<Point>) -> Option<&str> {
        let point = point.into();
        self.links().filter(|(_, rect)| rect.contains(point)).last().map(|(target, _)| target)
    }

    /// When the last glyph under `[type]` appears.
    pub fn typing_time(&self) -> Duration {
        self.typing_time
    }

    /// A length for one seamless loop, or `None` if nothing moves. It leaves typed text standing
    /// for at least a second.
    pub fn period(&self) -> Option<Duration> {
        let typing = Duration::from_secs(
            self.typing_time.as_secs().saturating_add((self.typing_time.subsec_nanos() > 0).into()),
        );
        (self.moves || !typing.is_zero()).then(|| typing.saturating_add(motion::PERIOD))
    }

    fn keep(&mut self, flow: Flow) {
        while self.try_keep(flow).is_err() {
            self.cache = GlyphCache::default();
        }
    }

    fn try_keep(&mut self, flow: Flow) -> Result<(), Stale> {
        self.glyphs.clear();
        self.rows.clear();
        self.links.clear();
        self.cache.start_text();
        (self.ink, self.factor, self.moves) = (Rect::default(), flow.style.factor(), false);
        let (mut typist, mut outcome) = (Typist::default(), Ok(()));
        let bounds = box_round(flow.lines().map(|line| {
            let (first, first_link, mut line_ink) = (self.glyphs.len(), self.links.len(), Rect::default());
            let line_box = flow.place(&line, |piece| {
                let (look, pen) = (&flow.spans[piece.span].look, Point::new(piece.x, line.baseline));
                let Ok(copy) = self.cache.copy(piece.character, look, piece.found) else { return outcome = Err(Stale) };
                let ink = copy.map_or_else(Rect::default, |(_, ink)| look.motion.reach(ink.translated(pen)));
                line_ink = line_ink.union(ink);
                self.moves |= !look.motion.is_still();
                let own_color = if look.icon.is_some() { Some(Color::WHITE) } else { look.color };
                let opacity = Color::WHITE.with_alpha(flow.style.color.a);
                self.glyphs.push(Kept {
                    character: piece.character,
                    pen,
                    picture: copy.filter(|_| !ink.is_empty()).map(|(id, _)| id),
                    color: own_color.map_or(flow.style.color, |color| color.tinted(opacity)),
                    is_icon: look.icon.is_some(),
                    motion: look.motion,
                    typed_at: look
                        .typing
                        .map_or(0, |rate| typist.strike(rate).as_millis().try_into().unwrap_or(u32::MAX)),
                    columns: Reach::new(ink.columns()),
                });
                if let Some(link) = look.link {
                    let columns = pen.x..pen.x.saturating_add(piece.found.glyph.advance);
                    let rect = Rect::spanning(columns, line.top..line.bottom);
                    match self.links[first_link..].last_mut().filter(|area| area.link == link) {
                        Some(area) => area.rect = area.rect.union(rect),
                        None => self.links.push(LinkArea { rect, link }),
                    }
                }
            });
            Reach::order(&mut self.glyphs[first..], |glyph| &mut glyph.columns);
            self.rows.push(Row { glyphs: first..self.glyphs.len(), rows: Reach::new(line_ink.rows()) });
            self.ink = self.ink.union(line_ink);
            line_box
        }));
        Reach::order(&mut self.rows, |row| &mut row.rows);
        (self.bounds, self.typing_time) = (bounds, typist.now);
        outcome
    }
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Layout({} glyphs, {} lines, {})", self.len(), self.line_count(), self.size())
    }
}
