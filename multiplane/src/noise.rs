//! Numbers that look random, and are the same on every run.

/// Spreads every bit of `seed` over the result.
#[inline]
pub(crate) const fn scramble(seed: u32) -> u32 {
    const fn stir(bits: u32) -> u32 {
        const GOLDEN_RATIO: u32 = 0x9e37_79b9;
        (bits ^ bits >> 15).wrapping_mul(GOLDEN_RATIO)
    }
    let bits = stir(stir(stir(!seed)));
    bits ^ bits >> 16
}
