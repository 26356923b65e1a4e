//! The part of a frame that an animation must store.

use crate::{ImageView, Rect};

/// The smallest rectangle round the pixels of two equally large frames that `differ`.
pub(super) fn extent(before: ImageView, after: ImageView, differ: impl Fn(u32, u32) -> bool) -> Rect {
    let rows = (0..).zip(before.rows().zip(after.rows()));
    let spans = rows.filter_map(|(y, (before, after))| {
        let differences = before.iter().zip(after).map(|(&before, &after)| differ(before, after));
        // With no early exit this is vectorised, and it settles most rows.
        differences.clone().fold(false, |any, differs| any | differs).then_some(())?;
        let (first, last) = (differences.clone().position(|is| is)?, differences.clone().rposition(|is| is)?);
        Some(Rect::spanning(first as i32..last as i32 + 1, y..y + 1))
    });
    spans.reduce(Rect::union).unwrap_or(Rect::new(0, 0, 0, 0))
}

/// Both formats need a pixel even in a frame that changes nothing.
pub(super) fn at_least_a_pixel(rect: Rect) -> Rect {
    if rect.is_empty() { Rect::new(0, 0, 1, 1) } else { rect }
}
