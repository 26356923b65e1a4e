//! What an Aseprite file's frames share, and the pixels of their cels.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Read;
use std::rc::Rc;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags, LayerType};
use aseprite_loader::binary::chunks::tileset::TilesetChunk;
use aseprite_loader::binary::header::Header;

use crate::formats::Error;
use crate::formats::memory::BEST_DEFLATE_RATIO;
use crate::formats::sprite::draft::Draft;
use crate::{Color, Point, Rect, Size, limits};

/// Bits of the header's flags.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_COMPOSED_APART: u32 = 2;
/// The layer flag of a reference image, which the crate's constant gets wrong.
const REFERENCE: u16 = 64;

pub(super) struct Layer {
    pub blend: BlendMode,
    pub opacity: u8,
    /// The groups that it is in and that are composed apart, outermost first.
    pub groups: Vec<usize>,
    is_shown: bool,
    is_background: bool,
    tileset: Option<u32>,
}

/// What one layer shows in one frame.
pub(super) struct Cel<'a> {
    pub layer: usize,
    pub z_index: i16,
    pub corner: Point,
    pub opacity: u8,
    content: Rc<CelContent<'a>>,
}

/// Pixels with straight alpha, row after row.
pub(super) struct Picture {
    pub size: Size,
    pub colors: Vec<Color>,
}

struct Tileset {
    tile: Size,
    /// The tiles, one under another.
    bytes: Vec<u8>,
}

pub(super) struct Document<'a> {
    pub header: Header,
    pub palette: [Color; 256],
    pub layers: Vec<Layer>,
    pixel_bytes: usize,
    /// The last layer and the groups that it is in, outermost first.
    ancestry: Vec<usize>,
    tilesets: HashMap<u32, Tileset>,
    /// By frame and layer, for later cels to link to.
    contents: HashMap<(usize, usize), Rc<CelContent<'a>>>,
}

impl<'a> Document<'a> {
    pub fn new(header: Header) -> Result<Self, Error> {
        let depth = header.color_depth;
        let pixel_bytes =
            depth.pixel_size().ok_or_else(|| Error::unsupported(format!("{} bits a pixel", depth.bpp())))?;
        let (layers, ancestry, tilesets, contents) = Default::default();
        Ok(Self { header, palette: [Color::TRANSPARENT; _], layers, pixel_bytes, ancestry, tilesets, contents })
    }

    pub fn add_layer(&mut self, chunk: LayerChunk) -> Result<(), Error> {
        Error::check_limit("layers", self.layers.len() as u64 + 1, 1 << u16::BITS)?;
        Error::check_limit("groups within groups", chunk.child_level.into(), limits::NESTING as u64)?;
        if let (BlendMode::Unknown(_), _) | (_, LayerType::Unknown(_)) = (chunk.blend_mode, chunk.layer_type) {
            return Err(Error::unsupported(format!("the layer {:?} is of an unknown kind or blend mode", chunk.name)));
        }
        self.ancestry.truncate(chunk.child_level.into());
        let is_background = chunk.flags.contains(LayerFlags::BACKGROUND);
        let has_opacity = self.header.flags & LAYERS_HAVE_OPACITY != 0 && !is_background;
        self.layers.push(Layer {
            blend: if is_background { BlendMode::Normal } else { chunk.blend_mode },
            opacity: if has_opacity { chunk.opacity } else { 255 },
            groups: if self.header.flags & GROUPS_ARE_COMPOSED_APART != 0 { self.ancestry.clone() } else { Vec::new() },
            is_shown: chunk.flags.contains(LayerFlags::VISIBLE)
                && chunk.flags.bits() & REFERENCE == 0
                && self.ancestry.last().is_none_or(|&group| self.layers[group].is_shown),
            is_background,
            tileset: chunk.tileset_index,
        });
        self.ancestry.push(self.layers.len() - 1);
        Ok(())
    }

    pub fn add_tileset(&mut self, chunk: &TilesetChunk, draft: &mut Draft) -> Result<(), Error> {
        let Some(tiles) = &chunk.tiles else {
            draft.warn(&format!("the tileset {:?} is in another file, and its tiles are not drawn", chunk.name));
            return Ok(());
        };
        let tile = Size::new(chunk.width.into(), chunk.height.into());
        let pixels = tile.area() * u64::from(chunk.number_of_tiles);
        draft.spend(pixels)?;
        self.tilesets
            .insert(chunk.id, Tileset { tile, bytes: inflate(tiles.data, pixels as usize * self.pixel_bytes)? });
        Ok(())
    }

