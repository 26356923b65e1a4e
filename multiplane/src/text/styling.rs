//! Restyling a font's glyphs: bold, colour, gradient, highlight, outline and shadow.

use alloc::vec::Vec;
use core::ops::Range;

use super::glyph::Layers;
use super::{Font, Glyph, LimitError, Picture};
use crate::filter::Halo;
use crate::{Bitmap, Color, Image, Point, Rect, Size, SizeError, Sprite, limits};

/// A look to give a font with [`Font::styled`]. Its parts apply in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FontStyle {
    /// The pixels by which strokes thicken to the right. Advances grow as much.
    pub bold: u8,
    /// The pixels added to every advance, to make room for an outline.
    pub spacing: i32,
    /// Multiplies the glyphs' colours.
    pub color: Color,
    /// Multiplies them again: by the first colour at the top of a capital, and by the second at its foot.
    pub gradient: Option<[Color; 2]>,
    /// Lights the top edge of every stroke.
    pub highlight: Option<Color>,
    /// Goes behind the glyph.
    pub outline: Option<Halo>,
    /// Goes behind the outline. It has the glyph's shape; give it a spread to match a thick outline.
    pub shadow: Option<Halo>,
}

impl FontStyle {
    /// Changes nothing.
    pub const PLAIN: Self =
        Self { bold: 0, spacing: 0, color: Color::WHITE, gradient: None, highlight: None, outline: None, shadow: None };

    fn recolors(&self) -> bool {
        self.color != Color::WHITE || self.gradient.is_some() || self.highlight.is_some()
    }

    fn halos(&self) -> impl Iterator<Item = Halo> {
        self.shadow.into_iter().chain(self.outline)
    }

    /// The glyph, thickened and coloured. The gradient runs over the rows of `capital`.
    fn fill(&self, glyph: Glyph, capital: &Range<i32>) -> Result<Layer, SizeError> {
        let Rect { x, y, width, height } = glyph.bounds();
        let thick = |at: Point| (0..=self.bold.into()).map(|left| glyph.pixel((at.x - left, at.y))).max().unwrap_or(0);
        Layer::from_fn(Rect::new(x, y, width + u32::from(self.bold), height), |at| {
            let shape = Color::from_pixel(thick(at));
            let mut color = shape.tinted(self.color);
            if shape.a == 0 {
                return color;
            }
            if let Some([top, foot]) = self.gradient {
                let share = (f64::from(at.y) - f64::from(capital.start)) / (capital.len().max(2) - 1) as f64;
                color = color.tinted(top.lerp(foot, share));
            }
            if let Some(light) = self.highlight {
                let above = (thick(Point::new(at.x, at.y - 1)) >> 24) as u8;
                let bare = f64::from(shape.a.saturating_sub(above)) / f64::from(shape.a);
                color = color.lerp(light.with_alpha(shape.a), bare * f64::from(light.a) / 255.0);
            }
            color
        })
    }

    /// The shadow and the outline in `area`. They are cut away under solid fill, so that text can fade.
    fn halo(&self, fill: &Layer, area: Rect) -> Result<Layer, SizeError> {
        let mut layer = Layer::from_fn(area, |_| Color::TRANSPARENT)?;
        for halo in self.halos() {
            let patch = halo.alone(&fill.image)?;
            layer.image.canvas().blit(&patch.image, fill.corner + patch.corner - area.corner());
        }
        Layer::from_fn(area, |at| Color::from_pixel(if fill.pixel(at) >> 24 == 255 { 0 } else { layer.pixel(at) }))
    }
}

impl Default for FontStyle {
    fn default() -> Self {
        Self::PLAIN
    }
}

