//! Objects, their templates, and the actors that draw those which are tiles.

use std::f64::consts::FRAC_PI_3;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::layers::Style;
use super::node::parse_finite;
use super::quirks::TIE_BREAK;
use super::tilesets::GlobalIds;
use super::{Document, Node, Reader, properties};
use crate::formats::Error;
use crate::formats::map::builder::Builder;
use crate::formats::map::paths::beside;
use crate::formats::map::{Object, Shape};
use crate::scene::sprites::{Actor, SpriteLayer};
use crate::scene::{Orientation, Tile, Tileset};
use crate::{Bounds, Color, Transform, Vec2};

/// An object as the file has it, before it is placed on the map.
#[derive(Clone)]
pub(super) struct Draft {
    object: Object,
    size: Vec2,
    degrees: f64,
    opacity: f64,
    /// The share of its box at which its origin is, if its tileset says.
    alignment: Option<Vec2>,
    /// Whether it names a tile that no tileset has.
    lacks_tile: bool,
}

/// A draft that objects start from, and the bytes that each copy counts for.
pub(super) struct Template {
    draft: Draft,
    weight: u64,
}

impl Draft {
    fn new() -> Self {
        let object = Object { visible: true, ..Object::default() };
        Self { object, size: Vec2::ZERO, degrees: 0.0, opacity: 1.0, alignment: None, lacks_tile: false }
    }

    /// The draft with all that `node` says in place of what it had.
    fn overridden(mut self, node: &Node, ids: &GlobalIds) -> Result<Self, Error> {
        let object = &mut self.object;
        object.id = node.text("id").unwrap_or_default().into();
        if let Some(name) = node.text("name").filter(|name| !name.is_empty()) {
            object.name = name.into();
        }
        if let Some(class) = properties::class(node) {
            object.class = class;
        }
        object.position = node.vector(["x", "y"], Vec2::ZERO)?;
        object.visible = node.flag("visible", object.visible)?;
        object.properties.extend(properties::read(node)?);
        if let Some(gid) = node.whole::<u32>("gid")?.filter(|&gid| gid != 0) {
            let found = ids.resolve(gid);
            object.shape = found.map_or(Shape::Rectangle, |(tile, _)| Shape::Tile(tile));
            (self.alignment, self.lacks_tile) = (found.and_then(|(_, set)| set.alignment), found.is_none());
        } else if let Some(shape) = shape(node)? {
            object.shape = shape;
        }
        Ok(Self {
            size: node.vector(["width", "height"], self.size)?,
            degrees: node.number("rotation", self.degrees)?,
            opacity: node.number("opacity", self.opacity)?,
            ..self
        })
    }

    /// The object on a map whose `projection` leads from the file's coordinates to pixels.
    fn placed(self, projection: Transform) -> Object {
        let position = projection.apply(self.object.position);
        let is_upright = matches!(self.object.shape, Shape::Tile(_) | Shape::Text(_));
        let slant = if is_upright { Transform::IDENTITY } else { Transform { offset: Vec2::ZERO, ..projection } };
        let transform = Transform::translate(position) * Transform::rotate(self.degrees.to_radians()) * slant;
        let rect = Bounds::at(Vec2::ZERO - self.size * self.alignment.unwrap_or_default(), self.size);
        Object { position, rect, transform, ..self.object }
    }
}

fn shape(node: &Node) -> Result<Option<Shape>, Error> {
    Ok(Some(
        match ["ellipse", "capsule", "point", "polygon", "polyline", "text"].into_iter().find(|kind| node.has(kind)) {
            Some("ellipse") => Shape::Ellipse,
            Some("capsule") => Shape::Capsule,
            Some("point") => Shape::Point,
            Some("polygon") => Shape::Polygon(points(node, "polygon")?),
            Some("polyline") => Shape::Polyline(points(node, "polyline")?),
            Some(text) => Shape::Text(node.child(text)?.map(|text| text.content("text").into()).unwrap_or_default()),
            None => return Ok(None),
        },
    ))
}

fn points<'a>(node: &Node<'a>, kind: &'a str) -> Result<Vec<Vec2>, Error> {
    if !node.is_xml() {
        return node.children("", kind).map(|point| point?.vector(["x", "y"], Vec2::ZERO)).collect();
    }
    let point =
        |pair: &str| pair.split_once(',').and_then(|(x, y)| Some(Vec2::new(parse_finite(x)?, parse_finite(y)?)));
    let Some(element) = node.child(kind)? else { return Ok(Vec::new()) };
    Ok(element
        .parsed("points", "pairs of numbers", |all| all.split_whitespace().map(point).collect())?
        .unwrap_or_default())
}

/// The collision shapes of a tile.
pub(super) fn shapes(builder: &mut Builder, group: &Node) -> Result<Vec<Object>, Error> {
    let mut shape = |node: Node| {
        builder.objects.spend(1).map_err(|error| node.locate(error))?;
        builder.omit("templates of collision shapes", node.has("template").into());
        Ok(Draft::new().overridden(&node, &GlobalIds::default())?.placed(Transform::IDENTITY))
    };
    group.children("object", "objects").map(|node| shape(node?)).collect()
}

impl Reader<'_, '_> {
    /// Reads the objects of a layer in `file`. Their templates can add tiles to the map.
    pub(super) fn drafts(&mut self, layer: &Node, file: &Path, ids: &GlobalIds) -> Result<Vec<Draft>, Error> {
        let mut draft = |node: Node| {
            self.builder.objects.spend(1).map_err(|error| node.locate(error))?;
            let Some(source) = node.text("template").filter(|source| !source.is_empty()) else {
                return Draft::new().overridden(&node, ids);
            };
            let template = self.template(beside(file, &source)).map_err(|error| node.locate(error))?;
            self.builder.bytes.spend(template.weight).map_err(|error| node.locate(error))?;
            template.draft.clone().overridden(&node, ids)
        };
        layer.children("object", "objects").map(|node| draft(node?)).collect()
    }

