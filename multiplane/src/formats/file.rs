//! Files on disk: their names, and reading them within the size limit.

mod atomic;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use self::atomic::AtomicFile;
#[cfg(feature = "interrupts")]
pub(crate) use self::atomic::NAMED_DRAFTS;
use super::Error;
use crate::limits;

/// The bytes of a file of at most [`limits::FILE_BYTES`].
pub fn read(path: impl AsRef<Path>) -> Result<Vec<u8>, Error> {
    let read = || {
        let file = File::open(&path)?;
        let length = file.metadata()?.len();
        Error::check_limit("bytes", length, limits::FILE_BYTES)?;
        read_within_limit(file, length as usize)
    };
    read().map_err(|error| error.in_file(&path))
}

/// All that a pipe or a decompressor gives, if that is at most [`limits::FILE_BYTES`].
pub(super) fn read_within_limit(reader: impl Read, expected_length: usize) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::with_capacity(expected_length);
    reader.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Error::check_limit("bytes", bytes.len() as u64, limits::FILE_BYTES)?;
    Ok(bytes)
}

/// The text of a file that a program wrote, without a byte order mark.
#[cfg(feature = "sprites")]
pub(super) fn as_utf8(file: &[u8]) -> Result<&str, Error> {
    let refusal = |at| Error::unsupported("not UTF-8 text").at(super::Place::Offset(at));
    Ok(str::from_utf8(file).map_err(|error| refusal(error.valid_up_to()))?.trim_start_matches('\u{feff}'))
}

/// Whether both paths lead to one file that exists.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// In lower case; empty if there is none.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
