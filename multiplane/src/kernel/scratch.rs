//! Working memory, so that a steady frame needs no allocation.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::mem::MaybeUninit;

/// The most pixels that [`with_scratch`] lends. A microcontroller has little stack to spare.
pub(crate) const SCRATCH_PIXELS: usize = if cfg!(feature = "std") { 40 << 10 } else { 5 << 8 };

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

/// Gathers items and hands them to `work` in slices. That way a kernel is entered seldom, and is
/// not compiled again for each kind of iterator. The slots lie apart, so that the length can stay in a register.
pub(super) struct Chunk<'s, T, F, const N: usize> {
    slots: &'s mut [MaybeUninit<T>; N],
    /// The slots that have been written: fewer than all.
    length: usize,
    work: F,
}

impl<'s, T: Copy, F: FnMut(&[T]), const N: usize> Chunk<'s, T, F, N> {
    #[inline(always)]
    pub fn new(slots: &'s mut [MaybeUninit<T>; N], work: F) -> Self {
        Self { slots, length: 0, work }
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        self.slots[self.length].write(item);
        self.length += 1;
        if self.length == N {
            self.finish();
        }
    }

    /// Hands on the items that wait, if any do.
    #[inline(always)]
    pub fn finish(&mut self) {
        let length = core::mem::take(&mut self.length);
        if length > 0 {
            // SAFETY: that many have been written.
            (self.work)(unsafe { self.slots[..length].assume_init_ref() });
        }
    }
}

/// Room for more `T`s than the stack should hold. Each thread keeps its largest for the next time.
pub(super) struct KeptMemory<T> {
    words: Vec<u64>,
    slots: PhantomData<T>,
}

#[cfg(feature = "std")]
std::thread_local!(static KEPT: core::cell::Cell<Vec<u64>> = const { core::cell::Cell::new(Vec::new()) });

impl<T: Copy> KeptMemory<T> {
    /// Room for `count`, if there is memory for it and a place to keep that.
    #[cfg(feature = "std")]
    pub fn take(count: usize) -> Option<Self> {
        let (mut words, needed) = (KEPT.try_with(core::cell::Cell::take).ok()?, (count * size_of::<T>()).div_ceil(8));
        words.try_reserve_exact(needed).ok()?;
        Some(Self { words, slots: PhantomData })
    }

    #[cfg(not(feature = "std"))]
    pub fn take(_: usize) -> Option<Self> {
        None
    }

    #[inline]
    pub fn slots(&mut self) -> &mut [MaybeUninit<T>] {
        const { assert!(align_of::<T>() <= align_of::<u64>()) };
        let room = self.words.spare_capacity_mut();
        // SAFETY: the room is aligned for a `T`, and holds that many. Nothing need be initialised.
        unsafe { core::slice::from_raw_parts_mut(room.as_mut_ptr().cast(), size_of_val(room) / size_of::<T>()) }
    }
}

#[cfg(feature = "std")]
impl<T> Drop for KeptMemory<T> {
    fn drop(&mut self) {
        // A thread that is ending has no more use for it.
        let _ = KEPT.try_with(|kept| kept.set(core::mem::take(&mut self.words)));
    }
}
