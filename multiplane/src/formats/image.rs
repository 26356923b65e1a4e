//! Image files: PNG, JPEG, GIF, BMP and TGA in, and PNG out.

mod decoder;
pub(crate) mod png;

use std::io::{self, Write};
use std::path::Path;

pub(super) use self::decoder::Decoder;
use super::{AtomicFile, Error};
use crate::{Image, ImageView, Sprite};

impl Image {
    /// Reads a PNG, JPEG, GIF, BMP or TGA file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Decoder::new(&super::read(&path)?, path.as_ref()).and_then(Decoder::decode).map_err(|error| error.in_file(path))
    }

    /// Decodes a PNG, JPEG, GIF or BMP file that is in memory.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        Decoder::new(bytes, Path::new(""))?.decode()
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
        png::write_body(&mut writer, self)?;
        writer.flush()
    }
}
