//! Picking a block's samples from a few short rows of the source.

use core::arch::x86_64::*;

use fearless_simd::prelude::*;
use fearless_simd::{Avx512, i32x16, mask32x16, u32x16};

use crate::kernel::mapping::{FRACTION_BITS, ONE};
use crate::kernel::sampler::bilinear;

/// The width of a window, and the most rows that it has.
pub(super) const WINDOW: u32 = 8;

type Pixels = u32x16<Avx512>;
type Positions = i32x16<Avx512>;

/// Rows of a source, and each lane's position from their corner.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub first: *const u32,
    pub stride: usize,
    pub u: Positions,
    pub v: Positions,
    pub forced_bits: u32,
}

/// A way to sample. Samples outside the window are transparent.
pub(super) trait Picker {
    const ROWS: u32 = WINDOW;

    /// # Safety
    /// The window's first [`ROWS`](Self::ROWS) rows must be readable.
    unsafe fn pick(window: Window) -> Pixels;
}

pub(super) struct Nearest;

impl Picker for Nearest {
    #[inline(always)]
    unsafe fn pick(window @ Window { u, v, .. }: Window) -> Pixels {
        // SAFETY: the caller's promise.
        let (even, odd) = unsafe { (window.field(0, 2), window.field(1, 2)) };
        let index = index_in_field(u, v >> 1);
        let pixels = is_even(v).select(even.pick(index), odd.pick(index));
        only(is_below(u | v, WINDOW), pixels | window.forced_bits)
    }
}

/// [`Nearest`], where a block reaches few rows.
pub(super) struct Zoomed;

impl Picker for Zoomed {
    const ROWS: u32 = WINDOW / 2;

    #[inline(always)]
    unsafe fn pick(window @ Window { u, v, .. }: Window) -> Pixels {
        // SAFETY: the caller's promise.
        let pixels = unsafe { window.field(0, 1) }.pick(index_in_field(u, v));
        only(is_below(u | v | (v + v), WINDOW), pixels | window.forced_bits)
    }
}

/// A sample counts as outside if any of its taps is.
pub(super) struct Smooth;

impl Picker for Smooth {
    #[inline(always)]
    unsafe fn pick(window @ Window { u, v, .. }: Window) -> Pixels {
        // SAFETY: the caller's promise.
        let pixels = bilinear::<Avx512>(unsafe { window.taps::<false>() }, u, v);
        only(is_below(u, WINDOW - 1) & is_below(v, WINDOW - 1), pixels | window.forced_bits)
    }
}

/// Each tap that is outside is transparent.
pub(super) struct Fading;

impl Picker for Fading {
    #[inline(always)]
    unsafe fn pick(window @ Window { u, v, .. }: Window) -> Pixels {
        // SAFETY: the caller's promise.
        bilinear::<Avx512>(unsafe { window.taps::<true>() }, u, v)
    }
}

impl Window {
    /// Four rows, from row `first` on and `apart` rows apart.
    ///
    /// # Safety
    /// They must be readable.
    #[inline(always)]
    unsafe fn field(self, first: usize, apart: usize) -> Field {
        let row = |index: usize| self.first.wrapping_add((first + index * apart) * self.stride).cast();
        let two = {
            #[inline(always)]
            // SAFETY: the caller's promise, and the positions prove that the CPU has AVX-512.
            |index: usize| unsafe {
                let upper = _mm512_castsi256_si512(_mm256_loadu_si256(row(index)));
                _mm512_inserti64x4::<1>(upper, _mm256_loadu_si256(row(index + 1)))
            }
        };
        Field([two(0), two(2)])
    }

    /// Two rows of two taps. One row is even and the other odd, so each takes a pick from only half the window.
    ///
    /// # Safety
    /// The whole window must be readable.
    #[inline(always)]
    unsafe fn taps<const FADES: bool>(self) -> [[Pixels; 2]; 2] {
        let Self { u, v, .. } = self;
        let pair = {
            #[inline(always)]
            |field: Field, v: Positions| {
                let index = index_in_field(u, v >> 1);
                let (left, right) = (field.pick(index), field.pick(index + 1));
                let has_right = is_below((u + ONE as i32) | v, WINDOW);
                if FADES { [only(is_below(u | v, WINDOW), left), only(has_right, right)] } else { [left, right] }
            }
        };
        // SAFETY: the caller's promise.
        let (even, odd) = unsafe { (pair(self.field(0, 2), v + ONE as i32), pair(self.field(1, 2), v)) };
        let is_even = is_even(v);
        [
            [is_even.select(even[0], odd[0]), is_even.select(even[1], odd[1])],
            [is_even.select(odd[0], even[0]), is_even.select(odd[1], even[1])],
        ]
    }
}

/// Four rows of a window: as much as one instruction picks from.
#[derive(Clone, Copy)]
struct Field([__m512i; 2]);

impl Field {
    #[inline(always)]
    fn pick(self, index: i32x16<Avx512>) -> Pixels {
        // SAFETY: the index proves that the CPU has AVX-512.
        unsafe { _mm512_permutex2var_epi32(self.0[0], index.into(), self.0[1]) }.simd_into(index.token())
    }
}

#[inline(always)]
fn index_in_field(u: Positions, v: Positions) -> i32x16<Avx512> {
    ((v >> (FRACTION_BITS - WINDOW.ilog2())) & -(WINDOW as i32)) + (u >> FRACTION_BITS)
}

#[inline(always)]
fn is_even(position: Positions) -> mask32x16<Avx512> {
    (position & ONE as i32).simd_eq(0)
}

/// Whether a position is in `0..pixels`. For a power of two, that of `a | b` is whether both are.
#[inline(always)]
fn is_below(position: Positions, pixels: u32) -> mask32x16<Avx512> {
    position.bitcast::<Pixels>().simd_lt(pixels << FRACTION_BITS)
}

#[inline(always)]
fn only(lanes: mask32x16<Avx512>, pixels: Pixels) -> Pixels {
    lanes.select(pixels, Pixels::splat(pixels.token(), 0))
}

/// The rows of blocks that lie side by side.
#[inline(always)]
pub(super) fn rows_of([a, b, c, d]: [Pixels; 4]) -> [Pixels; 4] {
    let ([left_even, left_odd], [right_even, right_odd]) = (unzip_quarters(a, b), unzip_quarters(c, d));
    let ([first, third], [second, fourth]) =
        (unzip_quarters(left_even, right_even), unzip_quarters(left_odd, right_odd));
    [first, second, third, fourth]
}

/// The even quarters of two vectors, and the odd ones.
#[inline(always)]
fn unzip_quarters(first: Pixels, second: Pixels) -> [Pixels; 2] {
    let (simd, first, second) = (first.token(), first.into(), second.into());
    // SAFETY: the vectors prove that the CPU has AVX-512.
    let (even, odd) = unsafe {
        (_mm512_shuffle_i32x4::<0b10_00_10_00>(first, second), _mm512_shuffle_i32x4::<0b11_01_11_01>(first, second))
    };
    [even.simd_into(simd), odd.simd_into(simd)]
}
