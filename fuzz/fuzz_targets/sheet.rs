//! The JSON of an exported sprite sheet.

#![no_main]

use multiplane::Image;
use multiplane::scene::animation::SpriteSheet;

libfuzzer_sys::fuzz_target!(|json: &[u8]| drop(SpriteSheet::from_json(json, &Image::new(64, 64).unwrap())));
