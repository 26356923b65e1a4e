//! A folder of pictures, by name, kept up to date as an artist saves them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Index;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::SystemTime;
use std::{fmt, fs, io};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use unicode_normalization::{UnicodeNormalization, is_nfc};
use walkdir::WalkDir;

use super::{Error, file, sprite};
use crate::scene::animation::SpriteSheet;
use crate::{Sampling, Sprite, limits};

const IMAGES: [&str; 6] = ["png", "jpg", "jpeg", "gif", "bmp", "tga"];

/// Every image and Aseprite file in a folder and its subfolders.
///
/// A name is a file's path from the folder, with `/` between its parts on every platform. The
/// extension can be left out unless two files differ only in that.
///
/// ```no_run
/// # let mut image = multiplane::Image::new(64, 64)?;
/// # let mut canvas = image.canvas();
/// use multiplane::{Sampling, formats::assets::Assets};
///
/// let mut assets = Assets::load("art", Sampling::Nearest)?;
/// assets.set_sampling("sky/cloud", Sampling::Smooth)?;
/// assets.watch()?;
///
/// // Each frame:
/// for error in assets.reload().errors {
///     eprintln!("{error}");
/// }
/// canvas.blit(&assets["hero"], (10, 20));
/// # Ok::<(), multiplane::formats::Error>(())
/// ```
#[derive(Debug)]
pub struct Assets {
    folder: PathBuf,
    sampling: Sampling,
    /// By full name.
    assets: BTreeMap<String, Asset>,
    /// The full names that each name without an extension stood for when it was first seen.
    short_names: BTreeMap<String, Vec<String>>,
    /// How each file was when it was last read, with or without success.
    stamps: BTreeMap<PathBuf, Stamp>,
    watch: Option<Watch>,
}

/// What a [reload](Assets::reload) did.
#[derive(Debug, Default)]
pub struct Reload {
    /// The full names of the pictures that are new or changed.
    pub changed: Vec<String>,
    /// Why others could not be read. Each keeps its last good picture.
    pub errors: Vec<Error>,
}

#[derive(Debug)]
struct Asset {
    path: PathBuf,
    sampling: Sampling,
    sheet: SpriteSheet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stamp {
    modified: Option<SystemTime>,
    length: u64,
}

struct Watch {
    events: Receiver<notify::Result<Event>>,
    _watcher: RecommendedWatcher,
}

impl Assets {
    /// Loads `folder`, with one `sampling` for all. Hidden files and files of other kinds are left alone.
    pub fn load(folder: impl AsRef<Path>, sampling: Sampling) -> Result<Self, Error> {
        let folder = folder.as_ref();
        fs::read_dir(folder).map_err(|error| Error::from(error).in_file(folder))?;
        let (assets, short_names, stamps) = Default::default();
        let mut library = Self { folder: folder.to_owned(), sampling, assets, short_names, stamps, watch: None };
        library.reload().errors.into_iter().next().map_or(Ok(library), Err)
    }

    /// The picture of that name: the first frame, if it has more. Indexing gives it too, and panics on an error.
    pub fn sprite(&self, name: &str) -> Result<&Sprite, Error> {
        Ok(&self.sheet(name)?.frames()[0])
    }

    /// The frames and animations of that name. A plain image is a sheet of one frame.
    pub fn sheet(&self, name: &str) -> Result<&SpriteSheet, Error> {
        Ok(&self.find(name)?.1.sheet)
    }

    /// The full names, in order.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.assets.keys().map(String::as_str)
    }

    /// Gives one picture a sampling of its own, which it keeps when it is reloaded.
    pub fn set_sampling(&mut self, name: &str, sampling: Sampling) -> Result<(), Error> {
        let (name, asset) = self.find(name)?;
        let (name, asset) = (name.clone(), Asset::load(&asset.path, sampling)?);
        self.assets.insert(name, asset);
        Ok(())
    }

    /// Has the system tell of changes, so that [`reload`](Self::reload) costs nothing while there are none.
    pub fn watch(&mut self) -> Result<(), Error> {
        let (sender, events) = mpsc::channel();
        // The folder may have changed since it was read.
        sender.send(Ok(Event::default())).expect("the receiver is at hand");
        let start = || {
            let mut watcher = notify::recommended_watcher(sender)?;
            watcher.watch(&self.folder, RecursiveMode::Recursive).map(|()| watcher)
        };
        let watcher = start().map_err(|error| Error::from(io::Error::other(error)).in_file(&self.folder))?;
        self.watch = Some(Watch { events, _watcher: watcher });
        Ok(())
    }

