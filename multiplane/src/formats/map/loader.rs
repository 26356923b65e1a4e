//! The way in: options, where files come from, and which format a file has.

use std::io;
use std::path::Path;

use super::builder::Builder;
use super::paths::normalized;
use super::{Map, ldtk, tiled};
use crate::formats::{self, Error, reference};

/// Reads maps with options. The format is told by the content, not by the name.
///
/// ```no_run
/// use multiplane::formats::map::Loader;
///
/// let cave = Loader::new().with_level("Cave").load("world.ldtk")?;
/// # Ok::<(), multiplane::formats::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Loader {
    level: Option<String>,
    mirrored_origin: bool,
}

impl Loader {
    /// A loader with no options set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Picks the level of an LDtk project, by its name or iid. The default is the first.
    #[must_use]
    pub fn with_level(self, level: impl Into<String>) -> Self {
        Self { level: Some(level.into()), ..self }
    }

    /// Negates a Tiled map's parallax origin. Tiled's editor does so from version 1.11 on, against its
    /// manual, so a map that was tuned by eye there needs it.
    #[must_use]
    pub fn with_mirrored_origin(self, mirrored_origin: bool) -> Self {
        Self { mirrored_origin, ..self }
    }

    /// Reads a map file, and those that it names.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Map, Error> {
        let root = path.as_ref();
        let on_disk = |path: &Path| match path.to_str() {
            Some(name) if path != root => reference::resolve(Path::new(""), name),
            _ => path.to_owned(),
        };
        let mut map = self.load_with(root, |path| formats::read(on_disk(path)))?;
        map.files = map.files.iter().map(|path| on_disk(path)).collect();
        Ok(map)
    }

    /// Reads the map called `path` from files that are in memory, each with its path.
    pub fn load_from_memory(&self, path: impl AsRef<Path>, files: &[(&str, &[u8])]) -> Result<Map, Error> {
        self.load_with(path, |wanted| {
            let file = files.iter().find(|(path, _)| normalized(Path::new(path)) == normalized(wanted));
            let missing = || io::Error::new(io::ErrorKind::NotFound, "not among the files in memory").into();
            file.map(|(_, bytes)| bytes.to_vec()).ok_or_else(missing)
        })
    }

    /// Reads the map at `path`, and gets each file from `read`: out of an archive, say. That is also the
    /// place to confine a stranger's map to one folder, since a map can name any path.
    pub fn load_with(
        &self,
        path: impl AsRef<Path>,
        mut read: impl FnMut(&Path) -> Result<Vec<u8>, Error>,
    ) -> Result<Map, Error> {
        let (path, mut builder) = (path.as_ref(), Builder::new(&mut read));
        builder.with_text(path, |builder, text| {
            let document = tiled::Document::parse(text)?;
            let root = document.root()?;
            if root.has("jsonVersion") || root.has("__header__") {
                return ldtk::read(builder, path, text, self.level.as_deref());
            }
            if self.level.is_some() {
                return Err(Error::invalid("only an LDtk project has levels to pick from"));
            }
            tiled::read(builder, path, &root, self.mirrored_origin)
        })?;
        Ok(builder.finish())
    }
}
