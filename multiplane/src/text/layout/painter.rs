//! Draws glyphs in batches, so that the kernel is entered once for a run of one colour.

use crate::text::Picture;
use crate::text::font_ref::Found;
use crate::{Bitmap, Canvas, Color, Point, Sprite};

const BATCH: usize = 64;

/// Text is drawn twice over, so that no outline or shadow covers a neighbour's fill.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    Halos,
    Fills,
}

impl Pass {
    pub fn all(has_halos: bool) -> &'static [Self] {
        if has_halos { &[Self::Halos, Self::Fills] } else { &[Self::Fills] }
    }
}

/// At most one of its batches holds anything, so glyphs are drawn in the order that they come.
pub(super) struct Painter<'c, 'p, 'g> {
    canvas: &'c mut Canvas<'p>,
    bitmaps: Batch<Bitmap<'g>>,
    bitmap_color: Color,
    sprites: Batch<&'g Sprite>,
}

impl<'c, 'p, 'g> Painter<'c, 'p, 'g> {
    pub fn new(canvas: &'c mut Canvas<'p>) -> Self {
        Self { canvas, bitmaps: Batch::new(), bitmap_color: Color::WHITE, sprites: Batch::new() }
    }

    /// Draws the part of a glyph that belongs to `pass`.
    #[inline(always)]
    pub fn paint(&mut self, pass: Pass, found: Found<'g>, pen: Point, color: Color) {
        let (glyph, color) = match (pass, found.layers()) {
            (Pass::Halos, None) => return,
            (Pass::Halos, Some(layers)) => (layers.halo, Color::WHITE.with_alpha(color.a)),
            (Pass::Fills, None) => (found.glyph, color),
            (Pass::Fills, Some(layers)) => (layers.fill, color),
        };
        let corner = pen + glyph.offset;
        match glyph.picture {
            Picture::Bits(bitmap) => {
                if self.bitmaps.is_full() || color != self.bitmap_color || self.sprites.length > 0 {
                    self.flush();
                    self.bitmap_color = color;
                }
                self.bitmaps.push(bitmap, corner);
            }
            Picture::Coverage(sprite) | Picture::Color(sprite) if color == Color::WHITE => {
                if self.sprites.is_full() || self.bitmaps.length > 0 {
                    self.flush();
                }
                self.sprites.push(sprite, corner);
            }
            picture => {
                self.flush();
                picture.draw(self.canvas, corner, color);
            }
        }
    }

    #[inline(never)]
    fn flush(&mut self) {
        self.canvas.stencil(self.bitmaps.drain(), self.bitmap_color);
        self.canvas.blit_all(self.sprites.drain());
    }
}

impl Drop for Painter<'_, '_, '_> {
    fn drop(&mut self) {
        self.flush();
    }
}

struct Batch<T> {
    items: [Option<(T, Point)>; BATCH],
    length: usize,
}

impl<T: Copy> Batch<T> {
    fn new() -> Self {
        Self { items: [None; BATCH], length: 0 }
    }

    fn is_full(&self) -> bool {
        self.length >= BATCH
    }

    #[inline(always)]
    fn push(&mut self, item: T, corner: Point) {
        self.items[self.length] = Some((item, corner));
        self.length += 1;
    }

    fn drain(&mut self) -> impl Iterator<Item = (T, Point)> {
        self.items[..core::mem::take(&mut self.length)].iter().flatten().copied()
    }
}
