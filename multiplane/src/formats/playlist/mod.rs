//! Playlists: signs described in TOML, with clocks and live text.
//!
//! A [`Playlist`] is only a description. A [`Player`] makes a [`Sign`](crate::sign::Sign) of it, and
//! keeps that up to date with the time of day, standard input and watched files.
//!
//! ```
//! use std::time::{Duration, SystemTime};
//! use multiplane::formats::playlist::{Player, Playlist};
//! use multiplane::Image;
//!
//! let toml = r#"
//!     matrix = [96, 8]
//!
//!     [[zone]]
//!     size = [40, 8]
//!     clock = "%H:%M"
//!
//!     [[zone]]
//!     at = [40, 0]
//!     text = ["Open until six", "Coffee is ready"]
//! "#;
//! let mut player = Player::start(Playlist::parse(toml.as_bytes(), "shop.toml")?)?;
//! let mut leds = Image::new(96, 8)?;
//! player.draw(&mut leds.canvas(), Duration::ZERO, SystemTime::now());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clock;
mod feed;
mod player;
mod read;
mod table;
mod template;

use std::path::{Path, PathBuf};

pub use clock::Clock;
pub use feed::Feed;
pub use player::Player;
pub use template::{Names, Template};

use super::Error;
use crate::sign::{self, Message};
use crate::{Color, Rate, Rect, Size};

/// All that a sign shows.
#[derive(Clone, Debug)]
pub struct Playlist {
    /// The columns and rows of LEDs.
    pub matrix: Size,
    /// The colour of an LED that is off, in a picture of the sign.
    pub unlit: Color,
    /// What each zone shows, bottom to top.
    pub zones: Vec<ZonePlan>,
    /// The files that its fonts and icons were read from.
    pub files: Vec<PathBuf>,
}

impl Playlist {
    /// Reads a playlist, and the fonts and icons that it names.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::parse(&super::read(&path)?, path)
    }

    /// Reads a playlist that is in memory. The files that it names are looked for beside `path`.
    pub fn parse(toml: &[u8], path: impl AsRef<Path>) -> Result<Self, Error> {
        read::playlist(toml, path.as_ref()).map_err(|error| error.in_file(path))
    }
}

/// What one zone shows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ZonePlan {
    /// Its LEDs.
    pub area: Rect,
    /// Its pixels a second.
    pub speed: Rate,
    /// The colour of the LEDs behind its messages.
    pub background: Color,
    /// What it plays in turn, until there is live text.
    pub entries: Vec<Entry>,
    /// The text that replaces those as it comes.
    pub live: Option<LiveText>,
}

/// Text that comes while a sign runs.
#[derive(Clone, Debug)]
pub struct LiveText {
    /// Where it comes from.
    pub feed: Feed,
    /// What it looks like.
    pub template: Template,
}

impl ZonePlan {
    /// A zone that shows nothing yet.
    pub fn new(area: impl Into<Rect>) -> Self {
        Self { area: area.into(), speed: sign::SPEED, background: Color::TRANSPARENT, entries: Vec::new(), live: None }
    }
}

/// One of the things that a zone plays in turn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Entry {
    /// A message that never changes.
    Fixed(Box<Message>),
    /// The time of day, and what it looks like.
    Clock(Clock, Box<Template>),
}
