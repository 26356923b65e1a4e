//! The formats, and how a file's content or name tells which it is.

use std::fmt;
use std::path::Path;

use image::ImageFormat;

use super::{lines, pcf, psf};
use crate::formats::file::extension;

/// A kind of font file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Adobe's Bitmap Distribution Format: `.bdf`.
    Bdf,
    /// X11's Portable Compiled Format. It is only read.
    Pcf,
    /// A Linux console font, version 1 or 2: `.psf`, `.psfu`.
    Psf,
    /// AngelCode's BMFont, read as text, XML, binary or JSON, and written as text: `.fnt`.
    BmFont,
    /// Unifont's hex: `.hex`.
    Hex,
    /// TrueType and OpenType, with outlines or bitmap strikes (OTB). It is only read.
    OpenType,
    /// An Adafruit GFX header: `.h`.
    Gfx,
    /// A picture of equal cells: `.png`.
    Grid,
    /// Cells of bits with no header. It is only read.
    Raw,
    /// Cells of bits as a C array: `.c`.
    CArray,
    /// Cells of bits as a Rust array: `.rs`.
    RustArray,
}

impl Format {
    /// The format that is written for a file's extension. A last `.gz` is passed over.
    pub fn for_path(path: impl AsRef<Path>) -> Option<Self> {
        Some(match &*extension(without_gz(path.as_ref())) {
            "bdf" => Self::Bdf,
            "psf" | "psfu" => Self::Psf,
            "fnt" => Self::BmFont,
            "hex" => Self::Hex,
            "h" => Self::Gfx,
            "png" => Self::Grid,
            "c" => Self::CArray,
            "rs" => Self::RustArray,
            _ => return None,
        })
    }

    /// Whether a pixel can only be on or off.
    pub fn is_one_bit(self) -> bool {
        !matches!(self, Self::BmFont | Self::Grid | Self::OpenType)
    }

    /// The format of a file that is not gzipped. What has no signature is [`Raw`](Self::Raw).
    pub fn recognise(bytes: &[u8], name: &Path) -> Self {
        let starts = |signatures: &[&[u8]]| signatures.iter().any(|signature| bytes.starts_with(signature));
        let is_picture = matches!(
            image::guess_format(bytes),
            Ok(ImageFormat::Png | ImageFormat::Bmp | ImageFormat::Gif | ImageFormat::Jpeg)
        );
        match () {
            _ if starts(&[pcf::SIGNATURE]) => Self::Pcf,
            _ if starts(&[psf::SIGNATURE_1, psf::SIGNATURE_2]) => Self::Psf,
            _ if starts(&[b"BMF\x01", b"BMF\x02", b"BMF\x03"]) => Self::BmFont,
            _ if starts(&[b"OTTO", b"true", b"ttcf", b"wOFF", b"wOF2"]) || is_truetype(bytes) => Self::OpenType,
            _ if is_picture || extension(name) == "tga" => Self::Grid,
            _ => Self::of_text(&lines::as_bytes(bytes)).unwrap_or(Self::Raw),
        }
    }

    fn of_text(text: &[u8]) -> Option<Self> {
        if text.iter().take(1024).any(|&byte| byte < b'\t') {
            return None;
        }
        let first = lines::of(text).find(|line| !line.text.starts_with(b"#") && line.keyword() != b"COMMENT")?;
        let has = |word: &str| lines::contains(text, word);
        let after_digits = first.text.iter().position(|byte| !byte.is_ascii_hexdigit());
        Some(match first.keyword() {
            b"STARTFONT" => Self::Bdf,
            b"info" | b"common" => Self::BmFont,
            _ if after_digits.is_some_and(|digits| digits >= 2 && first.text[digits] == b':') => Self::Hex,
            [b'<', ..] if has("<font") => Self::BmFont,
            [b'{', ..] if has("\"chars\"") => Self::BmFont,
            _ if has("GFXglyph") => Self::Gfx,
            _ if has("= [") || has("= &[") || has("=[") => Self::RustArray,
            _ if has("{") && has("]") && has("=") => Self::CArray,
            _ => return None,
        })
    }
}

/// Four bytes that are mostly zero could as well begin raw glyphs, so a table's name must follow.
fn is_truetype(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0, 1, 0, 0]) && bytes.get(12..14).is_none_or(|tag| tag.iter().all(u8::is_ascii_alphabetic))
}

/// The file's name with neither `.gz` nor its format's extension.
pub(super) fn stem(path: &Path) -> String {
    without_gz(path).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn without_gz(path: &Path) -> &Path {
    path.file_stem().filter(|_| extension(path) == "gz").map_or(path, Path::new)
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Bdf => "BDF",
            Self::Pcf => "PCF",
            Self::Psf => "PSF",
            Self::BmFont => "BMFont",
            Self::Hex => "Unifont hex",
            Self::OpenType => "OpenType",
            Self::Gfx => "Adafruit GFX",
            Self::Grid => "picture grid",
            Self::Raw => "raw glyphs",
            Self::CArray => "C array",
            Self::RustArray => "Rust array",
        })
    }
}
