//! The job for sources that have one bit a pixel.

use core::mem::MaybeUninit;

use fearless_simd::prelude::*;

use super::brush::{Brush, Cutout, Over};
use super::fetch::Constant;
use super::lanes::{self, Pixels, width};
use super::pipeline::{draw_row, draw_vector};
use super::scratch::Chunk;
use super::{Alpha, Bitmap, Target, dispatch};
use crate::{Point, Rect, Size};

/// Draws `pixel` over the target wherever a bitmap is set. Each comes with its corner.
#[inline]
pub(crate) fn stencil<'a>(target: &mut Target, bitmaps: impl Iterator<Item = (Bitmap<'a>, Point)>, pixel: u32) {
    let mut slots = [MaybeUninit::uninit(); 32];
    let mut chunk = Chunk::new(&mut slots, |bitmaps| stencil_chunk(target, bitmaps, pixel));
    for bitmap in bitmaps {
        chunk.push(bitmap);
    }
    chunk.finish();
}

fn stencil_chunk(target: &mut Target, bitmaps: &[(Bitmap, Point)], pixel: u32) {
    dispatch!(target.level.at_most_256_bits(), simd => match Alpha::of(pixel) {
        Alpha::Opaque => draw_bitmaps(simd, target, bitmaps, pixel, Cutout),
        _ => draw_bitmaps(simd, target, bitmaps, pixel, Over),
    });
}

#[inline(always)]
fn draw_bitmaps<S: Simd>(simd: S, target: &mut Target, bitmaps: &[(Bitmap, Point)], pixel: u32, brush: impl Brush) {
    if const { width::<S>() > 8 } {
        unreachable!("a vector is no wider than a byte");
    }
    let (color, lane_bits) = (Pixels::<S>::splat(simd, pixel), Pixels::<S>::from_fn(simd, |lane| 1 << lane));
    let (size, stride) = (target.size(), target.grid().stride());
    for &(bitmap, at) in bitmaps {
        let Size { width: columns, height } = bitmap.size;
        let fits = |start: i32, length: u32, room: u32| u64::from(start as u32) + u64::from(length) <= room.into();
        if fits(at.x, columns.next_multiple_of(8), size.width) && fits(at.y, height, size.height) {
            // Most glyphs have nothing to clip, and go in whole vectors.
            let first = target.as_mut_ptr().wrapping_add(at.y as usize * stride + at.x as usize);
            let rows = bitmap.inked_rows();
            if columns as usize <= width::<S>() {
                let (lane_bits, mut row) = (lane_bits & ((1 << columns) - 1), first);
                for &byte in &bitmap.bytes[..rows.end.min(bitmap.bytes.len())] {
                    // SAFETY: the target has room for a byte in each of the bitmap's rows.
                    unsafe { draw_vector(simd, row, where_set::<S>(byte, lane_bits, color), brush) };
                    row = row.wrapping_add(stride);
                }
                continue;
            }
            for x in (0..columns as usize).step_by(width::<S>()) {
                let lane_bits = (lane_bits << (x % 8) as u32) & lanes::first_lanes(simd, columns as usize - x);
                for y in rows.clone() {
                    // SAFETY: the bitmap has this row and column, and the target has room for its whole bytes.
                    unsafe {
                        let byte = *bitmap.bytes.get_unchecked(y * bitmap.stride() + x / 8);
                        draw_vector(simd, first.add(y * stride + x), where_set::<S>(byte, lane_bits, color), brush);
                    }
                }
            }
            continue;
        }
        // Strips from top to bottom, none wider than a vector or than what is left of its byte.
        let mut rest = Rect::at(at, bitmap.size).intersection(size.into());
        while !rest.is_empty() {
            let column = (rest.x - at.x) as usize;
            let count = (8 - column % 8).min(width::<S>()).min(rest.width as usize);
            let bytes = bitmap.bytes[(rest.y - at.y) as usize * bitmap.stride() + column / 8..].iter();
            // SAFETY: the strip is on the target, and a constant never runs out.
            unsafe {
                for (row, &byte) in target.rows_from(rest).zip(bytes.step_by(bitmap.stride())) {
                    draw_row(
                        simd,
                        row,
                        count,
                        Constant::<S>(where_set::<S>(byte >> (column % 8), lane_bits, color)),
                        brush,
                    );
                }
            }
            rest = Rect { x: rest.x + count as i32, width: rest.width - count as u32, ..rest };
        }
    }
}

/// `color` in the lanes whose bit is set in `byte`.
#[inline(always)]
fn where_set<S: Simd>(byte: u8, lane_bits: Pixels<S>, color: Pixels<S>) -> Pixels<S> {
    let bits = S::u8s::splat(color.token(), byte).bitcast::<Pixels<S>>() & lane_bits;
    color & !bits.simd_eq(0).to_vector().bitcast::<Pixels<S>>()
}
