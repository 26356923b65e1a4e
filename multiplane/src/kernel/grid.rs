//! Borrowed rectangles of pixels, checked once so that the hot loops need not check again.

use core::fmt;
use core::ops::Range;

use super::SimdLevel;
use crate::{Rect, Size, limits};

/// A size that no picture can have, or a buffer that does not fit its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SizeError {
    /// The size is past [`limits::IMAGE_SIDE`] or [`limits::IMAGE_PIXELS`].
    TooLarge(Size),
    /// Rows would overlap.
    StrideTooShort {
        /// The stride given.
        stride: usize,
        /// The width given.
        width: u32,
    },
    /// The buffer ends before the last row does.
    BufferTooShort {
        /// The pixels in the buffer.
        length: usize,
        /// The size given.
        size: Size,
    },
}

impl fmt::Display for SizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use limits::{IMAGE_PIXELS, IMAGE_SIDE};
        match self {
            Self::TooLarge(size) => {
                write!(f, "{size} is too large: the limit is {IMAGE_SIDE} pixels a side and {IMAGE_PIXELS} in all")
            }
            Self::StrideTooShort { stride, width } => {
                write!(f, "a stride of {stride} is less than the width of {width}")
            }
            Self::BufferTooShort { length, size } => write!(f, "a buffer of {length} pixels is too short for {size}"),
        }
    }
}

impl core::error::Error for SizeError {}

/// Refuses a size past the limits.
pub(crate) fn check_size(size: Size) -> Result<(), SizeError> {
    let fits = size.width.max(size.height) <= limits::IMAGE_SIDE && size.area() <= limits::IMAGE_PIXELS;
    if fits { Ok(()) } else { Err(SizeError::TooLarge(size)) }
}

/// Where rows lie in a buffer. Its size is within the limits, and each pixel's index fits an `i32`.
#[derive(Clone, Copy, Debug)]
struct Layout {
    size: Size,
    stride: usize,
}

impl Layout {
    #[inline]
    fn checked(size: Size, stride: usize, length: usize) -> Result<Self, SizeError> {
        check_size(size)?;
        if stride < size.width as usize {
            return Err(SizeError::StrideTooShort { stride, width: size.width });
        }
        if stride.saturating_mul(size.height as usize) > i32::MAX as usize {
            return Err(SizeError::TooLarge(Size::new(stride.try_into().unwrap_or(u32::MAX), size.height)));
        }
        let layout = Self { size, stride: if size.is_empty() { 0 } else { stride } };
        if layout.length() > length { Err(SizeError::BufferTooShort { length, size }) } else { Ok(layout) }
    }

    /// From the first pixel to the last.
    #[inline]
    fn length(self) -> usize {
        if self.size.is_empty() { 0 } else { (self.size.height as usize - 1) * self.stride + self.size.width as usize }
    }

    /// The part inside `rect`, and the index of its first pixel.
    #[inline]
    fn crop(self, rect: Rect) -> (Self, usize) {
        let rect = rect.intersection(self.size.into());
        if rect.is_empty() {
            return (Self { size: rect.size(), stride: 0 }, 0);
        }
        (Self { size: rect.size(), ..self }, rect.y as usize * self.stride + rect.x as usize)
    }

    #[inline]
    fn row(self, y: u32) -> Range<usize> {
        assert!(y < self.size.height, "row {y} is outside {}", self.size);
        let start = y as usize * self.stride;
        start..start + self.size.width as usize
    }
}

/// Pixels to read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid<'a> {
    /// Starts at the first pixel, and may go on after the last.
    pixels: &'a [u32],
    layout: Layout,
}

impl<'a> Grid<'a> {
    #[inline]
    pub fn new(pixels: &'a [u32], size: Size, stride: usize) -> Result<Self, SizeError> {
        Ok(Self { pixels, layout: Layout::checked(size, stride, pixels.len())? })
    }

    /// # Safety
    /// [`new`](Self::new) must accept the same arguments.
    #[inline]
    pub(super) unsafe fn new_unchecked(pixels: &'a [u32], size: Size, stride: usize) -> Self {
        debug_assert!(Self::new(pixels, size, stride).is_ok());
        Self { pixels, layout: Layout { size, stride } }
    }

    #[inline]
    pub fn size(self) -> Size {
        self.layout.size
    }

    #[inline]
    pub fn stride(self) -> usize {
        self.layout.stride
    }

    #[inline]
    pub fn crop(self, rect: Rect) -> Self {
        let (layout, start) = self.layout.crop(rect);
        Self { pixels: &self.pixels[start..], layout }
    }

