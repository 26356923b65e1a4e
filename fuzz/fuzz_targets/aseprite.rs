//! An Aseprite file.

#![no_main]

use multiplane::scene::animation::SpriteSheet;

libfuzzer_sys::fuzz_target!(|file: &[u8]| drop(SpriteSheet::decode(file)));
