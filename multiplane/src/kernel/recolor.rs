//! The middle stage: a source pixel changes colour.

use fearless_simd::prelude::*;

use super::lanes::{Channels, EXACT_Q15, Limit, Pixels, channel_as_float, float_as_channel};
use crate::Color;

/// A multiplier and an offset for each of red, green, blue and alpha.
///
/// It acts on straight colour from 0 to 255, and clamps only at the end. A fully transparent pixel
/// has no colour to act on, and stays transparent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColorTransform {
    /// Red, green, blue and alpha are first multiplied by these.
    pub multiply: [f32; 4],
    /// Then these are added.
    pub add: [f32; 4],
}

impl ColorTransform {
    /// The transform that changes nothing.
    pub const IDENTITY: Self = Self { multiply: [1.0; 4], add: [0.0; 4] };

    /// Moves every colour `share` of the way to `color`, and keeps the shape: a hit flash.
    pub fn towards(color: Color, share: f32) -> Self {
        let [r, g, b] = [color.r, color.g, color.b].map(|channel| f32::from(channel) * share);
        Self { multiply: [1.0 - share, 1.0 - share, 1.0 - share, 1.0], add: [r, g, b, 0.0] }
    }

    #[inline(always)]
    pub(super) fn apply<S: Simd>(&self, pixels: Pixels<S>) -> Pixels<S> {
        let simd = pixels.token();
        let old_alpha = channel_as_float::<S>(pixels, 24);
        let alpha = old_alpha.simd_eq(0.0).select(old_alpha, self.channel::<S>(3, old_alpha));
        let unmultiply = S::f32s::splat(simd, 255.0) / old_alpha.at_least(1.0);
        let premultiply = alpha * (1.0 / 255.0);
        let mut result = float_as_channel::<S>(alpha, 24);
        for (index, shift) in [16, 8, 0].into_iter().enumerate() {
            let straight = self.channel::<S>(index, channel_as_float::<S>(pixels, shift) * unmultiply);
            result |= float_as_channel::<S>((straight * premultiply).at_most(alpha), shift);
        }
        result
    }

    #[inline(always)]
    fn channel<S: Simd>(&self, index: usize, straight: S::f32s) -> S::f32s {
        let value = straight * self.multiply[index] + self.add[index];
        // A comparison, because levels disagree on the maximum of NaN and 0.
        value.simd_gt(0.0).select(value.at_most(255.0), S::f32s::splat(value.token(), 0.0))
    }
}

impl Default for ColorTransform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// A premultiplied colour to multiply by, which covers opacity too, as exact fractions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tint {
    blue_red: u32,
    green_alpha: u32,
}

impl Tint {
    pub const WHITE: Self = Self::new(Color::WHITE);

    #[inline]
    pub const fn new(color: Color) -> Self {
        const fn pair(low: u8, high: u8) -> u32 {
            EXACT_Q15[low as usize] as u32 | (EXACT_Q15[high as usize] as u32) << 16
        }
        let [blue, green, red, alpha] = color.to_pixel().to_le_bytes();
        Self { blue_red: pair(blue, red), green_alpha: pair(green, alpha) }
    }

    #[inline(always)]
    pub(super) fn apply<S: Simd>(self, pixels: Pixels<S>) -> Pixels<S> {
        let (simd, channels) = (pixels.token(), Channels::<S>::of(pixels));
        let blue_red = channels.scaled(Pixels::<S>::splat(simd, self.blue_red).bitcast()).blue_red;
        Channels { blue_red, ..channels.scaled(Pixels::<S>::splat(simd, self.green_alpha).bitcast()) }.pixels()
    }
}
