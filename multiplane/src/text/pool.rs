//! Glyphs and their labels in a few long arrays, so that a large font costs no allocation a glyph.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::glyph::Layers;
use super::{Glyph, GlyphId, LimitError, Picture};
use crate::{Bitmap, Point, Sprite, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Bits,
    Coverage,
    Color,
}

#[derive(Clone, Copy, Debug)]
struct Record {
    /// The picture's first byte in the pool's bits, or its place among the sprites.
    start: u32,
    width: u16,
    height: u16,
    x: i16,
    y: i16,
    advance: i16,
    kind: Kind,
}

impl Record {
    fn pixels(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    fn bytes(self) -> Range<usize> {
        let start = self.start as usize;
        start..start + usize::from(self.width.div_ceil(8)) * usize::from(self.height)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct GlyphPool {
    records: Vec<Record>,
    bits: Vec<u8>,
    sprites: Vec<Sprite>,
    pixels: u64,
}

impl GlyphPool {
    pub fn len(&self) -> usize {
        self.records.len()
    }

    #[inline]
    pub fn get(&self, id: GlyphId) -> Option<Glyph<'_>> {
        let record = self.records.get(id.index())?;
        let start = record.start as usize;
        let picture = match record.kind {
            Kind::Bits => {
                Picture::Bits(Bitmap::new(self.bits.get(start..)?, record.width.into(), record.height.into()).ok()?)
            }
            Kind::Coverage => Picture::Coverage(self.sprites.get(start)?),
            Kind::Color => Picture::Color(self.sprites.get(start)?),
        };
        Some(Glyph { picture, offset: Point::new(record.x.into(), record.y.into()), advance: record.advance.into() })
    }

    pub fn push(&mut self, glyph: Glyph) -> Result<GlyphId, LimitError> {
        LimitError::check("glyphs", self.len() as u64 + 1, limits::GLYPHS as u64)?;
        let record = self.store(glyph, None)?;
        self.records.push(record);
        Ok(GlyphId(self.len() as u32 - 1))
    }

    pub fn replace(&mut self, id: GlyphId, glyph: Glyph) -> Result<(), LimitError> {
        self.records[id.index()] = self.store(glyph, Some(self.records[id.index()]))?;
        Ok(())
    }

    /// Copies a glyph's picture in, over that of `old` if it fits there.
    fn store(&mut self, glyph: Glyph, old: Option<Record>) -> Result<Record, LimitError> {
        let size = glyph.picture.size();
        LimitError::check_side(size)?;
        let reach = glyph.offset.x.unsigned_abs().max(glyph.offset.y.unsigned_abs()).max(glyph.advance.unsigned_abs());
        LimitError::check("pixels of a glyph's offset or advance", reach.into(), i16::MAX as u64)?;
        let pixels = self.pixels - old.map_or(0, Record::pixels) + size.area();
        LimitError::check("pixels in a font", pixels, limits::FONT_PIXELS)?;
        self.pixels = pixels;

        let (kind, start) = match glyph.picture {
            Picture::Bits(bitmap) => (Kind::Bits, self.store_bits(bitmap, old)),
            Picture::Coverage(sprite) => (Kind::Coverage, self.store_sprite(sprite, old)),
            Picture::Color(sprite) => (Kind::Color, self.store_sprite(sprite, old)),
        };
        Ok(Record {
            start: start as u32,
            width: size.width as u16,
            height: size.height as u16,
            x: glyph.offset.x as i16,
            y: glyph.offset.y as i16,
            advance: glyph.advance as i16,
            kind,
        })
    }

    /// The bits that pad each row are cleared, so that writers can copy whole bytes.
    fn store_bits(&mut self, bitmap: Bitmap, old: Option<Record>) -> usize {
        let (bytes, width) = (bitmap.bytes(), bitmap.size().width);
        let room = old.filter(|old| old.kind == Kind::Bits && old.bytes().len() >= bytes.len());
        let start = room.map_or(self.bits.len(), |old| old.start as usize);
        self.bits.resize(self.bits.len().max(start + bytes.len()), 0);
        let stored = &mut self.bits[start..][..bytes.len()];
        stored.copy_from_slice(bytes);
        if width % 8 != 0 {
            let stride = width.div_ceil(8) as usize;
            stored.chunks_exact_mut(stride).for_each(|row| row[stride - 1] &= (1 << (width % 8)) - 1);
        }
        start
    }

    fn store_sprite(&mut self, sprite: &Sprite, old: Option<Record>) -> usize {
        if let Some(old) = old.filter(|old| old.kind != Kind::Bits) {
            self.sprites[old.start as usize] = sprite.clone();
            return old.start as usize;
        }
        self.sprites.push(sprite.clone());
        self.sprites.len() - 1
    }

    pub fn shrink_to_fit(&mut self) {
        self.records.shrink_to_fit();
        self.bits.shrink_to_fit();
        self.sprites.shrink_to_fit();
    }
}

/// The layers of those glyphs that have them. It costs nothing while none has.
#[derive(Clone, Debug, Default)]
pub(super) struct LayerPool {
    /// For each glyph, the places of its halo and its fill.
    places: Vec<Option<[GlyphId; 2]>>,
    halos: GlyphPool,
    fills: GlyphPool,
}

impl LayerPool {
    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    #[inline]
    pub fn get(&self, id: GlyphId) -> Option<Layers<'_>> {
        let [halo, fill] = (*self.places.get(id.index())?)?;
        Some(Layers { halo: self.halos.get(halo)?, fill: self.fills.get(fill)? })
    }

    pub fn set(&mut self, id: GlyphId, layers: Layers) -> Result<(), LimitError> {
        let places = [self.halos.push(layers.halo)?, self.fills.push(layers.fill)?];
        self.places.resize(self.places.len().max(id.index() + 1), None);
        self.places[id.index()] = Some(places);
        Ok(())
    }

    pub fn remove(&mut self, id: GlyphId) {
        self.places.get_mut(id.index()).map(Option::take);
    }
}

/// A string for each glyph. It costs nothing while all are empty.
#[derive(Clone, Debug, Default)]
pub(super) struct Labels {
    spans: Vec<Range<usize>>,
    text: String,
}

impl Labels {
    pub fn get(&self, id: GlyphId) -> &str {
        self.spans.get(id.index()).map_or("", |span| &self.text[span.clone()])
    }

    pub fn set(&mut self, id: GlyphId, label: &str) {
        if label != self.get(id) {
            self.spans.resize(self.spans.len().max(id.index() + 1), 0..0);
            self.spans[id.index()] = self.text.len()..self.text.len() + label.len();
            self.text.push_str(label);
        }
    }

    pub fn shrink_to_fit(&mut self) {
        self.spans.shrink_to_fit();
        self.text.shrink_to_fit();
    }
}
