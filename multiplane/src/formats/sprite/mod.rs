//! Aseprite's files and its exported JSON sheets, read as a [`SpriteSheet`].

mod aseprite;
mod blend;
mod compose;
mod document;
mod draft;
mod export;

use std::path::Path;

use super::Error;
use crate::scene::animation::SpriteSheet;
use crate::{Image, ImageView, Sampling};

impl SpriteSheet {
    /// Reads an `.aseprite` or `.ase` file, or an exported `.json` sheet and the image that it names.
    ///
    /// A frame is its visible layers, composed as the editor does. Each tag becomes an animation.
    ///
    /// ```no_run
    /// use multiplane::scene::animation::SpriteSheet;
    ///
    /// let hero = SpriteSheet::load("hero.aseprite")?;
    /// let run = &hero["run"];
    /// # Ok::<(), multiplane::formats::Error>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_with(path.as_ref(), Sampling::Nearest)
    }

    /// Decodes an Aseprite file that is in memory.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        aseprite::read(bytes)?.finish(Sampling::Nearest)
    }

    /// Cuts `image` up as an exported JSON sheet says.
    pub fn from_json<'a>(json: &[u8], image: impl Into<ImageView<'a>>) -> Result<Self, Error> {
        export::Export::parse(json)?.cut(image.into())?.finish(Sampling::Nearest)
    }

    pub(super) fn load_with(path: &Path, sampling: Sampling) -> Result<Self, Error> {
        let load = || {
            let bytes = super::read(path)?;
            if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
                return aseprite::read(&bytes)?.finish(sampling);
            }
            let export = export::Export::parse(&bytes)?;
            let image = Image::load(export.image_beside(path))?;
            export.cut(image.view())?.finish(sampling)
        };
        load().map_err(|error| error.in_file(path))
    }
}
