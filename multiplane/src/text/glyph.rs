//! One glyph, and the measures that a font's glyphs share.

use crate::{Bitmap, Canvas, Color, Image, Paint, Point, Rect, Size, Sprite};

/// A font's heights, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Metrics {
    /// The rows of a line above its baseline.
    pub ascent: i32,
    /// The rows of a line below its baseline.
    pub descent: i32,
    /// The distance from one baseline to the next.
    pub line_height: i32,
}

impl Metrics {
    /// Lines with no gap between them.
    pub const fn new(ascent: i32, descent: i32) -> Self {
        Self { ascent, descent, line_height: ascent.saturating_add(descent) }
    }

    /// The rows of one line: its ascent and its descent.
    pub const fn height(self) -> i32 {
        self.ascent.saturating_add(self.descent)
    }
}

/// A glyph's place in its font, counted from 0 in the order that glyphs were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GlyphId(pub u32);

impl GlyphId {
    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A glyph's pixels. The text's colour multiplies them.
#[derive(Clone, Copy, Debug)]
pub enum Picture<'a> {
    /// One bit a pixel.
    Bits(Bitmap<'a>),
    /// White, with the coverage as its alpha: an anti-aliased glyph.
    Coverage(&'a Sprite),
    /// Any colours: a styled glyph or an icon.
    Color(&'a Sprite),
}

impl Picture<'_> {
    /// No pixels, as a space has.
    pub const EMPTY: Self = match Bitmap::new(&[], 0, 0) {
        Ok(bitmap) => Self::Bits(bitmap),
        Err(_) => unreachable!(),
    };

    /// The width and height.
    #[inline]
    pub fn size(self) -> Size {
        match self {
            Self::Bits(bitmap) => bitmap.size(),
            Self::Coverage(sprite) | Self::Color(sprite) => sprite.size(),
        }
    }

    /// The premultiplied pixel at `point`; transparent outside. A set bit is white.
    #[inline]
    pub fn pixel(self, point: impl Into<Point>) -> u32 {
        match self {
            Self::Bits(bitmap) => u32::MAX * u32::from(bitmap.is_set(point)),
            Self::Coverage(sprite) | Self::Color(sprite) => sprite.pixel(point),
        }
    }

    /// The smallest rectangle that holds every pixel which is not transparent.
    pub fn ink(self) -> Rect {
        match self {
            Self::Bits(bitmap) => bitmap_ink(bitmap),
            Self::Coverage(sprite) | Self::Color(sprite) => sprite.ink(),
        }
    }

    /// The pixels as an image.
    pub fn to_image(self) -> Image {
        let Size { width, height } = self.size();
        let mut image = Image::new(width, height).unwrap_or_default();
        self.draw(&mut image.canvas(), Point::ZERO, Color::WHITE);
        image
    }

    pub(super) fn draw(self, canvas: &mut Canvas, corner: Point, color: Color) {
        match self {
            Self::Bits(bitmap) => canvas.stencil([(bitmap, corner)], color),
            Self::Coverage(sprite) | Self::Color(sprite) => canvas.draw(sprite, corner, Paint::tint(color)),
        }
    }
}

fn bitmap_ink(bitmap: Bitmap) -> Rect {
    let Size { width, .. } = bitmap.size();
    let rows = bitmap.bytes().chunks(width.div_ceil(8).max(1) as usize);
    let mut ink = Rect::default();
    for (y, row) in (0..).zip(rows) {
        for (x, &byte) in (0..).step_by(8).zip(row) {
            let byte = byte & (u8::MAX >> (x + 8_u32).saturating_sub(width));
            let columns = (x + byte.trailing_zeros()) as i32..(x + 8 - byte.leading_zeros()) as i32;
            ink = ink.union(Rect::spanning(columns, y..y + 1));
        }
    }
    ink
}

/// A picture, and how it sits in a line of text.
///
/// The *pen* runs along the baseline, which lies between two rows: row −1 is the lowest of a
/// capital, and row 0 the first of a descender.
#[derive(Clone, Copy, Debug)]
pub struct Glyph<'a> {
    /// The pixels.
    pub picture: Picture<'a>,
    /// From the pen to the picture's top-left corner, so `y` is usually negative.
    pub offset: Point,
    /// How far the pen moves afterwards.
    pub advance: i32,
}

impl Glyph<'_> {
    /// A glyph that only moves the pen.
    pub const fn blank(advance: i32) -> Self {
        Self { picture: Picture::EMPTY, offset: Point::ZERO, advance }
    }

    /// The picture's rectangle, from the pen.
    #[inline]
    pub fn bounds(self) -> Rect {
        Rect::at(self.offset, self.picture.size())
    }

    /// The smallest rectangle, from the pen, that holds every pixel which is not transparent.
    pub fn ink(self) -> Rect {
        Some(self.picture.ink())
            .filter(|ink| !ink.is_empty())
            .map_or_else(Rect::default, |ink| ink.translated(self.offset))
    }

    /// The premultiplied pixel at `point` from the pen.
    #[inline]
    pub fn pixel(self, point: impl Into<Point>) -> u32 {
        self.picture.pixel(point.into() - self.offset)
    }

    /// Draws the glyph with the pen at `pen`.
    pub fn draw(self, canvas: &mut Canvas, pen: impl Into<Point>, color: Color) {
        self.picture.draw(canvas, pen.into() + self.offset, color);
    }
}

/// Glyphs are equal when they draw the same pixels and advance as far, however they are stored.
impl PartialEq for Glyph<'_> {
    fn eq(&self, other: &Self) -> bool {
        let is_copy = match (self.picture, other.picture) {
            (Picture::Bits(ours), Picture::Bits(theirs)) => self.offset == other.offset && ours == theirs,
            _ => false,
        };
        let agree_in = |ink: Rect| ink.rows().all(|y| ink.columns().all(|x| self.pixel((x, y)) == other.pixel((x, y))));
        self.advance == other.advance && (is_copy || (self.ink() == other.ink() && agree_in(self.ink())))
    }
}

/// A styled glyph taken apart: its outline and shadow, and what goes over them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Layers<'a> {
    pub halo: Glyph<'a>,
    pub fill: Glyph<'a>,
}
