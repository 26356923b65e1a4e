//! Small Aseprite files, laid out as the format's specification says.

use std::io::Write;

use flate2::{Compression, write::ZlibEncoder};

use crate::support::picture;

pub type Chunk = Vec<u8>;

pub const VISIBLE: u16 = 1;

pub fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn dwords(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A frame or a chunk: its length, its type, and then `parts`.
pub fn block(kind: u16, parts: &[Vec<u8>]) -> Chunk {
    let body = parts.concat();
    [dwords(&[body.len() as u32 + 6]), words(&[kind]), body].concat()
}

/// Frame n lasts 10 (n + 1) ms.
pub fn file([width, height]: [u16; 2], bits: u16, flags: u32, frames: &[&[Chunk]]) -> Vec<u8> {
    let mut bytes =
        [dwords(&[0]), words(&[0xa5e0, frames.len() as u16, width, height, bits]), dwords(&[flags])].concat();
    bytes.resize(128, 0);
    for (number, chunks) in (1..).zip(frames) {
        bytes.extend(block(0xf1fa, &[words(&[chunks.len() as u16, number * 10, 0]), dwords(&[0]), chunks.concat()]));
    }
    bytes
}

/// `kind` is 0 for pixels, 1 for a group and 2 for a tile map of tileset 0.
pub fn layer(flags: u16, kind: u16, level: u16, blend: u16, opacity: u8) -> Chunk {
    block(0x2004, &[words(&[flags, kind, level, 0, 0, blend]), vec![opacity, 0, 0, 0], string("layer"), dwords(&[0])])
}

pub fn plain_layer() -> Chunk {
    layer(VISIBLE, 0, 0, 0, 255)
}

pub fn cel_of_kind(layer: u16, x: i16, z_index: i16, kind: u16, content: Vec<u8>) -> Chunk {
    block(0x2005, &[words(&[layer, x as u16, 0]), vec![255], words(&[kind, z_index as u16]), vec![0; 5], content])
}

pub fn cel(layer: u16, x: i16, z_index: i16, art: &str) -> Chunk {
    let image = picture(art);
    let size = words(&[image.width() as u16, image.height() as u16]);
    cel_of_kind(layer, x, z_index, 2, [size, zlib(&image.view().to_rgba8())].concat())
}

/// Square tiles, one under another.
pub fn tileset(art: &str) -> Chunk {
    let image = picture(art);
    let (side, pixels) = (image.width(), zlib(&image.view().to_rgba8()));
    let head = [dwords(&[0, 6, image.height() / side]), words(&[side as u16, side as u16, 1]), vec![0; 14]].concat();
    block(0x2023, &[head, string("tiles"), dwords(&[pixels.len() as u32]), pixels])
}

/// One row of tiles.
pub fn tilemap_cel(layer: u16, tiles: &[u32]) -> Chunk {
    let masks = dwords(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29]);
    cel_of_kind(
        layer,
        0,
        0,
        3,
        [words(&[tiles.len() as u16, 1, 32]), masks, vec![0; 10], zlib(&dwords(tiles))].concat(),
    )
}

pub fn tag(name: &str, [from, to]: [u16; 2], direction: u8, repeat: u16) -> Chunk {
    block(
        0x2018,
        &[words(&[1]), vec![0; 8], words(&[from, to]), vec![direction], words(&[repeat]), vec![0; 10], string(name)],
    )
}

pub fn palette(length: u32, first: u32, colors: &[[u8; 4]]) -> Chunk {
    let entries = colors.iter().flat_map(|color| [&[0, 0][..], color].concat()).collect();
    block(0x2019, &[dwords(&[length, first, first + colors.len() as u32 - 1, 0, 0]), entries])
}
