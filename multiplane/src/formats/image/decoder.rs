//! Decoding in two steps, so that an image's size can be refused before it costs memory.

use std::io::{self, Cursor};
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::formats::memory::BEST_DEFLATE_RATIO;
use crate::formats::{Error, file, memory};
use crate::kernel::check_size;
use crate::{Image, Size, limits};

/// An image of which only the header has been read.
pub(in crate::formats) struct Decoder<'a>(Box<dyn ImageDecoder + 'a>);

impl<'a> Decoder<'a> {
    /// Reads the header of a file called `name`, and holds it against the limits and the file's length.
    pub fn new(bytes: &'a [u8], name: &Path) -> Result<Self, Error> {
        // TGA has no signature, so only its name can tell.
        let format = image::guess_format(bytes).ok().or((file::extension(name) == "tga").then_some(ImageFormat::Tga));
        let format = format.ok_or_else(|| Error::unsupported("not a PNG, JPEG, GIF, BMP or TGA image"))?;
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        let mut decoder_limits = image::Limits::default();
        decoder_limits.max_alloc = Some(limits::IMAGE_BYTES);
        reader.limits(decoder_limits);
        let decoder = reader.into_decoder().map_err(describe)?;
        let size = Size::from(decoder.dimensions());
        check_size(size)?;
        Error::check_limit("bytes in a decoded image", decoder.total_bytes(), limits::IMAGE_BYTES)?;
        if size.area() > limits::UNBACKED_PIXELS.max(bytes.len() as u64 * most_pixels_a_byte(format)) {
            return Err(Error::invalid(format_args!("the image is cut off: {} bytes cannot hold {size}", bytes.len())));
        }
        // The JPEG decoder would fill in what is missing.
        if format == ImageFormat::Jpeg && !has_jpeg_end(bytes) {
            return Err(cut_off());
        }
        Ok(Self(Box::new(decoder)))
    }

    pub fn size(&self) -> Size {
        self.0.dimensions().into()
    }

    pub fn decode(self) -> Result<Image, Error> {
        let Size { width, height } = self.size();
        Ok(match self.decode_straight()? {
            DynamicImage::ImageRgb8(rgb) => Image::from_rgb8(&rgb, width, height)?,
            other => Image::from_rgba8(&other.into_rgba8(), width, height)?,
        })
    }

    /// With the channels that the file has, and not premultiplied.
    pub fn decode_straight(self) -> Result<DynamicImage, Error> {
        let (size, ours) = (self.size(), self.size().area() * 4);
        // The decoder's pixels and ours exist at once.
        memory::check_available(self.0.total_bytes().max(ours) + ours, format_args!("a {size} image"))?;
        DynamicImage::from_decoder(self.0).map_err(describe)
    }
}

/// A format's best compression.
fn most_pixels_a_byte(format: ImageFormat) -> u64 {
    match format {
        // A pixel can be one bit.
        ImageFormat::Png => BEST_DEFLATE_RATIO * 8,
        // A code of 12 bits stands for up to 4,096.
        ImageFormat::Gif => 4096 * 8 / 12,
        // A block of 8x8 takes a bit.
        ImageFormat::Jpeg => 64 * 8,
        // In BMP and TGA, a run of up to 255 takes two bytes.
        _ => 128,
    }
}

/// Whether the marker of the end follows that of the first scan. A thumbnail before it has its own.
fn has_jpeg_end(file: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END: [u8; 2] = [0xff, 0xd9];
    let mut rest = file.get(2..).unwrap_or_default();
    loop {
        let skipped = match *rest {
            [] => return false,
            [0xff, START_OF_SCAN, ..] => return rest.windows(2).any(|pair| pair == END),
            [0xff, 0xc0..=0xfe, high, low, ..] => 2 + usize::from(u16::from_be_bytes([high, low])),
            _ => 1,
        };
        rest = rest.get(skipped..).unwrap_or_default();
    }
}

fn cut_off() -> Error {
    Error::invalid("the image is cut off")
}

fn describe(error: ImageError) -> Error {
    match error {
        ImageError::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => cut_off(),
        ImageError::Unsupported(what) => Error::unsupported(what),
        other => Error::invalid(other),
    }
}
