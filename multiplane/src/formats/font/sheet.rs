//! What the pixels of a font's picture mean: where the ink is, and whether it has colours of its own.

use std::collections::BTreeMap;

use image::RgbaImage;

use crate::formats::Error;
use crate::formats::image::Decoder;
use crate::{Color, Image, Point, Rect, Size};

/// A picture with its channels as they are stored. Packed pages have data under an alpha of 0.
pub(super) struct Sheet(RgbaImage);

/// How a stored pixel becomes a glyph's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ink {
    /// It is as it looks.
    Own,
    /// It is as it looks, unless it has this colour.
    Keyed(Color),
    /// It is white, unless it has this colour.
    Apart(Color),
    /// It is white, and covers as much as its channel of this index says.
    Channel(usize),
    /// It covers as much as its brightness is on the way from `paper` to `ink`.
    Brightness { paper: u8, ink: u8 },
    /// The upper half of this channel's range is the glyph, and the lower half its black outline.
    Outlined(usize),
    /// It is white where a distance field is inside the shape.
    Field { in_alpha: bool, inverted: bool },
}

impl Ink {
    pub const ALPHA: Self = Self::Channel(3);

    #[inline]
    fn apply(self, stored: Color) -> Color {
        let channel = |index: usize| [stored.r, stored.g, stored.b, stored.a][index];
        let covering = |coverage| Color::WHITE.with_alpha(coverage);
        match self {
            Self::Keyed(paper) | Self::Apart(paper) if stored == paper => Color::TRANSPARENT,
            Self::Apart(_) => Color::WHITE,
            Self::Own | Self::Keyed(_) => stored,
            Self::Channel(index) => covering(channel(index)),
            Self::Brightness { paper, ink } => {
                let along = (f32::from(brightness(stored)) - f32::from(paper)) / (f32::from(ink) - f32::from(paper));
                covering((along * 255.0 + 0.5) as u8)
            }
            Self::Outlined(index) => match channel(index) {
                outline @ ..128 => Color::BLACK.with_alpha(outline * 2),
                glyph => Color::BLACK.lerp(Color::WHITE, f64::from(glyph - 128) / 127.0),
            },
            Self::Field { in_alpha, inverted } => {
                covering(255 * u8::from((distance(stored, in_alpha) > 127) != inverted))
            }
        }
    }
}

impl Sheet {
    pub fn decode(decoder: Decoder) -> Result<Self, Error> {
        Ok(Self(decoder.decode_straight()?.into_rgba8()))
    }

    pub fn size(&self) -> Size {
        self.0.dimensions().into()
    }

    /// `None` outside.
    pub fn color(&self, point: Point) -> Option<Color> {
        self.0.get_pixel_checked(point.x as u32, point.y as u32).map(|pixel| pixel.0.into())
    }

    pub fn colors(&self) -> impl Iterator<Item = Color> {
        self.0.as_raw().as_chunks::<4>().0.iter().copied().map(Color::from)
    }

    pub fn is_opaque(&self) -> bool {
        self.colors().all(|color| color.a == 255)
    }

    /// Whether every pixel that can be seen passes a test.
    pub fn all_visible(&self, test: impl Fn(Color) -> bool) -> bool {
        self.colors().all(|color| color.a == 0 || test(color))
    }

    /// The colour that most of these points have.
    pub fn commonest(&self, points: impl Iterator<Item = Point>) -> Color {
        let mut counts = BTreeMap::new();
        for Color { r, g, b, a } in points.filter_map(|point| self.color(point)) {
            *counts.entry([r, g, b, a]).or_insert(0_usize) += 1;
        }
        counts.into_iter().rev().max_by_key(|&(_, count)| count).map_or(Color::BLACK, |(color, _)| color.into())
    }

    /// A glyph's picture. It is transparent where `rect` leaves the sheet.
    pub fn cut(&self, rect: Rect, ink: Ink) -> Result<Image, Error> {
        let mut image = Image::new(rect.width, rect.height)?;
        let inside = rect.intersection(self.size().into());
        for y in inside.rows().filter(|_| !inside.is_empty()) {
            let from = y as usize * self.0.width() as usize + inside.x as usize;
            let to = (y - rect.y) as usize * rect.width as usize + (inside.x - rect.x) as usize;
            let stored = &self.0.as_raw().as_chunks::<4>().0[from..][..inside.width as usize];
            let pixels = image.pixels_mut()[to..].iter_mut().zip(stored);
            match ink {
                // By far the most common, and so it vectorises.
                Ink::ALPHA => pixels.for_each(|(pixel, stored)| *pixel = u32::from(stored[3]) * 0x0101_0101),
                _ => pixels.for_each(|(pixel, &stored)| *pixel = ink.apply(stored.into()).to_pixel()),
            }
        }
        Ok(image)
    }
}

pub(super) fn brightness(Color { r, g, b, .. }: Color) -> u8 {
    r.max(g).max(b)
}

/// JPEG and subpixel smoothing leave greys a little off.
pub(super) fn is_grey(color: Color) -> bool {
    brightness(color) - color.r.min(color.g).min(color.b) <= 8
}

/// A field of several channels has its distance in their median.
pub(super) fn distance(Color { r, g, b, a }: Color, in_alpha: bool) -> u8 {
    if in_alpha { a } else { r.min(g).max(r.max(g).min(b)) }
}
