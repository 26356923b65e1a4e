//! Aseprite's files and its exported JSON sheets, read as a [`SpriteSheet`].

mod aseprite;
mod draft;
mod json_sheet;

use std::path::Path;

pub(super) use self::aseprite::Aseprite;
use self::json_sheet::JsonSheet;
use super::{Error, file};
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
        Aseprite::new(bytes)?.all_frames()?.finish(Sampling::Nearest)
    }

    /// Cuts `image` up as an exported JSON sheet says.
    pub fn from_json<'a>(json: &[u8], image: impl Into<ImageView<'a>>) -> Result<Self, Error> {
        JsonSheet::parse(json)?.cut(image.into())?.finish(Sampling::Nearest)
    }

    pub(super) fn load_with(path: &Path, sampling: Sampling) -> Result<Self, Error> {
        let load = || {
            let bytes = super::read(path)?;
            if file::extension(path) != "json" {
                return Aseprite::new(&bytes)?.all_frames()?.finish(sampling);
            }
            let sheet = JsonSheet::parse(&bytes)?;
            let image = Image::load(sheet.image_beside(path))?;
            sheet.cut(image.view())?.finish(sampling)
        };
        load().map_err(|error| error.in_file(path))
    }
}

/// Whether the file is named as Aseprite names its own.
#[cfg(any(feature = "assets", feature = "maps"))]
pub(super) fn is_aseprite(path: &Path) -> bool {
    matches!(&*file::extension(path), "aseprite" | "ase")
}
