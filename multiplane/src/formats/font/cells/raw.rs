//! Cells of bits with no header.

use std::path::Path;

use super::{BitLayout, BitOrder, Cells, Grid, RowPadding};
use crate::formats::font::{Charset, ReadOptions, check};
use crate::formats::{Cause, Error, file};
use crate::text::{Font, Glyph};
use crate::{Color, Image, Point, Size};

pub fn read(bytes: &[u8], name: &Path, options: &ReadOptions) -> Result<Font, Error> {
    if bytes.is_empty() {
        return Err(Error::invalid("the file is empty"));
    }
    // DOS fonts are 8 wide, and have their height in their extension: `.f16`.
    let height = file::extension(name).strip_prefix('f').and_then(|height| height.parse::<u8>().ok());
    let cell = options.grid.cell.or(height.map(|height| Size::new(8, height.into()))).ok_or_else(|| {
        Cause::NoCellSize("not a font of any known format: if it is raw glyphs, give the size of their cells".into())
    })?;
    let likely = if options.grid.bits.by_columns { BitOrder::LowFirst } else { BitOrder::HighFirst };
    read_either_way(|_| bytes.to_vec(), cell, likely, &options.grid, options.charset)
}

/// `bytes` gives the cells for a bit order. If the grid has none, the letters decide, and else `likely`.
pub(super) fn read_either_way(
    bytes: impl Fn(BitOrder) -> Vec<u8>,
    cell: Size,
    likely: BitOrder,
    grid: &Grid,
    charset: Option<Charset>,
) -> Result<Font, Error> {
    let read = |order| read_in_order(&bytes(order), cell, order, grid, charset);
    let font = read(grid.bits.order.unwrap_or(likely))?;
    if grid.bits.order.is_some() || grid.bits.by_columns {
        return Ok(font);
    }
    let other = read(if likely == BitOrder::LowFirst { BitOrder::HighFirst } else { BitOrder::LowFirst })?;
    // In a narrow cell the wrong order reads padding, which never varies.
    let is_padded = !cell.width.is_multiple_of(8) && grid.bits.padding != RowPadding::None;
    let merit = |font: &Font| (is_padded.then(|| varying_columns(font)), leftward_lean(font));
    Ok(if merit(&other) > merit(&font) { other } else { font })
}

/// How many of a cell's columns have ink in some places but not in all.
fn varying_columns(font: &Font) -> usize {
    let bounds = font.bounds();
    let varies = |&x: &i32| {
        let mut pixels = font.glyphs().flat_map(|(_, glyph)| glyph.bounds().rows().map(move |y| glyph.pixel((x, y))));
        pixels.next().is_some_and(|first| pixels.any(|pixel| pixel != first))
    };
    bounds.columns().filter(varies).count()
}

/// How much nearer to their left edges than to their right the ink is, in letters with a stem on the left.
fn leftward_lean(font: &Font) -> i64 {
    let lean = |glyph: Glyph| {
        let ink = glyph.ink();
        columns(glyph).map(|x| i64::from((ink.right() - 1 - x) - (x - ink.x))).sum::<i64>()
    };
    "CEFLPbhr".chars().filter_map(|letter| font.glyph(letter)).map(lean).sum()
}

/// The column of each pixel that has ink.
fn columns(glyph: Glyph<'_>) -> impl Iterator<Item = i32> {
    let bounds = glyph.bounds();
    bounds.rows().flat_map(move |y| bounds.columns().filter(move |&x| glyph.pixel((x, y)) != 0))
}

fn read_in_order(
    bytes: &[u8],
    cell: Size,
    order: BitOrder,
    grid: &Grid,
    charset: Option<Charset>,
) -> Result<Font, Error> {
    let BitLayout { padding, inverted, by_columns, .. } = grid.bits;
    let Size { width, height } = check::glyph_size(cell)?;
    let (run, runs) = if by_columns { (height as usize, width as usize) } else { (width as usize, height as usize) };
    let pitch = if padding == RowPadding::None { run } else { run.next_multiple_of(8) };
    let (lead, length) = (if padding == RowPadding::Before { pitch - run } else { 0 }, (pitch * runs).div_ceil(8));
    if length == 0 || !bytes.len().is_multiple_of(length) {
        let why = format!("{} bytes are not a whole number of glyphs of {cell}, which take {length} each", bytes.len());
        return Err(Error::invalid(why));
    }
    let image = |index: usize| {
        let color = |Point { x, y }| {
            let (along, across) = if by_columns { (y, x) } else { (x, y) };
            let bit = across as usize * pitch + lead + along as usize;
            let mask = if order == BitOrder::LowFirst { 1 << (bit % 8) } else { 0x80 >> (bit % 8) };
            if (bytes[index * length + bit / 8] & mask != 0) != inverted { Color::WHITE } else { Color::TRANSPARENT }
        };
        Ok(Image::from_fn(width, height, color)?)
    };
    Cells { size: cell, count: bytes.len() / length, image }.into_font(grid, charset)
}
