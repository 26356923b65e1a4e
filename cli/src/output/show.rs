//! What a subcommand hands to the output.

use std::time::Duration;

use multiplane::screen::Screen;
use multiplane::{Canvas, Color, ImageView, Rate, Size};

/// What a subcommand has to show.
pub struct Show<'a> {
    /// The window's title, and the stem of the file's name when there is nowhere else to go.
    pub name: &'a str,
    pub size: Size,
    /// One loop of what moves, or `None` for a still.
    pub length: Option<Duration>,
    /// The rate when `--fps` gives none, if it matters.
    pub fps: Option<Rate>,
    /// A screen that gets the frames too. With one, only `-o` makes a file.
    pub panel: Option<Box<dyn Screen + 'a>>,
    /// Whether what is drawn depends on the outside world, so that even a file must be made in real time.
    pub is_live: bool,
    /// How a file or a window shows a frame. A terminal and a panel get it as it was drawn.
    pub look: Option<Look<'a>>,
    /// What a terminal shows behind the frame.
    pub backdrop: Color,
}

impl<'a> Show<'a> {
    pub fn still(name: &'a str, size: Size) -> Self {
        Self { name, size, length: None, fps: None, panel: None, is_live: false, look: None, backdrop: Color::BLACK }
    }

    pub fn looping(name: &'a str, size: Size, length: Duration) -> Self {
        Self { length: Some(length), ..Self::still(name, size) }
    }

    pub(super) fn is_still(&self) -> bool {
        self.length.is_none() && self.panel.is_none() && !self.is_live
    }
}

/// Redraws each frame on a transparent canvas of another size.
pub struct Look<'a> {
    pub size: Size,
    pub draw: &'a mut dyn FnMut(&mut Canvas, ImageView),
}
