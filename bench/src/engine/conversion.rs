//! Changes of pixel format.

use multiplane::Size;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    /// Premultiplied `0xAARRGGBB`.
    Pixels,
    /// `R G B A` bytes with straight alpha.
    Rgba8,
    Rgb8,
    Rgb565,
}

impl Format {
    pub fn bytes_a_pixel(self) -> usize {
        match self {
            Self::Pixels | Self::Rgba8 => 4,
            Self::Rgb8 => 3,
            Self::Rgb565 => 2,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Conversion {
    pub from: Format,
    pub to: Format,
    /// Whether the picture is known to be opaque, so that alpha needs no arithmetic.
    pub opaque: bool,
    pub size: Size,
}

/// Converts the first buffer into the second. Both must hold the whole picture in tight rows.
pub type Converter = Box<dyn FnMut(&[u32], &mut [u32])>;

impl Conversion {
    /// The words that a buffer in `format` takes.
    pub fn words(&self, format: Format) -> usize {
        (self.size.area() as usize * format.bytes_a_pixel()).div_ceil(4)
    }

    pub(super) fn pitch(&self, format: Format) -> i32 {
        (self.size.width as usize * format.bytes_a_pixel()) as i32
    }

    /// Wraps a rival's call, which is given only buffers that are long enough.
    pub(super) fn checked(self, mut convert: impl FnMut(*const u32, *mut u32) + 'static) -> Converter {
        Box::new(move |from, to| {
            convert(from[..self.words(self.from)].as_ptr(), to[..self.words(self.to)].as_mut_ptr())
        })
    }
}
