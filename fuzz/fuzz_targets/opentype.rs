//! A TrueType or OpenType font.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use multiplane::formats::font::Format;
use multiplane_fuzz::font;

fuzz_target!(|input: &[u8]| -> Corpus { font::read(&[Format::OpenType], input) });
