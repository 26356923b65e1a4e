//! Tiled's maps, tilesets and templates, as XML or JSON in any mix.

mod cells;
mod layers;
mod node;
mod objects;
mod properties;
mod tilesets;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use self::layers::{Kind, Leaf, Style};
pub(super) use self::node::Document;
use self::node::Node;
use self::objects::{Draft, Template};
use self::tilesets::{GlobalIds, Set};
use super::LayerInfo;
use super::builder::Builder;
use crate::formats::Error;
use crate::scene::{Content, Grid, ImageLayer, Layer, Orientation, Origin, Parallax, RenderOrder, Repeat, Stagger};
use crate::{Bounds, Image, Point, Rect, Size, Sprite, Vec2, limits};

/// The state of reading one map.
struct Reader<'b, 'r> {
    builder: &'b mut Builder<'r>,
    grid: Grid,
    is_hexagonal: bool,
    is_infinite: bool,
    external_tilesets: HashMap<PathBuf, Rc<Set>>,
    templates: HashMap<PathBuf, Rc<Template>>,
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
    };

    let ids = reader.tilesets(root.children("tileset", "tilesets"), file)?;
    let mut leaves = Vec::new();
    reader.gather(root, &Style::PLAIN, &mut leaves)?;
    // Objects come first, since their templates can still add to the tileset.
    let drafts = leaves.iter().map(|leaf| reader.drafts(&leaf.node, file, &ids)).collect::<Result<Vec<_>, _>>()?;
    for (leaf, drafts) in leaves.into_iter().zip(drafts) {
        reader.add_layer(leaf, drafts, file, &ids, origin)?;
    }
    reader.builder.map.bounds = reader.bounds(cells);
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
    if grid.lattice().inverse().is_none() {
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
            Kind::Tiles => (self.tile_layer(&node, ids)?.into(), Vec::new()),
            Kind::Image => (self.image_layer(&node, file)?.into(), Vec::new()),
            Kind::Objects => self.object_layer(&node, drafts, style.visible).map(|(a, b)| (a.into(), b))?,
        };
        let layer = Layer {
            name: node.text("name").unwrap_or_default().into(),
            parallax: Parallax::from(style.factor).with_origin(origin),
            offset: style.offset,
            paint: style.paint(),
            visible: style.visible,
            ..Layer::new(content)
        };
        let (class, properties) = (node.text("class").unwrap_or_default().into(), properties::read(&node)?);
        self.builder.add_layer(layer, LayerInfo { groups: style.groups, class, properties, objects, int_grid: None })
    }

    fn image_layer(&mut self, layer: &Node, file: &Path) -> Result<ImageLayer, Error> {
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
        Ok(ImageLayer::new(Sprite::new(&*image), repeat))
    }

    /// The picture that Tiled exports: the cells and the images, with room for the tile layers' offsets.
    fn bounds(&self, cells: Rect) -> Rect {
        let layers = &self.builder.map.layers;
        let filled = layers.iter().filter_map(|layer| Some(layer.tiles()?.extent())).fold(Rect::default(), Rect::union);
        let cells = if self.is_infinite { filled } else { cells };
        let mut bounds = Bounds::from(self.grid.bounds(if cells.is_empty() { Rect::new(0, 0, 1, 1) } else { cells }));
        let mut offsets = Bounds::default();
        for layer in layers {
            match &layer.content {
                Content::Tiles(_) => offsets = offsets.union(Bounds::at(layer.offset, Vec2::ZERO)),
                Content::Image(image) => {
                    let grown = bounds.union(Bounds::at(layer.offset, image.size()).pixels().into());
                    if matches!(image.repeat(), Repeat::None | Repeat::Y) {
                        (bounds.min.x, bounds.max.x) = (grown.min.x, grown.max.x);
                    }
                    if matches!(image.repeat(), Repeat::None | Repeat::X) {
                        (bounds.min.y, bounds.max.y) = (grown.min.y, grown.max.y);
                    }
                }
                Content::Sprites(_) => {}
            }
        }
        Bounds { min: bounds.min + offsets.min, max: bounds.max + offsets.max }.pixels()
    }
}
