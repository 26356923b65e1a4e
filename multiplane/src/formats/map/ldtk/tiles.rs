//! LDtk's tiles. They are a list, not a grid: several can share a cell, and any can be off it.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::schema::{LayerInstance, TileInstance, TilesetDef};
use super::{Reader, blank};
use crate::formats::Error;
use crate::formats::map::color::parse_color;
use crate::formats::map::{TileInfo, Value};
use crate::scene::sprites::{Actor, SpriteLayer};
use crate::scene::{Content, Tile, TileLayer};
use crate::{Bounds, Color, Flip, Image, Point, Rect, Size, Sprite, Vec2};

/// Tiles are sorted into sheets, back to front: even ones are grids, and odd ones hold what fits no
/// cell. This last one takes any depth.
const TOP_SHEET: u8 = 15;

/// Where the tiles of one of LDtk's tilesets are in its image, and in the map's tileset.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    start: usize,
    count: Size,
    side: u32,
    padding: u32,
    step: u32,
}

impl Sheet {
    fn tile(&self, instance: &TileInstance) -> Option<Tile> {
        let [column, row] = instance.src.map(|start| start.saturating_sub(self.padding) / self.step);
        let flip = Flip { horizontal: instance.flips & 1 != 0, vertical: instance.flips & 2 != 0, diagonal: false };
        (column < self.count.width && row < self.count.height)
            .then(|| Tile::new(self.start + (row * self.count.width + column) as usize).with_flip(flip))
    }
}

/// A tile and its square in the layer.
pub(super) struct Placed {
    tile: Tile,
    corner: Point,
    side: u32,
    opacity: f64,
}

impl Reader<'_, '_> {
    /// The tiles of a layer, from back to front.
    pub(super) fn tiles(&mut self, layer: &LayerInstance) -> Result<Vec<Placed>, Error> {
        let Some(uid) = layer.tileset_uid else { return self.colored_cells(layer) };
        let instances = layer.auto_layer_tiles.iter().chain(&layer.grid_tiles);
        let count = instances.clone().count() as u64;
        let Some(sheet) = self.sheet(uid)? else {
            self.omit_for_tileset("tiles", uid, count);
            return Ok(Vec::new());
        };
        let place = |instance: &TileInstance| {
            Some(Placed {
                tile: sheet.tile(instance)?,
                corner: instance.px.into(),
                side: sheet.side,
                opacity: instance.opacity,
            })
        };
        let tiles: Vec<_> = instances.filter_map(place).collect();
        self.builder.omit("tiles that lie outside their tileset's image", count - tiles.len() as u64);
        Ok(tiles)
    }

    /// An IntGrid layer with no tileset shows the colours of its values, as in the editor.
    fn colored_cells(&mut self, layer: &LayerInstance) -> Result<Vec<Placed>, Error> {
        let side = u32::from(layer.grid_size.get());
        let (mut tiles, name) = (HashMap::new(), Arc::<str>::from(&*layer.identifier));
        for def in self.layers.get(&layer.layer_def_uid).copied().into_iter().flat_map(|def| &def.int_grid_values) {
            let mut square = blank(Size::new(side, side))?;
            square.canvas().clear(parse_color(&def.color).unwrap_or(Color::BLACK));
            let info = TileInfo { tileset: Arc::clone(&name), id: def.value as u32, ..TileInfo::default() };
            tiles.insert(def.value, self.builder.add_tile(Sprite::from(square).into(), info)?);
        }
        let columns = layer.columns.max(1);
        let place = |(index, value): (u32, &i32)| {
            let corner = (Vec2::from((index % columns, index / columns)) * f64::from(side)).pixel();
            Some(Placed { tile: *tiles.get(value)?, corner, side, opacity: 1.0 })
        };
        Ok((0..).zip(&layer.int_grid_csv).filter_map(place).collect())
    }

    fn sheet(&mut self, uid: i64) -> Result<Option<Sheet>, Error> {
        if let Some(&sheet) = self.sheets.get(&uid) {
            return Ok(sheet);
        }
        let sheet = match (self.tileset_image(uid)?, self.tilesets.get(&uid)) {
            (Some(image), Some(&def)) => Some(self.cut(def, &image)?),
            _ => None,
        };
        Ok(*self.sheets.entry(uid).or_insert(sheet))
    }

