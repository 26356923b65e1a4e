//! Shapes with any number of runs in a row. They are gathered one bit a pixel, a piece at a time.

use core::ops::Range;

use super::convex::Convex;
use super::edge::{Side, overlap};
use super::runs::Runs;
use crate::kernel::{SCRATCH_PIXELS, with_scratch};
use crate::{Rect, Vec2};

/// The widest piece.
const COLUMNS: u32 = 2048;

/// Adds the pixels that have an odd number of `sides` on their left. All of them are in `area`.
pub(super) fn fill_polygon<I: Iterator<Item = [Vec2; 2]>>(sides: impl Fn() -> I, area: Rect, runs: &mut Runs) {
    Mask::for_each_piece(area, runs, &mut |mask| {
        for side in sides().map(Side::new) {
            overlap(side.rows(), mask.rect.rows()).for_each(|y| mask.toggle(y, side.column(y)));
        }
    });
}

/// Adds the pixels that are in any of the shapes that `for_each_part` visits. All of them are in `area`.
pub(super) fn join(for_each_part: impl Fn(&mut dyn FnMut(&dyn Convex)), area: Rect, runs: &mut Runs) {
    Mask::for_each_piece(area, runs, &mut |mask| {
        for_each_part(&mut |part| overlap(part.rows(), mask.rect.rows()).for_each(|y| mask.set(y, part.columns(y))));
        mask.keep_changes();
    });
}

struct Mask<'a> {
    rect: Rect,
    words: &'a mut [u32],
    stride: usize,
}

impl Mask<'_> {
    /// `mark` has to set the bit of each pixel at which a run starts, and of each after one ends.
    fn for_each_piece(area: Rect, runs: &mut Runs, mark: &mut dyn FnMut(&mut Mask)) {
        let area = area.intersection(runs.clip);
        if area.is_empty() {
            return;
        }
        let stride = area.width.min(COLUMNS).div_ceil(32) as usize;
        let rows = SCRATCH_PIXELS / stride;
        let strip = |y| area.columns().step_by(COLUMNS as usize).map(move |x| Rect::new(x, y, COLUMNS, rows as u32));
        for rect in area.rows().step_by(rows).flat_map(strip).map(|rect| rect.intersection(area)) {
            with_scratch(stride * rect.height as usize, &mut |words| {
                let mut mask = Mask { rect, words, stride };
                mark(&mut mask);
                mask.add_to(runs);
            });
        }
    }

    #[inline]
    fn row(&mut self, y: i32) -> &mut [u32] {
        &mut self.words[(y - self.rect.y) as usize * self.stride..][..self.stride]
    }

    /// Flips a pixel's bit, or the row's first if the pixel is left of the piece.
    #[inline]
    fn toggle(&mut self, y: i32, x: i32) {
        if x < self.rect.right() {
            let column = (x.max(self.rect.x) - self.rect.x) as usize;
            self.row(y)[column / 32] ^= 1 << (column % 32);
        }
    }

    #[inline]
    fn set(&mut self, y: i32, columns: Range<i32>) {
        let columns = overlap(columns, self.rect.columns());
        if !columns.is_empty() {
            let [first, last] = [columns.start, columns.end - 1].map(|x| (x - self.rect.x) as usize);
            for (index, word) in (first / 32..).zip(&mut self.row(y)[first / 32..=last / 32]) {
                *word |=
                    u32::MAX << first.saturating_sub(index * 32) & u32::MAX >> (index * 32 + 31).saturating_sub(last);
            }
        }
    }

    /// Leaves set the bits that differ from the one on their left.
    fn keep_changes(&mut self) {
        for row in self.words.chunks_exact_mut(self.stride) {
            let mut before = 0;
            for word in row {
                *word ^= *word << 1 | core::mem::replace(&mut before, *word) >> 31;
            }
        }
    }

    fn add_to(&self, runs: &mut Runs) {
        for (y, row) in self.rect.rows().zip(self.words.chunks_exact(self.stride)) {
            let mut start = None;
            for (index, mut word) in (0..).zip(row.iter().copied()) {
                while word != 0 {
                    let x = self.rect.x + (index * 32 + word.trailing_zeros() as i32);
                    match start.take() {
                        Some(start) => runs.add_run(y, start..x),
                        None => start = Some(x),
                    }
                    word &= word - 1;
                }
            }
            if let Some(start) = start {
                runs.add_run(y, start..self.rect.right());
            }
        }
    }
}
