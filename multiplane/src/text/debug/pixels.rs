//! The pixels of debug text. Outlines and shadows are worked out from the 1-bit fills.

use super::{ADVANCE, CELL, OUTLINE};
use crate::text::builtin::DEBUG_FILLS;
use crate::{Bitmap, Canvas, Color, Point};

/// Draws a run of printable ASCII, the first cell's top-left pixel at `corner`.
pub(super) fn draw_run(canvas: &mut Canvas, run: &[u8], mut corner: Point, tint: Color) {
    for &code in run {
        let fill = fill_rows(code);
        let row = |y: usize| fill.get(y).copied().unwrap_or(0);
        let shadow: Rows = core::array::from_fn(|y| row(y.wrapping_sub(1)) << 1 & !fill[y]);
        let outline: Rows = core::array::from_fn(|y| {
            let near = row(y.wrapping_sub(1)) | fill[y] | row(y + 1);
            (near << 1 | near | near >> 1) & !fill[y] & !shadow[y]
        });
        for (rows, color) in [(outline, OUTLINE), (shadow, Color::BLACK), (fill, Color::WHITE)] {
            let bytes = rows.map(u16::to_le_bytes);
            canvas.stencil([(cell_bitmap(&bytes), corner)], color.tinted(tint));
        }
        corner = corner + Point::new(ADVANCE, 0);
    }
}

/// A cell's rows, with the leftmost pixel in the low bit.
type Rows = [u16; CELL.height as usize];

/// A character's fill, one pixel in from its cell's corner.
fn fill_rows(code: u8) -> Rows {
    let fill = &DEBUG_FILLS[usize::from(code - b' ')];
    core::array::from_fn(|y| fill.get(y.wrapping_sub(1)).map_or(0, |&row| u16::from(row) << 1))
}

fn cell_bitmap(rows: &[[u8; 2]; CELL.height as usize]) -> Bitmap<'_> {
    Bitmap::new(rows.as_flattened(), CELL.width, CELL.height).expect("two bytes hold a row")
}
