//! A font in C or Rust.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use multiplane::formats::font::Format;
use multiplane_fuzz::font;

fuzz_target!(|input: &[u8]| -> Corpus { font::read_cells(&[Format::Gfx, Format::CArray, Format::RustArray], input) });
