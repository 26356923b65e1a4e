use std::fs;
use std::io::Write;

use multiplane::formats::AtomicFile;

use crate::names_in;

#[test]
fn nothing_is_to_be_seen_until_the_commit_however_large_the_file() {
    for length in [3, 20 << 20] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        fs::write(&path, "old").unwrap();
        let mut file = AtomicFile::create(&path).unwrap();
        file.write_all(&vec![7; length]).unwrap();
        file.flush().unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert!(cfg!(windows) || names_in(folder.path()) == ["a"]);
        file.commit().unwrap();
        assert!(fs::read(&path).unwrap() == vec![7; length]);
        assert_eq!(names_in(folder.path()), ["a"]);
    }
}

#[test]
fn a_file_that_cannot_be_written_is_refused_at_the_start() {
    let folder = tempfile::tempdir().unwrap();
    let protected = folder.path().join("protected");
    fs::write(&protected, "old").unwrap();
    let mut permissions = protected.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&protected, permissions).unwrap();
    for path in [folder.path().join("missing/a"), folder.path().to_owned(), protected] {
        let error = AtomicFile::create(&path).unwrap_err();
        assert_eq!(error.file(), Some(&*path));
        assert!(!error.to_string().contains(".multiplane-"), "{error}");
    }
}

#[test]
#[cfg(unix)]
fn saving_keeps_a_link_and_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real"), folder.path().join("link"));
    fs::write(&real, "old").unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    AtomicFile::save(&link, b"new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(&real).unwrap(), b"new");
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
#[cfg(unix)]
fn saving_keeps_a_link_to_a_file_that_is_not_there_yet() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("link");
    std::os::unix::fs::symlink("real", &link).unwrap();
    AtomicFile::save(&link, b"new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(folder.path().join("real")).unwrap(), b"new");
}
