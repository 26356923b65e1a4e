//! The job for a row of tiles, which share one clip.

use core::num::NonZeroU64;
use core::ops::Range;

use fearless_simd::prelude::*;

use super::aligned::Block;
use super::brush::{Brush, Cutout, Replace};
use super::texture::GROUP;
use super::{Target, Texture, dispatch};
use crate::{Point, Size};

/// Some of 64 cells that lie side by side. It yields their places in the row, from the left.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct CellSet(pub u64);

impl CellSet {
    fn within(self, places: Range<i64>) -> Self {
        let before = |place: i64| 1u64.unbounded_shl(place.clamp(0, 64) as u32).wrapping_sub(1);
        Self(self.0 & before(places.end) & !before(places.start))
    }
}

impl Iterator for CellSet {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        let lowest = NonZeroU64::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

/// Cells side by side, with pictures of their size.
#[derive(Clone, Copy)]
pub(crate) struct CellRow {
    /// The top-left corner of the first.
    pub corner: Point,
    pub cell: Size,
    /// Those whose picture is opaque.
    pub solid: CellSet,
    /// Those whose picture is a cut-out.
    pub cutout: CellSet,
}

/// Draws the textures in a row of cells, but for those that need a clip or a loop of their own. Returns these.
#[inline]
pub(crate) fn pave<'a>(
    target: &mut Target,
    row: CellRow,
    texture_in: impl Fn(u32) -> Option<&'a Texture> + Copy,
) -> CellSet {
    let (CellRow { corner, cell, .. }, size, stride) = (row, target.size(), target.grid().stride());
    let (x, y, width) = (i64::from(corner.x), i64::from(corner.y), i64::from(cell.width));
    let (top, bottom) = ((-y).max(0), i64::from(size.height) - y);
    if top >= bottom.min(cell.height.into()) || width == 0 || row.solid.0 | row.cutout.0 == 0 {
        return CellSet::default();
    }
    // A cut-out's padding may reach out of its cell.
    let leaving = |spare: u32| (width - 1 - x) / width..(i64::from(size.width) - i64::from(spare) - x) / width;
    let (solid, cutout) = (row.solid.within(leaving(0)), row.cutout.within(leaving(GROUP - 1)));
    let pixels = target.as_mut_ptr().wrapping_offset((y * stride as i64 + x) as isize);
    let clip = Clip { pixels, stride, cell, rows: top as u32..bottom.min(u32::MAX.into()) as u32 };
    // SAFETY: the rows and the cells were clipped to the target.
    let unfit = dispatch!(target.level, simd => unsafe {
        match cell.width {
            8 => clip.draw_both::<_, 8>(simd, solid, cutout, texture_in),
            16 => clip.draw_both::<_, 16>(simd, solid, cutout, texture_in),
            _ => clip.draw_both::<_, 0>(simd, solid, cutout, texture_in),
        }
    });
    CellSet((row.solid.0 ^ solid.0) | (row.cutout.0 ^ cutout.0) | unfit.0)
}

/// Some `rows` of cells, the first of which would start at `pixels`.
///
/// Its methods return the cells whose texture does not fit their loop. `WIDTH` is that of the cells, or 0. The
/// rows must be writable in each cell, and for a cut-out up to a group further right.
struct Clip {
    pixels: *mut u32,
    stride: usize,
    cell: Size,
    rows: Range<u32>,
}

impl Clip {
    #[inline(always)]
    unsafe fn draw_both<'a, S: Simd, const WIDTH: u32>(
        &self,
        simd: S,
        solid: CellSet,
        cutout: CellSet,
        texture_in: impl Fn(u32) -> Option<&'a Texture> + Copy,
    ) -> CellSet {
        // SAFETY: the caller's promise.
        unsafe {
            let unfit = self.draw::<S, _, WIDTH>(simd, solid, texture_in, Replace).0;
            CellSet(
                unfit
                    | if const { WIDTH > 0 } {
                        self.draw::<S, _, WIDTH>(simd, cutout, texture_in, Cutout)
                    } else {
                        cutout
                    }
                    .0,
            )
        }
    }

    #[inline(never)]
    unsafe fn draw<'a, S: Simd, B: Brush, const WIDTH: u32>(
        &self,
        simd: S,
        cells: CellSet,
        texture_in: impl Fn(u32) -> Option<&'a Texture>,
        brush: B,
    ) -> CellSet {
        simd.vectorize(
            #[inline(always)]
            move || {
                let (&Self { pixels, stride, cell: size, .. }, rows) = (self, self.rows.clone());
                let width = if WIDTH > 0 { WIDTH } else { size.width };
                let (step, mut unfit) = (width.next_multiple_of(GROUP) as usize, 0);
                for cell in cells {
                    let Some(texture) = texture_in(cell) else { continue };
                    let (ink, extent) = (texture.ink(), texture.extent());
                    // Where a solid one goes is known before it is loaded.
                    let (x, y, height) =
                        if B::REPLACES { (0, 0, size.height) } else { (ink.x as u32, ink.y as u32, extent.height) };
                    if extent != Size::new(width, height) || x >= GROUP {
                        unfit |= 1 << cell;
                        continue;
                    }
                    let (top, bottom) = (y.max(rows.start), (y + height).min(rows.end));
                    let block = Block {
                        from: texture.first_pixel().wrapping_add((top - y) as usize * step),
                        step,
                        to: pixels.wrapping_add(top as usize * stride + (cell * width + x) as usize),
                        stride,
                        width,
                        height: bottom.saturating_sub(top),
                    };
                    // SAFETY: the caller's promise, and these are rows of the texture.
                    unsafe { block.draw(simd, brush, None) };
                }
                CellSet(unfit)
            },
        )
    }
}
