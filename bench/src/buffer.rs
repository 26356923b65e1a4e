//! Pixels laid out in the same way for every engine.

use multiplane::{Canvas, Image, ImageView, Size};

use crate::options::Options;

/// The pixels in a cache line.
const LINE: usize = 16;

/// Rows of pixels at a known alignment, which stay where they are when the buffer moves.
pub struct Buffer {
    pixels: Vec<u32>,
    start: usize,
    pub size: Size,
    pub stride: usize,
}

impl Buffer {
    /// A frame, with the alignment and padding that the options ask for.
    pub fn frame(size: Size, options: &Options) -> Self {
        Self::laid_out(size, options.padding.into(), options.unaligned.into())
    }

    /// Aligned, with no padding.
    pub fn tight(size: Size) -> Self {
        Self::laid_out(size, 0, 0)
    }

    pub fn copy_of(picture: ImageView) -> Self {
        let mut buffer = Self::tight(picture.size());
        buffer.canvas().rows_mut().zip(picture.rows()).for_each(|(to, from)| to.copy_from_slice(from));
        buffer
    }

    /// The alpha of `picture`, a byte a pixel, in rows of whole words.
    pub fn alpha_of(picture: &Image) -> Self {
        let mut buffer = Self::tight(Size::new(picture.width().div_ceil(4), picture.height()));
        for (to, from) in buffer.canvas().rows_mut().zip(picture.view().rows()) {
            bytemuck::cast_slice_mut(to).iter_mut().zip(from).for_each(|(alpha, pixel)| *alpha = (pixel >> 24) as u8);
        }
        buffer
    }

    fn laid_out(size: Size, padding: usize, misalignment: usize) -> Self {
        let stride = size.width as usize + padding;
        let pixels = vec![0; stride * size.height as usize + LINE + misalignment];
        let start = pixels.as_ptr().align_offset(LINE * size_of::<u32>()) + misalignment;
        Self { pixels, start, size, stride }
    }

    pub fn canvas(&mut self) -> Canvas<'_> {
        Canvas::with_stride(&mut self.pixels[self.start..], self.size.width, self.size.height, self.stride)
            .expect("the buffer was made to fit")
    }

    pub fn to_image(&self) -> Image {
        ImageView::with_stride(&self.pixels[self.start..], self.size.width, self.size.height, self.stride)
            .expect("the buffer was made to fit")
            .to_image()
    }

    pub fn as_mut_ptr(&mut self) -> *mut u32 {
        self.pixels.as_mut_ptr().wrapping_add(self.start)
    }

    /// The bytes from one row to the next.
    pub fn pitch(&self) -> i32 {
        (self.stride * size_of::<u32>()) as i32
    }
}
