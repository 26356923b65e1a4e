//! From a font to files, by way of the writer for their format.

use std::borrow::Cow;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fmt, iter};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::{
    BitOrder, Format, Loss, ReadOptions, bdf, bmfont, cells, format, gfx, glyphs, hex, lines, loss, psf, read,
};
use crate::Point;
use crate::formats::{AtomicFile, Error, file};
use crate::text::Font;

/// How to write a font.
#[derive(Clone, Copy, Debug, Default)]
pub struct WriteOptions {
    /// The format, in place of the one for the file's extension.
    pub format: Option<Format>,
    /// An array holds two 32-bit words for each 8×8 glyph, in place of bytes.
    pub words: bool,
    /// Where an array has a row's leftmost pixel.
    pub bit_order: BitOrder,
}

impl WriteOptions {
    /// The options that wrote a file, if Multiplane did.
    pub(super) fn like(file: &[u8]) -> Self {
        let says = |phrase: &str| lines::contains(file, phrase);
        let bit_order = if says("bit-order=msb") { BitOrder::HighFirst } else { BitOrder::LowFirst };
        Self { format: None, words: says("32-bit words"), bit_order }
    }
}

/// A font encoded as files that are not yet saved, and what they would lose of it.
pub struct Export {
    files: Vec<OutputFile>,
    losses: Vec<Loss>,
}

pub(super) struct OutputFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl Export {
    /// What the files do not hold.
    pub fn losses(&self) -> &[Loss] {
        &self.losses
    }

    /// Each file's path and content: the font's first, then a BMFont's pages.
    pub fn files(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.files.iter().map(|file| (&*file.path, &*file.bytes))
    }

    /// Writes the files. None takes its place until all are written.
    pub fn save(&self) -> Result<(), Error> {
        // The pages go first, so that a descriptor never names one that is not there.
        AtomicFile::save_all(self.files.iter().rev().map(|file| (&*file.path, &*file.bytes)))
    }
}

impl fmt::Debug for Export {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Export({:?}, {:?})", self.files[0].path, self.losses)
    }
}

/// Writing files.
impl Font {
    /// Writes the font in the [`Format`] for the file's extension, gzipped if `.gz` follows that.
    /// It returns what the format could not hold.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<Loss>, Error> {
        let export = self.export(path, &WriteOptions::default())?;
        export.save()?;
        Ok(export.losses)
    }

    /// Encodes the font for `path` and touches no file, so that the losses can be weighed first.
    pub fn export(&self, path: impl AsRef<Path>, options: &WriteOptions) -> Result<Export, Error> {
        let path = path.as_ref();
        let export = || {
            let format = options.format.or_else(|| Format::for_path(path)).ok_or_else(|| {
                Error::unsupported("fonts are written as .bdf, .psf, .fnt, .png, .hex, .h (Adafruit GFX), .c or .rs")
            })?;
            let gzip = file::extension(path) == "gz";
            write(self, path, format, options)?.into_export(self, path, format, gzip, &ReadOptions::default())
        };
        export().map_err(|error| error.in_file(path))
    }
}

/// What a writer makes.
#[derive(Default)]
pub(super) struct Draft {
    pub bytes: Vec<u8>,
    /// The files that go beside it.
    pub pages: Vec<OutputFile>,
    /// In a format of cells, where a cell's corner was from the pen.
    pub cell_corner: Option<Point>,
    /// What reading it back would not show.
    pub losses: Vec<Loss>,
    /// It is an existing file with changes, and is read as that file was.
    pub is_revision: bool,
}

impl Draft {
    pub fn new(bytes: impl Into<Vec<u8>>) -> Self {
        Self { bytes: bytes.into(), ..Self::default() }
    }

    pub fn into_export(
        self,
        font: &Font,
        path: &Path,
        format: Format,
        gzip: bool,
        options: &ReadOptions,
    ) -> Result<Export, Error> {
        let mut page = |name: &str| {
            let page = self.pages.iter().find(|page| page.path.ends_with(name));
            page.map(|page| page.bytes.clone())
                .ok_or_else(|| Error::invalid("BMFont cannot name a page after this file"))
        };
        let written = read::decode(format, &self.bytes, path, options, &mut page)?;
        let mut losses = loss::between(font, &written, format, self.cell_corner);
        losses.extend(self.losses);
        let bytes = if gzip { compress(&self.bytes)? } else { self.bytes };
        Ok(Export {
            files: iter::once(OutputFile { path: path.to_owned(), bytes }).chain(self.pages).collect(),
            losses,
        })
    }
}

pub(super) fn write(font: &Font, path: &Path, format: Format, options: &WriteOptions) -> Result<Draft, Error> {
    if font.characters().next().is_none() {
        return Err(Error::unsupported("the font has no characters to write"));
    }
    let font = if format.is_one_bit() { glyphs::one_bit(font)? } else { Cow::Borrowed(font) };
    match format {
        Format::Bdf => Ok(bdf::write(&font)),
        Format::Psf => psf::write(&font),
        Format::BmFont => bmfont::write(&font, path),
        Format::Hex => hex::write(&font),
        Format::Gfx => gfx::write(&font, &format::stem(path)),
        Format::Grid => cells::picture::write(&font),
        Format::CArray | Format::RustArray => cells::array::write(&font, &format::stem(path), format, options),
        Format::Pcf | Format::OpenType | Format::Raw => {
            Err(Error::unsupported(format_args!("Multiplane reads {format} but does not write it")))
        }
    }
}

fn compress(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}
