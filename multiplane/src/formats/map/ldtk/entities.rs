//! Entities, and the seven ways in which a tile meets an entity's box.

use std::collections::HashMap;

use super::schema::{Entity, TileMode, TileRect};
use super::{Reader, blank, properties};
use crate::formats::Error;
use crate::formats::map::Object;
use crate::scene::animation::Animation;
use crate::scene::sprites::{Actor, SpriteLayer};
use crate::shape::{Edges, NineSlice};
use crate::{Bounds, Color, Image, ImageView, Rect, Size, Sprite, Transform, Vec2};

/// The pictures that entities share, by their definition, their tile and their size.
pub(super) type Pictures = HashMap<(i64, TileRect, Size), Animation>;

impl Reader<'_, '_> {
    pub(super) fn entity_layer(
        &mut self,
        entities: Vec<Entity>,
        is_visible: bool,
    ) -> Result<(SpriteLayer, Vec<Object>), Error> {
        let (mut sprites, mut objects) = (SpriteLayer::default(), Vec::new());
        for entity in entities {
            let actor = self.actor(&entity)?.map(|actor| sprites.insert(actor));
            match entity.tile {
                _ if actor.is_some() || !is_visible => {}
                Some(tile) => self.omit_for_tileset("entities' tiles", tile.tileset_uid, 1),
                None => self.builder.omit("entities that are only a shape", 1),
            }
            let size = Vec2::from((entity.width, entity.height));
            objects.push(Object {
                id: entity.iid,
                name: entity.identifier.clone(),
                class: entity.identifier,
                position: entity.px.into(),
                rect: Bounds::at(Vec2::ZERO - size * Vec2::from(entity.pivot), size),
                transform: Transform::translate(entity.px),
                visible: true,
                properties: properties(entity.field_instances),
                actor,
                ..Object::default()
            });
        }
        Ok((sprites, objects))
    }

    fn actor(&mut self, entity: &Entity) -> Result<Option<Actor>, Error> {
        let Some(tile) = entity.tile else { return Ok(None) };
        let Some(image) = self.tileset_image(tile.tileset_uid)? else { return Ok(None) };
        let def = self.entities.get(&entity.def_uid).copied();
        let mode = def.map(|def| def.tile_render_mode).unwrap_or_default();
        let (size, pivot) = (Size::new(entity.width, entity.height), Vec2::from(entity.pivot));

        let key = (entity.def_uid, tile, size);
        if !self.pictures.contains_key(&key) {
            let source = image.view().crop((tile.x, tile.y, tile.w, tile.h));
            let is_built = matches!(mode, TileMode::Repeat | TileMode::NineSlice);
            self.builder.spend_on_picture(if is_built { size } else { source.size() })?;
            let borders = def.and_then(|def| def.nine_slice_borders.first_chunk().copied()).unwrap_or_default();
            self.pictures.insert(key, picture(source, mode, size, pivot, borders)?.into());
        }
        let picture = self.pictures[&key].clone();
        let stretch = Vec2::from(size) / Vec2::from(picture.size());
        let scale = match mode {
            TileMode::Stretch | TileMode::Cover => stretch,
            TileMode::FitInside => Vec2::splat(stretch.x.min(stretch.y)),
            _ => Vec2::ONE,
        };
        let (pivot, tint) =
            (Vec2::from(picture.size()) * pivot, Color::WHITE.faded(def.map_or(1.0, |def| def.tile_opacity)));
        Ok(Some(Actor { pivot, scale, tint, ..Actor::new(picture, entity.px) }))
    }
}

/// What an entity of `size` shows of `source`, before it is scaled.
fn picture(source: ImageView, mode: TileMode, size: Size, pivot: Vec2, borders: [u16; 4]) -> Result<Sprite, Error> {
    let (own, wanted) = (Vec2::from(source.size()), Vec2::from(size));
    let part = |kept: Vec2| source.crop(Bounds::at(((own - kept) * pivot).snapped(), kept.snapped()).pixels());
    Ok(match mode {
        TileMode::Stretch | TileMode::FitInside | TileMode::FullSizeUncropped => Sprite::new(source),
        TileMode::Cover => Sprite::new(part(wanted / (wanted.x / own.x).max(wanted.y / own.y))),
        TileMode::FullSizeCropped => Sprite::new(part(wanted.min(own))),
        TileMode::Repeat => nine_slice(source, size, [0; 4])?.into(),
        TileMode::NineSlice => nine_slice(source, size, borders)?.into(),
    })
}

/// `source` grown to `size`: its corners stay as they are, and its edges and its middle repeat.
fn nine_slice(source: ImageView, size: Size, borders: [u16; 4]) -> Result<Image, Error> {
    let [top, right, bottom, left] = borders.map(i32::from);
    let middle = Rect::spanning(left..source.width() as i32 - right, top..source.height() as i32 - bottom);
    let mut image = blank(size)?;
    image.canvas().nine_slice(&NineSlice::new(source, middle, Edges::Repeat), size);
    Ok(image)
}
