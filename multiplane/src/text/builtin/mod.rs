//! The fonts that come with the crate. Each is a static of its own, so it is linked only if used.

mod sheet;

use core::ops::RangeInclusive;

use super::{Font, PackedFont};

const ASCII_GLYPHS: usize = 95;
const LATIN_1_GLYPHS: usize = ASCII_GLYPHS + 96;
const LATIN_1: &[RangeInclusive<char>] = &[' '..='~', '\u{a0}'..='ÿ'];

/// The debug font's 7×12 fills, from space to `~`.
pub(super) static DEBUG_FILLS: [[u8; 12]; ASCII_GLYPHS] = sheet::read(include_bytes!("debug.txt"), 7);
static CELLS_8X8: [[u8; 8]; LATIN_1_GLYPHS] = sheet::read(include_bytes!("8x8.txt"), 8);
static CELLS_5X7: [[u8; 7]; LATIN_1_GLYPHS] = sheet::read(include_bytes!("5x7.txt"), 5);

/// A bold font in 8×8 cells that covers Latin-1. It advances 8, and its lines are 9 apart.
pub static FONT_8X8: PackedFont =
    PackedFont::new(8, 8, ' ', CELLS_8X8.as_flattened()).with_ranges(LATIN_1).with_ascent(7).with_line_height(9);

/// A light font in 5×7 cells that covers Latin-1. It advances 6, and its lines are 8 apart.
pub static FONT_5X7: PackedFont =
    PackedFont::new(5, 7, ' ', CELLS_5X7.as_flattened()).with_ranges(LATIN_1).with_advance(6).with_line_height(8);

impl Font {
    /// The names that [`builtin`](Self::builtin) knows.
    pub const BUILTIN_NAMES: [&str; 3] = ["debug", "8x8", "5x7"];

    /// A copy of the [`debug`](Self::debug) font, [`FONT_8X8`] or [`FONT_5X7`], by name.
    pub fn builtin(name: &str) -> Option<Self> {
        let packed = match name {
            "debug" => return Some(Self::debug()),
            "8x8" => &FONT_8X8,
            "5x7" => &FONT_5X7,
            _ => return None,
        };
        let mut font = packed.to_font().ok()?;
        font.name = alloc::format!("Multiplane {name}");
        Some(font)
    }
}
