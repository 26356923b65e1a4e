//! Where Tiled draws otherwise than one would expect, and a map is bent to look as it does there.

use std::sync::Arc;

use super::Reader;
use crate::color::product;
use crate::formats::Error;
use crate::scene::Tileset;
use crate::{Alpha, Sprite, Vec2};

/// Tiled takes the earlier pixel where a sample falls exactly between two, and a canvas the later.
/// This is enough to tip the balance, and too little to see.
pub(super) const TIE_BREAK: Vec2 = Vec2::splat(1.0 / 65536.0);

/// `offset`, moved if it can lead to such a tie.
pub(super) fn untied(offset: Vec2) -> Vec2 {
    if offset == offset.snapped() { offset } else { offset + TIE_BREAK }
}

/// Tiled lays a picture on white before it tints it, so translucent pixels come out paler.
pub(super) fn paled(sprite: Sprite) -> Sprite {
    if sprite.alpha() != Alpha::Translucent {
        return sprite;
    }
    let mut image = sprite.to_image();
    for pixel in image.pixels_mut() {
        let [alpha, colors @ ..] = pixel.to_be_bytes();
        let [r, g, b] = colors.map(|color| product(color.saturating_add(255 - alpha), alpha));
        *pixel = u32::from_be_bytes([alpha, r, g, b]);
    }
    image.into()
}

impl Reader<'_, '_> {
    /// The map's tileset, or for a tinted layer its [`paled`] twin.
    pub(super) fn tileset(&mut self, is_tinted: bool) -> Result<Arc<Tileset>, Error> {
        let plain = &self.builder.map.tileset;
        if is_tinted && self.paled_tileset.is_none() {
            let twin = if plain.iter().any(|art| art.sprite.alpha() == Alpha::Translucent) {
                self.builder.pixels.spend(plain.iter().map(|art| art.sprite.size().area()).sum())?;
                Arc::new(Tileset::clone(plain).map_sprites(paled))
            } else {
                Arc::clone(plain)
            };
            self.paled_tileset = Some(twin);
        }
        Ok(Arc::clone(self.paled_tileset.as_ref().filter(|_| is_tinted).unwrap_or(plain)))
    }
}
