//! Image files: PNG, JPEG, GIF, BMP and TGA in, and PNG out.

pub(crate) mod png;

use std::io::{self, Cursor, Write};
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::{AtomicFile, Error};
use crate::kernel::check_size;
use crate::{Image, ImageView, Size, Sprite, limits};

impl Image {
    /// Reads a PNG, JPEG, GIF, BMP or TGA file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        decode(&super::read(&path)?, path.as_ref()).map_err(|error| error.in_file(path))
    }

    /// Decodes a PNG, JPEG, GIF or BMP file that is in memory.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        decode(bytes, Path::new(""))
    }

    /// Writes a PNG file, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.view().save(path)
    }
}

impl Sprite {
    /// Reads an image file, as [`Image::load`] does.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Image::load(path).map(Self::from)
    }
}

impl ImageView<'_> {
    /// Writes a PNG file, whole or not at all.
    pub fn save(self, path: impl AsRef<Path>) -> Result<(), Error> {
        let mut file = AtomicFile::create(&path)?;
        self.write_png(&mut file).map_err(|error| Error::from(error).in_file(path))?;
        file.commit()
    }

    /// Encodes the picture as PNG.
    pub fn write_png(self, mut writer: impl Write) -> io::Result<()> {
        png::write_header(&mut writer, self.size())?;
        png::compress(self).iter().try_for_each(|data| png::write_chunk(&mut writer, b"IDAT", &[data]))?;
        png::write_chunk(&mut writer, b"IEND", &[])?;
        writer.flush()
    }
}

/// Decodes the bytes of an image file called `name`.
pub(crate) fn decode(bytes: &[u8], name: &Path) -> Result<Image, Error> {
    let image = decode_straight(bytes, name)?;
    let (width, height) = (image.width(), image.height());
    Ok(match image {
        DynamicImage::ImageRgb8(rgb) => Image::from_rgb8(&rgb, width, height)?,
        other => Image::from_rgba8(&other.into_rgba8(), width, height)?,
    })
}

/// As [`decode`], but with the channels that the file has, and not premultiplied.
pub(crate) fn decode_straight(bytes: &[u8], name: &Path) -> Result<DynamicImage, Error> {
    // TGA has no signature, so only its name can tell.
    let named = ImageFormat::from_path(name).ok().filter(|&format| format == ImageFormat::Tga);
    let format = image::guess_format(bytes).ok().or(named);
    let format = format.ok_or_else(|| Error::unsupported("not a PNG, JPEG, GIF, BMP or TGA image"))?;
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder_limits = image::Limits::default();
    decoder_limits.max_alloc = Some(limits::IMAGE_PIXELS * 4);
    reader.limits(decoder_limits);
    let decoder = reader.into_decoder().map_err(describe)?;
    let size = Size::from(decoder.dimensions());
    check_size(size)?;
    Error::check_limit("bytes in a decoded image", decoder.total_bytes(), limits::IMAGE_PIXELS * 4)?;
    // The decoder's pixels and ours exist at once, and a failed allocation in either would abort.
    if !can_allocate(decoder.total_bytes().max(size.area() * 4) + size.area() * 4) {
        let why = format!("there is not enough memory for a {size} image");
        return Err(io::Error::new(io::ErrorKind::OutOfMemory, why).into());
    }
    DynamicImage::from_decoder(decoder).map_err(describe)
}

/// Whether the system grants so many bytes. None is touched.
fn can_allocate(bytes: u64) -> bool {
    let mut room = Vec::<u8>::new();
    let is_granted = usize::try_from(bytes).is_ok_and(|bytes| room.try_reserve_exact(bytes).is_ok());
    // An allocation that nothing sees may be optimised away.
    std::hint::black_box(&room);
    is_granted
}

fn describe(error: ImageError) -> Error {
    match error {
        ImageError::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            Error::invalid("the image is cut off")
        }
        ImageError::Unsupported(what) => Error::unsupported(what),
        other => Error::invalid(other),
    }
}
