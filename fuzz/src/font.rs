//! Whatever font loads must also draw, be written and be revised.

use std::path::Path;
use std::{env, fs, process};

use libfuzzer_sys::Corpus;
use multiplane::formats::font::{BitLayout, FontFile, Format, ReadOptions, RowPadding, WriteOptions};
use multiplane::text::{Font, Glyph, TextStyle};
use multiplane::{Image, Size};

/// Reads a file of one of these `formats`.
pub fn read(formats: &[Format], file: &[u8]) -> Corpus {
    read_with(formats, file, &ReadOptions::default())
}

/// The same, after three bytes that give the size of the cells and the layout of their bits.
pub fn read_cells(formats: &[Format], input: &[u8]) -> Corpus {
    let &[width, height, layout, ref file @ ..] = input else { return Corpus::Reject };
    let mut options = ReadOptions::default();
    options.grid.cell = (width > 0).then(|| Size::new(width.into(), height.into()));
    let padding = [RowPadding::After, RowPadding::Before, RowPadding::None][usize::from(layout >> 2) % 3];
    options.grid.bits = BitLayout { order: None, padding, inverted: layout & 1 != 0, by_columns: layout & 2 != 0 };
    read_with(formats, file, &options)
}

fn read_with(formats: &[Format], file: &[u8], options: &ReadOptions) -> Corpus {
    let format = Format::recognise(file, Path::new(""));
    if !formats.contains(&format) {
        return Corpus::Reject;
    }
    let Ok(font) = Font::decode_with(file, options, |_| Ok(crate::PNG.clone())) else { return Corpus::Keep };
    Image::new(48, 24).unwrap().canvas().write("AV a\té!\n0", (0, 0), &TextStyle::new(&font));
    // Writing costs more than reading, so only some inputs get it.
    match ["f.bdf", "f.psf", "f.fnt", "f.png", "f.hex", "f.h", "f.c", "f.rs"].get(file.len() % 32) {
        Some(name) => drop(font.export(name, &WriteOptions::default())),
        None if file.len().is_multiple_of(4) && matches!(format, Format::Bdf | Format::Hex | Format::Psf) => {
            revise(file, font);
        }
        None => {}
    }
    Corpus::Keep
}

/// Removes a character, changes one and adds one.
fn revise(file: &[u8], mut font: Font) {
    let path = env::temp_dir().join(format!("multiplane-fuzz-{}", process::id()));
    fs::write(&path, file).unwrap();
    let opened = FontFile::open(&path, &ReadOptions::default()).unwrap();
    fs::remove_file(path).unwrap();
    let mut characters = opened.font().characters().map(|(character, _)| character);
    characters.next().into_iter().for_each(|first| _ = font.remove(first));
    characters.take(1).chain(['é']).for_each(|character| _ = font.insert(character, Glyph::blank(9)));
    let _ = opened.revise(&font);
}
