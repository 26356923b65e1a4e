//! Breaks text into lines, and moves the pen along them. Everything is in the font's pixels.

use core::ops::{ControlFlow, Range};

use super::motion::Motion;
use super::{Align, TextStyle, VerticalAlign};
use crate::text::characters::{self, Composed};
use crate::text::font_ref::Found;
use crate::text::{Font, FontRef, Glyph, Metrics, Picture};
use crate::{Color, Point, Rate, Rect, Sprite};

/// What markup says of a stretch of text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Look {
    /// A place among the style's named fonts.
    pub font: Option<usize>,
    /// A place among the style's icons. The stretch is then one character, which stands for it.
    pub icon: Option<usize>,
    /// A place among the markup's links.
    pub link: Option<usize>,
    pub color: Option<Color>,
    pub motion: Motion,
    pub typing: Option<Rate>,
}

/// A stretch of text that starts where the one before ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub end: usize,
    pub look: Look,
}

impl Span {
    pub fn plain(text: &str) -> Self {
        Self { end: text.len(), look: Look::default() }
    }
}

pub(super) struct Line {
    pub bytes: Range<usize>,
    pub top: i32,
    pub baseline: i32,
    pub bottom: i32,
}

/// A character's glyph, in its place along a line.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub character: char,
    pub found: Found<'a>,
    pub x: i32,
    /// The place of its span.
    pub span: usize,
    /// Where it is in the text.
    pub offset: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Flow<'a> {
    pub text: &'a str,
    pub spans: &'a [Span],
    pub style: &'a TextStyle<'a>,
}

impl<'a> Flow<'a> {
    /// The lines, placed by the vertical alignment. There is always one.
    pub fn lines(self) -> impl Iterator<Item = Line> {
        let height = || self.lines_from(0).map(|line| line.bottom).max().unwrap_or(0);
        self.lines_from(match self.style.vertical_align {
            VerticalAlign::Top => 0,
            VerticalAlign::Baseline => self.lines_from(0).next().map_or(0, |line| line.baseline.saturating_neg()),
            VerticalAlign::Middle => -(height() / 2),
            VerticalAlign::Bottom => height().saturating_neg(),
        })
    }

