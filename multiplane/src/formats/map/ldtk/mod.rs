//! LDtk's projects, a level at a time.

mod entities;
mod schema;
mod tiles;

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use self::schema::{EntityDef, Field, LayerDef, LayerInstance, Level, Project, TilesetDef};
use super::builder::Builder;
use super::color::parse_color;
use super::paths::beside;
use super::{IntGrid, LayerInfo, Properties, Value};
use crate::formats::{Error, json};
use crate::scene::sprites::{Actor, SpriteLayer};
use crate::scene::{Content, ImageLayer, Layer, Origin, Parallax, Repeat};
use crate::{Bounds, Image, Paint, Point, Rect, Size, Sprite, Vec2, limits};

/// The name of the layer that shows a level's background image.
const BACKGROUND: &str = "Background image";

/// The state of reading one level.
struct Reader<'a, 'r> {
    builder: &'a mut Builder<'r>,
    /// The project's file, from which all paths lead.
    file: &'a Path,
    size: Size,
    layers: HashMap<i64, &'a LayerDef>,
    entities: HashMap<i64, &'a EntityDef>,
    tilesets: HashMap<i64, &'a TilesetDef>,
    sheets: HashMap<i64, Option<tiles::Sheet>>,
    pictures: entities::Pictures,
}

pub(super) fn read(builder: &mut Builder, file: &Path, text: &str, wanted: Option<&str>) -> Result<(), Error> {
    let Project { defs, mut levels, worlds } = serde_json::from_str(text).map_err(|error| {
        if serde_json::from_str::<Level>(text).is_ok() {
            Error::unsupported(
                "one level of an LDtk project, which lacks the tilesets: open the project and pick the level",
            )
        } else {
            json::error(error)
        }
    })?;
    levels.extend(worlds.into_iter().flat_map(|world| world.levels));
    builder.map.levels = levels.iter().map(|level| level.identifier.clone()).collect();
    let mut level = pick(levels, wanted, &builder.map.levels)?;
    if let (None, Some(path)) = (&level.layer_instances, &level.external_rel_path) {
        level = builder.with_text(&beside(file, path), |_, text| external_level(text))?;
    }

    let size = Size::new(level.px_wid, level.px_hei);
    (builder.map.area, builder.map.bounds) = (size.into(), size.into());
    builder.map.background = level.background.as_deref().and_then(parse_color);
    builder.map.properties = properties(std::mem::take(&mut level.field_instances));
    let mut reader = Reader {
        builder,
        file,
        size,
        layers: defs.layers.iter().map(|def| (def.uid, def)).collect(),
        entities: defs.entities.iter().map(|def| (def.uid, def)).collect(),
        tilesets: defs.tilesets.iter().map(|def| (def.uid, def)).collect(),
        sheets: HashMap::new(),
        pictures: HashMap::new(),
    };
    reader.add_background(&level)?;
    let layers = level.layer_instances.unwrap_or_default();
    Error::check_limit("layers", layers.len() as u64, limits::MAP_LAYERS)?;
    layers.iter().try_for_each(|layer| reader.builder.objects.spend(layer.entity_instances.len() as u64))?;
    // All tiles are in the tileset before a layer shares it.
    let tiles = layers.iter().map(|layer| reader.tiles(layer)).collect::<Result<Vec<_>, _>>()?;
    layers.into_iter().zip(tiles).rev().try_for_each(|(layer, tiles)| reader.add_layer(layer, tiles))
}

fn external_level(text: &str) -> Result<Level, Error> {
    match serde_json::from_str(text).map_err(json::error)? {
        Level { layer_instances: None, .. } => Err(Error::invalid("this level's own file has no layers")),
        level => Ok(level),
    }
}

fn pick(levels: Vec<Level>, wanted: Option<&str>, names: &[String]) -> Result<Level, Error> {
    let is_wanted =
        |level: &Level| wanted.is_none_or(|name| level.identifier.eq_ignore_ascii_case(name) || level.iid == name);
    levels.into_iter().find(is_wanted).ok_or_else(|| match wanted.filter(|_| !names.is_empty()) {
        Some(name) => Error::invalid(format_args!("no level is called \"{name}\": there are {}", names.join(", "))),
        None => Error::invalid("the project has no levels"),
    })
}

/// A transparent picture for a tile or an entity, of a size that only a number in the file vouches for.
fn blank(size: Size) -> Result<Image, Error> {
    Error::check_limit("pixels in one tile or entity", size.area(), limits::MAP_TILE_PIXELS)?;
    Ok(Image::new(size.width, size.height)?)
}

/// The fields that have a value.
fn properties(fields: Vec<Field>) -> Properties {
    let property = |field: Field| Some((field.identifier, typed(Value::from_json(field.value)?, &field.kind)));
    fields.into_iter().filter_map(property).collect()
}

