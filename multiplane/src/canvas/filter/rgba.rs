//! Colour and maths for kernels: free of branches and calls, so that a loop over them vectorises.

use core::ops::{Add, Mul};

use crate::Color;

/// Adding this to a small `f32` rounds it to a whole number, which is then in its low bits. A cast
/// would saturate, and that does not vectorise.
const ROUNDER: f32 = (3 << 22) as f32;

/// A colour in a [kernel](crate::Canvas::shade): straight alpha, and channels from 0 to 1. They may
/// leave that range on the way, and are clamped at the end.
///
/// `*` by a number and `+` act on red, green and blue, and keep the left side's alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rgba {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Alpha.
    pub a: f32,
}

impl Rgba {
    /// An opaque colour.
    #[inline(always)]
    pub const fn rgb(r: f32, g: f32, b: f32) -> Self {
        Self { r, g, b, a: 1.0 }
    }

    /// The colour `share` of the way to `other`, alpha and all.
    #[inline(always)]
    #[must_use]
    pub fn lerp(self, other: Self, share: f32) -> Self {
        Self { a: self.a + (other.a - self.a) * share, ..self * (1.0 - share) + other * share }
    }

    #[inline(always)]
    pub(super) fn from_pixel(pixel: u32) -> Self {
        let channel = |shift: u32| (pixel >> shift & 255) as i32 as f32;
        let alpha = channel(24);
        let scale = 1.0 / if alpha > 1.0 { alpha } else { 1.0 };
        Self { r: channel(16) * scale, g: channel(8) * scale, b: channel(0) * scale, a: alpha * (1.0 / 255.0) }
    }

    #[inline(always)]
    pub(super) fn to_pixel(self) -> u32 {
        let alpha = unit(self.a) * 255.0;
        let byte = |value: f32| (value + ROUNDER).to_bits() & 255;
        byte(alpha) << 24
            | byte(unit(self.r) * alpha) << 16
            | byte(unit(self.g) * alpha) << 8
            | byte(unit(self.b) * alpha)
    }
}

/// `value` held from 0 to 1. NaN becomes 0.
#[inline(always)]
fn unit(value: f32) -> f32 {
    let value = if value > 0.0 { value } else { 0.0 };
    if value < 1.0 { value } else { 1.0 }
}

impl From<Color> for Rgba {
    #[inline(always)]
    fn from(Color { r, g, b, a }: Color) -> Self {
        let share = |channel: u8| f32::from(channel) / 255.0;
        Self { r: share(r), g: share(g), b: share(b), a: share(a) }
    }
}

impl Add for Rgba {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { r: self.r + other.r, g: self.g + other.g, b: self.b + other.b, a: self.a }
    }
}

impl Mul<f32> for Rgba {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        Self { r: self.r * factor, g: self.g * factor, b: self.b * factor, a: self.a }
    }
}

/// A sine wave that repeats at each whole number, to within 0.002, for `turns` up to a few million.
/// Unlike `f32::sin`, it vectorises and is the same on every platform.
///
/// ```
/// assert_eq!(multiplane::filter::wave(7.25), 1.0);
/// ```
#[inline(always)]
pub const fn wave(turns: f32) -> f32 {
    let phase = turns - (turns + ROUNDER - ROUNDER);
    let parabola = phase * (8.0 - 16.0 * phase.abs());
    parabola + 0.225 * (parabola * parabola.abs() - parabola)
}
