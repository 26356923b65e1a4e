//! What a map holds for a game to read, besides its pictures.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::scene::Tile;
use crate::scene::sprites::ActorId;
use crate::{Bounds, Color, Point, Size, Transform, Vec2};

/// Tiled's custom properties and LDtk's fields, by name.
pub type Properties = BTreeMap<String, Value>;

/// The value of a property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any number.
    Float(f64),
    /// Text, or the name of an enum's value.
    Text(String),
    /// A colour.
    Color(Color),
    /// A path, from the folder of the file that holds the property.
    File(String),
    /// The [`id`](Object::id) of an object.
    Object(String),
    /// Values in order.
    List(Vec<Value>),
    /// Values by name: a class in Tiled, and a point or a tile in LDtk.
    Class(Properties),
}

impl Value {
    /// Its truth, if it is a [`Bool`](Self::Bool).
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(truth) = *self { Some(truth) } else { None }
    }

    /// Its number, if it is an [`Int`](Self::Int).
    pub fn as_i64(&self) -> Option<i64> {
        if let Self::Int(number) = *self { Some(number) } else { None }
    }

    /// Its number, if it is an [`Int`](Self::Int) or a [`Float`](Self::Float).
    pub fn as_f64(&self) -> Option<f64> {
        if let Self::Float(number) = *self { Some(number) } else { self.as_i64().map(|number| number as f64) }
    }

    /// Its text, if it is a [`Text`](Self::Text), a [`File`](Self::File) or an [`Object`](Self::Object).
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) | Self::File(text) | Self::Object(text) = self { Some(text) } else { None }
    }

    /// A value whose type only its JSON tells. A null is no value.
    pub(super) fn from_json(json: serde_json::Value) -> Option<Self> {
        use serde_json::Value as Json;
        Some(match json {
            Json::Null => return None,
            Json::Bool(truth) => Self::Bool(truth),
            Json::Number(number) => number.as_i64().map(Self::Int).or(number.as_f64().map(Self::Float))?,
            Json::String(text) => Self::Text(text),
            Json::Array(items) => Self::List(items.into_iter().filter_map(Self::from_json).collect()),
            Json::Object(members) => Self::Class(
                members.into_iter().filter_map(|(name, json)| Some((name, Self::from_json(json)?))).collect(),
            ),
        })
    }
}

/// What the file says of a layer, besides how it looks.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LayerInfo {
    /// The names of the groups that it is in, from the outermost.
    pub groups: Vec<Arc<str>>,
    /// Its class in Tiled, or its type in LDtk.
    pub class: String,
    /// Its own properties.
    pub properties: Properties,
    /// Its objects or entities, in the file's order.
    pub objects: Vec<Object>,
    /// The values of an LDtk IntGrid layer.
    pub int_grid: Option<IntGrid>,
}

/// A number for each cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct IntGrid {
    pub(super) size: Size,
    pub(super) values: Vec<i32>,
}

impl IntGrid {
    /// The columns and rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The value in a cell. It is 0 if the cell is empty or outside.
    pub fn get(&self, cell: impl Into<Point>) -> i32 {
        let Point { x, y } = cell.into();
        let place = || self.values.get(y as usize * self.size.width as usize + x as usize).copied();
        crate::Rect::from(self.size).contains((x, y)).then(place).flatten().unwrap_or(0)
    }
}

/// A Tiled object or an LDtk entity.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// Tiled's id, or LDtk's iid.
    pub id: String,
    /// Its name. An entity's is its identifier.
    pub name: String,
    /// Its class, or else its tile's. An entity's is its identifier.
    pub class: String,
    /// Where its origin is in the layer, in pixels.
    pub position: Vec2,
    /// Its box, from its origin, before the [`transform`](Self::transform).
    pub rect: Bounds,
    /// From its own coordinates to the layer's: the move to `position`, its rotation, and the slant
    /// of a shape on an isometric or oblique map.
    pub transform: Transform,
    /// What it is.
    pub shape: Shape,
    /// Whether the editor shows it.
    pub visible: bool,
    /// Its own properties, and those of its template.
    pub properties: Properties,
    /// What draws it, in the [sprites](crate::scene::Layer::sprites) of its layer.
    pub actor: Option<ActorId>,
}

impl Object {
    /// The smallest upright box round it, in the layer.
    pub fn bounds(&self) -> Bounds {
        let points = match &self.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => &points[..],
            _ => &[],
        };
        let outline = Bounds::around(points.iter().map(|&point| self.transform.apply(point)));
        outline.unwrap_or_else(|| self.transform.apply_to_bounds(self.rect))
    }
}

/// What an [`Object`] is.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// Its box. Every entity is one.
    #[default]
    Rectangle,
    /// The ellipse in its box.
    Ellipse,
    /// Its box with round ends.
    Capsule,
    /// Its origin alone.
    Point,
    /// A closed outline, from its origin.
    Polygon(Vec<Vec2>),
    /// An open line, from its origin.
    Polyline(Vec<Vec2>),
    /// Text in its box.
    Text(String),
    /// A tile, scaled to its box.
    Tile(Tile),
}

/// What the file says of a tile, besides how it looks.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TileInfo {
    /// The name of its tileset.
    pub tileset: Arc<str>,
    /// Its id in that tileset.
    pub id: u32,
    /// Its class.
    pub class: String,
    /// Its properties. LDtk's custom data is `data`, and its enum tags are the list `tags`.
    pub properties: Properties,
    /// Its collision shapes, from its top-left corner.
    pub shapes: Vec<Object>,
}
