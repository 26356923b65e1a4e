//! The choice of instruction set.

use core::fmt;

use fearless_simd::Level;

/// Whether special cases get loops of their own. Unoptimised, those are no faster and take long to compile.
pub(super) const SPECIALIZES: bool = !cfg!(unoptimized);

/// Evaluates `$work`, compiled for `$level`, with that level's token as `$simd`.
#[cfg(not(all(unoptimized, target_arch = "x86_64")))]
macro_rules! dispatch {
    ($level:expr, $simd:pat => $work:expr) => {
        fearless_simd::dispatch!($level.0, $simd => $work)
    };
}

/// Unoptimised, no level is fast and each takes long to compile, so there is only the lowest.
#[cfg(all(unoptimized, target_arch = "x86_64"))]
macro_rules! dispatch {
    ($level:expr, $simd:pat => $work:expr) => {{
        let (_, sse2) = ($level, fearless_simd::Level::baseline().as_sse2().expect("x86-64 has SSE2"));
        let $simd = sse2;
        fearless_simd::Simd::vectorize(sse2, || $work)
    }};
}
pub(super) use dispatch;

/// An instruction set that this CPU has. Every level draws the same bytes.
///
/// A canvas uses the best one unless [told otherwise](crate::Canvas::with_simd).
#[derive(Clone, Copy, Debug)]
pub struct SimdLevel(pub(super) Level);

impl SimdLevel {
    /// The fastest level: found at run time with the `std` feature, else fixed at compile time.
    #[inline]
    pub fn best() -> Self {
        Self(Level::try_detect().unwrap_or(Level::baseline()))
    }

    /// Every level that can run here, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let best = Self::best().0;
        let levels = [
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            best.as_avx512().map(Level::Avx512),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            best.as_avx2().map(Level::Avx2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            best.as_sse4_2().map(Level::Sse4_2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            best.as_sse2().map(Level::Sse2),
            #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
            Some(best),
            #[cfg(feature = "scalar")]
            (!best.is_fallback()).then(Level::fallback),
        ];
        levels.into_iter().flatten().map(Self)
    }

    /// `avx512`, `avx2`, `sse4.2`, `sse2`, `neon`, `simd128` or `scalar`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => "avx512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "avx2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) => "sse4.2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse2(_) => "sse2",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::WasmSimd128(_) => "simd128",
            _ => "scalar",
        }
    }

    /// Whether [`permute`](super::lanes::permute) is one instruction.
    #[inline(always)]
    pub(super) fn has_fast_permute(self) -> bool {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        return self.0.as_sse4_2().is_some();
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        return !self.0.is_fallback();
    }

    /// The pixels in a vector.
    #[inline]
    pub(super) fn lanes(self) -> usize {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => 16,
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => 8,
            _ => 4,
        }
    }

    /// This level, or the best whose vectors hold no more than 8 pixels.
    #[inline]
    pub(super) fn at_most_256_bits(self) -> Self {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(avx2) = self.0.as_avx2() {
            return Self(Level::Avx2(avx2));
        }
        self
    }

    /// Runs `work` compiled for this level, so that its plain loops vectorise at full width.
    /// That reaches only code inlined into it: mark the closure `#[inline(always)]`.
    #[inline]
    pub(crate) fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
        dispatch!(self, _ => work())
    }
}

impl fmt::Display for SimdLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
