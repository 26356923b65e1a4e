//! Picking pixels from scattered places.

use super::*;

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
pub(in crate::kernel) unsafe fn gather<S: Simd>(base: *const u32, index: S::i32s) -> Pixels<S> {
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
pub(in crate::kernel) unsafe fn gather_squares<S: Simd>(
    base: *const u32,
    stride: isize,
    index: S::i32s,
) -> [[Pixels<S>; 2]; 2] {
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
pub(in crate::kernel) fn has_fast_permute<S: Simd>(simd: S) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return simd.level().as_sse4_2().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    return !simd.level().is_fallback();
}

/// The lane of `pixels` that each `index` names.
#[inline(always)]
pub(in crate::kernel) fn permute<S: Simd>(pixels: Pixels<S>, index: S::i32s) -> Pixels<S> {
    specialize! { index.token(),
        #[cfg(target_arch = "x86_64")]
        Avx512 => cast(_mm512_permutexvar_epi32(cast(index), cast(pixels))),
        #[cfg(target_arch = "x86_64")]
        Avx2 => cast(_mm256_permutevar8x32_epi32(cast(pixels), cast(index))),
    }
    pixels.swizzle_dyn((index * 0x0404_0404 + 0x0302_0100).to_bytes())
}
