//! Finding the file that another names.

use std::fs;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::file::folder_of;

/// The file that `reference` names in the file `beside`. People write references on systems that take
/// `\` for `/`, and that ignore case and how accents are stored. All that is forgiven where the exact
/// name is not there.
pub(super) fn resolve(beside: &Path, reference: &str) -> PathBuf {
    let (folder, reference) = (beside.parent().unwrap_or(Path::new("")), reference.replace('\\', "/"));
    let exact = folder.join(&reference);
    if exact.exists() {
        return exact;
    }
    let in_any_spelling = Path::new(&reference).iter().try_fold(folder.to_owned(), |folder, name| {
        let exact = folder.join(name);
        if exact.exists() {
            return Some(exact);
        }
        let wanted = folded(name.to_str()?);
        let names = fs::read_dir(folder_of(&exact)).ok()?.flatten().map(|entry| entry.file_name());
        let mut alike = names.filter(|name| name.to_str().is_some_and(|name| folded(name) == wanted));
        // Of two that differ only in spelling, neither is guessed.
        alike.next().filter(|_| alike.next().is_none()).map(|name| folder.join(name))
    });
    in_any_spelling.unwrap_or(exact)
}

fn folded(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}
