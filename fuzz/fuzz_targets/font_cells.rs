//! Raw glyphs and source arrays, which need a cell size: the first two bytes give it.

#![no_main]

use multiplane::Size;
use multiplane::formats::Error;
use multiplane::formats::font::ReadOptions;
use multiplane::text::Font;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [width, height, file @ ..] = bytes else { return };
    let mut options = ReadOptions::default();
    options.grid.cell = Some(Size::new(u32::from(*width), u32::from(*height)));
    let _ = Font::decode_with(file, &options, |_| Err(Error::unsupported("no pages")));
});
