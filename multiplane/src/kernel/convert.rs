//! Rows of pixels to and from the byte formats of other libraries and of displays.
//!
//! A function with two slices converts as many pixels as both hold.

use alloc::vec::Vec;

use fearless_simd::prelude::*;

use super::lanes::{
    Limit, Pixels, WIDEST_VECTOR, channel_as_float, cpu_fetches_ahead, float_as_channel, prefetch, times_alpha, width,
};
use super::{SimdLevel, dispatch};

/// How far ahead both buffers are fetched.
const BYTES_AHEAD: usize = 1024;

/// From straight `R G B A` bytes.
pub(crate) fn from_rgba8(bytes: &[[u8; 4]]) -> Vec<u32> {
    collect(FromRgba8, bytes.as_flattened())
}

/// [`from_rgba8`], into pixels that are there.
pub(crate) fn read_rgba8(bytes: &[[u8; 4]], pixels: &mut [u32]) {
    convert(FromRgba8, bytes.as_flattened(), bytemuck::cast_slice_mut(pixels));
}

/// To straight `R G B A` bytes. The top byte of pixels that are said to be opaque reads as 255.
pub(crate) fn to_rgba8(pixels: &[u32], is_opaque: bool, bytes: &mut [[u8; 4]]) {
    let (from, to) = (bytemuck::cast_slice(pixels), bytes.as_flattened_mut());
    if is_opaque { convert(ToOpaqueRgba8, from, to) } else { convert(ToRgba8, from, to) }
}

/// From `R G B` bytes.
pub(crate) fn from_rgb8(bytes: &[[u8; 3]]) -> Vec<u32> {
    collect(FromRgb8, bytes.as_flattened())
}

/// To `R G B` bytes, as if over black.
pub(crate) fn to_rgb8(pixels: &[u32], bytes: &mut [[u8; 3]]) {
    convert(ToRgb8, bytemuck::cast_slice(pixels), bytes.as_flattened_mut());
}

/// From RGB565. The top bits repeat below, so that white stays white.
pub(crate) fn from_rgb565(words: &[u16]) -> Vec<u32> {
    collect(FromRgb565, bytemuck::cast_slice(words))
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
    let count = (from.len() / C::FROM).min(to.len() / C::TO);
    // SAFETY: both hold that many.
    unsafe { convert_raw(conversion, count, from.as_ptr(), to.as_mut_ptr()) };
}

/// Clearing the pixels first would take nearly as long as converting them.
fn collect<C: Conversion>(conversion: C, from: &[u8]) -> Vec<u32> {
    const { assert!(C::TO == size_of::<u32>()) };
    let count = from.len() / C::FROM;
    let mut pixels = Vec::<u32>::with_capacity(count);
    // SAFETY: there is room for that many, and then they have been written.
    unsafe {
        convert_raw(conversion, count, from.as_ptr(), pixels.as_mut_ptr().cast());
        pixels.set_len(count);
    }
    pixels
}

/// # Safety
/// `count` pixels must be readable at `from` and writable at `to`.
unsafe fn convert_raw<C: Conversion>(conversion: C, count: usize, from: *const u8, to: *mut u8) {
    // SAFETY: the caller's promise.
    dispatch!(SimdLevel::best(), simd => unsafe { convert_at(simd, conversion, count, from, to) });
}

/// # Safety
/// As for [`convert_raw`].
#[inline(always)]
unsafe fn convert_at<S: Simd, C: Conversion>(simd: S, conversion: C, count: usize, from: *const u8, to: *mut u8) {
    let (vector, lanes) = (S::u8s::LEN, width::<S>());
    // The first pixels that have a whole vector of bytes from them on, on both sides.
    let roomy = (count + 1).saturating_sub(vector.div_ceil(C::FROM.min(C::TO))).next_multiple_of(lanes);
    let step = {
        #[inline(always)]
        |first: usize, read: usize, written: usize| {
            let mut bytes = S::u8s::splat(simd, 0);
            // SAFETY: that many bytes are left from this pixel on.
            unsafe {
                from.add(first * C::FROM).copy_to_nonoverlapping(bytes.as_mut_slice().as_mut_ptr(), read);
                to.add(first * C::TO)
                    .copy_from_nonoverlapping(conversion.apply::<S>(bytes).as_slice().as_ptr(), written);
            }
        }
    };
    // A cache line's worth at a time, so that each is asked for once.
    let lines = roomy / WIDEST_VECTOR;
    for first in (0..lines).map(|line| line * WIDEST_VECTOR) {
        if !cpu_fetches_ahead::<S>() {
            prefetch(from.wrapping_add(first * C::FROM + BYTES_AHEAD).cast());
            prefetch(to.wrapping_add(first * C::TO + BYTES_AHEAD).cast());
        }
        for index in 0..WIDEST_VECTOR / lanes {
            step(first + index * lanes, vector, vector);
        }
    }
    for first in (lines * WIDEST_VECTOR..count).step_by(lanes) {
        let left = lanes.min(count - first);
        step(first, left * C::FROM, left * C::TO);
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
        if (straight.bitcast::<S::i32s>() >> 24).simd_eq(-1).all_true() {
            return straight.to_bytes();
        }
        times_alpha::<S>(straight | 0xff00_0000, straight).to_bytes()
    }
}

#[derive(Clone, Copy)]
struct ToOpaqueRgba8;

impl Conversion for ToOpaqueRgba8 {
    const FROM: usize = 4;
    const TO: usize = 4;

    #[inline(always)]
    fn apply<S: Simd>(self, bytes: S::u8s) -> S::u8s {
        (swap_red_blue::<S>(bytes).bitcast::<Pixels<S>>() | 0xff00_0000).to_bytes()
    }
}

#[derive(Clone, Copy)]
struct ToRgba8;

impl Conversion for ToRgba8 {
    const FROM: usize = 4;
    const TO: usize = 4;

    #[inline(always)]
    fn apply<S: Simd>(self, bytes: S::u8s) -> S::u8s {
        let pixels = bytes.bitcast::<Pixels<S>>();
        // Adding 1 to alpha takes both opaque and transparent to below 2.
        if ((pixels + 0x0100_0000) & 0xfe00_0000).simd_eq(0).all_true() {
            return swap_red_blue::<S>(pixels.to_bytes());
        }
        let alpha = channel_as_float::<S>(pixels, 24);
        // A hair over 255, so that rounding errors never take an exact half down.
        let scale = S::f32s::splat(bytes.token(), 255.0002) / alpha.at_least(1.0);
        let mut straight = pixels & 0xff00_0000;
        for shift in [0, 8, 16] {
            straight |= float_as_channel::<S>(channel_as_float::<S>(pixels, shift).at_most(alpha) * scale, 16 - shift);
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
