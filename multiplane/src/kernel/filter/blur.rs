//! Box blurs, with 16 bits a channel. Beyond the source, its edge pixels repeat.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::kernel::{Grid, Target};

/// The pixels of a row that are worked on at a time. It is more than twice the largest reach.
const WINDOW: usize = 768;

type Window = [u16; WINDOW * 4];

/// The mean of `2 * radius + 1` values, for a radius from 1 to 127.
#[derive(Clone, Copy)]
struct Mean {
    half: u16,
    reciprocal: u16,
}

impl Mean {
    fn new(radius: u8) -> Self {
        let count = 2 * u32::from(radius) + 1;
        Self { half: radius.into(), reciprocal: (((1 << 16) + count / 2) / count) as u16 }
    }

    /// Exact if all the values were equal, and never smaller for a larger sum: flat colours stay
    /// as they are, and pixels stay premultiplied.
    #[inline(always)]
    fn of(self, sum: u16) -> u16 {
        ((u32::from(sum + self.half) * u32::from(self.reciprocal)) >> 16) as u16
    }
}

/// Writes the rows of `source`, blurred along their length by each box in turn, to a target of its size.
pub(crate) fn blur_rows(target: &mut Target, source: Grid, radii: [u8; 3]) {
    let reach: usize = radii.iter().map(|&radius| usize::from(radius)).sum();
    let (level, step) = (target.level, WINDOW - 2 * reach);
    let [values, sums, spare] = &mut [[0; WINDOW * 4]; 3];
    level.vectorize(
        #[inline(always)]
        || {
            for (y, row) in (0..).zip(target.rows()) {
                for (x, piece) in (0..).step_by(step).zip(row.chunks_mut(step)) {
                    let mut length = piece.len() + 2 * reach;
                    widen(source.row(y), x - reach as isize, &mut values[..length * 4]);
                    for radius in radii.into_iter().filter(|&radius| radius > 0) {
                        box_blur(&mut values[..length * 4], radius, sums, spare);
                        length -= 2 * usize::from(radius);
                    }
                    for (byte, &value) in cast_slice_mut::<_, u8>(piece).iter_mut().zip(&*values) {
                        *byte = value as u8;
                    }
                }
            }
        },
    );
}

/// Fills `values` with the channels of `row`, from column `start` on.
#[inline(always)]
fn widen(row: &[u32], start: isize, values: &mut [u16]) {
    let (before, values) = values.split_at_mut(start.min(0).unsigned_abs() * 4);
    let bytes: &[u8] = cast_slice(&row[start.max(0) as usize..]);
    let (inside, after) = values.split_at_mut(bytes.len().min(values.len()));
    for (value, &byte) in inside.iter_mut().zip(bytes) {
        *value = byte.into();
    }
    before.as_chunks_mut().0.fill(row[0].to_ne_bytes().map(u16::from));
    after.as_chunks_mut().0.fill(row[row.len() - 1].to_ne_bytes().map(u16::from));
}

/// Replaces each pixel with the mean of the box that starts there, as far as whole boxes go.
///
/// A running sum would not vectorise. Here each pass doubles the width of all the sums, and adds
/// one more pixel where the box's width has a set bit.
#[inline(always)]
fn box_blur<'a>(values: &mut [u16], radius: u8, mut sums: &'a mut Window, mut spare: &'a mut Window) {
    let (length, mean) = (values.len(), Mean::new(radius));
    let mut width = 1;
    for bit in (0..=radius.ilog2()).rev() {
        let halves = if width == 1 { &*values } else { &sums[..length - (width - 1) * 4] };
        let doubled = spare.iter_mut().zip(halves.iter().zip(&halves[width * 4..]));
        let wider = (2 * usize::from(radius) + 1) >> bit;
        if wider % 2 == 1 {
            for ((sum, (left, right)), last) in doubled.zip(&values[2 * width * 4..]) {
                *sum = left + right + last;
            }
        } else {
            for (sum, (left, right)) in doubled {
                *sum = left + right;
            }
        }
        (sums, spare, width) = (spare, sums, wider);
    }
    for (value, &sum) in values[..length - (width - 1) * 4].iter_mut().zip(&*sums) {
        *value = mean.of(sum);
    }
}

/// Writes the rows of `source` from `first_row` on, blurred down its columns, to a target as wide.
pub(crate) fn blur_columns(target: &mut Target, source: Grid, first_row: u32, radius: u8) {
    if radius == 0 {
        return (first_row..).zip(target.rows()).for_each(|(y, row)| row.copy_from_slice(source.row(y)));
    }
    let (level, reach) = (target.level, i32::from(radius));
    let (width, last_row) = (source.size().width as usize, source.size().height.saturating_sub(1));
    let sums = &mut [0u16; WINDOW * 4 * 3];
    for x in (0..width).step_by(sums.len() / 4) {
        let columns = x..width.min(x + sums.len() / 4);
        let line = |y: i32| cast_slice::<_, u8>(&source.row((y.max(0) as u32).min(last_row))[columns.clone()]);
        let (first, sums) = (first_row as i32, &mut sums[..columns.len() * 4]);
        level.vectorize(
            #[inline(always)]
            || {
                let mean = Mean::new(radius);
                sums.fill(0);
                for y in first - reach..first + reach {
                    for (sum, &entering) in sums.iter_mut().zip(line(y)) {
                        *sum += u16::from(entering);
                    }
                }
                for (y, row) in (first..).zip(target.rows()) {
                    let bytes = cast_slice_mut::<_, u8>(&mut row[columns.clone()]);
                    let ends = line(y + reach).iter().zip(line(y - reach));
                    for ((byte, sum), (&entering, &leaving)) in bytes.iter_mut().zip(&mut *sums).zip(ends) {
                        let whole = *sum + u16::from(entering);
                        (*byte, *sum) = (mean.of(whole) as u8, whole - u16::from(leaving));
                    }
                }
            },
        );
    }
}
