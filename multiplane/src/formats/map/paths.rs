//! The names of a map's files, wherever those are kept.

use std::path::{Component, Path, PathBuf};

/// The file that `reference` names from within `file`.
pub(super) fn beside(file: &Path, reference: &str) -> PathBuf {
    normalized(&file.parent().unwrap_or(Path::new("")).join(reference.replace('\\', "/")))
}

/// `path` without the `.` and `..` that it can do without, so that one file has one name.
pub(super) fn normalized(path: &Path) -> PathBuf {
    let mut parts = Vec::new();
    for part in path.components().filter(|&part| part != Component::CurDir) {
        match (parts.last(), part) {
            (Some(Component::Normal(_)), Component::ParentDir) => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.into_iter().collect()
}
