//! What the readers of all formats share: files, limits, tiles and warnings.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::{LayerInfo, Map, TileInfo};
use crate::formats::budget::Budget;
use crate::formats::image::Decoder;
use crate::formats::sprite::{Aseprite, is_aseprite};
use crate::formats::{Error, file};
use crate::scene::animation::Animation;
use crate::scene::{Layer, Tile, TileArt, Tileset};
use crate::{Image, Size, limits};

/// Gives the bytes of the file at a path.
type Read<'a> = &'a mut dyn FnMut(&Path) -> Result<Vec<u8>, Error>;

/// A map in the making.
pub(super) struct Builder<'a> {
    pub map: Map,
    read: Read<'a>,
    images: HashMap<PathBuf, Rc<Image>>,
    /// The pictures that actors share, by their tileset and their index in it.
    animations: HashMap<(*const Tileset, usize), Animation>,
    /// How many there are of each thing that is not drawn.
    omissions: BTreeMap<String, u64>,
    pub bytes: Budget,
    pub cells: Budget,
    pub objects: Budget,
    pub pixels: Budget,
}

impl<'a> Builder<'a> {
    pub fn new(read: Read<'a>) -> Self {
        Self {
            map: Map::default(),
            read,
            images: HashMap::new(),
            animations: HashMap::new(),
            omissions: BTreeMap::new(),
            bytes: Budget::new("bytes in one map's files", limits::FILE_BYTES),
            cells: Budget::new("cells", limits::MAP_CELLS),
            objects: Budget::new("objects", limits::MAP_OBJECTS),
            pixels: Budget::new("pixels in one map's images and tiles", limits::MAP_PIXELS),
        }
    }

    pub fn finish(mut self) -> Map {
        let omissions = self.omissions.iter().map(|(what, count)| format!("not drawn: {what} ({count})"));
        self.map.warnings.extend(omissions);
        self.map
    }

    /// Counts `count` more of `what`, which the file holds and the picture lacks.
    pub fn omit(&mut self, what: impl Into<String>, count: u64) {
        if count > 0 {
            *self.omissions.entry(what.into()).or_default() += count;
        }
    }

    /// Runs `parse` on the text of a file, and blames that file for any error.
    pub fn with_text<T>(
        &mut self,
        path: &Path,
        parse: impl FnOnce(&mut Self, &str) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let bytes = self.read(path)?;
        file::as_utf8(&bytes).and_then(|text| parse(self, text)).map_err(|error| error.in_file(path))
    }

    /// An image, or the first frame of an Aseprite file.
    pub fn image(&mut self, path: &Path) -> Result<Rc<Image>, Error> {
        if let Some(image) = self.images.get(path) {
            return Ok(Rc::clone(image));
        }
        let bytes = self.read(path)?;
        let image = self.decode(&bytes, path).map_err(|error| error.in_file(path))?;
        Ok(Rc::clone(self.images.entry(path.to_owned()).or_insert(Rc::new(image))))
    }

    pub fn decode(&mut self, bytes: &[u8], path: &Path) -> Result<Image, Error> {
        if is_aseprite(path) {
            let file = Aseprite::new(bytes)?;
            self.spend_on_picture(file.size())?;
            return file.first_frame(|warning| self.map.warnings.push(format!("{}: {warning}", path.display())));
        }
        let decoder = Decoder::new(bytes, path)?;
        self.spend_on_picture(decoder.size())?;
        decoder.decode()
    }

    /// Counts a picture of `size`, as it is stored, against the limit.
    pub fn spend_on_picture(&mut self, size: Size) -> Result<(), Error> {
        self.pixels.spend(stored_pixels(size))
    }

    /// Refuses a sheet of `count` tiles of `size` before the first is cut.
    pub fn check_room_for_tiles(&self, count: u64, size: Size) -> Result<(), Error> {
        Error::check_limit("tiles", self.map.tile_infos.len() as u64 + count, limits::MAP_TILES)?;
        self.pixels.clone().spend(stored_pixels(size).saturating_mul(count))
    }

    pub fn add_layer(&mut self, layer: Layer, info: LayerInfo) -> Result<(), Error> {
        Error::check_limit("layers", self.map.layers.len() as u64 + 1, limits::MAP_LAYERS)?;
        // A tile layer also keeps a word for each picture of the tileset.
        self.cells.spend(layer.tiles().map_or(0, |tiles| tiles.tileset().len() as u64))?;
        self.map.layers.push(layer);
        self.map.layer_infos.push(info);
        Ok(())
    }

    /// The tileset so far. Readers add all tiles before they share it with a layer.
    pub fn tileset_mut(&mut self) -> &mut Tileset {
        Arc::make_mut(&mut self.map.tileset)
    }

    pub fn add_tile(&mut self, art: TileArt, info: TileInfo) -> Result<Tile, Error> {
        Error::check_limit("tiles", self.map.tile_infos.len() as u64 + 1, limits::MAP_TILES)?;
        self.spend_on_picture(art.sprite.size())?;
        self.map.tile_infos.push(info);
        Ok(self.tileset_mut().push(art))
    }

    /// The picture or animation of `tile`, for an actor.
    pub fn animation(&mut self, tileset: &Arc<Tileset>, tile: Tile) -> Result<Option<Animation>, Error> {
        let key = (Arc::as_ptr(tileset), tile.index());
        if let Some(animation) = self.animations.get(&key) {
            return Ok(Some(animation.clone()));
        }
        let Some(art) = tileset.get(tile) else { return Ok(None) };
        self.pixels.spend(art.sprite.size().area().saturating_mul(tileset.phases(art).count() as u64))?;
        let animation = tileset.animation(tile);
        self.animations.extend(animation.clone().map(|animation| (key, animation)));
        Ok(animation)
    }

    fn read(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        let bytes = (self.read)(path).and_then(|bytes| self.bytes.spend(bytes.len() as u64).map(|()| bytes));
        self.map.files.push(path.to_owned());
        bytes.map_err(|error| error.in_file(path))
    }
}

/// Rows are padded.
fn stored_pixels(size: Size) -> u64 {
    u64::from(size.width).next_multiple_of(8).saturating_mul(size.height.into())
}
