//! Writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::RwLock;

use tempfile::{NamedTempFile, SpooledData, SpooledTempFile, TempPath};

use super::folder_of;
use crate::formats::Error;
use crate::limits;

/// Held for reading while a draft has a name, so that an interrupt can wait until none has.
pub(crate) static NAMED_DRAFTS: RwLock<()> = RwLock::new(());

/// A file that takes its place only on [`commit`](Self::commit). Until then, and if it is dropped,
/// whatever was at its path stays as it was. Its bytes wait under no name, so even a process that
/// is killed leaves nothing behind.
#[derive(Debug)]
pub struct AtomicFile {
    path: PathBuf,
    /// `path` with links followed: saving through a link must not replace the link.
    target: PathBuf,
    bytes: BufWriter<SpooledTempFile>,
}

impl AtomicFile {
    /// Starts a file for `path`, or says now why there can be none.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, Error> {
        /// Beyond this many, the bytes wait on disk.
        const IN_MEMORY: usize = 16 << 20;
        let path = path.as_ref().to_owned();
        let target = fs::canonicalize(&path).unwrap_or_else(|_| end_of_links(&path));
        let _named = NAMED_DRAFTS.read();
        draft_beside(&target).map_err(|error| Error::from(error).in_file(&path))?;
        let bytes = BufWriter::new(SpooledTempFile::new_in(IN_MEMORY, folder_of(&target)));
        Ok(Self { path, target, bytes })
    }

    /// Writes `bytes` as the whole file at `path`.
    pub fn save(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Error> {
        Self::save_all([(path.as_ref(), bytes)])
    }

    /// Writes files that belong together. None takes its place until all are on the disk.
    pub fn save_all<'a>(files: impl IntoIterator<Item = (&'a Path, &'a [u8])>) -> Result<(), Error> {
        let write = |(path, bytes)| {
            let mut file = Self::create(path)?;
            file.write_all(bytes).map_err(|error| Error::from(error).in_file(path))?;
            Ok(file)
        };
        Self::commit_all(files.into_iter().map(write).collect::<Result<_, Error>>()?)
    }

    /// Puts the finished file in its place.
    pub fn commit(self) -> Result<(), Error> {
        Self::commit_all(vec![self])
    }

    fn commit_all(files: Vec<Self>) -> Result<(), Error> {
        let _named = NAMED_DRAFTS.read();
        let mut drafts = Vec::new();
        for Self { path, target, bytes } in files {
            let file = write_draft(bytes, &target).map_err(|error| Error::from(error).in_file(&path))?;
            drafts.push(Draft { file, path, target });
        }
        drafts.into_iter().try_for_each(|Draft { file, path, target }| {
            file.persist(target).map_err(|failure| Error::from(failure.error).in_file(path))
        })
    }
}

/// An [`AtomicFile`] that is whole on the disk, under a hidden name.
struct Draft {
    file: TempPath,
    path: PathBuf,
    target: PathBuf,
}

fn write_draft(bytes: BufWriter<SpooledTempFile>, target: &Path) -> io::Result<TempPath> {
    let mut draft = draft_beside(target)?;
    match bytes.into_inner()?.into_inner() {
        SpooledData::InMemory(bytes) => draft.as_file_mut().write_all(bytes.get_ref())?,
        SpooledData::OnDisk(mut file) => {
            file.rewind()?;
            io::copy(&mut file, draft.as_file_mut())?;
        }
    }
    // A power cut must not swap a good file for one that never reached the disk.
    if target.exists() {
        draft.as_file().sync_data()?;
    }
    Ok(draft.into_temp_path())
}

/// Where `path` leads, if it is a link to a file that is not there yet.
fn end_of_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(limits::NESTING).last().unwrap_or_default()
}

/// A hidden file beside `target`, with the permissions that `target` has or would get.
fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    let old = fs::metadata(target).ok();
    match &old {
        Some(old) if !old.is_file() => return Err(io::Error::other("not a regular file")),
        Some(old) if old.permissions().readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
        _ => {}
    }
    let draft =
        tempfile::Builder::new().prefix(".multiplane-").make_in(folder_of(target), |path| File::create_new(path))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok(draft)
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.bytes.flush()
    }
}

impl Seek for AtomicFile {
    fn seek(&mut self, position: io::SeekFrom) -> io::Result<u64> {
        self.bytes.seek(position)
    }
}
