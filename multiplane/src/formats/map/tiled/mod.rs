//! Tiled's maps, tilesets and templates, as XML or JSON in any mix.

mod cells;
mod layers;
mod node;
mod objects;
mod properties;
mod quirks;
mod tilesets;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use self::layers::{Kind, Leaf, Style};
pub(super) use self::node::Document;
use self::node::Node;
use self::objects::{Draft, Template};
use self::tilesets::{GlobalIds, Set};
use super::LayerInfo;
use super::builder::Builder;
use crate::formats::Error;
use crate::scene::{
    Content, Grid, ImageLayer, Layer, Orientation, Origin, Parallax, RenderOrder, Repeat, Stagger, Tileset,
};
use crate::{Bounds, Image, Point, Rect, Size, Sprite, Vec2, limits};

/// The state of reading one map.
struct Reader<'b, 'r> {
    builder: &'b mut Builder<'r>,
    grid: Grid,
    is_hexagonal: bool,
    is_infinite: bool,
    external_tilesets: HashMap<PathBuf, Rc<Set>>,
    templates: HashMap<PathBuf, Rc<Template>>,
    paled_tileset: Option<Arc<Tileset>>,
}

pub(super) fn read(builder: &mut Builder, file: &Path, root: &Node, mirrored_origin: bool) -> Result<(), Error> {
    check_is_map(root)?;
    let cells = Rect::new(0, 0, root.required("width")?, root.required("height")?);
    let origin = root.vector(["parallaxoriginx", "parallaxoriginy"], Vec2::ZERO)?;
    let origin = Origin::Point(if mirrored_origin { -origin } else { origin });
    builder.map.background = root.color("backgroundcolor")?;
    builder.map.properties = properties::read(root)?;
    let mut reader = Reader {
        builder,
        grid: grid(root, cells.height)?,
        is_hexagonal: root.text("orientation").as_deref() == Some("hexagonal"),
        is_infinite: root.flag("infinite", false)?,
        external_tilesets: HashMap::new(),
        templates: HashMap::new(),
        paled_tileset: None,
    };

    let ids = reader.tilesets(root.children("tileset", "tilesets"), file)?;
    let mut leaves = Vec::new();
    reader.gather(root, &Style::PLAIN, &mut leaves)?;
    // Objects come first, since their templates can still add to the tileset.
    let drafts = leaves.iter().map(|leaf| reader.drafts(&leaf.node, file, &ids)).collect::<Result<Vec<_>, _>>()?;
    for (leaf, drafts) in leaves.into_iter().zip(drafts) {
        reader.add_layer(leaf, drafts, file, &ids, origin)?;
    }
    reader.builder.map.area = reader.area(cells);
    reader.builder.map.bounds = reader.bounds();
    Ok(())
}

fn check_is_map(root: &Node) -> Result<(), Error> {
    let what = match &*root.kind() {
        "map" => return Ok(()),
        "" if root.has("layers") => return Ok(()),
        "tileset" => "a Tiled tileset, not a map: open a map that uses it",
        "template" => "a Tiled template, not a map: open a map that uses it",
        _ if root.has("maps") || root.has("patterns") => "a Tiled world, which only lists maps: open one of those",
        _ => "not a Tiled map or an LDtk project",
    };
    Err(Error::unsupported(what))
}

fn grid(map: &Node, rows: u32) -> Result<Grid, Error> {
    let cell = Size::new(map.required("tilewidth")?, map.required("tileheight")?);
    if cell.is_empty() || cell.width.max(cell.height) > limits::IMAGE_SIDE {
        return Err(map.invalid(format_args!("a cell cannot be {cell}: each side is 1 to {}", limits::IMAGE_SIDE)));
    }
    let is_even = map.choice("staggerindex", &[("odd", false), ("even", true)])?.unwrap_or(false);
    let (columns, rows_moved) =
        if is_even { (Stagger::EvenColumns, Stagger::EvenRows) } else { (Stagger::OddColumns, Stagger::OddRows) };
    let stagger = map.choice("staggeraxis", &[("x", columns), ("y", rows_moved)])?.unwrap_or(rows_moved);
    let skew = Point::new(map.whole("skewx")?.unwrap_or(0), map.whole("skewy")?.unwrap_or(0));
    let orientations = [
        ("orthogonal", Orientation::Orthogonal),
        ("isometric", Orientation::Isometric { rows }),
        ("staggered", Orientation::Staggered { stagger, side: 0 }),
        ("hexagonal", Orientation::Staggered { stagger, side: map.whole("hexsidelength")?.unwrap_or(0) }),
        ("oblique", Orientation::Oblique { skew }),
    ];
    let orders = [
        ("right-down", RenderOrder::RightDown),
        ("right-up", RenderOrder::RightUp),
        ("left-down", RenderOrder::LeftDown),
        ("left-up", RenderOrder::LeftUp),
    ];
    let orientation = map.choice("orientation", &orientations)?.unwrap_or_default();
    let grid = Grid { cell, orientation, order: map.choice("renderorder", &orders)?.unwrap_or_default() };
    if !grid.has_area() {
        return Err(map.invalid("its cells have no area"));
    }
    Ok(grid)
}

