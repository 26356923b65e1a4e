//! An Aseprite file, or the JSON of an exported sheet.

#![no_main]

use multiplane::Image;
use multiplane::scene::animation::SpriteSheet;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = SpriteSheet::decode(bytes);
    let _ = SpriteSheet::from_json(bytes, &Image::new(64, 64).unwrap());
});
