//! The pixels of debug text. Outlines and shadows are worked out from the 1-bit fills while the crate compiles.

use crate::kernel::outlined::OutlinedGlyph;
use crate::text::builtin::DEBUG_FILLS;
use crate::{Canvas, Color, Point};

static GLYPHS: [OutlinedGlyph; DEBUG_FILLS.len()] = {
    let (mut glyphs, mut index) = ([OutlinedGlyph::BLANK; _], 0);
    while index < DEBUG_FILLS.len() {
        (glyphs[index], index) = (OutlinedGlyph::new(&DEBUG_FILLS[index]), index + 1);
    }
    glyphs
};

/// Draws a run of printable ASCII, the first cell's top-left pixel at `corner`.
pub(super) fn draw_run(canvas: &mut Canvas, run: &[u8], corner: Point, tint: Color) {
    canvas.outlined_text(run.iter().map(|code| &GLYPHS[usize::from(code - b' ')]), corner, tint);
}
