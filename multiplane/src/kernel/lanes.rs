//! The few operations that `fearless_simd` lacks, each with a portable form and faster ones for
//! the levels that have an instruction for it. The level is a constant after inlining, so the
//! `match`es cost nothing.
//!
//! Everything here, and everything generic over `S: Simd`, must be `#[inline(always)]`: that is
//! how it comes to be compiled for the level.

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

/// A vector as the register type of an intrinsic, or back.
#[inline(always)]
#[allow(dead_code, reason = "a target without SIMD has no intrinsics")]
unsafe fn cast<From, To>(vector: From) -> To {
    // SAFETY: the caller passes plain vectors of one size.
    unsafe { core::mem::transmute_copy(&vector) }
}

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
#[inline(always)]
pub(super) unsafe fn load<S: Simd>(simd: S, from: *const u32) -> Pixels<S> {
    // SAFETY: the caller's promise.
    Pixels::<S>::from_slice(simd, unsafe { core::slice::from_raw_parts(from, width::<S>()) })
}

/// # Safety
/// A whole vector must be writable at `to`.
#[inline(always)]
pub(super) unsafe fn store<S: Simd>(to: *mut u32, pixels: Pixels<S>) {
    // An operation keeps the vector in a register: a plain copy of its array goes through the stack.
    let pixels = pixels | 0;
    // SAFETY: the caller's promise.
    pixels.store_slice(unsafe { core::slice::from_raw_parts_mut(to, width::<S>()) });
}

/// The first pixels of `from`, as many as there are or as fit. Other lanes are 0.
#[inline(always)]
pub(crate) fn load_some<S: Simd>(simd: S, from: &[u32]) -> Pixels<S> {
    let count = from.len().min(width::<S>());
    specialize! { simd,
        #[cfg(target_arch = "x86_64")]
        Avx512 => cast(_mm512_maskz_loadu_epi32(((1u32 << count) - 1) as u16, from.as_ptr().cast())),
        #[cfg(target_arch = "x86_64")]
        Avx2 => cast(_mm256_maskload_epi32(from.as_ptr().cast(), cast(first_lanes(simd, count)))),
    }
    Pixels::<S>::from_fn(simd, |lane| if lane < count { from[lane] } else { 0 })
}