    /// Adds the tiles of `image` to the map. Unlike Tiled, LDtk counts those that the edge cuts off.
    fn cut(&mut self, def: &TilesetDef, image: &Image) -> Result<Sheet, Error> {
        let (side, padding) = (u32::from(def.tile_grid_size.get()), u32::from(def.padding));
        let step = side + u32::from(def.spacing);
        let along = |length: u32| length.saturating_sub(2 * padding).div_ceil(step);
        let count = Size::new(along(image.width()), along(image.height()));
        self.builder.check_room_for_tiles(count.area(), Size::new(side, side))?;
        let (start, name) = (self.builder.map.tileset.len(), Arc::<str>::from(&*def.identifier));
        for id in 0..count.area() as u32 {
            let corner = [id % count.width, id / count.width].map(|index| (padding + index * step) as i32);
            let mut square = blank(Size::new(side, side))?;
            square.canvas().blit(image, Point::ZERO - corner.into());
            let info = TileInfo { tileset: Arc::clone(&name), id, ..TileInfo::default() };
            self.builder.add_tile(Sprite::from(square).into(), info)?;
        }

        let infos = &mut self.builder.map.tile_infos[start..];
        for custom in &def.custom_data {
            if let Some(info) = infos.get_mut(custom.tile_id) {
                info.properties.insert("data".into(), Value::Text(custom.data.clone()));
            }
        }
        for (tag, &id) in
            def.enum_tags.iter().flat_map(|tag| tag.tile_ids.iter().map(move |id| (&tag.enum_value_id, id)))
        {
            let tags =
                infos.get_mut(id).map(|info| info.properties.entry("tags".into()).or_insert(Value::List(Vec::new())));
            if let Some(Value::List(tags)) = tags {
                self.builder.bytes.spend(tag.len() as u64)?;
                tags.push(Value::Text(tag.clone()));
            }
        }
        Ok(Sheet { start, count, side, padding, step })
    }

    /// As few grids and sprite layers as draw `tiles` in their order. The first is always a grid.
    pub(super) fn stack(&mut self, tiles: Vec<Placed>, side: u32, crop: Rect) -> Result<Vec<Content>, Error> {
        let grid = TileLayer::endless(Arc::clone(&self.builder.map.tileset), (side, side)).cropped(crop);
        let mut sheets = BTreeMap::from([(0, Content::from(grid.clone()))]);
        // The lowest sheet that is still free above each cell.
        let mut free = HashMap::<Point, u8>::new();
        for Placed { tile, corner, side: own_side, opacity } in tiles {
            let square = Bounds::at(corner, (own_side, own_side));
            let touched = Bounds { min: square.min / f64::from(side), max: square.max / f64::from(side) }.pixels();
            self.builder.cells.spend(touched.size().area() * 16)?;
            let cells = touched.rows().flat_map(|y| touched.columns().map(move |x| Point { x, y }));
            let lowest = cells.clone().filter_map(|cell| free.get(&cell).copied()).max().unwrap_or(0);
            let fits_cell = own_side == side && touched.size().area() == 1 && opacity >= 1.0;
            let depth = if fits_cell { lowest.next_multiple_of(2).min(TOP_SHEET) } else { lowest | 1 };
            free.extend(cells.map(|cell| (cell, depth | 1)));

            let empty = || if depth % 2 == 0 { grid.clone().into() } else { SpriteLayer::default().into() };
            match sheets.entry(depth).or_insert_with(empty) {
                Content::Tiles(cells) => cells.set(touched.corner(), tile),
                Content::Sprites(sprites) => {
                    sprites.extend(self.builder.animation(grid.tileset(), tile)?.map(|picture| Actor {
                        flip: tile.flip(),
                        tint: Color::WHITE.faded(opacity),
                        ..Actor::new(picture, corner)
                    }))
                }
                Content::Image(_) => {}
            }
        }
        Ok(sheets.into_values().collect())
    }
}
