//! Many textures at once, in the order that suits the cache.
//!
//! Sprites scattered over a large target miss the cache on every row. A large batch is therefore
//! sorted into bands of rows, each of which stays cached while it is cleared and its sprites are drawn.

use core::mem::MaybeUninit;

use super::patch::{Patch, draw_patches};
use super::placed::Cutter;
use super::scratch::{Chunk, KeptMemory};
use super::{Blend, Placed, Target, Texture, fill};
use crate::{Rect, Size};

/// The pixels in a band: a quarter of a small level-2 cache.
pub(crate) const BAND_PIXELS: u32 = 1 << 15;

/// The patches that are cut before any is sorted or drawn. Each step is fastest in a loop of its own.
const CHUNK: usize = if cfg!(feature = "std") { 512 } else { 32 };
const MOST_BANDS: usize = 256;

/// Draws each texture over the target, which is first cleared to `background` if there is one. The
/// bytes are those of drawing them in order.
#[inline]
pub(crate) fn draw_batch<'a>(
    target: &mut Target,
    background: Option<u32>,
    mut textures: impl Iterator<Item = Placed<'a>>,
) {
    let most = textures.size_hint().1.unwrap_or(usize::MAX);
    let first = textures.next();
    let bands = first.and_then(|first| Bands::if_worthwhile(target, first.texture.extent(), most));
    let cutter = Cutter::new(target, bands.as_ref().map_or(Cutter::UNCUT, |bands| bands.shift));
    let mut batch = Batch { target, background, bands, cutter, chunk: &mut [const { MaybeUninit::uninit() }; CHUNK] };
    // Kept apart from the batch, so that it can stay in a register.
    let mut length = 0;
    if let Some(first) = first {
        length = batch.cut(length, first.texture, first.x, first.y);
        for placed in textures {
            if length < CHUNK
                && let Some(patch) = cutter.whole(placed)
            {
                batch.chunk[length].write(patch);
                length += 1;
            } else if cutter.meets_rows(placed) {
                length = batch.cut(length, placed.texture, placed.x, placed.y);
            }
        }
    }
    batch.push(length);
    batch.flush();
}

/// Draws the textures over the target as they come, for a caller that sees to the cache itself.
#[inline]
pub(crate) fn draw_in_order<'a>(target: &mut Target, textures: impl Iterator<Item = Placed<'a>>) {
    let (cutter, mut slots) = (Cutter::new(target, Cutter::UNCUT), [const { MaybeUninit::uninit() }; 32]);
    // SAFETY: the patches are cut for this target.
    let mut chunk = Chunk::new(&mut slots, |patches| unsafe { draw_patches(target, patches) });
    for placed in textures {
        match cutter.whole(placed) {
            Some(patch) => chunk.push(patch),
            None => cutter.cut(
                placed,
                #[inline(always)]
                |patch| chunk.push(patch),
            ),
        }
    }
    chunk.finish();
}

struct Batch<'a, 't, 'p> {
    target: &'t mut Target<'p>,
    /// Until it has been drawn.
    background: Option<u32>,
    bands: Option<Bands<'a>>,
    cutter: Cutter,
    chunk: &'t mut [MaybeUninit<Patch<'a>>; CHUNK],
}

impl<'a> Batch<'a, '_, '_> {
    /// Adds a texture's patches to the `length` that the chunk has, and returns its new length. The place
    /// comes in parts, as a whole would have to go through memory.
    #[inline(never)]
    fn cut(&mut self, mut length: usize, texture: &'a Texture, x: i64, y: i64) -> usize {
        self.cutter.cut(
            Placed { texture, x, y },
            #[inline(always)]
            |patch| {
                if length >= CHUNK {
                    self.push(core::mem::take(&mut length));
                }
                self.chunk[length].write(patch);
                length += 1;
            },
        );
        length
    }