    #[inline]
    pub fn row(self, y: u32) -> &'a [u32] {
        &self.pixels[self.layout.row(y)]
    }

    /// All the pixels, if there is no padding between the rows.
    #[inline]
    pub fn as_one_row(self) -> Option<&'a [u32]> {
        (self.layout.stride == self.layout.size.width as usize).then(|| &self.pixels[..self.layout.length()])
    }

    /// All that may be read, from the first pixel on.
    #[inline]
    pub(super) fn buffer(self) -> &'a [u32] {
        self.pixels
    }
}

/// Pixels to draw on. The padding between rows is never read or written.
#[derive(Debug)]
pub(crate) struct Target<'a> {
    pixels: &'a mut [u32],
    layout: Layout,
    pub level: SimdLevel,
    /// The buffer keeps no alpha, so its top byte reads as 255.
    pub opaque: bool,
}

impl<'a> Target<'a> {
    #[inline]
    pub fn new(pixels: &'a mut [u32], size: Size, stride: usize) -> Result<Self, SizeError> {
        let layout = Layout::checked(size, stride, pixels.len())?;
        Ok(Self { pixels, layout, level: SimdLevel::best(), opaque: false })
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.layout.size
    }

    #[inline]
    pub fn grid(&self) -> Grid<'_> {
        Grid { pixels: self.pixels, layout: self.layout }
    }

    #[inline]
    pub fn crop(&mut self, rect: Rect) -> Target<'_> {
        let (layout, start) = self.layout.crop(rect);
        Target { pixels: &mut self.pixels[start..], layout, level: self.level, opaque: self.opaque }
    }

    /// The rows, top to bottom; none if they are empty.
    #[inline]
    pub fn rows(&mut self) -> impl DoubleEndedIterator<Item = &mut [u32]> + ExactSizeIterator {
        let Layout { size, stride } = self.layout;
        self.pixels[..self.layout.length()].chunks_mut(stride.max(1)).map(move |row| &mut row[..size.width as usize])
    }

    /// Bands of `height` rows, top to bottom; the last may be lower.
    pub fn bands(&mut self, height: u32) -> impl ExactSizeIterator<Item = Target<'_>> {
        let Self { layout, level, opaque, .. } = *self;
        let height = height.clamp(1, layout.size.height.max(1));
        let bands = self.pixels[..layout.length()].chunks_mut(layout.stride.max(1) * height as usize);
        bands.enumerate().map(move |(index, pixels)| {
            let size = Size::new(layout.size.width, height.min(layout.size.height - index as u32 * height));
            Target { pixels, layout: Layout { size, ..layout }, level, opaque }
        })
    }

    /// Copies `from` to `to`, as if through a temporary. Both must be inside, and of one size.
    pub fn copy_within(&mut self, from: Rect, to: Rect) {
        let (layout, source) = self.layout.crop(from);
        let (_, destination) = self.layout.crop(to);
        let copy_row = |y| {
            let row = layout.row(y);
            self.pixels.copy_within(source + row.start..source + row.end, destination + row.start);
        };
        let rows = 0..layout.size.height;
        if destination > source { rows.rev().for_each(copy_row) } else { rows.for_each(copy_row) }
    }

    /// The same target as a new value, which the compiler can keep in registers while pixels are stored.
    #[inline(always)]
    pub(super) fn reborrow(&mut self) -> Target<'_> {
        Target { pixels: self.pixels, ..*self }
    }

    /// Row `y`, from column `x` to its end.
    ///
    /// # Safety
    /// (`x`, `y`) must be one of the pixels.
    #[inline(always)]
    pub(super) unsafe fn row_from(&mut self, x: usize, y: usize) -> &mut [u32] {
        debug_assert!(x < self.layout.size.width as usize && y < self.layout.size.height as usize);
        let start = y * self.layout.stride;
        // SAFETY: the layout was checked against the buffer, so it holds each row whole.
        unsafe { self.pixels.get_unchecked_mut(start + x..start + self.layout.size.width as usize) }
    }

    /// The rows of `rect`, each from its left edge to the end of the target's row.
    ///
    /// # Safety
    /// `rect` must be inside the target, and not empty.
    #[inline(always)]
    pub(super) unsafe fn rows_from(&mut self, rect: Rect) -> impl Iterator<Item = &mut [u32]> {
        debug_assert!(Rect::from(self.size()).encloses(rect) && !rect.is_empty());
        let (stride, room) = (self.layout.stride, self.layout.size.width as usize - rect.x as usize);
        let mut next = self.pixels.as_mut_ptr().wrapping_add(rect.y as usize * stride + rect.x as usize);
        (0..rect.height).map(move |_| {
            let row = next;
            next = next.wrapping_add(stride);
            // SAFETY: the buffer holds each row whole, and rows do not overlap.
            unsafe { core::slice::from_raw_parts_mut(row, room) }
        })
    }

    /// The first pixel, from which all the others may be reached.
    #[inline(always)]
    pub(super) fn as_mut_ptr(&mut self) -> *mut u32 {
        self.pixels.as_mut_ptr()
    }
}