impl Reader<'_, '_> {
    fn add_layer(
        &mut self,
        leaf: Leaf,
        drafts: Vec<Draft>,
        file: &Path,
        ids: &GlobalIds,
        origin: Origin,
    ) -> Result<(), Error> {
        let Leaf { node, kind, style } = leaf;
        let (content, objects): (Content, _) = match kind {
            Kind::Tiles => {
                let tileset = self.tileset(style.is_tinted())?;
                (self.tile_layer(&node, ids, tileset)?.into(), Vec::new())
            }
            Kind::Image => (self.image_layer(&node, file, &style)?.into(), Vec::new()),
            Kind::Objects => {
                self.object_layer(&node, drafts, &style).map(|(sprites, objects)| (sprites.into(), objects))?
            }
        };
        let layer = Layer {
            name: node.text("name").unwrap_or_default().into(),
            parallax: Parallax::from(style.factor).with_origin(origin),
            offset: quirks::untied(style.offset),
            paint: style.paint(),
            visible: style.visible,
            ..Layer::new(content)
        };
        let (class, properties) = (node.text("class").unwrap_or_default().into(), properties::read(&node)?);
        self.builder.add_layer(layer, LayerInfo { groups: style.groups, class, properties, objects, int_grid: None })
    }

    fn image_layer(&mut self, layer: &Node, file: &Path, style: &Style) -> Result<ImageLayer, Error> {
        let repeat = match (layer.flag("repeatx", false)?, layer.flag("repeaty", false)?) {
            (false, false) => Repeat::None,
            (true, false) => Repeat::X,
            (false, true) => Repeat::Y,
            (true, true) => Repeat::Both,
        };
        let image = tilesets::image(self.builder, layer, file)?.unwrap_or_else(|| Rc::new(Image::default()));
        // A small picture is stored several times over if it repeats.
        let stored = Size::new(image.width().max(128), image.height().max(128));
        self.builder.spend_on_picture(stored).map_err(|error| layer.locate(error))?;
        let sprite = Sprite::new(&*image);
        Ok(ImageLayer::new(if style.is_tinted() { quirks::paled(sprite) } else { sprite }, repeat))
    }

    /// The pixels of `cells`, or of those that an infinite map uses.
    fn area(&self, cells: Rect) -> Rect {
        let layers = &self.builder.map.layers;
        let filled = layers.iter().filter_map(|layer| Some(layer.tiles()?.extent())).fold(Rect::default(), Rect::union);
        let cells = if self.is_infinite { filled } else { cells };
        self.grid.bounds(if cells.is_empty() { Rect::new(0, 0, 1, 1) } else { cells })
    }

    /// The picture that Tiled exports: the cells, with room for the layers' offsets and for the images.
    fn bounds(&self) -> Rect {
        let (layers, area) = (&self.builder.map.layers, self.builder.map.area);
        // A tie break is no reason to grow.
        let room = |layer: &Layer, rect: Rect| {
            Bounds::at(layer.offset + rect.corner().into(), rect.size()).inflated(-0.001).pixels()
        };
        let moved = layers.iter().map(|layer| room(layer, area)).fold(area, Rect::union);
        let images = layers.iter().filter_map(|layer| match &layer.content {
            Content::Image(image) if !image.size().is_empty() => {
                Some(image.repeat().choose(moved, room(layer, image.size().into())))
            }
            _ => None,
        });
        images.fold(moved, Rect::union)
    }
}
