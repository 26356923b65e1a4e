//! A font with the file that it came from, so that a change can be saved into that file.

use std::fmt;
use std::path::{Path, PathBuf};

use super::export::{self, Draft};
use super::{Export, Format, Loss, ReadOptions, WriteOptions, bdf, format, hex, lines, psf, read};
use crate::formats::{self, Error, reference};
use crate::text::Font;

/// A font file that has been read.
///
/// ```no_run
/// use multiplane::formats::font::{FontFile, ReadOptions};
///
/// let file = FontFile::open("sign.bdf", &ReadOptions::default())?;
/// let mut font = file.font().clone();
/// font.remove('~');
/// file.revise(&font)?.save()?;
/// # Ok::<(), multiplane::formats::Error>(())
/// ```
pub struct FontFile {
    path: PathBuf,
    options: ReadOptions,
    format: Format,
    gzipped: bool,
    bytes: Vec<u8>,
    pages: Vec<PathBuf>,
    font: Font,
}

impl FontFile {
    /// Reads a font file of any [`Format`]. A font that has no name takes the file's.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, Error> {
        let path = path.as_ref();
        let open = || -> Result<Self, Error> {
            let stored = formats::read(path)?;
            let gzipped = read::is_gzip(&stored);
            let bytes = read::gunzip(stored.into())?.into_owned();
            let format = Format::recognise(&bytes, path);
            let mut pages = Vec::new();
            let mut page = |name: &str| {
                let page = reference::resolve(path, name);
                pages.push(page.clone());
                formats::read(page)
            };
            let mut font = read::decode(format, &bytes, path, options, &mut page)?;
            if font.name.is_empty() {
                font.name = format::stem(path);
            }
            Ok(Self { path: path.to_owned(), options: options.clone(), format, gzipped, bytes, pages, font })
        };
        open().map_err(|error| error.in_file(path))
    }

    /// The file's format.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The pictures that a BMFont's glyphs were read from.
    pub fn pages(&self) -> &[PathBuf] {
        &self.pages
    }

    /// The font as it was read.
    pub fn font(&self) -> &Font {
        &self.font
    }

    /// The font, without the file.
    pub fn into_font(self) -> Font {
        self.font
    }

    /// The file with the characters, glyphs and metrics of `edited`, ready to save.
    ///
    /// In BDF and hex only the lines that differ change, and in PSF only the glyphs. Any other
    /// format is written anew, which is a [`Loss::Rewritten`] unless Multiplane wrote the file.
    pub fn revise(&self, edited: &Font) -> Result<Export, Error> {
        let revise = || {
            let (old, options) = (&self.font, &self.options);
            let draft = match self.format {
                Format::Bdf => bdf::revise(&lines::as_bytes(&self.bytes), old, edited, options.charset)?,
                Format::Hex => hex::revise(&lines::as_bytes(&self.bytes), old, edited),
                Format::Psf => psf::revise(&self.bytes, old, edited)?,
                _ => self.rewrite(edited)?,
            };
            let options = if draft.is_revision { options } else { &ReadOptions::default() };
            draft.into_export(edited, &self.path, self.format, self.gzipped, options)
        };
        revise().map_err(|error: Error| error.in_file(&self.path))
    }

    fn rewrite(&self, edited: &Font) -> Result<Draft, Error> {
        let options = WriteOptions::like(&self.bytes);
        let write = |font| export::write(font, &self.path, self.format, &options);
        let mut draft = write(edited)?;
        if !write(&self.font).is_ok_and(|unedited| unedited.bytes == self.bytes) {
            draft.losses.push(Loss::Rewritten);
        }
        Ok(draft)
    }
}

impl fmt::Debug for FontFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FontFile({:?}, {}, {:?})", self.path, self.format, self.font)
    }
}
