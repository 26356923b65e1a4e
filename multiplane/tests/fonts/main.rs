//! Font files, in and out.

#![cfg(feature = "fonts")]

#[path = "../support/mod.rs"]
mod support;

mod bdf;
mod bmfont;
mod broken;
mod cells;
mod corpus;
mod outside;
mod revise;
mod writers;

use multiplane::formats::font::{Export, Grid, ReadOptions};
use multiplane::text::{Font, Glyph, Metrics};
use multiplane::{Point, Rect};

/// What a glyph has in `frame`, from the pen, as rows of `#`, `.` and `?` with spaces between.
fn rows(glyph: Glyph, frame: impl Into<Rect>) -> String {
    let frame: Rect = frame.into();
    let symbol = |pixel| match pixel {
        0 => '.',
        u32::MAX => '#',
        _ => '?',
    };
    let row = |y| frame.columns().map(|x| symbol(glyph.pixel((x, y)))).collect::<String>();
    frame.rows().map(row).collect::<Vec<_>>().join(" ")
}

/// A character's pixels, cut to its ink.
#[track_caller]
fn shape(font: &Font, character: char) -> String {
    let glyph = font.glyph(character).unwrap_or_else(|| panic!("{font:?} has no {character:?}"));
    rows(glyph, glyph.ink())
}

/// Gives a character the picture `art`, standing on the baseline.
fn draw(font: &mut Font, character: char, art: &str, advance: i32) {
    let image = support::picture(art);
    font.insert_image(character, &image, Point::new(0, -(image.height() as i32)), advance).unwrap();
}

/// Three letters in cells of 4×6, with one row below the baseline.
fn small_font() -> Font {
    let mut font = Font::new(Metrics::new(5, 1));
    font.name = "Small".into();
    font.insert(' ', Glyph::blank(4)).unwrap();
    draw(&mut font, 'H', "#.# #.# ### #.# #.#", 4);
    draw(&mut font, 'L', "#.. #.. #.. #.. ###", 4);
    draw(&mut font, 'é', "..# .#. ### ##. .##", 4);
    font
}

#[track_caller]
fn assert_same_glyphs(actual: &Font, expected: &Font) {
    let characters = |font: &Font| font.characters().map(|(character, _)| character).collect::<String>();
    assert_eq!(characters(actual), characters(expected));
    for (character, _) in expected.characters() {
        assert_eq!(actual.glyph(character), expected.glyph(character), "{character:?} of {actual:?}");
    }
}

fn in_grid(grid: Grid) -> ReadOptions {
    ReadOptions { grid, ..ReadOptions::default() }
}

/// Reads a file that names no other.
fn decode(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Font, multiplane::formats::Error> {
    Font::decode_with(bytes.as_ref(), options, |name| Err(multiplane::formats::Error::invalid(name)))
}

fn main_file(export: &Export) -> &[u8] {
    export.files().next().unwrap().1
}

fn read_back(export: &Export) -> Font {
    let page = |name: &str| Ok(export.files().find(|(path, _)| path.ends_with(name)).unwrap().1.to_vec());
    Font::decode_with(main_file(export), &ReadOptions::default(), page).unwrap()
}
