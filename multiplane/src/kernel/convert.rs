//! Rows of pixels to and from the byte formats of other libraries and of displays.
//!
//! Each function converts as many pixels as both of its slices hold.

use fearless_simd::prelude::*;

use super::lanes::{Pixels, channel_as_float, float_as_channel, width};
use super::recolor::fade;
use super::{SimdLevel, dispatch};

/// From straight `R G B A` bytes.
pub(crate) fn from_rgba8(bytes: &[[u8; 4]], pixels: &mut [u32]) {
    convert(FromRgba8, bytes.as_flattened(), bytemuck::cast_slice_mut(pixels));
}

/// To straight `R G B A` bytes, with `forced_bits` set first.
pub(crate) fn to_rgba8(pixels: &[u32], forced_bits: u32, bytes: &mut [[u8; 4]]) {
    convert(ToRgba8 { forced_bits }, bytemuck::cast_slice(pixels), bytes.as_flattened_mut());
}

/// From `R G B` bytes.
pub(crate) fn from_rgb8(bytes: &[[u8; 3]], pixels: &mut [u32]) {
    convert(FromRgb8, bytes.as_flattened(), bytemuck::cast_slice_mut(pixels));
}

/// To `R G B` bytes, as if over black.
pub(crate) fn to_rgb8(pixels: &[u32], bytes: &mut [[u8; 3]]) {
    convert(ToRgb8, bytemuck::cast_slice(pixels), bytes.as_flattened_mut());
}

/// From RGB565. The top bits repeat below, so that white stays white.
pub(crate) fn from_rgb565(words: &[u16], pixels: &mut [u32]) {
    convert(FromRgb565, bytemuck::cast_slice(words), bytemuck::cast_slice_mut(pixels));
}

/// To RGB565, as if over black.
pub(crate) fn to_rgb565(pixels: &[u32], words: &mut [u16]) {
    convert(ToRgb565, bytemuck::cast_slice(pixels), bytemuck::cast_slice_mut(words));
}

/// Turns the pixels at the start of one vector of bytes into those at the start of another.
trait Conversion: Copy {
    /// The bytes of a pixel, before and after.
    const FROM: usize;
    const TO: usize;

    fn apply<S: Simd>(self, bytes: S::u8s) -> S::u8s;
}

fn convert<C: Conversion>(conversion: C, from: &[u8], to: &mut [u8]) {
    dispatch!(SimdLevel::best(), simd => convert_at(simd, conversion, from, to));
}

#[inline(always)]
fn convert_at<S: Simd, C: Conversion>(simd: S, conversion: C, from: &[u8], to: &mut [u8]) {
    let (count, vector) = ((from.len() / C::FROM).min(to.len() / C::TO), S::u8s::LEN);
    let (mut from, mut to) = (&from[..count * C::FROM], &mut to[..count * C::TO]);
    while from.len() >= vector && to.len() >= vector {
        conversion.apply::<S>(S::u8s::from_slice(simd, &from[..vector])).store_slice(&mut to[..vector]);
        (from, to) = (&from[width::<S>() * C::FROM..], &mut to[width::<S>() * C::TO..]);
    }
    for (from, to) in from.chunks(width::<S>() * C::FROM).zip(to.chunks_mut(width::<S>() * C::TO)) {
        let mut bytes = S::u8s::splat(simd, 0);
        bytes.as_mut_slice()[..from.len()].copy_from_slice(from);
        to.copy_from_slice(&conversion.apply::<S>(bytes).as_slice()[..to.len()]);
    }
}

#[inline(always)]
fn swap_red_blue<S: Simd>(bytes: S::u8s) -> S::u8s {
    bytes.swizzle_dyn_within_blocks(S::u8s::from_fn(bytes.token(), |byte| (byte & 12) as u8 + [2, 1, 0, 3][byte % 4]))
}

#[derive(Clone, Copy)]
struct FromRgba8;

impl Conversion for FromRgba8 {
    const FROM: usize = 4;
    const TO: usize = 4;

    #[inline(always)]
    fn apply<S: Simd>(self, bytes: S::u8s) -> S::u8s {
        let straight: Pixels<S> = swap_red_blue::<S>(bytes).bitcast();
        fade::<S>(straight | 0xff00_0000, straight).to_bytes()
    }
}

#[derive(Clone, Copy)]
struct ToRgba8 {
    forced_bits: u32,
}

impl Conversion for ToRgba8 {
    const FROM: usize = 4;
    const TO: usize = 4;

    #[inline(always)]
    fn apply<S: Simd>(self, bytes: S::u8s) -> S::u8s {
        let pixels = bytes.bitcast::<Pixels<S>>() | self.forced_bits;
        // Adding 1 to alpha takes both opaque and transparent to below 2.
        if ((pixels + 0x0100_0000) & 0xfe00_0000).simd_eq(0).all_true() {
            return swap_red_blue::<S>(pixels.to_bytes());
        }
        let alpha = channel_as_float::<S>(pixels, 24);
        // A hair over 255, so that rounding errors never take an exact half down.
        let scale = S::f32s::splat(bytes.token(), 255.0002) / alpha.max(1.0);
        let mut straight = pixels & 0xff00_0000;
        for shift in [0, 8, 16] {
            straight |= float_as_channel::<S>(channel_as_float::<S>(pixels, shift).min(alpha) * scale, 16 - shift);
        }
        straight.to_bytes()
    }
}

#[derive(Clone, Copy)]
struct FromRgb8;

impl Conversion for FromRgb8 {
    const FROM: usize = 3;
    const TO: usize = 4;

    #[inline(always)]
    fn apply<S: Simd>(self, bytes: S::u8s) -> S::u8s {
        let spread =
            bytes.swizzle_dyn(S::u8s::from_fn(bytes.token(), |byte| (byte / 4 * 3) as u8 + [2, 1, 0, 0][byte % 4]));
        (spread.bitcast::<Pixels<S>>() | 0xff00_0000).to_bytes()
    }
}

#[derive(Clone, Copy)]
struct ToRgb8;

impl Conversion for ToRgb8 {
    const FROM: usize = 4;
    const TO: usize = 3;

    #[inline(always)]
    fn apply<S: Simd>(self, bytes: S::u8s) -> S::u8s {
        bytes.swizzle_dyn(S::u8s::from_fn(bytes.token(), |byte| ((byte / 3 * 4 + 2 - byte % 3) % S::u8s::LEN) as u8))
    }
}

#[derive(Clone, Copy)]
struct FromRgb565;

impl Conversion for FromRgb565 {
    const FROM: usize = 2;
    const TO: usize = 4;

    #[inline(always)]
    fn apply<S: Simd>(self, bytes: S::u8s) -> S::u8s {
        let (words, _) = bytes.bitcast::<S::u16s>().widen();
        let (red_blue, green) = ((words & 0xf800) << 8 | (words & 0x1f) << 3, (words & 0x07e0) << 5);
        (red_blue | (red_blue >> 5 & 0x07_0007) | green | (green >> 6 & 0x0300) | 0xff00_0000).to_bytes()
    }
}

#[derive(Clone, Copy)]
struct ToRgb565;

impl Conversion for ToRgb565 {
    const FROM: usize = 4;
    const TO: usize = 2;

    #[inline(always)]
    fn apply<S: Simd>(self, bytes: S::u8s) -> S::u8s {
        let pixels: Pixels<S> = bytes.bitcast();
        let words = (pixels >> 8 & 0xf800) | (pixels >> 5 & 0x07e0) | (pixels >> 3 & 0x1f);
        words.narrow(words).to_bytes()
    }
}
