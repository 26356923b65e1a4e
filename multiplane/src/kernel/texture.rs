//! Pixels prepared for drawing many times.

use alloc::boxed::Box;
use alloc::vec;

use fearless_simd::prelude::*;

use super::aligned::Rows;
use super::brush::{Cutout, Over, Replace};
use super::lanes::{self, width};
use super::{Alpha, Grid, Target};
use crate::{Point, Rect, Size};

/// Rows are padded to a multiple of this many pixels.
const GROUP: usize = 8;

#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Group([u32; GROUP]);

/// A picture cropped to its ink, classified by its alpha, and padded with transparent pixels so
/// that it can be drawn in whole vectors.
#[derive(Clone)]
pub(crate) struct Texture {
    groups: Box<[Group]>,
    /// Where the stored pixels lie in the picture.
    ink: Rect,
    /// The size with the padding.
    padded: Size,
    alpha: Alpha,
}

impl Texture {
    /// Copies `picture`, with `forced_bits` set in every pixel.
    pub fn new(picture: Grid, forced_bits: u32) -> Self {
        let rows = || (0..picture.size().height).map(|y| picture.row(y));
        let is_ink = |pixel: &u32| pixel | forced_bits != 0;
        let ink_of = |(y, row): (i32, &[u32])| {
            let columns = row.iter().position(is_ink)? as i32..row.iter().rposition(is_ink)? as i32 + 1;
            Some(Rect::spanning(columns, y..y + 1))
        };
        let ink = (0..).zip(rows()).filter_map(ink_of).fold(Rect::default(), Rect::union);
        let ink_rows = || {
            rows().skip(ink.y as usize).take(ink.height as usize).map(|row| &row[ink.x as usize..ink.right() as usize])
        };
        let alpha_of =
            |row: &[u32]| row.iter().fold(Alpha::Opaque, |alpha, pixel| alpha.max(Alpha::of(pixel | forced_bits)));
        let alpha = ink_rows().map(alpha_of).fold(Alpha::Opaque, Alpha::max);

        // Small sprites of one height cost less than mispredicting where each of them ends.
        let height =
            if alpha != Alpha::Opaque && ink.height < 16 { ink.height.next_multiple_of(4) } else { ink.height };
        let padded = Size::new(ink.width.next_multiple_of(GROUP as u32), height);
        let mut groups = vec![Group([0; GROUP]); padded.area() as usize / GROUP].into_boxed_slice();
        for (row, stored) in ink_rows().zip(groups.chunks_exact_mut((padded.width as usize / GROUP).max(1))) {
            for (pixels, group) in row.chunks(GROUP).zip(stored) {
                group.0.iter_mut().zip(pixels).for_each(|(stored, pixel)| *stored = pixel | forced_bits);
            }
        }
        Self { groups, ink, padded, alpha }
    }

    #[inline]
    pub fn ink(&self) -> Rect {
        self.ink
    }

    /// The class of the pixels inside [`ink`](Self::ink).
    #[inline]
    pub fn alpha(&self) -> Alpha {
        self.alpha
    }

    #[inline]
    fn pixels(&self) -> &[u32] {
        // SAFETY: a group is its pixels and nothing else.
        unsafe { core::slice::from_raw_parts(self.groups.as_ptr().cast(), self.groups.len() * GROUP) }
    }

    /// The pixels inside [`ink`](Self::ink).
    #[inline]
    pub fn grid(&self) -> Grid<'_> {
        Grid::new(self.pixels(), self.ink.size(), self.padded.width as usize).expect("the ink fits its padded rows")
    }

    /// The pixel at `point` of the picture; transparent outside it.
    #[inline]
    pub fn pixel(&self, point: Point) -> u32 {
        let (x, y) = (point.x.wrapping_sub(self.ink.x) as u32, point.y.wrapping_sub(self.ink.y) as u32);
        if x < self.ink.width && y < self.ink.height { self.pixels()[(y * self.padded.width + x) as usize] } else { 0 }
    }
}

/// A texture, and where its picture's corner goes.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub texture: &'a Texture,
    pub at: Point,
}

impl Placed<'_> {
    /// Draws the texture over the target.
    pub fn draw(self, target: &mut Target) {
        fearless_simd::dispatch!(target.level.0, simd => self.draw_at(simd, target));
    }

    /// The column and row of the first stored pixel.
    #[inline(always)]
    pub(super) fn corner(self) -> [i64; 2] {
        [i64::from(self.at.x) + i64::from(self.texture.ink.x), i64::from(self.at.y) + i64::from(self.texture.ink.y)]
    }

    #[inline(always)]
    pub(super) fn draw_at<S: Simd>(self, simd: S, target: &mut Target) {
        let (texture, [x, y], size) = (self.texture, self.corner(), target.size());
        let Size { width: stride, height } = texture.padded;
        let columns = if texture.alpha == Alpha::Opaque { texture.ink.width } else { stride };
        let (left, right) = (x.max(0), (x + i64::from(columns)).min(size.width.into()));
        let (top, bottom) = (y.max(0), (y + i64::from(height)).min(size.height.into()));
        if left >= right || top >= bottom {
            return;
        }
        let rect = Rect::new(left as i32, top as i32, (right - left) as u32, (bottom - top) as u32);
        let first = texture.pixels().as_ptr().wrapping_add((top - y) as usize * stride as usize + (left - x) as usize);
        // SAFETY: the rectangle was clipped to the target and to the padded texture.
        let rows = unsafe { Rows::<false>::new(rect, first, stride as isize) };
        #[cfg(target_arch = "x86_64")]
        if (rect.width as usize) < width::<S>()
            && lanes::has_fast_masks::<S>()
            && let Some(half_width) = simd.level().as_avx2().filter(|_| rect.width == 8)
        {
            return draw_rows(half_width, target, rows, texture.alpha);
        }
        draw_rows(simd, target, rows, texture.alpha);
    }
}

#[inline(always)]
fn draw_rows<S: Simd>(simd: S, target: &mut Target, rows: Rows<false>, alpha: Alpha) {
    match alpha {
        Alpha::Opaque => rows.draw_unrolled(simd, target, Replace),
        Alpha::Cutout => rows.draw_unrolled(simd, target, Cutout),
        Alpha::Translucent => rows.draw_unrolled(simd, target, Over),
    }
}
