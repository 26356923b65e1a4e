//! Noticing that a map's files were saved.
//!
//! A map has only a few, so they are looked at by turns. That also catches an editor that saves
//! by renaming, and a file that does not exist yet.

use std::collections::BTreeMap;
use std::iter;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use multiplane::formats::{Cause, Error};

const INTERVAL: Duration = Duration::from_millis(200);

pub struct Watch {
    stamps: BTreeMap<PathBuf, Option<Stamp>>,
    looked_at: Duration,
}

#[derive(PartialEq, Eq)]
struct Stamp {
    modified: SystemTime,
    length: u64,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self { modified: metadata.modified().ok()?, length: metadata.len() })
    }
}

impl Watch {
    pub fn new(files: &[PathBuf]) -> Self {
        let mut watch = Self { stamps: BTreeMap::new(), looked_at: Duration::ZERO };
        watch.add(files);
        watch
    }

    /// A file that is watched already keeps its stamp, so a save during the reading is not missed.
    pub fn add(&mut self, files: impl IntoIterator<Item = impl AsRef<Path>>) {
        for file in files {
            self.stamps.entry(file.as_ref().to_owned()).or_insert_with(|| Stamp::of(file.as_ref()));
        }
    }

    /// Adds the files that an error blames, which may be new to the map.
    pub fn add_files_of(&mut self, error: &anyhow::Error) {
        let chain = iter::successors(error.downcast_ref::<Error>(), |error| match error.cause() {
            Cause::Reference(inner) => Some(inner),
            _ => None,
        });
        self.add(chain.filter_map(Error::file));
    }

    /// Whether any file has changed since this last said so.
    pub fn has_changed(&mut self, now: Duration) -> bool {
        if now < self.looked_at + INTERVAL {
            return false;
        }
        self.looked_at = now;
        let mut has_changed = false;
        for (path, stamp) in &mut self.stamps {
            let current = Stamp::of(path);
            has_changed |= current != *stamp;
            *stamp = current;
        }
        has_changed
    }
}
