//! Tilesets, and the global ids by which a map names their tiles.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::{Document, Node, Reader, cells, objects, properties};
use crate::formats::Error;
use crate::formats::map::TileInfo;
use crate::formats::map::builder::Builder;
use crate::formats::map::paths::beside;
use crate::scene::{Tile, TileArt, TileFrame};
use crate::{Flip, Image, Point, Rect, SheetLayout, Size, Sprite, Vec2, limits};

const ALIGNMENTS: [(&str, Option<Vec2>); 10] = [
    ("unspecified", None),
    ("topleft", Some(Vec2::new(0.0, 0.0))),
    ("top", Some(Vec2::new(0.5, 0.0))),
    ("topright", Some(Vec2::new(1.0, 0.0))),
    ("left", Some(Vec2::new(0.0, 0.5))),
    ("center", Some(Vec2::new(0.5, 0.5))),
    ("right", Some(Vec2::new(1.0, 0.5))),
    ("bottomleft", Some(Vec2::new(0.0, 1.0))),
    ("bottom", Some(Vec2::new(0.5, 1.0))),
    ("bottomright", Some(Vec2::new(1.0, 1.0))),
];

/// One of Tiled's tilesets: a run of the map's.
#[derive(Default)]
pub(super) struct Set {
    /// The index of its first tile in the map's tileset.
    start: usize,
    /// The ids of its tiles, rising. A collection of images can have gaps.
    ids: Vec<u32>,
    /// The share of a tile object's box at which its origin is.
    pub alignment: Option<Vec2>,
}

impl Set {
    #[inline]
    fn index_of(&self, id: u32) -> Option<usize> {
        let is_gapless = self.ids.get(id as usize) == Some(&id);
        Some(self.start + if is_gapless { id as usize } else { self.ids.binary_search(&id).ok()? })
    }
}

/// The tilesets of one map or template, by their first global id.
#[derive(Default)]
pub(super) struct GlobalIds {
    sets: Vec<(u32, Rc<Set>)>,
    is_hexagonal: bool,
    upright: OnceCell<Vec<Option<Tile>>>,
}

impl GlobalIds {
    /// The bits that are not flags.
    pub const ID: u32 = (1 << 28) - 1;

    /// What the lowest ids [resolve](Self::resolve) to, which is nearly all that a layer has.
    pub fn upright(&self) -> &[Option<Tile>] {
        let end = self.sets.last().map_or(1, |(first, set)| first.saturating_add(set.ids.len() as u32)).min(1 << 16);
        self.upright.get_or_init(|| (0..end).map(|gid| Some(self.resolve(gid)?.0)).collect())
    }

    /// The tile with its flips, and its tileset. `None` if no tileset has it.
    #[inline]
    pub fn resolve(&self, gid: u32) -> Option<(Tile, &Set)> {
        let id = gid & Self::ID;
        let (first, set) = self.sets[..self.sets.partition_point(|&(first, _)| first <= id)].last()?;
        let tile = Tile::new(set.index_of(id - first)?);
        let [horizontal, vertical, diagonal, third] = [31, 30, 29, 28].map(|bit| gid >> bit & 1 == 1);
        let flip = Flip { horizontal, vertical, diagonal: diagonal && !self.is_hexagonal };
        let sixths = if self.is_hexagonal { u32::from(diagonal) + 2 * u32::from(third) } else { 0 };
        Some((tile.with_flip(flip).with_sixths(sixths), set))
    }
}

impl Reader<'_, '_> {
    /// Reads the tilesets that a map or a template in `file` lists.
    pub(super) fn tilesets<'n>(
        &mut self,
        nodes: impl Iterator<Item = Result<Node<'n>, Error>>,
        file: &Path,
    ) -> Result<GlobalIds, Error> {
        let mut sets = Vec::new();
        for node in nodes {
            let node = node?;
            let set = match node.text("source") {
                Some(source) => self.external_tileset(beside(file, &source)).map_err(|error| node.locate(error))?,
                None => Rc::new(read(self.builder, &node, file)?),
            };
            sets.push((node.required::<u32>("firstgid")?.max(1), set));
        }
        sets.sort_by_key(|&(first, _)| first);
        Ok(GlobalIds { sets, is_hexagonal: self.is_hexagonal, upright: OnceCell::new() })
    }

    fn external_tileset(&mut self, path: PathBuf) -> Result<Rc<Set>, Error> {
        if let Some(set) = self.external_tilesets.get(&path) {
            return Ok(Rc::clone(set));
        }
        let set = self.builder.with_text(&path, |builder, text| {
            let document = Document::parse(text)?;
            let root = document.root()?;
            if root.has("source") {
                return Err(root.invalid("a tileset's own file cannot have a `source`"));
            }
            // Before version 1.0, the JSON had no `type`.
            if !(root.kind() == "tileset" || (root.kind().is_empty() && root.has("tilewidth") && !root.has("layers"))) {
                return Err(Error::invalid("not a tileset"));
            }
            read(builder, &root, &path)
        })?;
        Ok(Rc::clone(self.external_tilesets.entry(path).or_insert(Rc::new(set))))
    }
}

