//! Colours as Tiled and LDtk write them: alpha comes first, unlike in CSS.

use crate::Color;

/// `#RRGGBB` or `#AARRGGBB`, with or without the `#`.
pub(super) fn parse_color(text: &str) -> Option<Color> {
    let digits = text.trim().trim_start_matches('#');
    let value = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some(Color::hex(value)),
        8 => Some(Color::argb(value)),
        _ => None,
    }
}
