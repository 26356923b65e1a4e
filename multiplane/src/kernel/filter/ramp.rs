//! Rows of a gradient.

use fearless_simd::prelude::*;

use crate::kernel::SimdLevel;
use crate::kernel::dispatch;
use crate::kernel::lanes::{self, width};
use crate::{Point, Vec2};

/// A gradient's pixels, from its start to its end.
pub(crate) type RampTable = [u32; 1024];

const LAST: f32 = 1023.0;
/// The vectors that are worked on at a time.
const LISTED: usize = 32;

/// How far along its table a gradient is at each pixel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ramp {
    /// Where it starts, less the half pixel to a pixel's centre.
    origin: [f32; 2],
    /// The entries passed in a step right and a step down.
    slope: [f32; 2],
    is_radial: bool,
}

impl Ramp {
    pub fn linear(from: Vec2, to: Vec2) -> Option<Self> {
        Self::new(from, (to - from) / (to - from).dot(to - from), false)
    }

    pub fn radial(center: Vec2, radius: f64) -> Option<Self> {
        Self::new(center, Vec2::splat(1.0 / radius), true).filter(|_| radius > 0.0)
    }

    fn new(origin: Vec2, slope: Vec2, is_radial: bool) -> Option<Self> {
        let [origin, slope] = [origin - Vec2::splat(0.5), slope * f64::from(LAST)].map(|it| [it.x as f32, it.y as f32]);
        origin.iter().chain(&slope).all(|value| value.is_finite()).then_some(Self { origin, slope, is_radial })
    }

    pub fn changes_along_rows(self) -> bool {
        self.slope[0] != 0.0
    }

    pub fn transposed(mut self) -> Self {
        self.origin.reverse();
        self.slope.reverse();
        self
    }

    pub fn pixel(self, table: &RampTable, point: Point) -> u32 {
        let mut pixel = [0];
        self.write(SimdLevel::best(), table, point, &mut pixel);
        pixel[0]
    }

    /// Writes the pixels of a row from `first` on.
    pub fn write(self, level: SimdLevel, table: &RampTable, first: Point, pixels: &mut [u32]) {
        dispatch!(level, simd => self.write_at(simd, table, first, pixels));
    }

    #[inline(always)]
    fn write_at<S: Simd>(self, simd: S, table: &RampTable, first: Point, pixels: &mut [u32]) {
        let down = (first.y as f32 - self.origin[1]) * self.slope[1];
        let mut columns = lanes::ramp(simd) + first.x;
        // Finding the entries and reading them are faster in a loop each.
        let mut indices = [columns; LISTED];
        for piece in pixels.chunks_mut(LISTED * width::<S>()) {
            for index in &mut indices[..piece.len().div_ceil(width::<S>())] {
                let across = (columns.to_float::<S::f32s>() - self.origin[0]) * self.slope[0];
                let place = if self.is_radial { (across * across + down * down).sqrt() } else { across + down };
                *index = lanes::nearest::<S>(super::clamp::<S>(place, 0.0, LAST));
                columns += width::<S>() as i32;
            }
            for (vector, index) in piece.chunks_mut(width::<S>()).zip(&indices) {
                // SAFETY: each index is from 0 to the table's last.
                super::store::<S>(vector, unsafe { lanes::gather_stored::<S>(table.as_ptr(), index) });
            }
        }
    }
}
