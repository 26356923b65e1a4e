//! Working memory on the stack, so that drawing needs no allocation and no global state.

use core::mem::MaybeUninit;

/// The most pixels that [`with_scratch`] lends. A microcontroller has little stack to spare.
pub(crate) const SCRATCH_PIXELS: usize = if cfg!(feature = "std") { 1 << 14 } else { 1 << 10 };

#[repr(align(64))]
struct Scratch([MaybeUninit<u32>; SCRATCH_PIXELS]);

/// Lends `work` that many transparent pixels.
#[inline(never)]
pub(crate) fn with_scratch(length: usize, work: &mut dyn FnMut(&mut [u32])) {
    let mut scratch = Scratch([const { MaybeUninit::uninit() }; SCRATCH_PIXELS]);
    let pixels = &mut scratch.0[..length];
    pixels.fill(MaybeUninit::new(0));
    // SAFETY: each of them has just been written.
    work(unsafe { pixels.assume_init_mut() });
}
