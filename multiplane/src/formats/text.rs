//! Text that people write: playlists and messages.

use std::borrow::Cow;
use std::io::Read;

use super::{Error, Place};
use crate::limits;

/// All the text that `reader` gives, if that is at most [`limits::MESSAGE_BYTES`]. It is UTF-8, or UTF-16
/// after its byte order mark.
pub fn read_message(reader: impl Read) -> Result<String, Error> {
    let (limit, mut bytes) = (limits::MESSAGE_BYTES as u64, Vec::new());
    reader.take(limit + 1).read_to_end(&mut bytes)?;
    Error::check_limit("bytes of text", bytes.len() as u64, limit)?;
    decode(&bytes).map(Cow::into_owned)
}

pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, true) => Err(not_utf8(&text, 1)),
        (text, ..) => Ok(text),
    }
}

/// The error for `garbled`, which starts on `first_line` and has stand-ins for what could not be decoded.
pub(super) fn not_utf8(garbled: &str, first_line: usize) -> Error {
    let before = garbled.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)).unwrap_or(0);
    Error::invalid("this is not UTF-8; save the text as UTF-8").at(Place::Line(first_line + before))
}
