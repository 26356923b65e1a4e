//! Pixels prepared for drawing many times.

use alloc::boxed::Box;
use alloc::vec;

use super::patch::Shape;
use super::survey::{Octagon, Survey};
use super::{Alpha, Grid};
use crate::{Point, Rect, Size};

/// Rows are padded to a multiple of this many pixels.
pub(super) const GROUP: u32 = 8;
const LINE: usize = 16;

/// The side of a [tiny](Texture::is_tiny) texture.
pub(super) const TINY: u32 = 8;

/// A cache line, so that no vector straddles two.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Line([u32; LINE]);

/// A picture cropped to its ink, classified by its alpha, and padded with transparent pixels so
/// that it can be drawn in whole vectors.
#[derive(Clone)]
pub(crate) struct Texture {
    /// The padded rows, between two transparent margins of more than a row each.
    lines: Box<[Line]>,
    /// Where the stored pixels lie in the picture.
    ink: Rect,
    /// The part that is drawn: the ink, with its padding unless that would spoil an opaque one.
    extent: Size,
    stride: u32,
    /// The pixels before the first.
    margin: u32,
    alpha: Alpha,
    octagon: Octagon,
    whole: Option<Shape>,
    is_tiny: bool,
    has_empty_corners: bool,
}

impl Texture {
    /// Copies `picture`, with `forced_bits` set in every pixel.
    pub fn new(picture: Grid, forced_bits: u32) -> Self {
        let Survey { ink, octagon, alpha } = Survey::of(picture, forced_bits);
        let picture = picture.crop(ink);

        // Small sprites of one height cost less than mispredicting where each of them ends.
        let height = if ink.height < 16 { ink.height.next_multiple_of(4) } else { ink.height };
        let padded = Size::new(ink.width.next_multiple_of(GROUP), height);
        let is_tiny = padded == Size::new(TINY, TINY) && alpha == Alpha::Cutout;
        let stride = padded.width as usize;
        let margin = (stride + 1).next_multiple_of(LINE);
        let length = margin + padded.area() as usize + if is_tiny { padded.area() as usize } else { margin };
        let mut lines = vec![Line([0; LINE]); length.div_ceil(LINE)].into_boxed_slice();
        // SAFETY: a line is its pixels and nothing else.
        let pixels = unsafe { core::slice::from_raw_parts_mut(lines.as_mut_ptr().cast::<u32>(), lines.len() * LINE) };
        for (y, stored) in (0..ink.height).zip(pixels[margin..].chunks_mut(stride.max(1))) {
            stored.iter_mut().zip(picture.row(y)).for_each(|(stored, pixel)| *stored = pixel | forced_bits);
        }
        let extent = if alpha == Alpha::Opaque { ink.size() } else { padded };
        // A rectangle's sums and differences each span its width and its height together.
        let spans_in_eighths = (octagon.sums.len() + octagon.differences.len()) * 8;
        let has_empty_corners = ink.width >= 48 && spans_in_eighths < 7 * 2 * (ink.width + ink.height) as usize;
        let (stride, margin) = (stride as u32, margin as u32);
        let whole = (!ink.is_empty() && !has_empty_corners).then(|| Shape::new(extent, stride, alpha));
        Self { lines, ink, extent, stride, margin, alpha, octagon, whole, is_tiny, has_empty_corners }
    }

    /// The same pixels, further from the corner of their picture.
    #[cfg(feature = "sprites")]
    pub fn moved(self, by: Point) -> Self {
        Self { ink: self.ink.translated(by), ..self }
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
    pub(super) fn extent(&self) -> Size {
        self.extent
    }

    #[inline]
    pub(super) fn stride(&self) -> usize {
        self.stride as usize
    }

    /// Its shape as one patch, if that is a good way to draw it.
    #[inline]
    pub(super) fn whole(&self) -> Option<Shape> {
        self.whole
    }

    /// Whether it is wide, and its [`octagon`](Self::octagon) much smaller than its ink.
    #[inline]
    pub(super) fn has_empty_corners(&self) -> bool {
        self.has_empty_corners
    }

    /// Whether it is a cut-out of [`TINY`] rows and columns, with as many transparent rows after them.
    #[inline]
    pub(super) fn is_tiny(&self) -> bool {
        self.is_tiny
    }

    /// Counted from the corner of the ink.
    #[inline]
    pub(super) fn octagon(&self) -> &Octagon {
        &self.octagon
    }

    /// The corner of the ink, from which the padding and the margins may be reached too.
    #[inline]
    pub(super) fn first_pixel(&self) -> *const u32 {
        self.lines.as_ptr().cast::<u32>().wrapping_add(self.margin as usize)
    }

    #[inline]
    fn pixels(&self) -> &[u32] {
        // SAFETY: a line is its pixels and nothing else, and the first margin is left out.
        unsafe { core::slice::from_raw_parts(self.first_pixel(), self.lines.len() * LINE - self.margin as usize) }
    }

    /// The pixels inside [`ink`](Self::ink).
    #[inline]
    pub fn grid(&self) -> Grid<'_> {
        // SAFETY: the ink is no larger than the grid that it came from, and fits its padded rows.
        unsafe { Grid::new_unchecked(self.pixels(), self.ink.size(), self.stride()) }
    }

    /// The pixels inside its [`extent`](Self::extent).
    #[cfg(target_arch = "x86_64")]
    #[inline]
    pub(super) fn padded_grid(&self) -> Grid<'_> {
        // SAFETY: that is no more than its padded rows.
        unsafe { Grid::new_unchecked(self.pixels(), self.extent, self.stride()) }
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
