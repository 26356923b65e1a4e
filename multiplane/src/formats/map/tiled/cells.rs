//! The cells of a tile layer, in every encoding. They are decoded straight into the layer's memory.

use std::io::{self, Read};
use std::sync::Arc;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::tilesets::GlobalIds;
use super::{Node, Reader};
use crate::formats::Error;
use crate::scene::{Tile, TileLayer, Tileset};
use crate::{Point, Rect};

/// The cells that are decoded at a time.
const BLOCK: usize = 1 << 14;

#[derive(Clone, Copy)]
enum Encoding {
    /// A `<tile>` a cell.
    Elements,
    /// Decimal numbers between commas: CSV, and the inside of a JSON array.
    Numbers,
    Base64(Option<Compression>),
}

#[derive(Clone, Copy)]
enum Compression {
    Gzip,
    Zlib,
    Zstd,
}

impl Reader<'_, '_> {
    pub(super) fn tile_layer(
        &mut self,
        layer: &Node,
        ids: &GlobalIds,
        tileset: Arc<Tileset>,
    ) -> Result<TileLayer, Error> {
        let element = if layer.is_xml() { layer.child("data")? } else { None };
        let data = element.as_ref().unwrap_or(layer);
        let encoding = encoding(data)?;
        let corner = Point::new(layer.whole("x")?.unwrap_or(0), layer.whole("y")?.unwrap_or(0));

        let is_chunked = data.has("chunk") || data.has("chunks");
        let is_blank = self.is_infinite && !data.has("tile") && data.content("data").trim().is_empty();
        if layer.has("data") && !is_chunked && !is_blank {
            let extent = Rect::new(corner.x, corner.y, layer.required("width")?, layer.required("height")?);
            self.builder.cells.spend(extent.size().area()).map_err(|error| layer.locate(error))?;
            let tiles = self.cells(data, encoding, extent, ids)?;
            return Ok(TileLayer::from_tiles(tileset, self.grid, extent, tiles)?);
        }

        let mut tiles = TileLayer::endless(tileset, self.grid);
        for chunk in data.children("chunk", "chunks") {
            let chunk = chunk?;
            let (x, y) = (chunk.required("x")?, chunk.required("y")?);
            let extent = Rect::new(x, y, chunk.required("width")?, chunk.required("height")?).translated(corner);
            // A thin chunk takes the memory of the squares that it touches.
            let stored = u64::from(extent.width.max(16)) * u64::from(extent.height.max(16));
            self.builder.cells.spend(stored).map_err(|error| chunk.locate(error))?;
            let cells = extent.rows().flat_map(|y| extent.columns().map(move |x| Point { x, y }));
            tiles.extend(
                cells.zip(self.cells(&chunk, encoding, extent, ids)?).filter_map(|(at, tile)| Some((at, tile?))),
            );
        }
        Ok(tiles)
    }

    /// The tiles of `extent`, row after row.
    fn cells(
        &mut self,
        node: &Node,
        encoding: Encoding,
        extent: Rect,
        ids: &GlobalIds,
    ) -> Result<Vec<Option<Tile>>, Error> {
        let mut cells = Cells { tiles: Vec::new(), expected: extent.size().area() as usize, unknown: 0, ids };
        let decoded = match encoding {
            Encoding::Elements => {
                node.children("tile", "").try_for_each(|tile| cells.extend([tile?.whole("gid")?.unwrap_or(0)]))
            }
            Encoding::Numbers => numbers(&node.content("data"), &mut cells),
            Encoding::Base64(compression) => words(&node.content("data"), compression, &mut cells),
        };
        decoded.map_err(|error| node.locate(error))?;
        if cells.tiles.len() < cells.expected {
            return Err(node.invalid(format_args!(
                "the data has {} cells, too few for {}",
                cells.tiles.len(),
                extent.size()
            )));
        }
        self.builder.omit("cells whose tile is in no tileset", cells.unknown);
        Ok(cells.tiles)
    }
}

