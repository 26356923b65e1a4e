//! The few operations that `fearless_simd` lacks, each with a portable form and faster ones for
//! the levels that have an instruction for it. The level is a constant after inlining, so the
//! `match`es cost nothing.
//!
//! Everything here, and everything generic over `S: Simd`, must be `#[inline(always)]`: that is
//! how it comes to be compiled for the level. The larger functions are not inlined in an
//! unoptimised build, where that would make stack frames of a megabyte.

#[cfg(target_arch = "aarch64")]
use core::arch::aarch64::*;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use core::arch::wasm32::*;
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64::*;

#[allow(unused_imports, reason = "a target without SIMD has no level to single out")]
use fearless_simd::Level;
use fearless_simd::prelude::*;

/// One vector of pixels.
pub(crate) type Pixels<S> = <S as Simd>::u32s;

/// Returns from the function with the arm for this level, if there is one. Arms run in `unsafe`.
macro_rules! specialize {
    ($simd:expr, $($(#[$target:meta])* $level:ident => $body:expr,)*) => {
        $(
            $(#[$target])*
            if matches!($simd.level(), Level::$level(_)) {
                // SAFETY: the token proves that the CPU has this level, whose registers are as wide
                // as its vectors. An arm reaches only the memory that its function's contract allows.
                return unsafe { $body };
            }
        )*
    };
}

mod channels;
mod gather;

pub(crate) use channels::{Channels, Limit, channel_as_float, div255, float_as_channel, nearest, times_alpha};
pub(super) use channels::{EXACT_Q15, dot_halves};
pub(super) use gather::{gather, gather_squares, gather_stored, permute, pick, transpose, window_width};

/// A vector as the register type of an intrinsic, or back.
#[inline(always)]
#[allow(dead_code, reason = "a target without SIMD has no intrinsics")]
unsafe fn cast<From, To>(vector: From) -> To {
    // SAFETY: the caller passes plain vectors of one size.
    unsafe { core::mem::transmute_copy(&vector) }
}

/// The most lanes that a vector has at any level.
pub(super) const WIDEST_VECTOR: usize = 16;

/// The pixels in a vector.
#[inline(always)]
pub(crate) const fn width<S: Simd>() -> usize {
    Pixels::<S>::LEN
}

/// 0, 1, 2 and so on.
#[inline(always)]
pub(super) fn ramp<S: Simd>(simd: S) -> S::i32s {
    S::i32s::from_fn(simd, |lane| lane as i32)
}

/// All bits set in the first `count` lanes, and none in the others.
#[inline(always)]
pub(super) fn first_lanes<S: Simd>(simd: S, count: usize) -> Pixels<S> {
    // A table, because the compiler would turn a comparison, a select and a store into a masked store.
    const MASKS: [[u32; 16]; 2] = [[u32::MAX; 16], [0; 16]];
    Pixels::<S>::from_slice(simd, &MASKS.as_flattened()[16 - count.min(16)..][..width::<S>()])
}

/// # Safety
/// A whole vector must be readable at `from`.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) unsafe fn load<S: Simd>(simd: S, from: *const u32) -> Pixels<S> {
    // SAFETY: the caller's promise. Without the hint, some loops would test each address for null.
    unsafe {
        core::hint::assert_unchecked(!from.is_null());
        Pixels::<S>::from_slice(simd, core::slice::from_raw_parts(from, width::<S>()))
    }
}

/// # Safety
/// A whole vector must be writable at `to`.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) unsafe fn store<S: Simd>(to: *mut u32, pixels: Pixels<S>) {
    // An operation keeps the vector in a register: a plain copy of its array goes through the stack.
    let pixels = pixels | 0;
    // SAFETY: the caller's promise.
    pixels.store_slice(unsafe { core::slice::from_raw_parts_mut(to, width::<S>()) });
}

/// The first pixels of `from`, as many as there are or as fit. Other lanes are 0.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn load_some<S: Simd>(simd: S, from: &[u32]) -> Pixels<S> {
    let count = from.len().min(width::<S>());
    specialize! { simd,
        #[cfg(target_arch = "x86_64")]
        Avx512 => cast(_mm512_maskz_loadu_epi32(((1u32 << count) - 1) as u16, from.as_ptr().cast())),
        #[cfg(target_arch = "x86_64")]
        Avx2 => cast(_mm256_maskload_epi32(from.as_ptr().cast(), cast(first_lanes(simd, count)))),
    }
    let Some(last) = count.checked_sub(1) else { return Pixels::<S>::splat(simd, 0) };
    Pixels::<S>::from_fn(simd, |lane| from[lane.min(last)]) & first_lanes(simd, count)
}

