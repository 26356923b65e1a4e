//! Samples of a picture at any positions.

use fearless_simd::prelude::*;

use crate::kernel::lanes::{self, Pixels, width};
use crate::kernel::mapping::FRACTION_BITS;
use crate::kernel::sampler::bilinear;
use crate::kernel::{Grid, Sampling, SimdLevel, dispatch};

/// What a distortion finds beyond the edges of its source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Beyond {
    /// Nothing.
    #[default]
    Transparent,
    /// The nearest pixel of the edge.
    Clamp,
    /// The picture again.
    Repeat,
}

/// Positions are held this near, so that they fit a lane in 256ths of a pixel.
const FARTHEST: f32 = (1 << 22) as f32;

#[derive(Clone, Copy)]
pub(crate) struct Lookup<'a> {
    pub source: Grid<'a>,
    pub forced_bits: u32,
    pub sampling: Sampling,
    pub beyond: Beyond,
}

/// A column or a row of the source in each lane, and whether it counts.
#[derive(Clone, Copy)]
struct Tap<S: Simd> {
    index: S::i32s,
    keep: Pixels<S>,
}

impl Lookup<'_> {
    /// Writes the sample at each (`x`, `y`). Both must go on to a whole number of vectors.
    pub fn write(&self, level: SimdLevel, x: &[f32], y: &[f32], pixels: &mut [u32]) {
        if self.source.size().is_empty() {
            return pixels.fill(0);
        }
        dispatch!(level, simd => self.write_at(simd, x, y, pixels));
    }

    #[inline(always)]
    fn write_at<S: Simd>(self, simd: S, x: &[f32], y: &[f32], pixels: &mut [u32]) {
        let (columns, rows) = (self.source.size().width as i32, self.source.size().height as i32);
        let positions = x.chunks_exact(width::<S>()).zip(y.chunks_exact(width::<S>()));
        for (vector, (x, y)) in pixels.chunks_mut(width::<S>()).zip(positions) {
            let (u, v) = (self.fixed(simd, x, columns), self.fixed(simd, y, rows));
            let sample = if self.sampling == Sampling::Nearest {
                self.read(self.tap::<S>(u >> 8, columns), self.tap::<S>(v >> 8, rows))
            } else {
                let (u, v) = (u - 128, v - 128);
                let (left, right) = (self.tap::<S>(u >> 8, columns), self.tap::<S>((u >> 8) + 1, columns));
                let (top, bottom) = (self.tap::<S>(v >> 8, rows), self.tap::<S>((v >> 8) + 1, rows));
                let taps = [
                    [self.read(left, top), self.read(right, top)],
                    [self.read(left, bottom), self.read(right, bottom)],
                ];
                bilinear::<S>(taps, u << (FRACTION_BITS - 8), v << (FRACTION_BITS - 8))
            };
            super::store::<S>(vector, sample);
        }
    }

    /// Positions in 256ths of a pixel. Repeating ones are brought within a pixel of the source.
    #[inline(always)]
    fn fixed<S: Simd>(self, simd: S, positions: &[f32], length: i32) -> S::i32s {
        let mut position = super::clamp::<S>(S::f32s::from_slice(simd, positions), -FARTHEST, FARTHEST);
        if self.beyond == Beyond::Repeat {
            position -= (position / length as f32).floor() * length as f32;
        }
        (position * 256.0).floor().to_int()
    }

    #[inline(always)]
    fn tap<S: Simd>(self, mut wanted: S::i32s, length: i32) -> Tap<S> {
        if self.beyond == Beyond::Repeat {
            wanted = wanted.simd_lt(0).select(wanted + length, wanted.simd_lt(length).select(wanted, wanted - length));
        }
        let index = wanted.max(0).min(length - 1);
        let always = if self.beyond == Beyond::Transparent { 0 } else { u32::MAX };
        Tap { index, keep: index.simd_eq(wanted).to_vector().bitcast::<Pixels<S>>() | always }
    }

    #[inline(always)]
    fn read<S: Simd>(self, column: Tap<S>, row: Tap<S>) -> Pixels<S> {
        let index = row.index * self.source.stride() as i32 + column.index;
        // SAFETY: a tap is clamped to the source, which is not empty.
        let pixels = unsafe { lanes::gather::<S>(self.source.buffer().as_ptr(), index) };
        (pixels | self.forced_bits) & column.keep & row.keep
    }
}
