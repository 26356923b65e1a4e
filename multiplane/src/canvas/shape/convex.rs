//! Shapes that have at most one run of pixels in each row.

use core::ops::Range;

use super::edge::{NOTHING, Side, cover, overlap};
use super::runs::Runs;
use crate::{SimdLevel, Vec2};

/// The rows that are worked out before any is painted.
const BATCH: usize = 32;

/// Each row is worked out on its own, so a clip changes no pixel and far parts cost nothing.
pub(super) trait Convex {
    fn rows(&self) -> Range<i32>;

    /// Its pixels in row `y`.
    fn columns(&self, y: i32) -> Range<i32>;

    /// Writes the columns of the rows from `first` on.
    fn write_rows(&self, _: SimdLevel, first: i32, rows: &mut [Range<i32>]) {
        write_each_row(self, first, rows);
    }
}

#[inline(always)]
pub(super) fn write_each_row(shape: &(impl Convex + ?Sized), first: i32, rows: &mut [Range<i32>]) {
    for (index, row) in rows.iter_mut().enumerate() {
        *row = shape.columns(first.wrapping_add(index as i32));
    }
}

#[inline(always)]
pub(super) fn fill(shape: &(impl Convex + ?Sized), runs: &mut Runs) {
    let (mut rows, batch) = (overlap(shape.rows(), runs.clip.rows()), &mut [const { 0..0 }; BATCH]);
    while !rows.is_empty() {
        let batch = &mut batch[..rows.len().min(BATCH)];
        shape.write_rows(runs.level(), rows.start, batch);
        runs.add_rows(rows.start, batch);
        rows.start += batch.len() as i32;
    }
}

/// Adds the pixels of `shape` that are at most `width` from one that is outside.
#[inline(always)]
pub(super) fn outline(shape: &impl Convex, width: u8, runs: &mut Runs) {
    let (whole, width) = (shape.rows(), usize::from(width));
    let rows = overlap(whole.clone(), runs.clip.rows());
    // Clearing a larger window would take as long as drawing a small shape.
    match width {
        _ if whole.len() <= 2 * width => fill(shape, runs),
        1 if rows.len() <= 4 => outline_batch(shape, rows, 1, &mut [const { 0..0 }; 6], &mut [const { 0..0 }; 4], runs),
        1 if rows.len() <= 6 => outline_batch(shape, rows, 1, &mut [const { 0..0 }; 8], &mut [const { 0..0 }; 6], runs),
        ..=8 => outline_through::<{ BATCH + 2 * 8 }>(shape, rows, width, runs),
        _ => outline_through::<{ BATCH + 2 * 255 }>(shape, rows, width, runs),
    }
}

#[inline(never)]
fn outline_through<const WINDOW: usize>(shape: &dyn Convex, rows: Range<i32>, width: usize, runs: &mut Runs) {
    let (window, holes) = (&mut [const { 0..0 }; WINDOW], &mut [const { 0..0 }; BATCH]);
    for first in rows.clone().step_by(BATCH) {
        let count = (first..rows.end).len().min(BATCH);
        let (window, holes) = (&mut window[..count + 2 * width], &mut holes[..count]);
        outline_batch(shape, first..first + count as i32, width, window, holes, runs);
    }
}

/// There must be a hole for each of `rows`, and `width` more rows in the window above and below the holes.
#[inline(always)]
fn outline_batch(
    shape: &(impl Convex + ?Sized),
    rows: Range<i32>,
    width: usize,
    window: &mut [Range<i32>],
    holes: &mut [Range<i32>],
    runs: &mut Runs,
) {
    shape.write_rows(runs.level(), rows.start.wrapping_sub(width as i32), window);
    find_holes(window, width, holes);
    // Each row becomes what is left of its hole, and each hole what is right of it.
    let (lefts, rights) = (&mut window[width..], holes);
    for (left, right) in lefts.iter_mut().zip(&mut *rights) {
        let hole = if right.start < right.end { right.clone() } else { left.end..left.end };
        (*left, *right) = (left.start..hole.start, hole.end..left.end);
    }
    runs.add_rows(rows.start, &lefts[..rows.len()]);
    runs.add_rows(rows.start, &rights[..rows.len()]);
}

/// Finds in each row the pixels round which a disc of radius `width` is inside the shape.
#[inline(always)]
fn find_holes(window: &[Range<i32>], width: usize, holes: &mut [Range<i32>]) {
    let narrowed = |row: Range<i32>, by: i32| row.start.saturating_add(by)..row.end.saturating_sub(by);
    for (hole, row) in holes.iter_mut().zip(&window[width..]) {
        *hole = narrowed(row.clone(), width as i32);
    }
    for away in 1..width + 1 {
        let half_chord = ((width * width - away * away) as u16).isqrt().into();
        for (hole, (above, below)) in holes.iter_mut().zip(window[width - away..].iter().zip(&window[width + away..])) {
            *hole = overlap(hole.clone(), narrowed(overlap(above.clone(), below.clone()), half_chord));
        }
    }
}

pub(super) struct Quad([Side; 4]);

impl Quad {
    pub fn new(corners @ [a, b, c, d]: [Vec2; 4]) -> Option<Self> {
        corners.iter().all(|corner| corner.is_finite()).then(|| Self([[a, b], [b, c], [c, d], [d, a]].map(Side::new)))
    }
}

impl Convex for Quad {
    fn rows(&self) -> Range<i32> {
        self.0.iter().map(Side::rows).fold(NOTHING, cover)
    }

    #[inline]
    fn columns(&self, y: i32) -> Range<i32> {
        let crossings = self.0.iter().filter(|side| side.rows().contains(&y)).map(|side| side.column(y));
        crossings.map(|column| column..column).fold(NOTHING, cover)
    }
}