fn typed(value: Value, kind: &str) -> Value {
    match (value, kind.trim_start_matches("Array<").trim_end_matches('>')) {
        (Value::List(items), kind) => Value::List(items.into_iter().map(|item| typed(item, kind)).collect()),
        (Value::Int(number), "Float") => Value::Float(number as f64),
        (Value::Text(text), "Color") => parse_color(&text).map_or(Value::Text(text), Value::Color),
        (Value::Text(path), "FilePath") => Value::File(path),
        (Value::Class(ids), "EntityRef") => {
            Value::Object(ids.get("entityIid").and_then(Value::as_str).unwrap_or_default().to_owned())
        }
        (value, _) => value,
    }
}

impl Reader<'_, '_> {
    fn add_background(&mut self, level: &Level) -> Result<(), Error> {
        let Some(path) = &level.bg_rel_path else { return Ok(()) };
        let image = self.builder.image(&beside(self.file, path))?;
        let layer = match &level.bg_place {
            Some(place) if level.bg_mode.as_deref() != Some("Repeat") => {
                let (crop, scale) = (Bounds::from(place.crop_rect), Vec2::from(place.scale));
                let shown = Bounds::at(crop.min, crop.size().map(f64::trunc)).pixels();
                let actor = Actor::new(Sprite::new(image.view().crop(shown)), place.top_left_px);
                let pivot = crop.min - shown.corner().into();
                Layer::new(SpriteLayer::from_iter([Actor { pivot, scale, ..actor }]))
            }
            _ => {
                let spare = Vec2::from(self.size) - image.size().into();
                let corner = (spare * Vec2::new(level.bg_pivot_x, level.bg_pivot_y)).snapped().pixel();
                Layer::new(ImageLayer::new(Sprite::new(&*image), Repeat::Both).cropped(self.level_from(corner)))
                    .with_offset(corner)
            }
        };
        self.builder.add_layer(layer.with_name(BACKGROUND), LayerInfo::default())
    }

    /// Adds one layer, or several of the same name if its tiles lie on one another.
    fn add_layer(&mut self, instance: LayerInstance, tiles: Vec<tiles::Placed>) -> Result<(), Error> {
        let offset = Point::new(instance.offset_x, instance.offset_y);
        let mut info = LayerInfo { class: instance.kind, ..LayerInfo::default() };
        let contents: Vec<Content> = if info.class == "Entities" {
            let (sprites, objects) = self.entity_layer(instance.entity_instances, instance.visible)?;
            info.objects = objects;
            vec![sprites.into()]
        } else {
            self.stack(tiles, instance.grid_size.get().into(), self.level_from(offset))?
        };
        if info.class == "IntGrid" {
            let size = Size::new(instance.columns, instance.rows);
            info.int_grid = Some(IntGrid { size, values: instance.int_grid_csv });
        }
        for content in contents {
            let layer = Layer {
                name: instance.identifier.clone(),
                parallax: self.parallax(instance.layer_def_uid),
                offset: offset.into(),
                paint: Paint::opacity(instance.opacity),
                visible: instance.visible,
                ..Layer::new(content)
            };
            self.builder.bytes.spend(layer.name.len() as u64)?;
            self.builder.add_layer(layer, std::mem::take(&mut info))?;
        }
        Ok(())
    }

    fn parallax(&self, layer_uid: i64) -> Parallax {
        let Some(def) = self.layers.get(&layer_uid) else { return Parallax::WORLD };
        let parallax = Parallax::from((1.0 - def.parallax_factor_x, 1.0 - def.parallax_factor_y));
        if def.parallax_scaling {
            Parallax { scale: parallax.factor.x.max(0.01), ..parallax.with_origin(Origin::Point(Vec2::ZERO)) }
        } else {
            parallax.with_origin(Origin::Point(Vec2::from(self.size) * 0.5))
        }
    }

    /// The level's rectangle, in a layer that is moved by `offset`.
    fn level_from(&self, offset: Point) -> Rect {
        Rect::at(Point::ZERO - offset, self.size)
    }

    /// The image of a tileset, or `None` if the files do not hold it.
    fn tileset_image(&mut self, uid: i64) -> Result<Option<Rc<Image>>, Error> {
        let path = self.tilesets.get(&uid).and_then(|def| def.rel_path.as_deref());
        path.map(|path| self.builder.image(&beside(self.file, path))).transpose()
    }

    /// Counts `things` that cannot be drawn since their tileset has no image.
    fn omit_for_tileset(&mut self, things: &str, uid: i64, count: u64) {
        let why = match self.tilesets.get(&uid) {
            Some(def) if def.embed_atlas.is_some() => "LDtk's built-in icons, which are not in the project's files",
            _ => "a tileset that has no image",
        };
        self.builder.omit(format!("{things} from {why}"), count);
    }
}
