//! A program holds only the built-in fonts that it uses. This is such a program, so it stands alone.

#![cfg(target_os = "linux")]

use std::{env, fs};

use multiplane::Image;
use multiplane::text::{Align, FONT_5X7, TextStyle};

/// The bytes of the first band of a font's sheet, which is read only now so as not to be linked.
fn first_glyphs(name: &str, height: usize) -> Vec<u8> {
    let sheet = fs::read_to_string(format!("{}/src/text/builtin/{name}.txt", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let rows: Vec<&str> = sheet.lines().filter(|line| line.starts_with(' ')).take(height).collect();
    let byte = |pixels: &str| pixels.bytes().rev().fold(0, |byte, pixel| byte << 1 | u8::from(pixel == b'#'));
    (0..12).flat_map(|glyph| rows.iter().map(move |row| byte(row.split_whitespace().nth(glyph).unwrap()))).collect()
}

#[test]
fn only_fonts_in_use_are_linked() {
    let (mut image, text) = (Image::new(64, 32).unwrap(), std::hint::black_box("used"));
    image.canvas().text(text, (0, 0), Align::Left);
    image.canvas().write(text, (0, 16), &TextStyle::new(&FONT_5X7));
    std::hint::black_box(image);

    let program = fs::read(env::current_exe().unwrap()).unwrap();
    let copies = |glyphs: Vec<u8>| program.windows(glyphs.len()).filter(|bytes| *bytes == glyphs).count();
    // Debug text has its glyphs with their outlines, and only `Font::debug` needs the bare ones.
    let fonts = [("debug", 12), ("5x7", 7), ("8x8", 8)];
    assert_eq!(fonts.map(|(name, height)| copies(first_glyphs(name, height))), [0, 1, 0]);
}
