//! A Tiled map, as XML or JSON.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use multiplane_fuzz::map;

fuzz_target!(|input: &[u8]| -> Corpus { if map::is_ldtk(input) { Corpus::Reject } else { map::read(input) } });
