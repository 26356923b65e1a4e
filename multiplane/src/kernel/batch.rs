//! Many textures at once, in the order that suits the cache.
//!
//! Sprites scattered over a large target miss the cache on every row. A dense batch is therefore
//! sorted into bands of rows, each of which stays cached while all its sprites are drawn. A sparse
//! one is drawn as it comes, with the next sprite's rows fetched ahead.

use super::scratch::in_chunks;
use super::{Placed, Target, dispatch, lanes};
use crate::{Point, Rect};

/// The textures that are gathered before any is drawn.
const CAPACITY: usize = if cfg!(feature = "std") { 1 << 13 } else { 1 << 5 };
const MOST_BANDS: usize = CAPACITY / 32;

/// The pixels in a band: half of a small level-2 cache.
pub(crate) const BAND_PIXELS: u32 = 1 << 16;

/// Draws each texture over the target. The bytes are those of drawing them in order.
#[inline]
pub(crate) fn draw_batch<'a>(target: &mut Target, textures: impl Iterator<Item = Placed<'a>>) {
    if textures.size_hint().1.is_some_and(|most| most <= 8) {
        draw_in_order(target, textures);
    } else {
        draw_many(target, textures);
    }
}

/// Apart, because entering a function with so much on its stack takes as long as a few sprites.
#[inline(never)]
fn draw_many<'a>(target: &mut Target, textures: impl Iterator<Item = Placed<'a>>) {
    in_chunks::<_, CAPACITY>(textures, |chunk| draw_chunk(target, chunk));
}

/// Draws the textures over the target as they come, for a caller that sees to the cache itself.
#[inline]
pub(crate) fn draw_in_order<'a>(target: &mut Target, textures: impl Iterator<Item = Placed<'a>>) {
    in_chunks::<_, 64>(textures, |chunk| draw_looking_ahead(target, chunk, &[]));
}

/// Draws one texture over the target.
#[inline]
pub(crate) fn draw_one(target: &mut Target, texture: Placed) {
    draw_looking_ahead(target, &[texture], &[]);
}

fn draw_chunk(target: &mut Target, textures: &[Placed]) {
    let area = target.size().area();
    let sample = &textures[..textures.len().min(32)];
    let mean_area = sample.iter().map(|placed| placed.texture.ink().size().area()).sum::<u64>() / sample.len() as u64;
    let is_dense = textures.len() > 1 && mean_area * textures.len() as u64 >= area / 2;
    // The more of the target is out of the cache, the smaller the textures that repay sorting.
    let bands = area / u64::from(BAND_PIXELS);
    if is_dense && bands >= 2 && mean_area * bands >= 2048 {
        // Small textures gain more from being cut less often than from a smaller band.
        draw_in_bands(target, textures, if mean_area < 512 { BAND_PIXELS * 2 } else { BAND_PIXELS });
    } else {
        draw_looking_ahead(target, textures, textures.get(4..).filter(|_| bands >= 8).unwrap_or(&[]));
    }
}

/// Draws each of `textures` over the target, and fetches the rows under one of `later` meanwhile.
/// This is the one copy of their loops.
#[inline(never)]
fn draw_looking_ahead(target: &mut Target, textures: &[Placed], later: &[Placed]) {
    dispatch!(target.level, simd => {
        let (target, mut later) = (&mut target.reborrow(), later.iter());
        for placed in textures {
            if let Some(&later) = later.next() {
                prefetch(target, later);
            }
            placed.draw_at(simd, target);
        }
    });
}

/// Asks for the start of the first rows under a texture. The CPU keeps up with the rest by itself.
#[inline(always)]
fn prefetch(target: &Target, placed: Placed) {
    let ([x, y], grid) = (placed.corner(), target.grid());
    let mut row = grid.buffer().as_ptr().wrapping_offset((y * grid.stride() as i64 + x) as isize);
    for _ in 0..8 {
        lanes::prefetch(row);
        lanes::prefetch(row.wrapping_add(7));
        row = row.wrapping_add(grid.stride());
    }
}

#[inline(never)]
fn draw_in_bands(target: &mut Target, textures: &[Placed], band_pixels: u32) {
    let size = target.size();
    let shift = (band_pixels / size.width).max(16).max(size.height.div_ceil(MOST_BANDS as u32) * 2).ilog2();
    // Each band has an equal share of `members`, and all are drawn when one has filled its share.
    let mut members = [0u16; CAPACITY * 2];
    let share = members.len() / size.height.div_ceil(1 << shift) as usize;
    let mut unsorted = (0..).zip(textures).peekable();
    while unsorted.peek().is_some() {
        let mut counts = [0; MOST_BANDS];
        for (index, placed) in &mut unsorted {
            let top = placed.corner()[1];
            let (top, bottom) = (top.max(0), (top + i64::from(placed.texture.ink().height)).min(size.height.into()));
            if top >= bottom {
                continue;
            }
            let (first, last) = ((top >> shift) as usize, ((bottom - 1) >> shift) as usize);
            let mut is_full = false;
            let mut enter = |band: usize, is_new: bool| {
                members[band * share + counts[band]] = index;
                counts[band] += usize::from(is_new);
                is_full |= counts[band] == share - 1;
            };
            // Whether a sprite is in one band or two cannot be predicted, so there is no branch on it.
            enter(first, true);
            enter(last, last > first);
            (first + 1..last).for_each(|band| enter(band, true));
            if is_full {
                break;
            }
        }
        for ((top, members), count) in
            Rect::from(size).rows().step_by(1 << shift).zip(members.chunks(share)).zip(counts)
        {
            let mut band = target.crop(Rect::new(0, top, size.width, 1 << shift));
            let in_band = members[..count].iter().map(|&index| textures[usize::from(index)]);
            draw_in_order(
                &mut band,
                in_band.map(|placed| Placed { at: Point { y: placed.at.y - top, ..placed.at }, ..placed }),
            );
        }
    }
}