    /// The cels of a frame that show, with links followed.
    pub fn resolve(&mut self, chunks: Vec<CelChunk<'a>>, frame: usize) -> Result<Vec<Cel<'a>>, Error> {
        let mut cels = Vec::new();
        for CelChunk { layer_index, x, y, opacity, z_index, content } in chunks {
            let layer = usize::from(layer_index);
            if !self.layers.get(layer).ok_or_else(|| Error::invalid("a cel is on a layer that is not there"))?.is_shown
            {
                continue;
            }
            let content = match content {
                CelContent::LinkedCel { frame_position } => self.contents.get(&(frame_position.into(), layer)).cloned(),
                own => Some(Rc::new(own)),
            };
            let content = content.ok_or_else(|| Error::invalid("a cel links to one that is not there"))?;
            self.contents.insert((frame, layer), content.clone());
            cels.push(Cel { layer, z_index, corner: Point::new(x.into(), y.into()), opacity, content });
        }
        Ok(cels)
    }

    /// Where a cel's [`picture`](Self::picture) goes. Nowhere, if its data is too short to make one.
    pub fn rect(&self, cel: &Cel) -> Rect {
        let tileset = self.layers[cel.layer].tileset.and_then(|id| self.tilesets.get(&id));
        let (units, unit, data) = match (&*cel.content, tileset) {
            (CelContent::Image(image), _) => ([image.width, image.height], Size::new(1, 1), image.data),
            (&CelContent::CompressedTilemap { width, height, data, .. }, Some(set)) => {
                ([width, height], set.tile, data)
            }
            _ => return Rect::default(),
        };
        let units = Size::from(units.map(u32::from));
        let is_backed = units.area() <= data.len() as u64 * BEST_DEFLATE_RATIO;
        let size = Size::new(units.width * unit.width, units.height * unit.height);
        Rect::at(cel.corner, if is_backed { size } else { Size::default() })
    }

    /// The pixels of a cel, in the palette of the moment.
    pub fn picture(&self, cel: &Cel, draft: &mut Draft) -> Result<Picture, Error> {
        let layer = &self.layers[cel.layer];
        match *cel.content {
            CelContent::Image(ref image) => {
                let size = Size::new(image.width.into(), image.height.into());
                draft.spend(size.area())?;
                let length = size.area() as usize * self.pixel_bytes;
                let bytes = match image.compressed {
                    true => Cow::Owned(inflate(image.data, length)?),
                    false => Cow::Borrowed(image.data.get(..length).ok_or_else(too_few_pixels)?),
                };
                Ok(Picture {
                    size,
                    colors: bytes.chunks_exact(self.pixel_bytes).map(|it| self.color(it, layer)).collect(),
                })
            }
            CelContent::CompressedTilemap { width, height, bits_per_tile: 32, data, .. } => {
                let cells = Size::new(width.into(), height.into());
                draft.spend(cells.area())?;
                self.tilemap(cells, &inflate(data, cells.area() as usize * 4)?, layer, draft)
            }
            _ => Err(Error::unsupported("a cel of an unknown kind")),
        }
    }

    fn tilemap(&self, cells: Size, entries: &[u8], layer: &Layer, draft: &mut Draft) -> Result<Picture, Error> {
        let Some(Tileset { tile, bytes }) = layer.tileset.and_then(|id| self.tilesets.get(&id)) else {
            return Ok(Picture { size: Size::default(), colors: Vec::new() });
        };
        let size = Size::new(cells.width * tile.width, cells.height * tile.height);
        draft.spend(size.area())?;
        let color_at = |index: u32| {
            let (x, y) = (index % size.width, index / size.width);
            let entry =
                u32::from_le_bytes(entries.as_chunks().0[(y / tile.height * cells.width + x / tile.width) as usize]);
            // Every version that flips tiles has these bits. The crate reads their masks in the wrong order.
            let mirrored =
                |bit: u32, place: u32, side: u32| if entry >> bit & 1 == 1 { side - 1 - place } else { place };
            let (x, y) = (mirrored(31, x % tile.width, tile.width), mirrored(30, y % tile.height, tile.height));
            let (x, y) = if entry >> 29 & 1 == 1 { (y, x) } else { (x, y) };
            let pixel = u64::from(entry << 3 >> 3) * tile.area() + u64::from(y * tile.width + x);
            let bytes = bytes.chunks_exact(self.pixel_bytes).nth(pixel.try_into().ok()?)?;
            Rect::from(*tile).contains((x as i32, y as i32)).then(|| self.color(bytes, layer))
        };
        Ok(Picture { size, colors: (0..size.area() as u32).map(|index| color_at(index).unwrap_or_default()).collect() })
    }

    #[inline]
    fn color(&self, bytes: &[u8], layer: &Layer) -> Color {
        match *bytes {
            [r, g, b, a] => Color { r, g, b, a },
            [grey, a] => Color::rgba(grey, grey, grey, a),
            [index] if index != self.header.transparent_index || layer.is_background => {
                self.palette[usize::from(index)]
            }
            _ => Color::TRANSPARENT,
        }
    }
}

/// The first `length` bytes of a zlib stream. Memory grows only as they come.
fn inflate(data: &[u8], length: usize) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let read = flate2::bufread::ZlibDecoder::new(data).take(length as u64).read_to_end(&mut bytes);
    read.map_err(|error| Error::invalid(format!("compressed pixels are damaged: {error}")))?;
    if bytes.len() == length { Ok(bytes) } else { Err(too_few_pixels()) }
}

fn too_few_pixels() -> Error {
    Error::invalid("a cel or a tileset has fewer pixels than its size says")
}
