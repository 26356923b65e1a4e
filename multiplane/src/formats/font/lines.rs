//! The lines of a text format, whatever saved the file.

use std::borrow::Cow;
use std::str::FromStr;
use std::{fmt, iter};

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::formats::{Error, Place};

/// A file's text without its byte order mark, in an encoding of which ASCII is a part.
pub(super) fn as_bytes(file: &[u8]) -> Cow<'_, [u8]> {
    match Encoding::for_bom(file) {
        None => file.into(),
        Some((encoding, mark)) if encoding == UTF_8 => file[mark..].into(),
        Some((encoding, _)) => encoding.decode(file).0.into_owned().into_bytes().into(),
    }
}

/// Names and comments are UTF-8 in new fonts, and Latin-1 in old ones.
pub(super) fn string(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
}

pub(super) fn contains(text: &[u8], phrase: &str) -> bool {
    memchr::memmem::find(text, phrase.as_bytes()).is_some()
}

/// How the file ends its lines.
pub(super) fn ending(text: &[u8]) -> &'static str {
    if all(text).next().is_some_and(|line| line.whole.ends_with(b"\r\n")) { "\r\n" } else { "\n" }
}

/// Adds whole lines to a file, whose last line may have had no ending.
pub(super) fn append(file: &mut Vec<u8>, lines: &str, ending: &str) {
    if file.last().is_some_and(|last| !b"\r\n".contains(last)) {
        file.extend(ending.bytes());
    }
    file.extend(lines.replace('\n', ending).bytes());
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    /// Without the space round it.
    pub text: &'a [u8],
    /// As it is in the file, with its ending.
    pub whole: &'a [u8],
}

/// The lines that are not blank.
pub(super) fn of(text: &[u8]) -> impl Iterator<Item = Line<'_>> {
    all(text).filter(|line| !line.text.is_empty())
}

pub(super) fn all(mut rest: &[u8]) -> impl Iterator<Item = Line<'_>> {
    let mut number = 0;
    iter::from_fn(move || {
        let length = match memchr::memchr2(b'\n', b'\r', rest) {
            Some(end) => end + 1 + usize::from(rest[end..].starts_with(b"\r\n")),
            None => rest.len(),
        };
        let whole = rest.split_off(..length).filter(|whole| !whole.is_empty())?;
        number += 1;
        Some(Line { number, text: whole.trim_ascii(), whole })
    })
}

impl<'a> Line<'a> {
    /// The first word.
    pub fn keyword(self) -> &'a [u8] {
        self.text.split(u8::is_ascii_whitespace).next().unwrap_or_default()
    }

    /// All after the first word.
    pub fn value(self) -> Cow<'a, str> {
        string(self.text[self.keyword().len()..].trim_ascii_start())
    }

    /// The first `N` words after the keyword, as whole numbers.
    pub fn numbers<T: FromStr + Default + Copy, const N: usize>(self) -> Result<[T; N], Error> {
        let (value, mut numbers) = (self.value(), [T::default(); N]);
        let mut words = value.split_ascii_whitespace();
        for number in &mut numbers {
            *number = words.next().and_then(|word| word.parse().ok()).ok_or_else(|| {
                let (keyword, plural) = (string(self.keyword()), if N == 1 { "" } else { "s" });
                self.fault(format_args!("{keyword} needs {N} whole number{plural} in range, not `{value:.40}`"))
            })?;
        }
        Ok(numbers)
    }

    pub fn place(self) -> Place {
        Place::Line(self.number)
    }

    pub fn fault(self, why: impl fmt::Display) -> Error {
        Error::invalid(why).at(self.place())
    }
}
