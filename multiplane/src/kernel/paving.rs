//! The job for a row of tiles, which share one clip.

use core::num::NonZeroU64;
use core::ops::{BitOr, Range, Sub};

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

impl BitOr for CellSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for CellSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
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

/// Draws the textures in a row of cells, but for cut-outs that need a clip or a loop of their own. Returns these.
#[inline]
pub(crate) fn pave<'a>(
    target: &mut Target,
    row: CellRow,
    texture_in: impl Fn(u32) -> Option<&'a Texture> + Copy,
) -> CellSet {
    let (CellRow { corner, cell, .. }, size, stride) = (row, target.size(), target.grid().stride());
    let (x, y, width) = (i64::from(corner.x), i64::from(corner.y), i64::from(cell.width));
    let (top, bottom) = ((-y).max(0), i64::from(size.height) - y);
    if top >= bottom.min(cell.height.into()) || width == 0 || row.solid | row.cutout == CellSet::default() {
        return CellSet::default();
    }
    let columns = -x..i64::from(size.width) - x;
    // A cut-out's padding may reach out of its cell.
    let leaving = |spare: u32| (columns.start + width - 1) / width..(columns.end - i64::from(spare)) / width;
    let solid = if matches!(cell.width, 8 | 16..=32) { row.solid.within(leaving(0)) } else { CellSet::default() };
    let cutout = if matches!(cell.width, 8 | 16) { row.cutout.within(leaving(GROUP - 1)) } else { CellSet::default() };
    let pixels = target.as_mut_ptr().wrapping_offset((y * stride as i64 + x) as isize);
    let clip = Clip { pixels, stride, cell, columns, rows: top as u32..bottom.min(u32::MAX.into()) as u32 };
    // SAFETY: the clip is the target's, and the cells that are drawn whole are inside it.
    let unfit = dispatch!(target.level, simd => unsafe {
        clip.draw::<_, _, 0>(simd, row.solid - solid, texture_in, Replace)
            | match cell.width {
                8 => clip.draw::<_, _, 8>(simd, solid, texture_in, Replace) | clip.draw::<_, _, 8>(simd, cutout, texture_in, Cutout),
                16 => clip.draw::<_, _, 16>(simd, solid, texture_in, Replace) | clip.draw::<_, _, 16>(simd, cutout, texture_in, Cutout),
                17..=24 => clip.draw::<_, _, 24>(simd, solid, texture_in, Replace),
                _ => clip.draw::<_, _, 32>(simd, solid, texture_in, Replace),
            }
    });
    (row.cutout - cutout) | unfit
}

/// The pixels that can be written, counted from the corner of the first cell, which would be at `pixels`.
struct Clip {
    pixels: *mut u32,
    stride: usize,
    cell: Size,
    columns: Range<i64>,
    rows: Range<u32>,
}

impl Clip {
    /// Draws `cells`, and returns those whose texture does not fit the loop. `WIDTH` is that of the cells
    /// rounded up to whole groups, or 0.
    ///
    /// # Safety
    /// Unless `WIDTH` is 0, the cells must be inside the clip's columns, and for cut-outs a group short of their end.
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
                let columns = self.columns.clone();
                let width = match WIDTH {
                    0 => size.width,
                    // The range tells the compiler how many vectors a row has.
                    24.. => size.width.clamp(WIDTH - GROUP + 1, WIDTH),
                    _ => WIDTH,
                };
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
                    let start = i64::from(cell) * i64::from(width) + i64::from(x);
                    let (mut left, mut right) = (start, start + i64::from(width));
                    if WIDTH == 0 {
                        (left, right) = (left.max(columns.start), right.min(columns.end));
                    }
                    if left >= right {
                        continue;
                    }
                    let block = Block {
                        from: texture.first_pixel().wrapping_add((top - y) as usize * step + (left - start) as usize),
                        step,
                        to: pixels.wrapping_add(top as usize * stride + left as usize),
                        stride,
                        width: (right - left) as u32,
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
