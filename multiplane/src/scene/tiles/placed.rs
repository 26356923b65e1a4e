//! One tile in its cell.

use super::{Tile, TileArt};
use crate::{Canvas, Paint, Point, Size, Sprite, Transform};

/// One cell's picture, ready to draw.
#[derive(Clone, Copy)]
pub(super) struct PlacedTile<'a> {
    pub art: &'a TileArt,
    pub tile: Tile,
    /// The box that it is scaled to.
    pub size: Size,
    pub anchor: Point,
}

impl<'a> PlacedTile<'a> {
    /// Where the top-left corner goes, if the picture is at most flipped.
    #[inline]
    pub fn corner(&self) -> Option<Point> {
        let height = self.tile.flip().apply_to_size(self.size).height as i32;
        (self.tile.sixths() == 0 && self.art.sprite.size() == self.size)
            .then(|| self.anchor + self.art.offset - Point::new(0, height))
    }

    /// The sprite and its corner, if it is drawn as it is.
    #[inline]
    pub fn as_blit(&self) -> Option<(&'a Sprite, Point)> {
        let Self { art, tile, size, anchor } = *self;
        let corner = Point::new(
            anchor.x.wrapping_add(art.offset.x),
            anchor.y.wrapping_add(art.offset.y).wrapping_sub(size.height as i32),
        );
        (tile.is_upright() && art.sprite.size() == size).then_some((&art.sprite, corner))
    }

    pub fn draw(&self, canvas: &mut Canvas, paint: Paint) {
        match self.corner() {
            Some(corner) => canvas.draw(&self.art.sprite, corner, paint.with_flip(self.tile.flip())),
            None => {
                // Sampling from the tile's own origin gives the same pixels in every piece and cell.
                let place = self.art.transform(self.tile, self.size.into());
                let room = place.apply_to_bounds(self.art.sprite.size()).pixels();
                let place = Transform::translate(Point::ZERO - room.corner()) * place;
                canvas.sub(room.translated(self.anchor)).draw(&self.art.sprite, place, paint);
            }
        }
    }

    /// The pixel that it draws at `point`, if the picture is at most flipped.
    #[inline]
    pub fn pixel(&self, point: Point) -> Option<u32> {
        let (Point { mut x, mut y }, flip) = (point - self.corner()?, self.tile.flip());
        let size = flip.apply_to_size(self.size);
        if flip.horizontal {
            x = (size.width as i32 - 1).saturating_sub(x);
        }
        if flip.vertical {
            y = (size.height as i32 - 1).saturating_sub(y);
        }
        Some(self.art.sprite.pixel(if flip.diagonal { (y, x) } else { (x, y) }))
    }
}
