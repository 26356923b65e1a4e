//! Where a picture's ink is, and what alpha it has.

use core::ops::Range;

use fearless_simd::prelude::*;

use super::lanes::{self, Pixels, width};
use super::{Alpha, Grid, SimdLevel, dispatch};
use crate::Rect;

/// The values that `x + y` and `x - y` take in a texture's pixels which are not transparent. They
/// cut the empty corners off its rectangle.
#[derive(Clone)]
pub(super) struct Octagon {
    pub sums: Range<i32>,
    pub differences: Range<i32>,
}

impl Octagon {
    /// The columns that are inside in any of `rows`.
    #[inline(always)]
    pub fn columns(&self, rows: Range<i32>) -> Range<i32> {
        let (top, last) = (rows.start, rows.end - 1);
        (self.sums.start - last).max(self.differences.start + top)
            ..(self.sums.end - top).min(self.differences.end + last)
    }
}

pub(super) struct Survey {
    /// The smallest rectangle that holds every pixel which is not transparent.
    pub ink: Rect,
    /// Counted from the corner of the ink.
    pub octagon: Octagon,
    /// The class of the pixels inside the ink.
    pub alpha: Alpha,
}

impl Survey {
    /// Surveys `picture` as if `forced_bits` were set in every pixel.
    pub fn of(picture: Grid, forced_bits: u32) -> Self {
        dispatch!(SimdLevel::best(), simd => Self::at(simd, picture, forced_bits))
    }

    #[inline(always)]
    fn at<S: Simd>(simd: S, picture: Grid, forced_bits: u32) -> Self {
        let nothing = Range { start: i32::MAX, end: i32::MIN };
        let [mut columns, mut rows, mut sums, mut differences] = [(); 4].map(|()| nothing.clone());
        let (mut inked, mut translucent) = (0, Pixels::<S>::splat(simd, 0));
        for y in 0..picture.size().height {
            let (row, y, mut run) = (picture.row(y), y as i32, nothing.clone());
            // The next cell of a sheet is likely to be next, and its rows lie too far apart for the CPU to foresee.
            lanes::prefetch(row.as_ptr_range().end.wrapping_add(16));
            for (x, vector) in (0..).step_by(width::<S>()).zip(row.chunks(width::<S>())) {
                let pixels = match vector.len() == width::<S>() {
                    true => Pixels::<S>::from_slice(simd, vector) | forced_bits,
                    false => (lanes::load_some(simd, vector) | forced_bits) & lanes::first_lanes(simd, vector.len()),
                };
                translucent |= pixels & !(pixels >> 24).simd_eq(255).to_vector().bitcast::<Pixels<S>>();
                let ink = (!pixels.simd_eq(0)).to_bitmask() as u32;
                inked += u64::from(ink.count_ones());
                if ink != 0 {
                    run = run.start.min(x + ink.trailing_zeros() as i32)..x + ink.ilog2() as i32 + 1;
                }
            }
            if run != nothing {
                let widen =
                    |range: &mut Range<i32>, start: i32, end: i32| *range = range.start.min(start)..range.end.max(end);
                widen(&mut columns, run.start, run.end);
                widen(&mut rows, y, y + 1);
                widen(&mut sums, run.start + y, run.end + y);
                widen(&mut differences, run.start - y, run.end - y);
            }
        }
        if inked == 0 {
            return Self {
                ink: Rect::default(),
                octagon: Octagon { sums: 0..0, differences: 0..0 },
                alpha: Alpha::Opaque,
            };
        }
        let ink = Rect::spanning(columns, rows);
        let from = |range: Range<i32>, origin: i32| range.start - origin..range.end - origin;
        let alpha = match translucent.simd_eq(0).all_true() {
            false => Alpha::Translucent,
            true if inked < ink.size().area() => Alpha::Cutout,
            true => Alpha::Opaque,
        };
        Self {
            ink,
            octagon: Octagon { sums: from(sums, ink.x + ink.y), differences: from(differences, ink.x - ink.y) },
            alpha,
        }
    }
}
