//! The file that the editor saves to.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use multiplane::formats::Error;
use multiplane::formats::font::{Export, FontFile, Format, Loss, ReadOptions, WriteOptions};
use multiplane::text::{Font, Picture};

pub struct Storage {
    pub path: PathBuf,
    options: ReadOptions,
    /// `None` until a new font is first saved.
    file: Option<FontFile>,
    modified: Option<SystemTime>,
}

/// Where a font is written.
#[derive(Clone, PartialEq)]
pub enum Destination {
    /// Into its own file.
    Own,
    /// Into another, which is its own from then on.
    Moved(PathBuf),
    /// Into another, once.
    Copy(PathBuf),
}

/// A write that is ready, and what the user should weigh before it is made.
pub struct Plan {
    pub destination: Destination,
    pub warnings: Vec<String>,
    export: Export,
}

impl Storage {
    pub fn new(path: PathBuf) -> Self {
        Self { path, options: ReadOptions::default(), file: None, modified: None }
    }

    pub fn opened(path: PathBuf, options: ReadOptions, file: FontFile) -> Self {
        Self { modified: modified(&path), path, options, file: Some(file) }
    }

    pub fn format(&self) -> Option<Format> {
        self.file.as_ref().map(FontFile::format).or_else(|| Format::for_path(&self.path))
    }

    pub fn is_new(&self) -> bool {
        self.file.is_none()
    }

    /// `baseline_matters` only if the user set it: in a format with none it was a guess anyway.
    pub fn plan(&self, font: &Font, destination: Destination, baseline_matters: bool) -> Result<Plan, Error> {
        let destination = match destination {
            Destination::Moved(path) | Destination::Copy(path) if path == self.path => Destination::Own,
            other => other,
        };
        let path = self.path_of(&destination);
        let export = match &self.file {
            Some(file) if destination == Destination::Own => file.revise(font)?,
            _ => font.export(path, &WriteOptions { words: fits_words(font), ..WriteOptions::default() })?,
        };
        let losses = export.losses().iter().filter(|loss| baseline_matters || !matches!(loss, Loss::Baseline(_)));
        let mut warnings: Vec<String> = losses.map(|loss| format!("It {loss}.")).collect();
        if destination == Destination::Own && !self.is_new() {
            warnings
                .extend((modified(path) != self.modified).then(|| "It has changed on disk since it was read.".into()));
        } else {
            let replaced = export.files().filter(|(path, _)| path.exists());
            warnings.extend(replaced.map(|(path, _)| format!("It replaces {}.", path.display())));
        }
        Ok(Plan { destination, warnings, export })
    }

    pub fn write(&mut self, plan: &Plan) -> Result<(), Error> {
        plan.export.save()?;
        if !matches!(plan.destination, Destination::Copy(_)) {
            // A file that is written anew describes itself, and the old options no longer fit it.
            let is_revised =
                plan.destination == Destination::Own && matches!(self.format(), Some(Format::Bdf | Format::Psf));
            let options = if is_revised { self.options.clone() } else { ReadOptions::default() };
            let path = self.path_of(&plan.destination).to_owned();
            let file = FontFile::open(&path, &options)?;
            *self = Self::opened(path, options, file);
        }
        Ok(())
    }

    pub fn path_of<'a>(&'a self, destination: &'a Destination) -> &'a Path {
        match destination {
            Destination::Own => &self.path,
            Destination::Moved(path) | Destination::Copy(path) => path,
        }
    }

    /// The file's name with another ending.
    pub fn sibling(&self, ending: &str) -> PathBuf {
        let is_gzip = self.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
        (if is_gzip { self.path.with_extension("") } else { self.path.clone() }).with_extension(ending)
    }

    /// Saves the font under a name that nothing has, and returns that. It goes beside the file, else
    /// into the current folder, else among the temporary files.
    pub fn rescue(&self, font: &Font) -> Result<PathBuf, Error> {
        let save_in = |folder: &Path| -> Result<PathBuf, Error> {
            let names = (1..).map(|number| self.sibling(&format!("rescued-{number}.{}", roomy_extension(font))));
            let mut paths = names.map(|name| folder.join(name.file_name().unwrap_or_default()));
            let path = paths.find(|path| !path.exists()).expect("there is no end of names");
            font.save(&path)?;
            Ok(path)
        };
        let here = Path::new("");
        save_in(self.path.parent().unwrap_or(here)).or_else(|_| save_in(here)).or_else(|_| save_in(&env::temp_dir()))
    }
}

/// The extension of the format that holds most of a font.
pub fn roomy_extension(font: &Font) -> &'static str {
    let is_one_bit = font.glyphs().all(|(_, glyph)| matches!(glyph.picture, Picture::Bits(_)));
    if is_one_bit && font.kerning_pairs().len() == 0 { "bdf" } else { "fnt" }
}

/// An array of an 8×8 font has the words that the editor shows.
fn fits_words(font: &Font) -> bool {
    font.metrics.height() == 8 && font.bounds().width == 8 && font.bounds().height == 8
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}