impl Font {
    /// This font with a new look. Its metrics stay, so styled and plain text line up.
    ///
    /// Outlines and shadows are also kept apart from the fills. Text draws all of them first, so
    /// that none covers a neighbouring letter, and its colour tints only the fills. Styling a font
    /// again replaces them.
    ///
    /// ```
    /// use multiplane::text::{FONT_8X8, FontStyle};
    /// use multiplane::{Color, filter::Halo};
    ///
    /// let gold = FONT_8X8.to_font()?.styled(&FontStyle {
    ///     gradient: Some([Color::YELLOW, Color::RED]),
    ///     outline: Some(Halo::outline(Color::BLACK, 1)),
    ///     ..FontStyle::PLAIN
    /// })?;
    /// # Ok::<(), multiplane::text::LimitError>(())
    /// ```
    pub fn styled(&self, style: &FontStyle) -> Result<Self, LimitError> {
        let plain = |id| self.layers(id).map(|layers| layers.fill).or(self.get(id));
        let capital = self.id('H').and_then(plain).map(Glyph::ink).filter(|ink| !ink.is_empty());
        let capital = capital.map_or(self.metrics.ascent.saturating_neg()..0, Rect::rows);
        let reach = |ink: Rect| {
            let thick = Rect { width: ink.width + u32::from(style.bold), ..ink };
            if ink.is_empty() { ink } else { style.halos().map(|halo| halo.reach(thick)).fold(thick, Rect::union) }
        };
        let jobs = self.glyphs().filter_map(|(id, whole)| {
            let glyph = plain(id)?;
            Some((id, glyph, whole.bounds().union(reach(glyph.ink()))))
        });
        for Halo { offset, .. } in style.halos() {
            LimitError::check_side(Size::new(offset.x.unsigned_abs(), offset.y.unsigned_abs()))?;
        }
        let mut pixels = 0;
        for (_, _, area) in jobs.clone() {
            LimitError::check_side(area.size())?;
            pixels += area.size().area();
            LimitError::check("pixels in a font", pixels, limits::FONT_PIXELS)?;
        }

        let mut font = self.without_layers();
        for (id, glyph, area) in jobs {
            const FITS: &str = "a glyph is far smaller than an image may be";
            // An accent that does not move the pen must stay over its letter.
            let extra = if glyph.advance == 0 { 0 } else { style.spacing.saturating_add(style.bold.into()) };
            let advance = glyph.advance.saturating_add(extra);
            let mut whole = style.fill(glyph, &capital).expect(FITS);
            let (sprite, bits) = (Sprite::new(&whole.image), whole.bits());
            let picture = match glyph.picture {
                _ if style.recolors() => Picture::Color(&sprite),
                Picture::Bits(_) => Picture::Bits(Bitmap::new(&bits, sprite.width(), sprite.height()).expect(FITS)),
                Picture::Coverage(_) => Picture::Coverage(&sprite),
                Picture::Color(_) => Picture::Color(&sprite),
            };
            let fill = Glyph { picture, offset: glyph.offset, advance };
            if style.halos().next().is_none() {
                font.replace(id, fill)?;
                continue;
            }
            whole = style.halo(&whole, area).expect(FITS);
            let halo = Sprite::new(&whole.image);
            whole.image.canvas().blit(&sprite, fill.offset - area.corner());
            let in_area = |sprite| Glyph { picture: Picture::Color(sprite), offset: area.corner(), advance };
            let whole = Sprite::from(whole.image);
            font.replace(id, in_area(&whole))?;
            font.set_layers(id, Layers { halo: in_area(&halo), fill })?;
        }
        Ok(font)
    }
}

/// A picture, and its corner from the pen.
struct Layer {
    image: Image,
    corner: Point,
}

impl Layer {
    fn from_fn(area: Rect, color_at: impl Fn(Point) -> Color) -> Result<Self, SizeError> {
        let corner = area.corner();
        Ok(Self { image: Image::from_fn(area.width, area.height, |at| color_at(at + corner))?, corner })
    }

    fn pixel(&self, at: Point) -> u32 {
        self.image.pixel(at - self.corner).unwrap_or(0)
    }

    /// Its shape, as the bytes of a [`Bitmap`].
    fn bits(&self) -> Vec<u8> {
        let byte = |pixels: &[u32]| pixels.iter().rev().fold(0, |byte, &pixel| byte << 1 | u8::from(pixel != 0));
        self.image.view().rows().flat_map(|row| row.chunks(8).map(byte)).collect()
    }
}
