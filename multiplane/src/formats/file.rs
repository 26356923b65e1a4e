//! Reading a file within the size limit, and writing one whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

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
pub(crate) fn read_within_limit(reader: impl Read, expected_length: usize) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::with_capacity(expected_length);
    reader.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Error::check_limit("bytes", bytes.len() as u64, limits::FILE_BYTES)?;
    Ok(bytes)
}

/// A file that takes its place only on [`commit`](Self::commit). Until then, and if it is dropped,
/// whatever was at its path stays as it was.
#[derive(Debug)]
pub struct AtomicFile {
    path: PathBuf,
    /// `path` with links followed: saving through a link must not replace the link.
    target: PathBuf,
    draft: BufWriter<NamedTempFile>,
}

impl AtomicFile {
    /// Starts a file for `path`.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref().to_owned();
        let target = fs::canonicalize(&path).unwrap_or_else(|_| path.clone());
        let draft = draft_beside(&target).map_err(|error| Error::from(error).in_file(&path))?;
        Ok(Self { path, target, draft: BufWriter::new(draft) })
    }

    /// Writes `bytes` as the whole file at `path`.
    pub fn save(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Error> {
        let mut file = Self::create(&path)?;
        file.write_all(bytes).map_err(|error| Error::from(error).in_file(path))?;
        file.commit()
    }

    /// Puts the finished file in its place.
    pub fn commit(self) -> Result<(), Error> {
        let commit = || -> io::Result<()> {
            self.draft.into_inner()?.persist(&self.target)?;
            Ok(())
        };
        commit().map_err(|error| Error::from(error).in_file(&self.path))
    }
}

/// A hidden file in the folder of `target`, with the permissions that `target` has or would get.
fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    let old = fs::metadata(target).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("not a regular file"));
    }
    let folder = target.parent().unwrap_or(Path::new("."));
    let draft = tempfile::Builder::new().prefix(".multiplane-").make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok(draft)
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

impl Seek for AtomicFile {
    fn seek(&mut self, position: io::SeekFrom) -> io::Result<u64> {
        self.draft.seek(position)
    }
}
