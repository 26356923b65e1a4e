//! Strikes: the glyphs that a font has as bitmaps, for one size each. An OTB has nothing else.

use skrifa::bitmap::{BitmapData, BitmapFormat, BitmapStrike, BitmapStrikes};
use skrifa::instance::{LocationRef, Size as Em};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::{Baked, USUAL_SIZE};
use crate::formats::Error;
use crate::formats::font::check;
use crate::text::Metrics;
use crate::{Image, Point, Size};

pub(super) struct Strike<'a> {
    face: &'a FontRef<'a>,
    bitmaps: BitmapStrike<'a>,
}

fn all<'a>(face: &FontRef<'a>) -> impl Iterator<Item = BitmapStrike<'a>> + use<'a> {
    let tables = [BitmapFormat::Ebdt, BitmapFormat::Cbdt].map(|format| BitmapStrikes::with_format(face, format));
    tables.into_iter().flatten().flat_map(|strikes| strikes.iter())
}

/// The error for a font with no outlines, and no strike of the size asked for.
pub(super) fn none_fits(face: &FontRef) -> Error {
    let sizes: Vec<String> = all(face).take(32).map(|strike| strike.ppem().to_string()).collect();
    match sizes.is_empty() {
        true => Error::invalid("the font has neither outlines nor bitmaps"),
        false => Error::unsupported(format_args!("the font has only bitmaps, of size {}", sizes.join(", "))),
    }
}

impl<'a> Strike<'a> {
    /// The strike of exactly `size`, or with no size the one nearest to the usual.
    pub fn choose(face: &'a FontRef<'a>, size: Option<f32>) -> Option<Self> {
        let fitting = all(face).filter(|strike| size.is_none_or(|size| size == strike.ppem()));
        fitting.min_by_key(|strike| (strike.ppem() - USUAL_SIZE).abs() as u32).map(|bitmaps| Self { face, bitmaps })
    }

    pub fn size(&self) -> f32 {
        self.bitmaps.ppem()
    }

    pub fn metrics(&self) -> Metrics {
        let sizes = self.face.eblc().map(|table| table.bitmap_sizes());
        let sizes = sizes.or_else(|_| self.face.cblc().map(|table| table.bitmap_sizes())).unwrap_or_default();
        let line = sizes.iter().find(|size| f32::from(size.ppem_y()) == self.size()).map(|size| size.hori());
        match line.filter(|line| line.ascender() > 0) {
            Some(line) => Metrics::new(line.ascender().into(), i32::from(line.descender()).abs()),
            None => Metrics::new(self.size() as i32, 0),
        }
    }

    pub fn bake(&self, id: GlyphId) -> Result<Option<Baked>, Error> {
        let Some(glyph) = self.bitmaps.get(id) else { return Ok(None) };
        let Size { width, height } = check::glyph_size(Size::new(glyph.width, glyph.height))?;
        let image = match glyph.data {
            _ if width == 0 || height == 0 => Image::default(),
            BitmapData::Png(file) => Image::decode(file)?,
            BitmapData::Bgra(bytes) => Image::from_pixels(
                bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect(),
                width,
                height,
            )?,
            BitmapData::Mask(mask) => {
                let cut_off = |_| Error::invalid(format_args!("the bitmap of glyph {} is cut off", id.to_u32()));
                let coverage = mask.decode(width, height).map_err(cut_off)?;
                Image::from_pixels(coverage.into_iter().map(|it| u32::from(it) * 0x0101_0101).collect(), width, height)?
            }
        };
        let scaled = || self.face.glyph_metrics(Em::new(self.size()), LocationRef::default()).advance_width(id);
        let advance = glyph.advance.or_else(scaled).unwrap_or(0.0).round() as i32;
        Ok(Some(Baked {
            image,
            offset: Point::new(glyph.inner_bearing_x as i32, -glyph.inner_bearing_y as i32),
            advance,
        }))
    }
}
