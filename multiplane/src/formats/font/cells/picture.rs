//! Pictures of cells in rows.

use std::io;
use std::path::Path;

use super::grid::LABEL;
use super::{Cells, Grid};
use crate::formats::font::binary::Cursor;
use crate::formats::font::export::Draft;
use crate::formats::font::sheet::{self, Ink, Sheet};
use crate::formats::font::{Characters, ReadOptions, check, lines};
use crate::formats::image::{Decoder, png};
use crate::formats::{Cause, Error};
use crate::text::Font;
use crate::{Color, Image, Point, Rect, SheetLayout};

pub fn read(bytes: &[u8], name: &Path, options: &ReadOptions) -> Result<Font, Error> {
    let (sheet, description) = (Sheet::decode(Decoder::new(bytes, name)?)?, description(bytes));
    let (grid, size) = (options.grid.completed(description.as_deref())?, sheet.size());
    let cell = grid.cell.ok_or_else(|| {
        Cause::NoCellSize(format!("this picture is {size}: to read it as a font, give the size of its cells"))
    })?;
    let layout = SheetLayout { cell: check::glyph_size(cell)?, margin: grid.margin, spacing: grid.spacing };
    let fitting = layout.count(size);
    let columns = grid.columns.unwrap_or(fitting.width);
    if fitting.is_empty() || !(1..=fitting.width).contains(&columns) {
        return Err(Error::invalid(format_args!("a picture of {size} has no room for a row of these cells of {cell}")));
    }
    check::font_size(fitting.area() as usize, fitting.area() * cell.area())?;
    let cells = (0..fitting.width).cycle().zip(layout.cells(size));
    let cells: Vec<Rect> = cells.filter(|&(column, _)| column < columns).map(|(_, cell)| cell).collect();
    let ink = if description.is_some() && !sheet.is_opaque() { Ink::Own } else { ink(&sheet, &cells) };
    Cells { size: cell, count: cells.len(), image: |index: usize| sheet.cut(cells[index], ink) }
        .into_font(&grid, options.charset)
}

/// Text takes its colour when it is drawn, so ink of one colour on paper of another becomes white.
fn ink(sheet: &Sheet, cells: &[Rect]) -> Ink {
    if !sheet.is_opaque() {
        return if sheet.all_visible(|color| sheet::brightness(color) == 0) { Ink::ALPHA } else { Ink::Own };
    }
    // Glyphs keep to a cell's left, so its right corners are most often paper.
    let corners = |cell: &Rect| [cell.y, cell.bottom() - 1].map(|y| Point::new(cell.right() - 1, y));
    let paper = sheet.commonest(cells.iter().flat_map(corners));
    let level = sheet::brightness(paper);
    let is_plain = sheet.all_visible(sheet::is_grey);
    let other = sheet.colors().find(|&color| color != paper).unwrap_or(paper);
    match sheet.all_visible(|color| color == paper || color == other) {
        true => Ink::Apart(paper),
        false if is_plain && !(64..192).contains(&level) => {
            Ink::Brightness { paper: level, ink: if level < 128 { 255 } else { 0 } }
        }
        false => Ink::Keyed(paper),
    }
}

/// A PNG's text chunk with our label.
fn description(file: &[u8]) -> Option<String> {
    let mut chunks = Cursor::new(file.strip_prefix(b"\x89PNG\r\n\x1a\n")?, 0, "chunks");
    chunks.big_endian = true;
    loop {
        let length = chunks.length().ok()?;
        let (name, data, _checksum) = (chunks.take(4).ok()?, chunks.take(length).ok()?, chunks.take(4).ok()?);
        if let (b"tEXt", Some([0, text @ ..])) = (name, data.strip_prefix(LABEL.as_bytes())) {
            return Some(lines::string(text).into());
        }
    }
}

/// A font within Latin-1 makes the classic sheet, which is still read if a paint program drops
/// the description. Any other has a cell for each of its characters.
pub fn write(font: &Font) -> Result<Draft, Error> {
    let frame = super::roomy_frame(font);
    let own: Characters = font.characters().map(|(character, _)| character).collect();
    let last = own.iter().last().filter(|_| own.iter().all(|character| (' '..='ÿ').contains(&character)));
    // Only a character's first cell counts, so the space marks each gap.
    let in_place = |character| if font.id(character).is_some() { character } else { ' ' };
    let characters = last.map_or(own, |last| (' '..=last).map(in_place).collect());
    let grid = Grid::of(font, frame, &characters);

    let count = characters.len() as u32;
    let columns = count.isqrt().next_power_of_two().max(16);
    let cell = check::glyph_size(frame.size())?;
    let mut image = Image::new(columns * cell.width, count.div_ceil(columns) * cell.height)?;
    for (character, place) in characters.iter().zip(SheetLayout::from(cell).cells(image.size())) {
        if let Some(glyph) = font.glyph(character) {
            glyph.draw(&mut image.canvas(), place.corner() - frame.corner(), Color::WHITE);
        }
    }
    Ok(Draft { cell_corner: Some(frame.corner()), ..Draft::new(encode(&image, &grid.description())?) })
}

fn encode(image: &Image, description: &str) -> io::Result<Vec<u8>> {
    let mut file = Vec::new();
    png::write_header(&mut file, image.size())?;
    png::write_chunk(&mut file, b"tEXt", &[LABEL.as_bytes(), &[0], description.as_bytes()])?;
    png::write_body(&mut file, image.view())?;
    Ok(file)
}