/// Writes the first lanes to `to`, as many as it holds.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn store_some<S: Simd>(to: &mut [u32], pixels: Pixels<S>) {
    let count = to.len().min(width::<S>());
    specialize! { pixels.token(),
        #[cfg(target_arch = "x86_64")]
        Avx512 => _mm512_mask_storeu_epi32(to.as_mut_ptr().cast(), ((1u32 << count) - 1) as u16, cast(pixels)),
        #[cfg(target_arch = "x86_64")]
        Avx2 => _mm256_maskstore_epi32(to.as_mut_ptr().cast(), cast(first_lanes(pixels.token(), count)), cast(pixels)),
    }
    // Some lanes are stored twice, as the compiler would make a call of a loop that stops at `count`.
    if let Some(last) = count.checked_sub(1) {
        (0..width::<S>()).map(|lane| lane.min(last)).for_each(|lane| to[lane] = pixels.as_slice()[lane]);
    }
}

/// Whether a masked store is as fast as a plain one. AVX2's takes many cycles on AMD.
#[inline(always)]
pub(super) const fn has_fast_masks<S: Simd>() -> bool {
    width::<S>() == 16
}

/// `set` in the lanes where `signs` has its top bit set, and `clear` in the others.
#[inline(always)]
pub(super) fn select_by_sign<S: Simd>(signs: Pixels<S>, set: Pixels<S>, clear: Pixels<S>) -> Pixels<S> {
    specialize! { signs.token(),
        #[cfg(target_arch = "x86_64")]
        Avx2 => cast(_mm256_blendv_ps(cast(clear), cast(set), cast(signs))),
    }
    signs.bitcast::<S::i32s>().simd_lt(0).select(set, clear)
}

/// A cut-out, whose pixels are opaque or 0, over `under`.
#[inline(always)]
pub(super) fn cutout_over<S: Simd>(pixels: Pixels<S>, under: Pixels<S>) -> Pixels<S> {
    // On x86, not a select, which the compiler would fuse with the store into a masked one.
    specialize! { pixels.token(),
        #[cfg(target_arch = "x86_64")]
        Avx2 => cast(blend_by_own_sign(cast(pixels), cast(under))),
    }
    if cfg!(not(any(target_arch = "x86", target_arch = "x86_64"))) {
        return select_by_sign::<S>(pixels, pixels, under);
    }
    pixels | (under & !(pixels.bitcast::<S::i32s>() >> 31).bitcast::<Pixels<S>>())
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx")]
#[inline]
fn blend_by_own_sign(pixels: __m256, mut under: __m256) -> __m256 {
    // SAFETY: the instruction is AVX's, and touches only these registers.
    unsafe {
        core::arch::asm!("vblendvps {0}, {0}, {1}, {1}", inout(ymm_reg) under, in(ymm_reg) pixels, options(pure, nomem, nostack, preserves_flags));
    }
    under
}

/// Writes the opaque pixels of a cut-out.
///
/// # Safety
/// A whole vector must be readable and writable at `to`.
#[inline(always)]
pub(super) unsafe fn store_opaque<S: Simd>(to: *mut u32, pixels: Pixels<S>) {
    specialize! { pixels.token(),
        #[cfg(target_arch = "x86_64")]
        Avx512 => _mm512_mask_storeu_epi32(to.cast(), _mm512_movepi32_mask(cast(pixels)), cast(pixels)),
    }
    // SAFETY: the caller's promise.
    unsafe { store::<S>(to, cutout_over::<S>(pixels, load(pixels.token(), to))) }
}

/// Whether a vector is a whole cache line. The CPU then has so many lines in flight that a plain loop over rows
/// is only slower for a [`prefetch`].
#[inline(always)]
pub(super) const fn cpu_fetches_ahead<S: Simd>() -> bool {
    width::<S>() == 16
}

/// Asks for the cache line at `address`, which need not be valid.
#[inline(always)]
pub(super) fn prefetch(address: *const u32) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch never faults.
    unsafe {
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    let _ = address;
}