    /// Reads the files that are new or changed. A file that is gone or half saved keeps its last good picture.
    pub fn reload(&mut self) -> Reload {
        let mut reload = Reload::default();
        // Two saves may be too close for a file's time to tell them apart.
        let mut touched = BTreeSet::new();
        if let Some(watch) = &self.watch {
            let mut changes =
                watch.events.try_iter().map(Result::unwrap_or_default).filter(|it| !it.kind.is_access()).peekable();
            if changes.peek().is_none() {
                return reload;
            }
            touched.extend(changes.flat_map(|event| event.paths).filter_map(|path| fs::canonicalize(path).ok()));
        }
        for found in pictures_in(&self.folder.clone()) {
            match found.and_then(|path| self.read_if_changed(path, &touched)) {
                Ok(name) => reload.changed.extend(name),
                Err(error) => reload.errors.push(error),
            }
        }
        let mut short_names = BTreeMap::<String, Vec<String>>::new();
        for name in &reload.changed {
            short_names
                .entry(name.rsplit_once('.').map_or("", |parts| parts.0).to_owned())
                .or_default()
                .push(name.clone());
        }
        // A file that turns up later must not take a name from a running game.
        short_names.append(&mut self.short_names);
        self.short_names = short_names;
        reload
    }

    fn read_if_changed(&mut self, path: PathBuf, touched: &BTreeSet<PathBuf>) -> Result<Option<String>, Error> {
        let metadata = fs::metadata(&path).map_err(|error| Error::from(error).in_file(&path))?;
        let stamp = Stamp { modified: metadata.modified().ok(), length: metadata.len() };
        let is_touched = || !touched.is_empty() && fs::canonicalize(&path).is_ok_and(|path| touched.contains(&path));
        if self.stamps.insert(path.clone(), stamp) == Some(stamp) && !is_touched() {
            return Ok(None);
        }
        let parts = path.strip_prefix(&self.folder).unwrap_or(&path).iter().map(|part| part.to_string_lossy());
        // macOS stores accents apart from their letters, and source code has them composed.
        let name: String = parts.collect::<Vec<_>>().join("/").nfc().collect();
        let sampling = self.assets.get(&name).map_or(self.sampling, |asset| asset.sampling);
        self.assets.insert(name.clone(), Asset::load(&path, sampling)?);
        Ok(Some(name))
    }

    fn find(&self, name: &str) -> Result<(&String, &Asset), Error> {
        if !name.is_ascii() && !is_nfc(name) {
            return self.find(&name.nfc().collect::<String>());
        }
        let full_names = self.short_names.get(name).map_or(&[][..], Vec::as_slice);
        let found = self.assets.get_key_value(name).or_else(|| match full_names {
            [only] => self.assets.get_key_value(only),
            _ => None,
        });
        found.ok_or_else(|| {
            let why = match full_names {
                [] => format!("there is no picture named {name:?}"),
                several => format!("{name:?} could be any of {several:?}: add the extension"),
            };
            Error::from(io::Error::new(io::ErrorKind::NotFound, why)).in_file(&self.folder)
        })
    }
}

impl Index<&str> for Assets {
    type Output = Sprite;

    #[track_caller]
    fn index(&self, name: &str) -> &Sprite {
        match self.sprite(name) {
            Ok(sprite) => sprite,
            Err(error) => panic!("{error}"),
        }
    }
}

impl Asset {
    fn load(path: &Path, sampling: Sampling) -> Result<Self, Error> {
        let sheet = if sprite::is_aseprite(path) {
            SpriteSheet::load_with(path, sampling)?
        } else {
            SpriteSheet::new(Sprite::load(path)?.with_sampling(sampling).into())
        };
        Ok(Self { path: path.to_owned(), sampling, sheet })
    }
}

impl fmt::Debug for Watch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Watch")
    }
}

fn pictures_in(folder: &Path) -> impl Iterator<Item = Result<PathBuf, Error>> {
    let walk = WalkDir::new(folder).min_depth(1).max_depth(limits::NESTING).follow_links(true).sort_by_file_name();
    let is_picture = |path: &Path| IMAGES.contains(&&*file::extension(path)) || sprite::is_aseprite(path);
    let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    walk.into_iter().filter_entry(move |entry| !is_hidden(entry.path())).filter_map(move |entry| match entry {
        Ok(entry) => (entry.file_type().is_file() && is_picture(entry.path())).then(|| Ok(entry.into_path())),
        Err(error) => {
            let path = error.path().unwrap_or(folder).to_owned();
            // A link that leads nowhere, or back up, matters only if it stood for a picture.
            let matters = !is_hidden(&path) && (is_picture(&path) || !path.is_symlink());
            error.into_io_error().filter(|_| matters).map(|error| Err(Error::from(error).in_file(path)))
        }
    })
}
