//! Rows of pixels to and from the byte formats of other libraries and of displays.
//!
//! Each function converts as many pixels as both of its slices hold.

use fearless_simd::prelude::*;

use super::SimdLevel;
use super::lanes::{self, Pixels, channel_as_float, float_as_channel, width};
use super::recolor::fade;

/// From straight `R G B A` bytes.
pub(crate) fn from_rgba8(bytes: &[[u8; 4]], pixels: &mut [u32]) {
    map(bytes, pixels, |bytes| swap_red_blue(u32::from_le_bytes(bytes)));
    fearless_simd::dispatch!(SimdLevel::best().0, simd => premultiply(simd, pixels));
}

/// To straight `R G B A` bytes, with `forced_bits` set first.
pub(crate) fn to_rgba8(pixels: &[u32], forced_bits: u32, bytes: &mut [[u8; 4]]) {
    let to_bytes = |pixel: u32| swap_red_blue(pixel | forced_bits).to_le_bytes();
    let mut straight = [0; 256];
    for (pixels, bytes) in pixels.chunks(straight.len()).zip(bytes.chunks_mut(straight.len())) {
        let all = SimdLevel::best().vectorize(
            #[inline(always)]
            || pixels.iter().fold(u32::MAX, |all, pixel| all & pixel),
        );
        if all | forced_bits >= 0xff00_0000 {
            map(pixels, bytes, to_bytes);
        } else {
            fearless_simd::dispatch!(SimdLevel::best().0, simd => unmultiply(simd, pixels, &mut straight));
            map(&straight[..pixels.len()], bytes, to_bytes);
        }
    }
}

/// From `R G B` bytes.
pub(crate) fn from_rgb8(bytes: &[[u8; 3]], pixels: &mut [u32]) {
    map(bytes, pixels, |[r, g, b]| u32::from_be_bytes([255, r, g, b]));
}

/// To `R G B` bytes, as if over black.
pub(crate) fn to_rgb8(pixels: &[u32], bytes: &mut [[u8; 3]]) {
    map(pixels, bytes, |pixel| [(pixel >> 16) as u8, (pixel >> 8) as u8, pixel as u8]);
}

/// From RGB565. The top bits repeat below, so that white stays white.
pub(crate) fn from_rgb565(words: &[u16], pixels: &mut [u32]) {
    map(words, pixels, |word| {
        let word = u32::from(word);
        let (red_blue, green) = ((word & 0xf800) << 8 | (word & 0x1f) << 3, (word & 0x07e0) << 5);
        0xff00_0000 | red_blue | (red_blue >> 5 & 0x07_0007) | green | (green >> 6 & 0x0300)
    });
}

/// To RGB565, as if over black.
pub(crate) fn to_rgb565(pixels: &[u32], words: &mut [u16]) {
    map(pixels, words, |pixel| ((pixel >> 8 & 0xf800) | (pixel >> 5 & 0x07e0) | (pixel >> 3 & 0x1f)) as u16);
}

#[inline(always)]
fn swap_red_blue(pixel: u32) -> u32 {
    pixel.swap_bytes().rotate_right(8)
}

#[inline(always)]
fn map<From: Copy, To>(from: &[From], to: &mut [To], convert: impl Fn(From) -> To) {
    SimdLevel::best().vectorize(
        #[inline(always)]
        || {
            for (from, to) in from.iter().zip(to) {
                *to = convert(*from);
            }
        },
    );
}

#[inline(always)]
fn premultiply<S: Simd>(simd: S, pixels: &mut [u32]) {
    let mut vectors = pixels.chunks_exact_mut(width::<S>());
    for vector in &mut vectors {
        let straight = Pixels::<S>::from_slice(simd, vector);
        fade::<S>(straight | 0xff00_0000, straight).store_slice(vector);
    }
    let rest = vectors.into_remainder();
    let straight = lanes::load_some(simd, rest);
    lanes::store_some::<S>(rest, fade::<S>(straight | 0xff00_0000, straight));
}

/// `straight` must have room for `pixels` in whole vectors.
#[inline(always)]
fn unmultiply<S: Simd>(simd: S, pixels: &[u32], straight: &mut [u32]) {
    for (pixels, straight) in pixels.chunks(width::<S>()).zip(straight.chunks_exact_mut(width::<S>())) {
        let pixels = lanes::load_some(simd, pixels);
        let alpha = channel_as_float::<S>(pixels, 24);
        // A hair over 255, so that rounding errors never take an exact half down.
        let scale = S::f32s::splat(simd, 255.0002) / alpha.max(1.0);
        let mut result = pixels & 0xff00_0000;
        for shift in [0, 8, 16] {
            result |= float_as_channel::<S>(channel_as_float::<S>(pixels, shift).min(alpha) * scale, shift);
        }
        result.store_slice(straight);
    }
}
