//! An LDtk project.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use multiplane_fuzz::map;

fuzz_target!(|input: &[u8]| -> Corpus { if map::is_ldtk(input) { map::read(input) } else { Corpus::Reject } });
