//! Reading a file within the size limit, and writing one whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::RwLock;

use tempfile::{NamedTempFile, SpooledData, SpooledTempFile};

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

/// The file that `reference` names in the file `beside`. People write references on systems that
/// take `\` for `/` and ignore case, so both are forgiven where the exact name is not there.
#[allow(dead_code, reason = "only some features read files that name files")]
pub(crate) fn resolve(beside: &Path, reference: &str) -> PathBuf {
    let (folder, reference) = (beside.parent().unwrap_or(Path::new("")), reference.replace('\\', "/"));
    let exact = folder.join(&reference);
    if exact.exists() {
        return exact;
    }
    let in_any_case = Path::new(&reference).iter().try_fold(folder.to_owned(), |folder, name| {
        let exact = folder.join(name);
        if exact.exists() {
            return Some(exact);
        }
        let wanted = name.to_str()?.to_lowercase();
        let names = fs::read_dir(folder_of(&exact)).ok()?.flatten().map(|entry| entry.file_name());
        let mut alike = names.filter(|name| name.to_str().is_some_and(|name| name.to_lowercase() == wanted));
        // Of two that differ only in case, neither is guessed.
        alike.next().filter(|_| alike.next().is_none()).map(|name| folder.join(name))
    });
    in_any_case.unwrap_or(exact)
}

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
        with_draft(&target, |_| Ok(())).map_err(|error| Error::from(error).in_file(&path))?;
        let bytes = BufWriter::new(SpooledTempFile::new_in(IN_MEMORY, folder_of(&target)));
        Ok(Self { path, target, bytes })
    }

    /// Writes `bytes` as the whole file at `path`.
    pub fn save(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Error> {
        let mut file = Self::create(&path)?;
        file.write_all(bytes).map_err(|error| Error::from(error).in_file(path))?;
        file.commit()
    }

    /// Puts the finished file in its place.
    pub fn commit(self) -> Result<(), Error> {
        let commit = |mut draft: NamedTempFile| {
            match self.bytes.into_inner()?.into_inner() {
                SpooledData::InMemory(bytes) => draft.as_file_mut().write_all(bytes.get_ref())?,
                SpooledData::OnDisk(mut file) => {
                    file.rewind()?;
                    io::copy(&mut file, draft.as_file_mut())?;
                }
            }
            // A power cut must not swap a good file for one that never reached the disk.
            if self.target.exists() {
                draft.as_file().sync_data()?;
            }
            draft.persist(&self.target)?;
            Ok(())
        };
        with_draft(&self.target, commit).map_err(|error| Error::from(error).in_file(&self.path))
    }
}

/// Where `path` leads, if it is a link to a file that is not there yet.
fn end_of_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(limits::NESTING).last().unwrap_or_default()
}

/// Lends out a hidden file beside `target`, with the permissions that `target` has or would get.
fn with_draft(target: &Path, work: impl FnOnce(NamedTempFile) -> io::Result<()>) -> io::Result<()> {
    let old = fs::metadata(target).ok();
    match &old {
        Some(old) if !old.is_file() => return Err(io::Error::other("not a regular file")),
        Some(old) if old.permissions().readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
        _ => {}
    }
    let _named = NAMED_DRAFTS.read();
    let draft =
        tempfile::Builder::new().prefix(".multiplane-").make_in(folder_of(target), |path| File::create_new(path))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    work(draft)
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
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
