//! Box blurs, with 16 bits a channel. Beyond the source, its edge pixels repeat.
//!
//! A running sum vectorises only across the way that it runs. So columns are blurred side by side and written as rows,
//! and doing that twice blurs both ways.

use fearless_simd::prelude::*;

use crate::kernel::lanes::{self, Channels, Pixels, WIDEST_VECTOR, width};
use crate::kernel::{Grid, Target, dispatch};

/// The widths of three boxes whose radii add up to 255.
const MOST_TAPS: usize = 2 * 255 + 3;
/// How far below the row that is being read the source is fetched.
const ROWS_AHEAD: usize = 16;
/// Channels are counted from the middle of their range, so that the sum of the widest box fits.
const MIDDLE: u16 = 128;

/// Writes each column of `source`, blurred by each box in turn, as a row of the target. The radii must be at most 85.
pub(crate) fn blur_turning(target: &mut Target, source: Grid, radii: [u8; 3]) {
    dispatch!(target.level.at_most_256_bits(), simd => blur_at(simd, target, source, radii));
}

#[inline(always)]
fn blur_at<S: Simd>(simd: S, target: &mut Target, source: Grid, radii: [u8; 3]) {
    let (length, lanes) = (source.size().height as usize, width::<S>());
    let Some(last) = length.checked_sub(1) else { return };
    let (zero, reach) = (Pixels::<S>::splat(simd, 0), radii.map(usize::from).iter().sum::<usize>());
    let mut history = [Channels::<S>::of(zero); MOST_TAPS];
    for (left, mut strip) in (0..).step_by(lanes).zip(target.bands(lanes as u32)) {
        let read = {
            #[inline(always)]
            |y: usize| {
                let row = &source.row(y.min(last) as u32)[left..];
                lanes::prefetch(row.as_ptr().wrapping_add(ROWS_AHEAD * source.stride() + lanes));
                let pixels = row
                    .get(..lanes)
                    .map_or_else(|| lanes::load_some(simd, row), |row| Pixels::<S>::from_slice(simd, row));
                shifted(Channels::<S>::of(pixels), MIDDLE.wrapping_neg())
            }
        };
        let (edge, mut room) = (read(0), &mut history[..]);
        let [mut first, mut second, mut third] = [
            RunningMean::new(&mut room, radii[0], edge),
            RunningMean::new(&mut room, radii[1], edge),
            RunningMean::new(&mut room, radii[2], edge),
        ];
        let mut next = {
            #[inline(always)]
            |y: usize| third.advance(second.advance(first.advance(read(y))))
        };
        // What comes out is for the row `reach` above the one that goes in.
        for y in 0..reach {
            next(y);
        }
        for top in (0..length).step_by(lanes) {
            let mut square = [zero; WIDEST_VECTOR];
            for (y, pixels) in (top + reach..).zip(&mut square[..lanes]) {
                *pixels = shifted(next(y), MIDDLE).pixels();
            }
            for (row, pixels) in strip.rows().zip(lanes::transpose::<S>(square)) {
                super::store::<S>(&mut row[top..length.min(top + lanes)], pixels);
            }
        }
    }
}

#[inline(always)]
fn shifted<S: Simd>(Channels { blue_red, green_alpha }: Channels<S>, by: u16) -> Channels<S> {
    Channels { blue_red: blue_red + by, green_alpha: green_alpha + by }
}

/// The mean of the last `2 * radius + 1` values.
struct RunningMean<'a, S: Simd> {
    values: &'a mut [Channels<S>],
    oldest: usize,
    sum: Channels<S>,
    /// Near enough that equal values give themselves, so flat colours stay as they are. No mean is smaller for a
    /// larger sum, so pixels stay premultiplied.
    reciprocal: S::i16s,
}

impl<'a, S: Simd> RunningMean<'a, S> {
    /// A box that has seen only `edge`. It takes its memory from the start of `room`.
    #[inline(always)]
    fn new(room: &mut &'a mut [Channels<S>], radius: u8, edge: Channels<S>) -> Self {
        let count = 2 * u16::from(radius) + 1;
        let values = room.split_off_mut(..count.into()).expect("the radii are within their limit");
        values.fill(edge);
        let reciprocal = (((1 << 15) + count / 2) / count).min(i16::MAX as u16) as i16;
        let sum = Channels { blue_red: edge.blue_red * count, green_alpha: edge.green_alpha * count };
        Self { values, oldest: 0, sum, reciprocal: S::i16s::splat(edge.blue_red.token(), reciprocal) }
    }

    #[inline(always)]
    fn advance(&mut self, entering: Channels<S>) -> Channels<S> {
        // SAFETY: `oldest` starts again before it passes the last value.
        let leaving = core::mem::replace(unsafe { self.values.get_unchecked_mut(self.oldest) }, entering);
        self.oldest = if self.oldest + 1 < self.values.len() { self.oldest + 1 } else { 0 };
        self.sum.blue_red += entering.blue_red - leaving.blue_red;
        self.sum.green_alpha += entering.green_alpha - leaving.green_alpha;
        self.sum.scaled(self.reciprocal)
    }
}
