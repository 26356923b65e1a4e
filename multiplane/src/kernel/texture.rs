//! Pixels prepared for drawing many times.

use alloc::boxed::Box;
use alloc::vec;
use core::ops::Range;

use super::{Alpha, Grid};
use crate::{Point, Rect, Size};

/// Rows are padded to a multiple of this many pixels.
const GROUP: u32 = 8;
const LINE: usize = 16;

/// A cache line, so that no vector straddles two.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Line([u32; LINE]);

/// The values that `x + y` and `x - y` take in a texture's pixels which are not transparent. They
/// cut the empty corners off its rectangle.
#[derive(Clone)]
pub(super) struct Octagon {
    pub sums: Range<i32>,
    pub differences: Range<i32>,
}

impl Octagon {
    /// The columns of row `y` that are inside.
    #[inline(always)]
    pub fn columns(&self, y: i32) -> Range<i32> {
        (self.sums.start - y).max(self.differences.start + y)..(self.sums.end - y).min(self.differences.end + y)
    }
}

/// The kinds of texture that are common enough to be drawn with no loop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Square {
    Opaque8,
    Cutout8,
    Opaque16,
    Cutout16,
}

/// A picture cropped to its ink, classified by its alpha, and padded with transparent pixels so
/// that it can be drawn in whole vectors.
#[derive(Clone)]
pub(crate) struct Texture {
    /// The padded rows, between two transparent margins of more than a row each.
    lines: Box<[Line]>,
    /// Where the stored pixels lie in the picture.
    ink: Rect,
    padded: Size,
    alpha: Alpha,
    octagon: Octagon,
    square: Option<Square>,
}

impl Texture {
    /// Copies `picture`, with `forced_bits` set in every pixel.
    pub fn new(picture: Grid, forced_bits: u32) -> Self {
        let rows = |grid: Grid<'_>| 0..grid.size().height;
        let is_ink = |pixel: &u32| pixel | forced_bits != 0;
        // Bounds in slanted coordinates are found as a rectangle too.
        let (mut ink, mut slanted) = (Rect::default(), Rect::default());
        for (y, row) in rows(picture).map(|y| (y as i32, picture.row(y))) {
            let Some((first, last)) = row.iter().position(is_ink).zip(row.iter().rposition(is_ink)) else { continue };
            let (start, end) = (first as i32, last as i32 + 1);
            ink = ink.union(Rect::spanning(start..end, y..y + 1));
            slanted = slanted.union(Rect::spanning(start + y..end + y, start - y..end - y));
        }
        let slanted = slanted.translated((-ink.x - ink.y, ink.y - ink.x));
        let octagon = Octagon { sums: slanted.columns(), differences: slanted.rows() };

        let picture = picture.crop(ink);
        let alpha_of =
            |y| picture.row(y).iter().fold(Alpha::Opaque, |alpha, pixel| alpha.max(Alpha::of(pixel | forced_bits)));
        let alpha = rows(picture).map(alpha_of).fold(Alpha::Opaque, Alpha::max);

        // Small sprites of one height cost less than mispredicting where each of them ends.
        let height =
            if alpha != Alpha::Opaque && ink.height < 16 { ink.height.next_multiple_of(4) } else { ink.height };
        let padded = Size::new(ink.width.next_multiple_of(GROUP), height);
        let (stride, margin) = (padded.width as usize, margin(padded));
        let mut lines = vec![Line([0; LINE]); (padded.area() as usize + 2 * margin).div_ceil(LINE)].into_boxed_slice();
        // SAFETY: a line is its pixels and nothing else.
        let pixels = unsafe { core::slice::from_raw_parts_mut(lines.as_mut_ptr().cast::<u32>(), lines.len() * LINE) };
        for (y, stored) in rows(picture).zip(pixels[margin..].chunks_mut(stride.max(1))) {
            stored.iter_mut().zip(picture.row(y)).for_each(|(stored, pixel)| *stored = pixel | forced_bits);
        }
        let square = match (alpha, if alpha == Alpha::Opaque { ink.size() } else { padded }) {
            (Alpha::Opaque, Size { width: 8, height: 8 }) => Some(Square::Opaque8),
            (Alpha::Cutout, Size { width: 8, height: 8 }) => Some(Square::Cutout8),
            (Alpha::Opaque, Size { width: 16, height: 16 }) => Some(Square::Opaque16),
            (Alpha::Cutout, Size { width: 16, height: 16 }) => Some(Square::Cutout16),
            _ => None,
        };
        Self { lines, ink, padded, alpha, octagon, square }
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

    /// The size of the ink with its padding.
    #[inline]
    pub(super) fn padded(&self) -> Size {
        self.padded
    }

    #[inline]
    pub(super) fn stride(&self) -> usize {
        self.padded.width as usize
    }

    #[inline]
    pub(super) fn square(&self) -> Option<Square> {
        self.square
    }

    /// Counted from the corner of the ink.
    #[inline]
    pub(super) fn octagon(&self) -> &Octagon {
        &self.octagon
    }

    /// The corner of the ink, from which the padding and the margins may be reached too.
    #[inline]
    pub(super) fn first_pixel(&self) -> *const u32 {
        self.lines.as_ptr().cast::<u32>().wrapping_add(margin(self.padded))
    }

    #[inline]
    fn pixels(&self) -> &[u32] {
        // SAFETY: a line is its pixels and nothing else, and the first margin is left out.
        unsafe { core::slice::from_raw_parts(self.first_pixel(), self.lines.len() * LINE - margin(self.padded)) }
    }

    /// The pixels inside [`ink`](Self::ink).
    #[inline]
    pub fn grid(&self) -> Grid<'_> {
        // SAFETY: the ink is no larger than the grid that it came from, and fits its padded rows.
        unsafe { Grid::new_unchecked(self.pixels(), self.ink.size(), self.stride()) }
    }

    /// The pixel at `point` of the picture; transparent outside it.
    #[inline]
    pub fn pixel(&self, point: Point) -> u32 {
        let (x, y) = (point.x.wrapping_sub(self.ink.x) as u32, point.y.wrapping_sub(self.ink.y) as u32);
        if x < self.ink.width && y < self.ink.height {
            self.pixels()[y as usize * self.stride() + x as usize]
        } else {
            0
        }
    }
}

/// The fewest whole lines that are longer than a row.
#[inline]
fn margin(padded: Size) -> usize {
    (padded.width as usize & !(LINE - 1)) + LINE
}
