//! From a file's bytes to a font, by way of the reader for its format.

use std::borrow::Cow;
use std::path::Path;

use flate2::read::MultiGzDecoder;

use super::{Bake, Charset, FontFile, Format, Grid, bdf, bmfont, cells, gfx, hex, lines, opentype, pcf, psf};
use crate::formats::{Cause, Error, file};
use crate::text::Font;

/// What some font files do not say for themselves.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// What the file's codes mean, in place of what it says or what is usual for its format.
    pub charset: Option<Charset>,
    /// Where the glyphs of a picture or of raw bits lie.
    pub grid: Grid,
    /// How outlines become pixels.
    pub bake: Bake,
}

/// Gives the bytes of the BMFont page that has this name.
pub(super) type Pages<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<u8>, Error>;

/// Reading files.
impl Font {
    /// Reads a font file of any [`Format`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_with(path, &ReadOptions::default())
    }

    /// Reads a font file that needs a cell size, or bakes one at a size.
    ///
    /// ```no_run
    /// use multiplane::formats::font::{Bake, Grid, ReadOptions};
    /// use multiplane::text::Font;
    ///
    /// let sheet = Font::load_with("sheet.png", &ReadOptions { grid: Grid::new((8, 8)), ..Default::default() })?;
    /// let title = Font::load_with("serif.ttf", &ReadOptions { bake: Bake::at(32.0), ..Default::default() })?;
    /// # Ok::<(), multiplane::formats::Error>(())
    /// ```
    pub fn load_with(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, Error> {
        FontFile::open(path, options).map(FontFile::into_font)
    }

    /// Reads a font file that is in memory.
    ///
    /// ```
    /// let font = multiplane::text::Font::decode(b"0021:1818181818001800")?;
    /// assert_eq!(font.glyph('!').map(|glyph| glyph.advance), Some(8));
    /// # Ok::<(), multiplane::formats::Error>(())
    /// ```
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        Self::decode_with(bytes, &ReadOptions::default(), |name| {
            Err(Error::unsupported(format_args!("the page {name} is another file: use `Font::decode_with`")))
        })
    }

    /// Reads a font file that is in memory. `page` gives the bytes of a BMFont's page by its name.
    pub fn decode_with(
        bytes: &[u8],
        options: &ReadOptions,
        mut page: impl FnMut(&str) -> Result<Vec<u8>, Error>,
    ) -> Result<Self, Error> {
        let (bytes, name) = (gunzip(bytes.into())?, Path::new(""));
        decode(Format::recognise(&bytes, name), &bytes, name, options, &mut page)
    }
}

pub(super) fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1f, 0x8b, 0x08])
}

pub(super) fn gunzip(bytes: Cow<[u8]>) -> Result<Cow<[u8]>, Error> {
    if !is_gzip(&bytes) {
        return Ok(bytes);
    }
    file::read_within_limit(MultiGzDecoder::new(&*bytes), 0).map(Cow::Owned).map_err(|error| match error.cause() {
        Cause::Io(why) => Error::invalid(format_args!("the gzip stream is broken or cut off: {why}")),
        _ => error,
    })
}

pub(super) fn decode(
    format: Format,
    bytes: &[u8],
    name: &Path,
    options: &ReadOptions,
    pages: Pages,
) -> Result<Font, Error> {
    let mut font = match format {
        Format::Bdf => bdf::read(&lines::as_bytes(bytes), options.charset),
        Format::Pcf => pcf::read(bytes, options.charset),
        Format::Psf => psf::read(bytes, options),
        Format::BmFont => bmfont::read(bytes, options.charset, pages),
        Format::Hex => hex::read(&lines::as_bytes(bytes)),
        Format::OpenType => opentype::read(bytes, &options.bake),
        Format::Gfx => gfx::read(&lines::as_bytes(bytes), options.charset),
        Format::Grid => cells::picture::read(bytes, name, options),
        Format::Raw => cells::raw::read(bytes, name, options),
        Format::CArray | Format::RustArray => cells::array::read(&lines::as_bytes(bytes), options),
    }?;
    font.shrink_to_fit();
    Ok(font)
}
