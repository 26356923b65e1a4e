//! How many frames, and how fast.

use std::time::Duration;

use multiplane::Rate;

use crate::values;

/// The options of everything that moves.
#[derive(clap::Args)]
pub struct Timing {
    /// Frames a second [default: 60, 50 for a GIF, or what suits a sign's speed]
    #[arg(long, value_parser = values::rate)]
    pub fps: Option<Rate>,
    /// Stop after so many frames [default: one loop for a file]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), conflicts_with = "seconds")]
    frames: Option<u64>,
    /// Stop after so many seconds
    #[arg(long, value_name = "S", value_parser = values::seconds)]
    seconds: Option<Duration>,
}

impl Timing {
    /// The frames that the options ask for, if they give a length.
    pub fn frames_asked(&self, fps: Rate) -> Option<u64> {
        self.frames.or(self.seconds.map(|length| frames_in(length, fps)))
    }

    pub(super) fn has_length(&self) -> bool {
        self.frames.is_some() || self.seconds.is_some()
    }
}

/// The frames that start before the end, with slack for a length that was rounded up to a nanosecond.
pub(super) fn frames_in(length: Duration, fps: Rate) -> u64 {
    fps.steps_in(length.saturating_sub(Duration::from_nanos(2))).saturating_add(1)
}
