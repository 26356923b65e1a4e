//! Any font file: whatever loads must also draw, and be written in every format.

#![no_main]

use std::sync::LazyLock;

use multiplane::formats::font::{ReadOptions, WriteOptions};
use multiplane::text::{Font, TextStyle};
use multiplane::{Color, Image};

static PAGE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let (page, mut png) = (Image::from_fn(64, 64, |at| Color::WHITE.with_alpha((at.x * at.y) as u8)).unwrap(), Vec::new());
    page.view().write_png(&mut png).unwrap();
    png
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(font) = Font::decode_with(bytes, &ReadOptions::default(), |_| Ok(PAGE.clone())) else { return };
    Image::new(48, 24).unwrap().canvas().write("AV a\té!\n0", (0, 0), &TextStyle::new(&font));
    let names = ["f.bdf", "f.psf", "f.fnt", "f.png", "f.hex", "f.h", "f.c", "f.rs"];
    let _ = font.export(names[bytes.len() % names.len()], &WriteOptions::default());
});
