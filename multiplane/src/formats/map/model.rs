//! The one model behind every map format.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::{LayerInfo, Loader, Object, Properties, TileInfo};
use crate::formats::Error;
use crate::scene::{Camera, Content, Layer, Parallax, Tile, TileArt, TileLayer, Tileset, ZoomMode};
use crate::{Bounds, Canvas, Color, Image, Rect, Size, SizeError};

/// A Tiled map, or one level of an LDtk project.
///
/// Groups are folded into their layers, and all tilesets into one, so a [`Tile`] means the same in
/// every layer.
#[derive(Clone, Debug, Default)]
pub struct Map {
    pub(super) layers: Vec<Layer>,
    pub(super) layer_infos: Vec<LayerInfo>,
    pub(super) tileset: Arc<Tileset>,
    pub(super) tile_infos: Vec<TileInfo>,
    pub(super) area: Rect,
    pub(super) bounds: Rect,
    pub(super) background: Option<Color>,
    pub(super) properties: Properties,
    pub(super) levels: Vec<String>,
    pub(super) warnings: Vec<String>,
    pub(super) files: Vec<PathBuf>,
}

impl Map {
    /// Reads a `.tmx`, `.tmj` or `.ldtk` file, and those that it names. A [`Loader`] has options.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Loader::new().load(path)
    }

    /// Reads the map called `path` from files that are in memory, each with its path.
    ///
    /// ```
    /// use multiplane::formats::map::Map;
    ///
    /// // In a game, these come from `include_bytes!`.
    /// let level = br#"<map width="4" height="3" tilewidth="8" tileheight="8"/>"#;
    /// let map = Map::from_memory("maps/one.tmx", &[("maps/one.tmx", level)])?;
    /// assert_eq!(map.bounds(), (0, 0, 32, 24).into());
    /// # Ok::<(), multiplane::formats::Error>(())
    /// ```
    pub fn from_memory(path: impl AsRef<Path>, files: &[(&str, &[u8])]) -> Result<Self, Error> {
        Loader::new().load_from_memory(path, files)
    }

    /// The layers, from back to front.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The layers, to change.
    pub fn layers_mut(&mut self) -> &mut [Layer] {
        &mut self.layers
    }

    /// What the file says of each of the [`layers`](Self::layers), in the same order.
    pub fn layer_infos(&self) -> &[LayerInfo] {
        &self.layer_infos
    }

    /// The place among the [`layers`](Self::layers) of the first one with that name.
    pub fn layer_index(&self, name: &str) -> Option<usize> {
        self.layers.iter().position(|layer| layer.name == name)
    }

    /// The first layer with that name.
    pub fn layer(&self, name: &str) -> Option<&Layer> {
        self.layers.get(self.layer_index(name)?)
    }

    /// The first layer with that name, to change.
    pub fn layer_mut(&mut self, name: &str) -> Option<&mut Layer> {
        self.layers.iter_mut().find(|layer| layer.name == name)
    }

    /// The tiles of the first layer with that name.
    pub fn tiles(&self, name: &str) -> Option<&TileLayer> {
        self.layer(name)?.tiles()
    }

    /// The tiles of the first layer with that name, to change.
    pub fn tiles_mut(&mut self, name: &str) -> Option<&mut TileLayer> {
        self.layer_mut(name)?.tiles_mut()
    }

    /// The places of the layers that have that name, or are in a group which has, in any letter case.
    pub fn select(&self, name: &str) -> Vec<usize> {
        let name = name.to_lowercase();
        let is_selected = |&index: &usize| {
            let groups = self.layer_infos[index].groups.iter().map(|group| &**group);
            groups.chain([self.layers[index].name.as_str()]).any(|own| own.to_lowercase() == name)
        };
        (0..self.layers.len()).filter(is_selected).collect()
    }

    /// The objects of all layers.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.layer_infos.iter().flat_map(|info| &info.objects)
    }

    /// The pictures of all its tiles.
    pub fn tileset(&self) -> &Arc<Tileset> {
        &self.tileset
    }

    /// The tile that has that id in the tileset of that name.
    pub fn tile(&self, tileset: &str, id: u32) -> Option<Tile> {
        self.tile_infos.iter().position(|info| info.id == id && &*info.tileset == tileset).map(Tile::new)
    }

    /// What the file says of a tile.
    pub fn tile_info(&self, tile: Tile) -> Option<&TileInfo> {
        self.tile_infos.get(tile.index())
    }

    /// The pixels of the map's own cells, or of the level: what to keep a camera in.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// The pixels of a picture of the whole map: its cells, its layers' offsets and its images.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The colour behind the layers, if it has one.
    pub fn background(&self) -> Option<Color> {
        self.background
    }

    /// The map's properties, or the level's fields.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// The names of all the levels of an LDtk project.
    pub fn levels(&self) -> &[String] {
        &self.levels
    }

    /// What the file holds that is not drawn, a sentence each.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The files that it was read from.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// How long it takes for what the visible layers animate to repeat, or `None` if they are still.
    /// If that is over a minute, it is the longest single animation.
    pub fn period(&self) -> Option<Duration> {
        let tile_periods: Vec<_> = self.tileset.iter().map(TileArt::period).collect();
        let has_animated_tiles = tile_periods.iter().any(Option::is_some);
        let mut periods = BTreeSet::new();
        for layer in self.layers.iter().filter(|layer| layer.visible) {
            match &layer.content {
                Content::Tiles(tiles) if has_animated_tiles => {
                    periods.extend(tiles.tiles().filter_map(|(_, tile)| *tile_periods.get(tile.index())?));
                }
                Content::Sprites(sprites) => {
                    let loops = sprites.iter().map(|(_, actor)| actor.animation.timeline().period());
                    periods.extend(loops.filter(|period| !period.is_zero() && *period != Duration::MAX));
                }
                _ => {}
            }
        }
        let longest = *periods.last()?;
        let repeats_all =
            |time: &Duration| periods.iter().all(|period| time.as_nanos().is_multiple_of(period.as_nanos()));
        let mut multiples = (1..).map(|count| longest.saturating_mul(count)).take_while(|time| time.as_secs() < 60);
        Some(multiples.find(repeats_all).unwrap_or(longest))
    }

    /// A camera for a canvas of `size` that looks at the middle of the map, with its corner on a whole pixel.
    pub fn camera(&self, size: impl Into<Size>) -> Camera {
        let camera = Camera::new(size).with_center(Bounds::from(self.bounds).center());
        camera.with_corner(camera.corner().snapped())
    }

    /// Gives every layer a zoom mode, such as [`ZoomMode::Depth`].
    pub fn set_zoom_mode(&mut self, zoom: ZoomMode) {
        self.layers.iter_mut().for_each(|layer| layer.parallax.zoom = zoom);
    }

    /// Makes every layer move with the world.
    pub fn disable_parallax(&mut self) {
        self.layers.iter_mut().for_each(|layer| layer.parallax = Parallax::WORLD);
    }

    /// Fills the camera's viewport with the [`background`](Self::background), if there is one, and
    /// draws all the layers.
    pub fn draw(&self, canvas: &mut Canvas, camera: &Camera, time: Duration) {
        if let Some(background) = self.background {
            canvas.fill_rect(camera.viewport, background);
        }
        canvas.draw_layers(&self.layers, camera, time);
    }

    /// Sets the colour behind the layers.
    pub fn set_background(&mut self, background: Option<Color>) {
        self.background = background;
    }

    /// A picture of the whole map at `time`, with no parallax.
    pub fn to_image(&self, time: Duration) -> Result<Image, SizeError> {
        let mut image = Image::new(self.bounds.width, self.bounds.height)?;
        let view = self.camera(self.bounds.size()).view(Parallax::WORLD).expect("a plain camera sees the world");
        image.canvas().in_parallel(|canvas| {
            canvas.clear(self.background.unwrap_or(Color::TRANSPARENT));
            for layer in self.layers.iter().filter(|layer| layer.visible) {
                layer.content.draw(canvas, &view.shifted(layer.offset), layer.paint, time);
            }
        });
        Ok(image)
    }
}
