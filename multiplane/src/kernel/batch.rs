//! Many textures at once, in the order that suits the cache.
//!
//! Sprites scattered over a large target miss the cache on every row. A dense batch is therefore
//! sorted into bands of rows, each of which stays cached while all its sprites are drawn. A sparse
//! one is drawn as it comes, with the next sprite's rows fetched ahead.

use fearless_simd::prelude::*;

use super::scratch::StackList;
use super::{Placed, Target, lanes};
use crate::Rect;

/// The textures that are gathered before any is drawn.
const CAPACITY: usize = if cfg!(feature = "std") { 1 << 13 } else { 1 << 5 };
const MOST_BANDS: usize = CAPACITY / 32;

/// The pixels in a band: half of a small level-2 cache.
const BAND_PIXELS: u32 = 1 << 16;
/// Below this many pixels, sorting a texture costs more than it saves.
const SMALLEST_WORTH_SORTING: u64 = 128;

/// Draws each texture over the target. The bytes are those of drawing them in order.
#[inline]
pub(crate) fn draw_batch<'a>(target: &mut Target, textures: impl Iterator<Item = Placed<'a>>) {
    StackList::<_, CAPACITY>::in_chunks(textures, |chunk| draw_chunk(target, chunk));
}

fn draw_chunk(target: &mut Target, textures: &[Placed]) {
    let area = target.size().area();
    if area > u64::from(BAND_PIXELS) * 2 && is_dense(textures, area) {
        draw_in_bands(target, textures);
    } else {
        let look_ahead = area > u64::from(BAND_PIXELS) * 8;
        fearless_simd::dispatch!(target.level.0, simd => draw_in_order(simd, target, textures, look_ahead));
    }
}

/// Whether the textures, judged by the first few, cover half of `area` and are worth sorting.
fn is_dense(textures: &[Placed], area: u64) -> bool {
    let sample = &textures[..textures.len().min(32)];
    let mean = sample.iter().map(|placed| placed.texture.ink().size().area()).sum::<u64>() / sample.len() as u64;
    textures.len() > 1 && mean >= SMALLEST_WORTH_SORTING && mean * textures.len() as u64 >= area / 2
}

#[inline(always)]
fn draw_in_order<S: Simd>(simd: S, target: &mut Target, textures: &[Placed], look_ahead: bool) {
    for (index, placed) in textures.iter().enumerate() {
        if let Some(&later) = textures.get(index + 3).filter(|_| look_ahead) {
            prefetch(target, later);
        }
        placed.draw_at(simd, target);
    }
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
fn draw_in_bands(target: &mut Target, mut textures: &[Placed]) {
    let size = target.size();
    let band_height = (BAND_PIXELS / size.width).max(16).max(size.height.div_ceil(MOST_BANDS as u32) * 2);
    let shift = band_height.ilog2();
    let bands_of = |placed: &Placed| {
        let (top, height) = (placed.corner()[1], i64::from(placed.texture.ink().height));
        let (top, bottom) = (top.clamp(0, size.height.into()), (top + height).clamp(0, size.height.into()));
        (top >> shift) as usize..if top < bottom { ((bottom - 1) >> shift) as usize + 1 } else { 0 }
    };
    let mut order = [0u16; CAPACITY * 2];
    while !textures.is_empty() {
        // A counting sort, which keeps the order within each band, of as many as `order` holds.
        let (mut ends, mut entries, mut taken) = ([0u16; MOST_BANDS], 0, 0);
        while let Some(bands) = textures.get(taken).map(bands_of).filter(|bands| entries + bands.len() <= order.len()) {
            (entries, taken) = (entries + bands.len(), taken + 1);
            bands.for_each(|band| ends[band] += 1);
        }
        let mut start = 0;
        ends.iter_mut().for_each(|count| start += core::mem::replace(count, start));
        for (index, placed) in (0..).zip(&textures[..taken]) {
            for band in bands_of(placed) {
                order[usize::from(ends[band])] = index;
                ends[band] += 1;
            }
        }
        let mut start = 0;
        for (top, end) in Rect::from(size).rows().step_by(1 << shift).zip(ends) {
            let mut band = target.crop(Rect::new(0, top, size.width, 1 << shift));
            let members = &order[core::mem::replace(&mut start, end.into())..end.into()];
            fearless_simd::dispatch!(band.level.0, simd => draw_band(simd, &mut band, top, textures, members));
        }
        textures = &textures[taken..];
    }
}

#[inline(always)]
fn draw_band<S: Simd>(simd: S, band: &mut Target, top: i32, textures: &[Placed], members: &[u16]) {
    for &index in members {
        let mut placed = textures[usize::from(index)];
        placed.at.y -= top;
        placed.draw_at(simd, band);
    }
}
