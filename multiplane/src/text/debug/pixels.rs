//! The pixels of debug text. Outlines and shadows are worked out from the 1-bit fills.

use crate::text::builtin::DEBUG_FILLS;
use crate::{Canvas, Color, Point};

/// Draws a run of printable ASCII, the first cell's top-left pixel at `corner`.
pub(super) fn draw_run(canvas: &mut Canvas, run: &[u8], corner: Point, tint: Color) {
    canvas.outlined_text(&DEBUG_FILLS, run.iter().map(|code| usize::from(code - b' ')), corner, tint);
}
