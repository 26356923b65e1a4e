//! Working memory on the stack, so that drawing needs no allocation and no global state.

use core::mem::MaybeUninit;

/// The most pixels that [`with_scratch`] lends. A microcontroller has little stack to spare.
pub(crate) const SCRATCH_PIXELS: usize = if cfg!(feature = "std") { 20 << 10 } else { 5 << 8 };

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

/// Hands `items` to `work` in slices of 1 to `N`. That way a kernel is entered seldom, and is not
/// compiled again for each kind of iterator.
#[inline]
pub(super) fn in_chunks<T: Copy, const N: usize>(mut items: impl Iterator<Item = T>, mut work: impl FnMut(&[T])) {
    let mut slots = [const { MaybeUninit::uninit() }; N];
    loop {
        let length =
            slots.iter_mut().zip(&mut items).map(|(slot, item)| slot.write(item)).fold(0, |length, _| length + 1);
        if length > 0 {
            // SAFETY: that many have just been written.
            work(unsafe { slots[..length].assume_init_ref() });
        }
        if length < N {
            return;
        }
    }
}
