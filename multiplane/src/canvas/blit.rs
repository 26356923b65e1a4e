//! Drawing pictures: as they are, in batches, through masks and through transforms.

use super::plane::PIECE;
use super::{Alpha, Bitmap, Blend, Canvas, ImageView, Paint, Plane, Sampling, Source, Sprite};
use crate::kernel::{self, CellRow, CellSet, Ink, Mapping, OutlinedGlyph, Placed, Stamp};
use crate::{Color, Flip, Point, Rect, Size, Transform};

impl Canvas<'_> {
    /// Draws a picture over the canvas, with its top-left corner at `at`.
    #[inline]
    pub fn blit<'s>(&mut self, source: impl Into<Source<'s>>, at: impl Into<Point>) {
        let (source, at) = (source.into(), at.into() - self.corner);
        match source.sprite {
            Some(sprite) => Placed::new(&sprite.texture, at, Point::ZERO).draw(&mut self.target),
            None => kernel::blit(&mut self.target, source.ink.grid, at, Flip::NONE, &source.ink_for(&Paint::DEFAULT)),
        }
    }

    /// Draws many sprites, in order: the same bytes as a [`blit`](Self::blit) of each, but faster.
    ///
    /// ```
    /// # use multiplane::{Image, Sprite};
    /// # let (mut image, bullet) = (Image::new(64, 64)?, Sprite::from(Image::new(4, 4)?));
    /// # let (mut canvas, positions) = (image.canvas(), [(1, 2), (30, 40)]);
    /// canvas.blit_all(positions.iter().map(|&at| (&bullet, at)));
    /// # Ok::<(), multiplane::SizeError>(())
    /// ```
    pub fn blit_all<'s>(&mut self, sprites: impl IntoIterator<Item = (&'s Sprite, impl Into<Point>)>) {
        self.blit_batch(None, sprites);
    }

    /// The same bytes as [`clear`](Self::clear) and then [`blit_all`](Self::blit_all), but faster:
    /// each part of a large canvas is cleared just before its sprites are drawn.
    pub fn clear_and_blit_all<'s>(
        &mut self,
        color: Color,
        sprites: impl IntoIterator<Item = (&'s Sprite, impl Into<Point>)>,
    ) {
        self.blit_batch(Some(color), sprites);
    }

    #[inline]
    fn blit_batch<'s>(
        &mut self,
        background: Option<Color>,
        sprites: impl IntoIterator<Item = (&'s Sprite, impl Into<Point>)>,
    ) {
        let corner = self.corner;
        let placed = sprites.into_iter().map(|(sprite, at)| Placed::new(&sprite.texture, at.into(), corner));
        kernel::draw_batch(&mut self.target, background.map(Color::to_pixel), placed);
    }

    /// Draws sprites that are near one another, such as a row of tiles.
    #[inline]
    pub(crate) fn blit_row<'s>(&mut self, sprites: impl Iterator<Item = (&'s Sprite, Point)>) {
        let corner = self.corner;
        kernel::draw_in_order(&mut self.target, sprites.map(|(sprite, at)| Placed::new(&sprite.texture, at, corner)));
    }

    /// Draws the sprites in a row of cells, but for those that it returns, which are as quick to blit.
    #[inline]
    pub(crate) fn pave<'s>(&mut self, row: CellRow, sprite_in: impl Fn(u32) -> Option<&'s Sprite> + Copy) -> CellSet {
        let row = CellRow { corner: row.corner - self.corner, ..row };
        kernel::pave(&mut self.target, row, move |cell| Some(&sprite_in(cell)?.texture))
    }

    /// Draws a picture faded by the alpha of `mask`, with both corners at `at`, as far as both reach.
    pub fn blit_masked<'s, 'm>(
        &mut self,
        source: impl Into<Source<'s>>,
        mask: impl Into<ImageView<'m>>,
        at: impl Into<Point>,
    ) {
        let source = source.into();
        let (mask, at) = (mask.into().crop(source.ink_rect()), at.into() - self.corner + source.ink_corner);
        let ink = source.ink_for(&Paint::DEFAULT);
        if mask.is_opaque() {
            kernel::blit(&mut self.target, source.ink.grid.crop(mask.size().into()), at, Flip::NONE, &ink);
        } else {
            kernel::blit_masked(&mut self.target, source.ink.grid, mask.grid, at, ink.forced_bits);
        }
    }

    /// Draws `color` wherever a bitmap is set. Each comes with the place of its top-left corner.
    pub fn stencil<'b>(&mut self, bitmaps: impl IntoIterator<Item = (Bitmap<'b>, impl Into<Point>)>, color: Color) {
        let corner = self.corner;
        let placed = bitmaps.into_iter().map(|(bitmap, at)| (bitmap, at.into() - corner));
        kernel::stencil(&mut self.target, placed, color.to_pixel());
    }

    /// Draws 1-bit glyphs 8 pixels apart, white with a black outline and shadow, all times `tint`.
    pub(crate) fn outlined_text<'g>(
        &mut self,
        glyphs: impl Iterator<Item = &'g OutlinedGlyph>,
        at: Point,
        tint: Color,
    ) {
        kernel::outlined_text(&mut self.target, glyphs, at - self.corner, tint);
    }

    /// Draws a picture with a `paint`. `place` is the position of its top-left corner, or any
    /// [`Transform`] from its pixels to the canvas's.
    ///
    /// ```
    /// # use multiplane::{Color, Flip, Image, Paint, Sprite, Transform};
    /// # let (mut image, hero) = (Image::new(64, 64)?, Sprite::from(Image::new(16, 16)?));
    /// # let mut canvas = image.canvas();
    /// canvas.draw(&hero, (10, 20), Paint::flip(Flip::HORIZONTAL));
    /// canvas.draw(&hero, Transform::translate((30, 20)) * Transform::rotate(0.3).about((8, 8)), Paint::SMOOTH);
    /// # Ok::<(), multiplane::SizeError>(())
    /// ```
    #[inline]
    pub fn draw<'s>(&mut self, source: impl Into<Source<'s>>, place: impl Into<Transform>, paint: Paint) {
        let (source, place) = (source.into(), place.into());
        // Inlined, most of this is decided while the caller compiles.
        if let Some((sprite, at)) =
            source.sprite.zip(whole_move(place)).filter(|_| paint.flip == Flip::NONE && paint.keeps_color())
        {
            match paint.blend {
                Blend::Over => return Placed::new(&sprite.texture, at, self.corner).draw(&mut self.target),
                Blend::Add => return Placed::new(&sprite.texture, at, self.corner).add(&mut self.target),
                _ => {}
            }
        }
        self.draw_source(&source, place, &paint);
    }

    fn draw_source(&mut self, source: &Source, place: Transform, paint: &Paint) {
        // The transparent margin is not stored, but has to be copied too.
        let needs_margin = paint.blend == Blend::Copy && source.ink.size() != source.size;
        if let Some(at) = whole_move(place).filter(|_| !needs_margin) {
            // By far the most common, and quicker to draw than to map.
            let at = at - self.corner + source.flipped_ink_corner(paint.flip);
            return kernel::blit(&mut self.target, source.ink.grid, at, paint.flip, &source.ink_for(paint));
        }
        let Some(mapping) = self.mapping(place, paint.flip, source.size) else { return };
        let sampling = mapping.needed(paint.sampling.unwrap_or(source.sampling));
        if needs_margin {
            return self.sample_plane(source, source.bounds(), mapping, sampling, paint);
        }
        if let Some(Sprite { texture, .. }) = source.sprite
            && let Some(stamp) =
                Stamp::new(&self.target, texture, mapping.within(source.ink_corner), sampling, paint.blend)
        {
            return stamp.draw(&mut self.target, &source.ink_for(paint));
        }
        if sampling == Sampling::Smooth {
            return self.draw_smooth(source, mapping, paint);
        }
        let (mapping, ink) = (mapping.within(source.ink_corner), source.ink_for(paint));
        match mapping.as_blit(source.ink.size()) {
            Some((at, flip)) => kernel::blit(&mut self.target, source.ink.grid, at, flip, &ink),
            None => kernel::sample(&mut self.target, source.ink.grid, mapping, sampling, &ink),
        }
    }

    /// Samples at a picture's edge mix in transparency, so they need a copy with a border. That is
    /// made of the whole picture if it is small, and else only of its edges.
    fn draw_smooth(&mut self, source: &Source, mapping: Mapping, paint: &Paint) {
        let ink = source.ink_rect();
        if ink.size().area() <= PIECE.area() / 4 {
            return self.sample_plane(source, ink, mapping, Sampling::Smooth, paint);
        }
        let mapping = mapping.to_first_tap();
        let alpha = if source.ink_alpha == Alpha::Opaque { Alpha::Opaque } else { Alpha::Translucent };
        let inside = Ink { alpha, ..source.ink_for(paint) };
        kernel::sample(&mut self.target, source.ink.grid, mapping.within(ink.corner()), Sampling::Smooth, &inside);
        let (columns, rows) = (ink.x - 1..ink.right(), ink.y..ink.bottom() - 1);
        let edges = [
            Rect::spanning(columns.clone(), rows.start - 1..rows.start),
            Rect::spanning(columns.clone(), rows.end..rows.end + 1),
            Rect::spanning(columns.start..columns.start + 1, rows.clone()),
            Rect::spanning(columns.end - 1..columns.end, rows),
        ];
        for edge in edges {
            self.sample_region(source, edge, mapping, Sampling::Smooth, paint);
        }
    }

    /// Where the target's pixels sample a picture of `size` that is flipped and then placed.
    #[inline(always)]
    pub(super) fn mapping(&self, place: Transform, flip: Flip, size: Size) -> Option<Mapping> {
        let transform = if flip == Flip::NONE { place } else { place * flip.transform(size) };
        // Rounding errors grow with the distance from the anchor. It is (0, 0) on an ordinary
        // canvas, and on an endless one the corner of the block that the picture is in.
        let block = |offset: f64, start: i32, end: i32| (offset as i32).min(end.saturating_sub(1)).max(start) & !0xffff;
        let Rect { x, y, .. } = self.bounds;
        let anchor = Point::new(
            block(transform.offset.x, x, self.bounds.right()),
            block(transform.offset.y, y, self.bounds.bottom()),
        );
        Mapping::new(transform, anchor, self.corner)
    }
}

/// The whole pixels that `place` moves by, if it does nothing else.
#[inline]
fn whole_move(place: Transform) -> Option<Point> {
    Some(Point::new(place.offset.x as i32, place.offset.y as i32)).filter(|&at| place == at.into())
}
