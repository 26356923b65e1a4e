//! Arithmetic on the channels of pixels.

use super::*;

/// `round(value / 255)`, for values up to 255².
#[cfg_attr(not(unoptimized), inline(always))]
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

/// The shuffle that puts each of four pixels' alpha in all its bytes.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
const ALPHA_BYTES: [u32; 4] = [0x0303_0303, 0x0707_0707, 0x0b0b_0b0b, 0x0f0f_0f0f];

/// Each channel of `pixels` times the alpha of `mask`, in 255ths and rounded.
#[inline(always)]
pub(crate) fn times_alpha<S: Simd>(pixels: Pixels<S>, mask: Pixels<S>) -> Pixels<S> {
    specialize! { pixels.token(),
        // With alpha as its nearest 65,536th, one multiply gives 8 bits after the point, and they round right.
        #[cfg(target_arch = "x86_64")]
        Avx512 => {
            let alpha = _mm512_shuffle_epi8(cast(mask), cast([ALPHA_BYTES; 4]));
            let (share, half) = (_mm512_adds_epu16(alpha, _mm512_srli_epi16::<15>(alpha)), _mm512_set1_epi16(128));
            let low = _mm512_mulhi_epu16(_mm512_slli_epi16::<8>(cast(pixels)), share);
            let high = _mm512_mulhi_epu16(cast(pixels & 0xff00_ff00), share);
            cast(_mm512_mask_blend_epi8(0xaaaa_aaaa_aaaa_aaaa, _mm512_mulhrs_epi16(low, half), _mm512_add_epi16(high, half)))
        },
        #[cfg(target_arch = "x86_64")]
        Avx2 => {
            let (pixels, high_bytes) = (cast(pixels), _mm256_set1_epi16(0xff00_u16 as i16));
            let alpha = _mm256_shuffle_epi8(cast(mask), cast([ALPHA_BYTES; 2]));
            let share = _mm256_adds_epu16(alpha, _mm256_srli_epi16::<15>(alpha));
            let low = _mm256_mulhi_epu16(_mm256_slli_epi16::<8>(pixels), share);
            let high = _mm256_mulhi_epu16(_mm256_and_si256(pixels, high_bytes), share);
            // Times 128 in 32,768ths is a shift that rounds.
            let half = _mm256_set1_epi16(128);
            cast(_mm256_blendv_epi8(_mm256_mulhrs_epi16(low, half), _mm256_add_epi16(high, half), high_bytes))
        },
        #[cfg(target_arch = "aarch64")]
        Neon => {
            let (pixels, alpha) = (cast(pixels), vqtbl1q_u8(cast(mask), cast(ALPHA_BYTES)));
            let (low, high) = (vmull_u8(vget_low_u8(pixels), vget_low_u8(alpha)), vmull_high_u8(pixels, alpha));
            cast(vraddhn_high_u16(vraddhn_u16(low, vrshrq_n_u16::<8>(low)), high, vrshrq_n_u16::<8>(high)))
        },
    }
    Channels::<S>::of(pixels).times(Channels::alpha_of(mask)).pixels()
}

/// `round(value * fraction / 32768)`, with halves rounded up. `fraction` must not be negative.
#[cfg_attr(not(unoptimized), inline(always))]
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

/// The sum of each lane's two halves, each times its factor. None may be negative.
#[inline(always)]
pub(in crate::kernel) fn dot_halves<S: Simd>(halves: S::i16s, [low, high]: [i16; 2]) -> S::i32s {
    let (low, high) = (i32::from(low), i32::from(high));
    specialize! { halves.token(),
        #[cfg(target_arch = "x86_64")]
        Avx512 => cast(_mm512_madd_epi16(cast(halves), _mm512_set1_epi32(high << 16 | low))),
        #[cfg(target_arch = "x86_64")]
        Avx2 => cast(_mm256_madd_epi16(cast(halves), _mm256_set1_epi32(high << 16 | low))),
    }
    let lanes: S::i32s = halves.bitcast();
    (lanes & 0xffff) * low + (lanes >> 16) * high
}