    /// Sorts or draws the first `length` patches of the chunk, which must have been written.
    #[inline(never)]
    fn push(&mut self, length: usize) {
        let Some(bands) = &mut self.bands else {
            self.flush();
            // SAFETY: they were cut for this target.
            return unsafe { draw_patches(self.target, self.chunk[..length].assume_init_ref()) };
        };
        // SAFETY: they were cut for these bands, which are emptied before they lack room for a chunk.
        unsafe { bands.sort_in(self.chunk[..length].assume_init_ref()) };
        if bands.longest() + CHUNK > bands.share {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let (whole, background) = (Rect::from(self.target.size()), self.background.take());
        let clear = |target: &mut Target, rect| {
            if let Some(pixel) = background {
                fill(target, rect, pixel, Blend::Copy);
            }
        };
        let Some(bands) = &mut self.bands else { return clear(self.target, whole) };
        for index in 0..bands.count {
            clear(self.target, Rect { y: (index as i32) << bands.shift, height: 1 << bands.shift, ..whole });
            // SAFETY: they were cut for this target.
            unsafe { draw_patches(self.target, bands.take(index)) };
        }
    }
}

/// For each band of a target, the patches that wait to be drawn on it.
struct Bands<'a> {
    /// A band is 2 to this power rows high.
    shift: u32,
    count: usize,
    /// An equal share for each band, which is written from its start up to its place in `ends`.
    memory: KeptMemory<Patch<'a>>,
    share: usize,
    ends: [u32; MOST_BANDS],
}

impl<'a> Bands<'a> {
    /// Bands for up to `count` textures like one of this size, if sorting them pays.
    fn if_worthwhile(target: &Target, texture: Size, count: usize) -> Option<Self> {
        // Textures of few vectors gain more from being cut seldom than from a small band.
        let (small, target) = (if target.level.lanes() > 8 { 1600 } else { 400 }, target.size());
        let pixels = if texture.area() <= small { 4 * BAND_PIXELS } else { BAND_PIXELS / 2 };
        let is_dense = count >= 64 || (count > 1 && texture.area() * count as u64 >= target.area() / 2);
        if !is_dense || target.area() < 4 * u64::from(pixels.max(BAND_PIXELS)) {
            return None;
        }
        let shift = (pixels / target.width).max(2 * target.height.div_ceil(MOST_BANDS as u32)).max(16).ilog2();
        let count = target.height.div_ceil(1 << shift) as usize;
        // Enough for a frame that is covered several times with tiny sprites. Odd, so that the ends
        // of the lists do not compete for one place in the cache.
        let share = ((target.area() / 12).min(1 << 20) as usize / count).max(2 * CHUNK) | 1;
        let ends = core::array::from_fn(|band| (band * share) as u32);
        Some(Self { shift, count, memory: KeptMemory::take(share * count)?, share, ends })
    }

    fn longest(&self) -> usize {
        let lengths = self.ends[..self.count].iter().enumerate().map(|(band, end)| end - (band * self.share) as u32);
        lengths.fold(0, u32::max) as usize
    }

    /// # Safety
    /// Each patch must start in one of the bands, and each band must have room for all of them.
    unsafe fn sort_in(&mut self, patches: &[Patch<'a>]) {
        let (slots, shift) = (self.memory.slots(), self.shift);
        let mut put = |patch: &Patch<'a>, band: u8| {
            let end = &mut self.ends[usize::from(band)];
            let slot = *end as usize;
            *end += 1;
            // SAFETY: the caller's promise.
            unsafe { slots.get_unchecked_mut(slot).write(*patch) };
        };
        let band_of = |patch: &Patch| (patch.top >> shift) as u8;
        // Some CPUs hold each load until the addresses of all earlier stores are known, so load ahead.
        let (fours, rest) = patches.as_chunks::<4>();
        for four in fours {
            let bands = four.each_ref().map(band_of);
            four.iter().zip(bands).for_each(|(patch, band)| put(patch, band));
        }
        rest.iter().for_each(|patch| put(patch, band_of(patch)));
    }

    /// Empties a band.
    fn take(&mut self, band: usize) -> &[Patch<'a>] {
        let start = band * self.share;
        let end = core::mem::replace(&mut self.ends[band], start as u32) as usize;
        // SAFETY: those have been written.
        unsafe { self.memory.slots()[start..end].assume_init_ref() }
    }
}
