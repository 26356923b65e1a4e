//! How a message is placed, and how it moves.

use core::f64::consts::TAU;
use core::str::FromStr;
use core::time::Duration;

use super::{Axis, Direction, NameError, Transition};
use crate::text::{Align, VerticalAlign};
use crate::{Color, Sprite};

/// What a message does between its entry and its exit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Motion {
    /// It stands still if it fits. It scrolls left if it is too wide, and up if it has too many lines.
    #[default]
    Auto,
    /// It stands still.
    Still,
    /// It scrolls through the zone. The next message follows right behind it, if that scrolls the
    /// same way and no effect comes between them.
    Scroll(Direction),
    /// It goes to and fro between the zone's edges.
    Bounce(Axis),
}

impl Motion {
    /// The classic: scrolling left.
    pub const TICKER: Self = Self::Scroll(Direction::Left);
}

/// Reads `auto`, `still`, `left`, `right`, `up`, `down`, `bounce` or `bounce-vertical`.
impl FromStr for Motion {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let motion = match text {
            "auto" => Some(Self::Auto),
            "still" => Some(Self::Still),
            "bounce" => Some(Self::Bounce(Axis::Horizontal)),
            _ => match text.strip_prefix("bounce-") {
                Some(axis) => Axis::named(axis).map(Self::Bounce),
                None => Direction::named(text).map(Self::Scroll),
            },
        };
        motion.ok_or(NameError { expected: "auto, still, left, right, up, down, bounce or bounce-vertical" })
    }
}

/// A sine wave that lifts and lowers the columns. It travels right at the zone's speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wave {
    /// The rows from the middle to a crest.
    pub height: u16,
    /// The columns from one crest to the next.
    pub length: u16,
}

impl Wave {
    /// A wave 32 columns long.
    pub const fn new(height: u16) -> Self {
        Self { height, length: 32 }
    }

    /// How far down `column` is moved at `step`.
    pub(super) fn sag(self, column: i32, step: u64) -> i32 {
        let length = self.length.max(1);
        let phase = (i64::from(column) - (step % u64::from(length)) as i64).rem_euclid(length.into());
        libm::round(libm::sin(TAU * phase as f64 / f64::from(length)) * f64::from(self.height)) as i32
    }
}

/// What [`Effect::Cursor`](super::Effect::Cursor) draws.
#[derive(Clone, Debug)]
pub enum Cursor {
    /// A line of this colour.
    Bar(Color),
    /// A picture that leads a wipe. Other effects draw nothing for it.
    Icon(Sprite),
}

/// How a message plays: it enters, holds, moves and leaves. Times are rounded to whole steps of
/// the zone's speed.
#[derive(Clone, Debug)]
pub struct Style {
    /// What it does while it is on show.
    pub motion: Motion,
    /// How it enters. With a cut, a scrolling message comes in from the edge.
    pub enter: Transition,
    /// How it leaves. With a cut, a scrolling message scrolls out; else it stops once its end shows.
    pub exit: Transition,
    /// How long the entry and the exit each take. With `None` they move at the zone's speed.
    pub effect_time: Option<Duration>,
    /// How long it rests after its entry and at the end of each run. `None` is two seconds for a
    /// still message, and no time for one that moves.
    pub hold: Option<Duration>,
    /// The blank pixels between it and a message that scrolls behind it.
    pub gap: u32,
    /// The time in which it goes off and on again.
    pub blink: Option<Duration>,
    /// A wave that runs through it.
    pub wave: Option<Wave>,
    /// Its place across the zone, unless it moves sideways.
    pub align: Align,
    /// Its place down the zone, unless it moves up or down.
    pub vertical_align: VerticalAlign,
    /// The cursor of its effects.
    pub cursor: Cursor,
}

/// Centred, with no effects.
impl Default for Style {
    fn default() -> Self {
        Self {
            motion: Motion::Auto,
            enter: Transition::default(),
            exit: Transition::default(),
            effect_time: None,
            hold: None,
            gap: 0,
            blink: None,
            wave: None,
            align: Align::Center,
            vertical_align: VerticalAlign::Middle,
            cursor: Cursor::Bar(Color::WHITE),
        }
    }
}

impl From<Motion> for Style {
    fn from(motion: Motion) -> Self {
        Self { motion, ..Self::default() }
    }
}