    fn template(&mut self, path: PathBuf) -> Result<Rc<Template>, Error> {
        if let Some(template) = self.templates.get(&path) {
            return Ok(Rc::clone(template));
        }
        let text = self.builder.with_text(&path, |_, text| Ok(text.to_owned()))?;
        let mut read = || {
            let document = Document::parse(&text)?;
            let root = document.root()?;
            let ids = self.tilesets(root.child("tileset").transpose().into_iter(), &path)?;
            let object = root.child("object")?.ok_or_else(|| Error::invalid("not a template"))?;
            if object.text("template").is_some_and(|source| !source.is_empty()) {
                return Err(object.invalid("a template cannot itself come from a template"));
            }
            Draft::new().overridden(&object, &ids)
        };
        let draft = read().map_err(|error| error.in_file(&path))?;
        Ok(Rc::clone(self.templates.entry(path).or_insert(Rc::new(Template { draft, weight: text.len() as u64 }))))
    }

    /// Places the objects of a layer, and makes the sprites that draw them.
    pub(super) fn object_layer(
        &mut self,
        layer: &Node,
        drafts: Vec<Draft>,
        style: &Style,
    ) -> Result<(SpriteLayer, Vec<Object>), Error> {
        let mut order: Vec<usize> = (0..drafts.len()).collect();
        if layer.choice("draworder", &[("topdown", true), ("index", false)])?.unwrap_or(true) {
            order.sort_by(|&a, &b| drafts[a].object.position.y.total_cmp(&drafts[b].object.position.y));
        }
        let tileset = self.tileset(style.is_tinted())?;
        let (mut objects, mut actors) = (Vec::new(), Vec::new());
        for draft in drafts {
            let omission = match draft.object.shape {
                _ if !(style.visible && draft.object.visible) => None,
                _ if draft.lacks_tile => Some("objects whose tile is in no tileset"),
                Shape::Tile(_) => None,
                Shape::Text(_) => Some("text objects"),
                _ => Some("shape objects"),
            };
            omission.inspect(|&what| self.builder.omit(what, 1));
            let (object, actor) = self.place(draft, &tileset).map_err(|error| layer.locate(error))?;
            objects.push(object);
            actors.push(actor);
        }
        let mut sprites = SpriteLayer::default();
        for index in order {
            objects[index].actor = actors[index].take().map(|actor| sprites.insert(actor));
        }
        Ok((sprites, objects))
    }

    fn place(&mut self, mut draft: Draft, tileset: &Arc<Tileset>) -> Result<(Object, Option<Actor>), Error> {
        let is_isometric = matches!(self.grid.orientation, Orientation::Isometric { .. });
        let cell = Vec2::from(self.grid.cell);
        let projection = match self.grid.orientation {
            Orientation::Isometric { .. } => self.grid.lattice() * Transform::scale(1.0 / cell.y),
            Orientation::Oblique { .. } => self.grid.lattice() * Transform::stretch(1.0 / cell.x, 1.0 / cell.y),
            _ => Transform::IDENTITY,
        };
        let Shape::Tile(tile) = draft.object.shape else { return Ok((draft.placed(projection), None)) };

        let own_size = Vec2::from(tileset.get(tile).map(|art| art.sprite.size()).unwrap_or_default());
        let or_own = |side: f64, own: f64| if side == 0.0 { own } else { side };
        draft.size = Vec2::new(or_own(draft.size.x, own_size.x), or_own(draft.size.y, own_size.y));
        draft.alignment.get_or_insert(Vec2::new(if is_isometric { 0.5 } else { 0.0 }, 1.0));
        if draft.object.class.is_empty() {
            draft.object.class.clone_from(&self.builder.map.tile_infos[tile.index()].class);
            self.builder.bytes.spend(draft.object.class.len() as u64)?;
        }
        let (rotation, tint) = (draft.degrees.to_radians(), Color::WHITE.faded(draft.opacity));
        let object = draft.placed(projection);
        let actor = self.actor(tileset, tile, &object)?.map(|actor| Actor {
            rotation: actor.rotation + rotation,
            tint,
            ..actor
        });
        Ok((object, actor))
    }

    /// An actor that shows `tile` in the box of `object`, before the object is turned.
    fn actor(&mut self, tileset: &Arc<Tileset>, tile: Tile, object: &Object) -> Result<Option<Actor>, Error> {
        let (Some(animation), Some(art)) = (self.builder.animation(tileset, tile)?, tileset.get(tile)) else {
            return Ok(None);
        };
        let (rect, flip) = (object.rect, tile.flip());
        let to_box = Transform::translate((rect.min.x, rect.max.y)) * art.transform(tile, rect.size());
        let scale = art.scale_in(rect.size());
        let is_on_pixels = scale == Vec2::ONE && [object.position, to_box.offset].iter().all(|&at| at == at.snapped());
        let position = if is_on_pixels { object.position } else { object.position + TIE_BREAK };
        Ok(to_box.inverse().map(|to_sprite| Actor {
            started: Tileset::LAG,
            pivot: flip.transform(art.sprite.size()).apply(to_sprite.offset),
            scale: if flip.diagonal { Vec2::new(scale.y, scale.x) } else { scale },
            rotation: f64::from(tile.sixths()) * FRAC_PI_3,
            flip,
            visible: object.visible,
            ..Actor::new(animation, position)
        }))
    }
}
