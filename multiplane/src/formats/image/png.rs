//! The parts of a PNG or APNG file, always 8-bit RGBA.
//!
//! The `png` crate compresses on one core, and filters pixel art as if it were a photograph, which
//! hides its repeats from the compressor. Here each strip of rows is filtered as suits it and
//! compressed on its own, and the strips are joined into one zlib stream.

use std::io::{self, Write};
use std::mem;

#[cfg(feature = "threads")]
use rayon::prelude::*;
use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::crc32::crc32;
use zlib_rs::{Deflate, DeflateFlush};

use crate::{ImageView, Rect, Size};

/// About so many pixels make a strip: enough that starting afresh costs little.
const STRIP_PIXELS: u32 = 1 << 18;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x5e];
const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];

/// Writes the signature and the `IHDR` chunk.
pub(crate) fn write_header(writer: &mut impl Write, size: Size) -> io::Result<()> {
    if size.is_empty() {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "a PNG cannot be empty"));
    }
    writer.write_all(b"\x89PNG\r\n\x1a\n")?;
    write_chunk(writer, b"IHDR", &[&size.width.to_be_bytes(), &size.height.to_be_bytes(), &[8, 6, 0, 0, 0]])
}

/// Writes the pixels of a still picture, and the end of its file.
pub(crate) fn write_body(writer: &mut impl Write, picture: ImageView) -> io::Result<()> {
    compress(picture).iter().try_for_each(|data| write_chunk(writer, b"IDAT", &[data]))?;
    write_chunk(writer, b"IEND", &[])
}

/// Writes a chunk whose data is `fields`, one after another.
pub(crate) fn write_chunk(writer: &mut impl Write, name: &[u8; 4], fields: &[&[u8]]) -> io::Result<()> {
    let length: usize = fields.iter().map(|field| field.len()).sum();
    writer.write_all(&(length as u32).to_be_bytes())?;
    writer.write_all(name)?;
    fields.iter().try_for_each(|field| writer.write_all(field))?;
    writer.write_all(&fields.iter().fold(crc32(0, name), |crc, field| crc32(crc, field)).to_be_bytes())
}

/// The zlib stream of a picture that is not empty, in pieces that each fit a chunk.
pub(crate) fn compress(picture: ImageView) -> Vec<Vec<u8>> {
    let height = STRIP_PIXELS.div_ceil(picture.width());
    let strip = |index: u32| Strip::new(picture.crop(Rect::new(0, (index * height) as i32, picture.width(), height)));
    let strips: Vec<Strip> = match picture.height().div_ceil(height) {
        #[cfg(feature = "threads")]
        count @ 2.. => (0..count).into_par_iter().map(strip).collect(),
        count => (0..count).map(strip).collect(),
    };
    let checksum = strips.iter().fold(1, |sum, strip| adler32_combine(sum, strip.checksum, strip.length));
    let mut pieces: Vec<_> = strips.into_iter().map(|strip| strip.deflated).collect();
    if let Some(first) = pieces.first_mut() {
        first.splice(..0, ZLIB_HEADER);
    }
    if let Some(last) = pieces.last_mut() {
        last.extend(EMPTY_LAST_BLOCK.into_iter().chain(checksum.to_be_bytes()));
    }
    pieces
}

/// Rows as deflate blocks that end on a byte, with the checksum and length of what they hold.
struct Strip {
    deflated: Vec<u8>,
    checksum: u32,
    length: u64,
}

impl Strip {
    fn new(rows: ImageView) -> Self {
        // Pixel art is all long matches, which repay a longer search. A photograph has few.
        let (usual, level) = if has_few_colors(rows) { (Filter::None, 5) } else { (Filter::Paeth, 2) };
        let filtered = filter(rows, usual);
        let mut deflated = vec![0; zlib_rs::compress_bound(filtered.len()) + 16];
        let mut deflate = Deflate::new(level, false, 15);
        deflate.compress(&filtered, &mut deflated, DeflateFlush::SyncFlush).expect("the output holds the worst case");
        let deflated = deflated[..deflate.total_out() as usize].to_vec();
        Self { deflated, checksum: adler32(1, &filtered), length: filtered.len() as u64 }
    }
}

/// What a row's bytes are stored as the difference from.
#[derive(Clone, Copy)]
enum Filter {
    None = 0,
    Up = 2,
    Paeth = 4,
}

/// Each row as its filter's number and its filtered bytes. The first does not depend on the row above.
fn filter(rows: ImageView, usual: Filter) -> Vec<u8> {
    let length = rows.width() as usize * 4;
    let mut filtered = Vec::with_capacity((length + 1) * rows.height() as usize);
    // Both start with a blank pixel: the one left of the first.
    let (mut row, mut above) = (vec![0; 4 + length], vec![0; 4 + length]);
    for y in 0..rows.height() as i32 {
        rows.crop(Rect::new(0, y, rows.width(), 1)).write_rgba8(&mut row[4..]).expect("the row was made to fit");
        let filter = match y {
            0 => Filter::None,
            _ if row == above => Filter::Up,
            _ => usual,
        };
        filtered.push(filter as u8);
        match filter {
            Filter::None => filtered.extend_from_slice(&row[4..]),
            Filter::Up => filtered.resize(filtered.len() + length, 0),
            Filter::Paeth => {
                let neighbours = row.iter().zip(&above[4..]).zip(&above);
                let predictions = neighbours.map(|((&left, &up), &corner)| paeth(left, up, corner));
                filtered.extend(row[4..].iter().zip(predictions).map(|(byte, guess)| byte.wrapping_sub(guess)));
            }
        }
        mem::swap(&mut row, &mut above);
    }
    filtered
}

/// Whether a sample of the rows keeps coming back to the same colours, as pixel art does.
fn has_few_colors(rows: ImageView) -> bool {
    let mut seen = [0; 1024];
    let (mut changes, mut new_colors) = (0, 0);
    for pair in rows.rows().step_by(8).flat_map(|row| row.windows(2)).filter(|pair| pair[0] != pair[1]) {
        let slot = &mut seen[(pair[1].wrapping_mul(0x9e37_79b1) >> 22) as usize];
        changes += 1;
        new_colors += u32::from(mem::replace(slot, pair[1]) != pair[1]);
    }
    new_colors <= 64 + changes / 6
}

/// The neighbour that is nearest to `left + up - corner`.
#[inline]
fn paeth(left: u8, up: u8, corner: u8) -> u8 {
    let (across, down) = (i16::from(up) - i16::from(corner), i16::from(left) - i16::from(corner));
    let (to_left, to_up, to_corner) = (across.abs(), down.abs(), (across + down).abs());
    let other = if to_up <= to_corner { up } else { corner };
    if to_left <= to_up.min(to_corner) { left } else { other }
}