    /// Hands `visit` each piece of a line, aligned, and returns the line's box by advance.
    #[inline(always)]
    pub fn place(self, line: &Line, mut visit: impl FnMut(Piece<'a>)) -> Rect {
        let start = self.start(line);
        let width = self.walk(
            line.bytes.clone(),
            #[inline(always)]
            |piece| {
                visit(Piece { x: piece.x.saturating_add(start), ..piece });
                ControlFlow::Continue(())
            },
        );
        Rect::spanning(start..start.saturating_add(width.continue_value().unwrap_or(0)), line.top..line.bottom)
    }

    /// Where the alignment puts a line's first pen.
    pub fn start(self, line: &Line) -> i32 {
        match self.style.align {
            Align::Left => 0,
            align => align.start(self.width(line.bytes.clone())),
        }
    }

    fn width(self, bytes: Range<usize>) -> i32 {
        self.walk(bytes, |_| ControlFlow::Continue(())).continue_value().unwrap_or(0)
    }

    fn lines_from(self, mut top: i32) -> impl Iterator<Item = Line> {
        let own = self.style.font.metrics();
        let gap = self.style.line_height.unwrap_or(own.line_height).saturating_sub(own.height());
        paragraphs(self.text).flat_map(move |paragraph| self.wrapped(paragraph)).map(move |bytes| {
            let heights = self.spans_in(bytes.clone()).map(|(span, _)| self.metrics(&self.spans[span].look));
            let Metrics { ascent, descent, .. } = heights
                .fold(own, |most, next| Metrics::new(most.ascent.max(next.ascent), most.descent.max(next.descent)));
            let baseline = top.saturating_add(ascent);
            let line = Line { bytes, top, baseline, bottom: baseline.saturating_add(descent) };
            top = line.bottom.saturating_add(gap);
            line
        })
    }

    fn wrapped(self, paragraph: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let mut rest = Some(paragraph);
        core::iter::from_fn(move || {
            let Range { start, end } = rest.take()?;
            let Some(wrap) = self.style.wrap else { return Some(start..end) };
            let next = self.next_line(start..end, i64::from(wrap) / i64::from(self.style.factor()));
            rest = next.map(|next| next..end);
            Some(start..start + trimmed(&self.text[start..next.unwrap_or(end)]).len())
        })
    }

    /// Where the second line of `bytes` starts, if they do not fit in `width`.
    fn next_line(self, bytes: Range<usize>, width: i64) -> Option<usize> {
        let start = bytes.start;
        let overflow = self.walk(bytes, |Piece { character, found, x, offset, .. }| {
            let advance = found.glyph.advance;
            let overflows = i64::from(x) + i64::from(advance) > width && advance > 0 && offset > start;
            match overflows && !characters::is_breaking_space(character) {
                true => ControlFlow::Break(offset),
                false => ControlFlow::Continue(()),
            }
        });
        let overflow = overflow.break_value()?;
        let line = &self.text[start..self.text.ceil_char_boundary(overflow + 1)];
        let between_words = characters::last_break(line).filter(|&length| !trimmed(&line[..length]).is_empty());
        Some(between_words.map_or(overflow, |length| start + length))
    }

    /// Moves the pen from 0 along `bytes`, to the end of the last advance or until `visit` stops it.
    #[inline(always)]
    fn walk(
        self,
        bytes: Range<usize>,
        mut visit: impl FnMut(Piece<'a>) -> ControlFlow<usize>,
    ) -> ControlFlow<usize, i32> {
        let (mut pen, mut spacing) = (0_i32, 0);
        // The character before, if it can be kerned with: only glyphs of the same font can.
        let mut before: Option<(char, &Font)> = None;
        for (span, bytes) in self.spans_in(bytes) {
            let look = &self.spans[span].look;
            let (font, icon) = (self.font(look), self.icon(look));
            for (offset, character) in Composed::new(&self.text[bytes.clone()]) {
                let mut x = pen.saturating_add(spacing);
                let is_ordinary = character >= ' ' && icon.is_none();
                let found = match font.find(character) {
                    _ if characters::is_invisible(character) => continue,
                    Some(found) if is_ordinary => found,
                    _ => match icon.map(Found::from).or_else(|| self.find_other(font, character, x)) {
                        Some(found) => found,
                        None => continue,
                    },
                };
                if let (Some((left, its_font)), Some((font, _))) = (before, found.origin)
                    && core::ptr::eq(font, its_font)
                {
                    x = x.saturating_add(font.kerning(left, character));
                }
                before = found.origin.map(|(font, _)| (character, font));
                visit(Piece { character, found, x, span, offset: bytes.start + offset })?;
                (pen, spacing) = (x.saturating_add(found.glyph.advance), self.style.letter_spacing);
            }
        }
        ControlFlow::Continue(pen)
    }

    /// What to draw, if anything, for a control character or one that `font` lacks, with the pen at `x`.
    #[cold]
    fn find_other(self, font: FontRef<'a>, character: char, x: i32) -> Option<Found<'a>> {
        if character == '\t' {
            let width = self.style.tab_width.map_or(4 * i64::from(font.space()), i64::from);
            let width = width.clamp(1, i16::MAX.into()) as i32;
            // The letter spacing that follows is taken off, so that the next glyph is on the stop.
            return Some(Glyph::blank((width - x.rem_euclid(width)).saturating_sub(self.style.letter_spacing)).into());
        }
        let fonts = || [font, self.style.font].into_iter().chain(self.style.fallbacks.iter().copied());
        let space = Found::from(Glyph::blank(font.space()));
        match fonts().find_map(|font| font.find(character)) {
            _ if matches!(character, ' ' | '\u{a0}') => Some(space),
            Some(found) => Some(found),
            None if characters::is_accent(character) => None,
            None if character.is_whitespace() => Some(space),
            None => fonts().find_map(FontRef::find_stand_in).or(Some(space)),
        }
    }

    /// The place of each span that reaches into `bytes`, and its share of them.
    #[inline]
    fn spans_in(self, bytes: Range<usize>) -> impl Iterator<Item = (usize, Range<usize>)> {
        let (first, mut start) = (self.spans.partition_point(|span| span.end <= bytes.start), bytes.start);
        (first..).zip(&self.spans[first..]).map_while(move |(place, span)| {
            let share = start..span.end.min(bytes.end);
            start = share.end;
            (!share.is_empty()).then_some((place, share))
        })
    }

    pub fn font(self, look: &Look) -> FontRef<'a> {
        look.font.map_or(self.style.font, |place| self.style.fonts[place].1)
    }

    /// An icon is centred on the line of its font, and followed by one pixel of space.
    fn icon(self, look: &Look) -> Option<Glyph<'a>> {
        let (sprite, metrics): (&Sprite, _) = (self.style.icons[look.icon?].1, self.font(look).metrics());
        let spare = metrics.height().min(metrics.line_height).saturating_sub_unsigned(sprite.height());
        let offset = Point::new(0, spare.div_euclid(2).saturating_sub(metrics.ascent));
        Some(Glyph { picture: Picture::Color(sprite), offset, advance: sprite.width() as i32 + 1 })
    }

    fn metrics(self, look: &Look) -> Metrics {
        let of_icon = |icon: Glyph| Metrics::new(icon.offset.y.saturating_neg(), icon.bounds().bottom());
        self.icon(look).map_or(self.font(look).metrics(), of_icon)
    }
}

/// The box round lines, which unlike a [union](Rect::union) counts empty ones.
pub(super) fn box_round(lines: impl Iterator<Item = Rect>) -> Rect {
    let both = |a: Rect, b: Rect| {
        Rect::spanning(a.x.min(b.x)..a.right().max(b.right()), a.y.min(b.y)..a.bottom().max(b.bottom()))
    };
    lines.reduce(both).unwrap_or_default()
}

fn trimmed(line: &str) -> &str {
    line.trim_end_matches(characters::is_breaking_space)
}

/// The bytes between line breaks: LF, CRLF or CR. A break at the very end starts no line.
fn paragraphs(text: &str) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut next) = (text.as_bytes(), Some(0));
    core::iter::from_fn(move || {
        let start = next?;
        let end = start + characters::count_while(&bytes[start..], |byte| byte != b'\n' && byte != b'\r');
        next = Some(end + if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 }).filter(|&next| next < bytes.len());
        Some(start..end)
    })
}
