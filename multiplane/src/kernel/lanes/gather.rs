//! Picking pixels from scattered places.

use super::*;

/// The lanes as addresses take them. None may be negative.
#[inline(always)]
fn offsets<S: Simd>(index: &S::i32s) -> impl Fn(usize) -> isize {
    // They are quickest to read two at a time from memory, which only `volatile` brings about.
    let mut pairs = [0; 8];
    for (place, pair) in pairs.iter_mut().enumerate().take(width::<S>() / 2) {
        // SAFETY: a vector is its lanes, and is aligned to more than two of them.
        *pair = unsafe {
            let stored = core::ptr::from_ref(index).cast::<i64>().add(place);
            if cfg!(target_arch = "x86_64") { stored.read_volatile() } else { stored.read_unaligned() }
        };
    }
    move |lane| (pairs[lane / 2] >> (lane % 2 * 32)) as u32 as isize
}

/// The pixel at `base + index` in each lane.
///
/// # Safety
/// No index may be negative, and each pixel must be readable.
#[inline(always)]
pub(in crate::kernel) unsafe fn gather<S: Simd>(base: *const u32, index: S::i32s) -> Pixels<S> {
    // SAFETY: the caller's promise.
    unsafe { gather_stored::<S>(base, &index) }
}

/// [`gather`], for indices that are in memory already.
///
/// # Safety
/// As for that.
#[inline(always)]
pub(in crate::kernel) unsafe fn gather_stored<S: Simd>(base: *const u32, index: &S::i32s) -> Pixels<S> {
    // Plain loads beat the gather instructions on AMD, and on Intel since the Downfall fix.
    let offset = offsets::<S>(index);
    // SAFETY: the caller's promise.
    Pixels::<S>::from_fn(index.token(), |lane| unsafe { *base.offset(offset(lane)) })
}

/// The two rows of two pixels whose top-left one is at `base + index`.
///
/// # Safety
/// No index may be negative, and each pixel must be readable.
#[inline(always)]
pub(in crate::kernel) unsafe fn gather_squares<S: Simd>(
    base: *const u32,
    stride: isize,
    index: &S::i32s,
) -> [[Pixels<S>; 2]; 2] {
    let (simd, below) = (index.token(), base.wrapping_offset(stride));
    let offset = offsets::<S>(index);
    // SAFETY: the caller's promise.
    let pair = |row: *const u32, lane: usize| unsafe { row.offset(offset(lane)).cast::<u64>().read_unaligned() };
    [unzip_pairs(simd, |lane| pair(base, lane)), unzip_pairs(simd, |lane| pair(below, lane))]
}

/// The low and the high halves of each lane's `pair`.
#[inline(always)]
fn unzip_pairs<S: Simd>(simd: S, pair: impl Fn(usize) -> u64) -> [Pixels<S>; 2] {
    specialize! { simd,
        #[cfg(target_arch = "x86_64")]
        Avx2 => {
            // As floats, they are loaded straight into the halves of a register.
            let two = { #[inline(always)] |lane| _mm_castpd_ps(_mm_setr_pd(cast(pair(lane)), cast(pair(lane + 1)))) };
            // In this order, shuffles within each half put the lanes right.
            let (low, high) = (_mm256_setr_m128(two(0), two(4)), _mm256_setr_m128(two(2), two(6)));
            [cast(_mm256_shuffle_ps::<0b10_00_10_00>(low, high)), cast(_mm256_shuffle_ps::<0b11_01_11_01>(low, high))]
        },
    }
    let low: Pixels<S> = S::u64s::from_fn(simd, &pair).bitcast();
    low.deinterleave(S::u64s::from_fn(simd, |lane| pair(S::u64s::LEN + lane)).bitcast::<Pixels<S>>()).into()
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

/// The lanes that [`pick`] fills from one place. AVX2 picks faster within each half of a vector.
#[inline(always)]
pub(in crate::kernel) const fn window_width<S: Simd>() -> usize {
    if width::<S>() == 8 { 4 } else { width::<S>() }
}

/// For each of a vector's one or two windows, the pixels at its place that its lanes' `index` name.
///
/// # Safety
/// [`window_width`] pixels must be readable at the place of each window.
#[inline(always)]
pub(in crate::kernel) unsafe fn pick<S: Simd>(places: [*const u32; 2], index: S::i32s) -> Pixels<S> {
    specialize! { index.token(),
        #[cfg(target_arch = "x86_64")]
        Avx2 => cast(_mm256_permutevar_ps(_mm256_loadu2_m128(places[1].cast(), places[0].cast()), cast(index))),
    }
    if const { window_width::<S>() < width::<S>() } {
        // SAFETY: the caller's promise.
        return Pixels::<S>::from_fn(index.token(), |lane| unsafe { *places[lane / 4].add(index[lane] as usize % 4) });
    }
    // SAFETY: the caller's promise.
    permute::<S>(unsafe { load(index.token(), places[0]) }, index)
}

/// The square of pixels in the first vectors, with rows for columns.
#[inline(always)]
pub(in crate::kernel) fn transpose<S: Simd>(mut square: [Pixels<S>; WIDEST_VECTOR]) -> [Pixels<S>; WIDEST_VECTOR] {
    let half = width::<S>() / 2;
    for _ in 0..width::<S>().ilog2() {
        let before = square;
        for index in 0..half {
            (square[2 * index], square[2 * index + 1]) = before[index].interleave(before[half + index]);
        }
    }
    square
}