fn read(builder: &mut Builder, node: &Node, file: &Path) -> Result<Set, Error> {
    let alignment = node.choice("objectalignment", &ALIGNMENTS)?.flatten();
    let mut set = Set { start: builder.map.tileset.len(), ids: Vec::new(), alignment };
    let tiles = described_tiles(node)?;

    let name = Arc::<str>::from(node.text("name").unwrap_or_default());
    let offset = match node.child("tileoffset")? {
        Some(offset) => Point::new(offset.whole("x")?.unwrap_or(0), offset.whole("y")?.unwrap_or(0)),
        None => Point::ZERO,
    };
    let fills_cell = node.choice("tilerendersize", &[("tile", false), ("grid", true)])?.unwrap_or(false);
    let keeps_aspect = node.choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?.unwrap_or(false);
    let mut add = |builder: &mut Builder, id: u32, image: &Image, rect: Rect| {
        let mut art = TileArt::from(Sprite::new(image.view().crop(rect)));
        (art.offset, art.fills_cell, art.keeps_aspect) = (offset, fills_cell, keeps_aspect);
        set.ids.push(id);
        builder.add_tile(art, TileInfo { tileset: Arc::clone(&name), id, ..TileInfo::default() })
    };

    if let Some(sheet) = image(builder, node, file)? {
        let layout = SheetLayout {
            cell: Size::new(node.required("tilewidth")?, node.required("tileheight")?),
            margin: node.whole("margin")?.unwrap_or(0),
            spacing: node.whole("spacing")?.unwrap_or(0),
        };
        builder.check_room_for_tiles(layout.count(sheet.size()).area(), layout.cell).map_err(|e| node.locate(e))?;
        for (id, rect) in (0..).zip(layout.cells(sheet.size())) {
            add(builder, id, &sheet, rect).map_err(|error| node.locate(error))?;
        }
    } else {
        for (id, tile) in &tiles {
            let Some(image) = image(builder, tile, file)? else { continue };
            let side = |name, whole| Ok::<_, Error>(tile.whole(name)?.filter(|&side| side > 0).unwrap_or(whole));
            let corner = Point::new(tile.whole("x")?.unwrap_or(0), tile.whole("y")?.unwrap_or(0));
            let size = Size::new(side("width", image.width())?, side("height", image.height())?);
            add(builder, *id, &image, Rect::at(corner, size)).map_err(|error| tile.locate(error))?;
        }
    }
    tiles.iter().try_for_each(|(id, tile)| describe(builder, &set, *id, tile))?;
    Ok(set)
}

/// The tiles that have a node of their own, by rising id.
fn described_tiles<'a>(tileset: &Node<'a>) -> Result<Vec<(u32, Node<'a>)>, Error> {
    let mut tiles = Vec::new();
    for tile in tileset.children("tile", "tiles") {
        let tile = tile?;
        Error::check_limit("tiles", tiles.len() as u64 + 1, limits::MAP_TILES).map_err(|error| tile.locate(error))?;
        tiles.push((tile.required("id")?, tile));
    }
    tiles.sort_by_key(|&(id, _)| id);
    tiles.dedup_by_key(|&mut (id, _)| id);
    Ok(tiles)
}

/// Reads a tile's class, properties, collision shapes and animation.
fn describe(builder: &mut Builder, set: &Set, id: u32, tile: &Node) -> Result<(), Error> {
    let Some(index) = set.index_of(id) else { return Ok(()) };
    let info = &mut builder.map.tile_infos[index];
    info.class = properties::class(tile).unwrap_or_default();
    info.properties = properties::read(tile)?;
    if let Some(group) = tile.child("objectgroup")? {
        builder.map.tile_infos[index].shapes = objects::shapes(builder, &group)?;
    }
    let mut frames = Vec::new();
    for frame in tile.children("animation/frame", "animation") {
        let frame = frame?;
        let duration = Duration::from_millis(frame.required::<u32>("duration")?.into());
        match set.index_of(frame.required("tileid")?) {
            Some(index) => frames.push(TileFrame { index, duration }),
            None => builder.omit("animation frames whose tile is not in its tileset", 1),
        }
    }
    builder.tileset_mut().animate(index, frames);
    Ok(())
}

/// The image of a tileset, a tile or an image layer in `file`.
pub(super) fn image(builder: &mut Builder, owner: &Node, file: &Path) -> Result<Option<Rc<Image>>, Error> {
    let element = if owner.is_xml() { owner.child("image")? } else { None };
    let (node, source, key) = match &element {
        Some(element) => (element, "source", "trans"),
        None => (owner, "image", "transparentcolor"),
    };
    let image = match (node.text(source).filter(|source| !source.is_empty()), &element) {
        (Some(source), _) => builder.image(&beside(file, &source)),
        (None, Some(element)) if element.has("data") => {
            let text = element.child("data")?.map(|data| data.content("data")).unwrap_or_default();
            cells::base64(&text).and_then(|bytes| builder.decode(&bytes, Path::new(""))).map(Rc::new)
        }
        _ => return Ok(None),
    };
    let image = image.map_err(|error| node.locate(error))?;
    let Some(key) = node.color(key)? else { return Ok(Some(image)) };
    builder.spend_on_picture(image.size()).map_err(|error| node.locate(error))?;
    Ok(Some(Rc::new(Rc::unwrap_or_clone(image).with_color_key(key))))
}