/// For each `n`, the fraction with which [`mul_q15`] gives exactly `round(value * n / 255)` for
/// every value up to 255. It is not always the nearest one.
pub(in crate::kernel) const EXACT_Q15: [u16; 256] = {
    // For these, `n * 128.5` rounded down is too small. Searching for them would add a second to each build.
    let mut larger: &[u8] = &[
        7, 13, 31, 37, 49, 53, 73, 77, 83, 89, 91, 97, 101, 107, 113, 121, 127, 133, 137, 139, 143, 149, 152, 157, 159,
        161, 163, 167, 169, 173, 177, 181, 188, 189, 191, 193, 194, 196, 197, 199, 201, 203, 207, 208, 209, 211, 212,
        214, 217, 219, 223, 226, 227, 229, 231, 232, 233, 236, 239, 241, 243, 244, 247, 251, 253,
    ];
    let (mut fractions, mut n) = ([0; 256], 0);
    while n < 256 {
        (fractions[n], n) = ((n * 257 / 2) as u16, n + 1);
    }
    while let [n, rest @ ..] = larger {
        fractions[*n as usize] += 1;
        larger = rest;
    }
    fractions
};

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
        let alpha = alpha_twice::<S>(pixels).bitcast();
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

/// Each pixel's alpha, in both halves of its lane.
#[inline(always)]
fn alpha_twice<S: Simd>(pixels: Pixels<S>) -> Pixels<S> {
    specialize! { pixels.token(),
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        WasmSimd128 => cast(u8x16_swizzle(cast(pixels), u32x4(0xff03_ff03, 0xff07_ff07, 0xff0b_ff0b, 0xff0f_ff0f))),
    }
    // On x86 the compiler finds the byte shuffle by itself.
    let alpha = pixels >> 24;
    alpha | alpha << 16
}

/// The channel that starts at bit `shift`, from 0 to 255.
#[inline(always)]
pub(crate) fn channel_as_float<S: Simd>(pixels: Pixels<S>, shift: u32) -> S::f32s {
    ((pixels >> shift) & 0xff).bitcast::<S::i32s>().to_float()
}

/// The nearest whole number to a `value` from 0 to 255, at bit `shift`.
#[inline(always)]
pub(crate) fn float_as_channel<S: Simd>(value: S::f32s, shift: u32) -> Pixels<S> {
    nearest::<S>(value).bitcast::<Pixels<S>>() << shift
}

/// The nearest whole number to a `value` from 0 to a few million, with halves rounded up.
#[inline(always)]
pub(crate) fn nearest<S: Simd>(value: S::f32s) -> S::i32s {
    // WebAssembly's own conversion saturates, which takes an x86 many steps.
    if cfg!(target_family = "wasm") {
        const WHOLE: f32 = (1 << 23) as f32;
        return ((value + 0.5).floor() + WHOLE).bitcast::<S::i32s>() - WHOLE.to_bits() as i32;
    }
    (value + 0.5).to_int()
}

/// Limits on floats that are not NaN. WebAssembly's `min` and `max` look out for those, which takes an x86 many steps.
pub(crate) trait Limit<S: Simd>: SimdFloat<S, Element = f32> {
    #[inline(always)]
    fn at_most(self, limit: impl SimdInto<Self, S>) -> Self {
        let limit = limit.simd_into(self.token());
        specialize! { self.token(),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            WasmSimd128 => cast(f32x4_pmin(cast(self), cast(limit))),
        }
        self.min(limit)
    }

    #[inline(always)]
    fn at_least(self, limit: impl SimdInto<Self, S>) -> Self {
        let limit = limit.simd_into(self.token());
        specialize! { self.token(),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            WasmSimd128 => cast(f32x4_pmax(cast(self), cast(limit))),
        }
        self.max(limit)
    }
}

impl<S: Simd, F: SimdFloat<S, Element = f32>> Limit<S> for F {}