/// Writes the first lanes to `to`, as many as it holds.
#[inline(always)]
pub(crate) fn store_some<S: Simd>(to: &mut [u32], pixels: Pixels<S>) {
    let count = to.len().min(width::<S>());
    specialize! { pixels.token(),
        #[cfg(target_arch = "x86_64")]
        Avx512 => _mm512_mask_storeu_epi32(to.as_mut_ptr().cast(), ((1u32 << count) - 1) as u16, cast(pixels)),
    }
    // Two copies that may overlap, of the largest size that fits.
    for size in [8, 4, 2, 1] {
        if size <= width::<S>() && count >= size {
            to[..size].copy_from_slice(&pixels.as_slice()[..size]);
            to[count - size..count].copy_from_slice(&pixels.as_slice()[count - size..count]);
            return;
        }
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
    // Not a select, which the compiler would fuse with the store into a masked one.
    pixels | (under & !(pixels.bitcast::<S::i32s>() >> 31).bitcast::<Pixels<S>>())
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

/// The lanes as addresses take them.
#[inline(always)]
fn offsets<S: Simd>(index: S::i32s) -> impl Fn(usize) -> isize {
    // They are quickest to read two at a time from memory, which only `volatile` brings about.
    let (stored, mut pairs) = (index.bitcast::<S::i64s>(), [0; 8]);
    for (pair, stored) in pairs.iter_mut().zip(stored.as_slice()) {
        // SAFETY: it is a reference.
        *pair = if cfg!(target_arch = "x86_64") { unsafe { core::ptr::read_volatile(stored) } } else { *stored };
    }
    move |lane| (pairs[lane / 2] >> (lane % 2 * 32)) as i32 as isize
}

/// The pixel at `base + index` in each lane.
///
/// # Safety
/// Each of them must be readable.
#[inline(always)]
pub(super) unsafe fn gather<S: Simd>(base: *const u32, index: S::i32s) -> Pixels<S> {
    // Plain loads beat AVX2's gather on AMD, and on Intel since the Downfall fix.
    specialize! { index.token(),
        #[cfg(target_arch = "x86_64")]
        Avx512 => cast(_mm512_i32gather_epi32::<4>(cast(index), base.cast())),
    }
    let offset = offsets::<S>(index);
    // SAFETY: the caller's promise.
    Pixels::<S>::from_fn(index.token(), |lane| unsafe { *base.offset(offset(lane)) })
}

/// The two rows of two pixels whose top-left one is at `base + index`.
///
/// # Safety
/// Each of them must be readable.
#[inline(always)]
pub(super) unsafe fn gather_squares<S: Simd>(base: *const u32, stride: isize, index: S::i32s) -> [[Pixels<S>; 2]; 2] {
    let (simd, below) = (index.token(), base.wrapping_offset(stride));
    specialize! { simd,
        #[cfg(target_arch = "x86_64")]
        Avx512 => {
            let [low, high]: [__m256i; 2] = cast(index);
            let pairs = { #[inline(always)] |row: *const u32, half| cast::<_, Pixels<S>>(_mm512_i32gather_epi64::<4>(half, row.cast())) };
            [pairs(base, low).deinterleave(pairs(base, high)).into(), pairs(below, low).deinterleave(pairs(below, high)).into()]
        },
    }
    let offset = offsets::<S>(index);
    // SAFETY: the caller's promise.
    let pair = |row: *const u32, lane| unsafe { row.offset(offset(lane)).cast::<u64>().read_unaligned() };
    [unzip_pairs(simd, |lane| pair(base, lane)), unzip_pairs(simd, |lane| pair(below, lane))]
}

/// The low and the high halves of each lane's `pair`.
#[inline(always)]
fn unzip_pairs<S: Simd>(simd: S, pair: impl Fn(usize) -> u64) -> [Pixels<S>; 2] {
    specialize! { simd,
        #[cfg(target_arch = "x86_64")]
        Avx2 => {
            // In this order, shuffles within each half put the lanes right.
            let low = cast(_mm256_setr_epi64x(pair(0) as i64, pair(1) as i64, pair(4) as i64, pair(5) as i64));
            let high = cast(_mm256_setr_epi64x(pair(2) as i64, pair(3) as i64, pair(6) as i64, pair(7) as i64));
            [cast(_mm256_shuffle_ps::<0b10_00_10_00>(low, high)), cast(_mm256_shuffle_ps::<0b11_01_11_01>(low, high))]
        },
    }
    let low: Pixels<S> = S::u64s::from_fn(simd, &pair).bitcast();
    low.deinterleave(S::u64s::from_fn(simd, |lane| pair(S::u64s::LEN + lane)).bitcast::<Pixels<S>>()).into()
}

/// Whether [`permute`] is one instruction.
#[inline(always)]
pub(super) fn has_fast_permute<S: Simd>(simd: S) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return simd.level().as_sse4_2().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    return !simd.level().is_fallback();
}

/// The lane of `pixels` that each `index` names.
#[inline(always)]
pub(super) fn permute<S: Simd>(pixels: Pixels<S>, index: S::i32s) -> Pixels<S> {
    specialize! { index.token(),
        #[cfg(target_arch = "x86_64")]
        Avx512 => cast(_mm512_permutexvar_epi32(cast(index), cast(pixels))),
        #[cfg(target_arch = "x86_64")]
        Avx2 => cast(_mm256_permutevar8x32_epi32(cast(pixels), cast(index))),
    }
    pixels.swizzle_dyn((index * 0x0404_0404 + 0x0302_0100).to_bytes())
}

/// `round(value / 255)`, for values up to 255².
#[inline(always)]
pub(crate) fn div255<S: Simd>(value: S::u16s) -> S::u16s {
    let rounded = value + 128;
    specialize! { value.token(),
        #[cfg(target_arch = "x86_64")]
        Avx512 => cast(_mm512_mulhi_epu16(cast(rounded), _mm512_set1_epi16(257))),
        #[cfg(target_arch = "x86_64")]
        Avx2 => cast(_mm256_mulhi_epu16(cast(rounded), _mm256_set1_epi16(257))),
        #[cfg(target_arch = "x86_64")]
        Sse4_2 => cast(_mm_mulhi_epu16(cast(rounded), _mm_set1_epi16(257))),
        #[cfg(target_arch = "x86_64")]
        Sse2 => cast(_mm_mulhi_epu16(cast(rounded), _mm_set1_epi16(257))),
        #[cfg(target_arch = "aarch64")]
        Neon => cast(vrshrq_n_u16::<8>(vrsraq_n_u16::<8>(cast(value), cast(value)))),
    }
    (rounded + (rounded >> 8)) >> 8
}

/// `round(value * fraction / 32768)`, with halves rounded up. `fraction` must not be negative.
#[inline(always)]
pub(crate) fn mul_q15<S: Simd>(value: S::i16s, fraction: S::i16s) -> S::i16s {
    specialize! { value.token(),
        #[cfg(target_arch = "x86_64")]
        Avx512 => cast(_mm512_mulhrs_epi16(cast(value), cast(fraction))),
        #[cfg(target_arch = "x86_64")]
        Avx2 => cast(_mm256_mulhrs_epi16(cast(value), cast(fraction))),
        #[cfg(target_arch = "x86_64")]
        Sse4_2 => cast(_mm_mulhrs_epi16(cast(value), cast(fraction))),
        #[cfg(target_arch = "aarch64")]
        Neon => cast(vqrdmulhq_s16(cast(value), cast(fraction))),
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        WasmSimd128 => cast(i16x8_q15mulr_sat(cast(value), cast(fraction))),
    }
    let (low, high) = value.widening_mul(fraction);
    ((low + (1 << 14)) >> 15).narrow((high + (1 << 14)) >> 15)
}

/// For each `n`, the fraction with which [`mul_q15`] gives exactly `round(value * n / 255)` for
/// every value up to 255. It is not always the nearest one.
pub(super) const EXACT_Q15: [u16; 256] = {
    let (mut fractions, mut n) = ([0; 256], 0);
    while n < 256 {
        let (mut fraction, mut value) = (n * 32767 / 255, 0);
        while value < 256 {
            let is_exact = (value * fraction + 16384) >> 15 == (value * n + 127) / 255;
            (fraction, value) = if is_exact { (fraction, value + 1) } else { (fraction + 1, 0) };
        }
        (fractions[n], n) = (fraction as u16, n + 1);
    }
    fractions
};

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

/// A vector of pixels with 16 bits a channel, so that there is room to multiply.
#[derive(Clone, Copy)]
pub(crate) struct Channels<S: Simd> {
    pub blue_red: S::u16s,
    pub green_alpha: S::u16s,
}

impl<S: Simd> Channels<S> {
    #[inline(always)]
    pub fn of(pixels: Pixels<S>) -> Self {
        let pairs: S::u16s = pixels.bitcast();
        Self { blue_red: pairs & 0xff, green_alpha: pairs >> 8 }
    }

    /// Each pixel's alpha, in all four channels.
    #[inline(always)]
    pub fn alpha_of(pixels: Pixels<S>) -> Self {
        // The compiler turns this into one byte shuffle.
        let alpha = pixels >> 24;
        let alpha = (alpha | alpha << 16).bitcast();
        Self { blue_red: alpha, green_alpha: alpha }
    }

    /// Every channel must be below 256.
    #[inline(always)]
    pub fn pixels(self) -> Pixels<S> {
        (self.blue_red | self.green_alpha << 8).bitcast()
    }

    /// `round(channel * factor / 255)`.
    #[inline(always)]
    pub fn times(self, factor: Self) -> Self {
        Self {
            blue_red: div255::<S>(self.blue_red * factor.blue_red),
            green_alpha: div255::<S>(self.green_alpha * factor.green_alpha),
        }
    }

    /// The channels times a `share` in 32,768ths, rounded.
    #[inline(always)]
    pub fn scaled(self, share: S::i16s) -> Self {
        Self {
            blue_red: mul_q15::<S>(self.blue_red.bitcast(), share).bitcast(),
            green_alpha: mul_q15::<S>(self.green_alpha.bitcast(), share).bitcast(),
        }
    }

    /// The way from these channels to `other`, by a `share` in 32,768ths.
    #[inline(always)]
    pub fn lerp(self, other: Self, share: S::i16s) -> Self {
        let way = Self { blue_red: other.blue_red - self.blue_red, green_alpha: other.green_alpha - self.green_alpha }
            .scaled(share);
        Self { blue_red: self.blue_red + way.blue_red, green_alpha: self.green_alpha + way.green_alpha }
    }
}

/// The channel that starts at bit `shift`, from 0 to 255.
#[inline(always)]
pub(crate) fn channel_as_float<S: Simd>(pixels: Pixels<S>, shift: u32) -> S::f32s {
    ((pixels >> shift) & 0xff).bitcast::<S::i32s>().to_float()
}

/// The nearest whole number to a `value` from 0 to 255, at bit `shift`.
#[inline(always)]
pub(crate) fn float_as_channel<S: Simd>(value: S::f32s, shift: u32) -> Pixels<S> {
    (value + 0.5).to_int::<S::i32s>().bitcast::<Pixels<S>>() << shift
}