fn encoding(data: &Node) -> Result<Encoding, Error> {
    let compressions = [("gzip", Compression::Gzip), ("zlib", Compression::Zlib), ("zstd", Compression::Zstd)];
    let base64 = Encoding::Base64(data.choice("compression", &compressions)?);
    let default = if data.is_xml() { Encoding::Elements } else { Encoding::Numbers };
    Ok(data.choice("encoding", &[("csv", Encoding::Numbers), ("base64", base64)])?.unwrap_or(default))
}

/// The cells decoded so far. Memory grows with the data that is really there.
struct Cells<'a> {
    tiles: Vec<Option<Tile>>,
    expected: usize,
    unknown: u64,
    ids: &'a GlobalIds,
}

impl Cells<'_> {
    #[inline]
    fn extend(
        &mut self,
        gids: impl IntoIterator<Item = u32, IntoIter: ExactSizeIterator + Clone>,
    ) -> Result<(), Error> {
        let gids = gids.into_iter();
        let (length, room) = (self.tiles.len(), self.expected - self.tiles.len());
        if gids.len() > room {
            return Err(Error::invalid(format_args!("the data has more than its {} cells", self.expected)));
        }
        if length + gids.len() > self.tiles.capacity() {
            self.tiles.reserve_exact(length.max(BLOCK).min(room));
        }
        let (ids, upright) = (self.ids, self.ids.upright());
        let tile = |gid: u32| upright.get(gid as usize).copied().unwrap_or_else(|| Some(ids.resolve(gid)?.0));
        self.tiles.extend(gids.clone().map(tile));
        let (named, found) =
            (gids.filter(|gid| gid & GlobalIds::ID != 0).count(), self.tiles[length..].iter().flatten().count());
        self.unknown += (named - found) as u64;
        Ok(())
    }
}

fn numbers(text: &str, cells: &mut Cells) -> Result<(), Error> {
    let text = text.trim().trim_start_matches('[').trim_end_matches(']');
    let is_separator = |&byte: &u8| byte == b',' || byte.is_ascii_whitespace();
    let mut block = Vec::new();
    for digits in text.as_bytes().split(is_separator).filter(|digits| !digits.is_empty()) {
        let digit = |gid: u32, &byte: &u8| gid.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?);
        let refusal = || Error::invalid(format_args!("\"{:.20}\" is not a tile's id", String::from_utf8_lossy(digits)));
        block.push(digits.iter().try_fold(0, digit).ok_or_else(refusal)?);
        if block.len() == BLOCK {
            cells.extend(block.iter().copied())?;
            block.clear();
        }
    }
    cells.extend(block)
}

fn words(text: &str, compression: Option<Compression>, cells: &mut Cells) -> Result<(), Error> {
    let broken = |error: io::Error| Error::invalid(format_args!("the data does not decompress: {error}"));
    let packed = base64(text)?;
    let mut stream: Box<dyn Read> = match compression {
        None => Box::new(&packed[..]),
        Some(Compression::Gzip) => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
        Some(Compression::Zlib) => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
        Some(Compression::Zstd) => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(io::Error::other).map_err(broken)?)
        }
    };
    let mut block = Vec::with_capacity(4 * BLOCK.min(cells.expected + 1));
    loop {
        block.clear();
        if stream.by_ref().take(4 * BLOCK as u64).read_to_end(&mut block).map_err(broken)? == 0 {
            return Ok(());
        }
        cells.extend(block.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)))?;
    }
}

pub(super) fn base64(text: &str) -> Result<Vec<u8>, Error> {
    const CONFIG: GeneralPurposeConfig =
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    const ENGINE: GeneralPurpose = GeneralPurpose::new(&base64::alphabet::STANDARD, CONFIG);
    // Tiled writes one line, but other tools wrap it.
    let unwrapped = |_| ENGINE.decode(text.split_ascii_whitespace().collect::<String>());
    let bytes = ENGINE.decode(text.trim()).or_else(unwrapped);
    bytes.map_err(|error| Error::invalid(format_args!("the data is not base64: {error}")))
}
