//! Which frame shows when.

use alloc::boxed::Box;
use core::time::Duration;

use crate::rate::saturating_duration;

/// The order in which frames play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Direction {
    /// First to last.
    #[default]
    Forward,
    /// Last to first.
    Reverse,
    /// First to last and back. The frames at the turns show once.
    PingPong,
    /// Last to first and back.
    PingPongReverse,
}

/// How often frames play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Repeat {
    /// Without end.
    #[default]
    Forever,
    /// So many passes, after which the last frame shown stays. As in Aseprite, each way of a
    /// ping-pong is one pass.
    Times(u16),
}

/// The durations of some frames and their order. Times are counted in whole nanoseconds.
///
/// ```
/// use std::time::Duration;
/// use multiplane::scene::animation::{Direction, Timeline};
///
/// let timeline = Timeline::new([Duration::from_secs(1); 3]).with_direction(Direction::PingPong);
/// let shown = [0, 1, 2, 3, 4].map(|second| timeline.frame_at(Duration::from_secs(second)));
/// assert_eq!(shown, [0, 1, 2, 1, 0]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Timeline {
    /// When each frame ends in a forward pass.
    ends: Box<[Duration]>,
    direction: Direction,
    repeat: Repeat,
}

impl Timeline {
    /// Frames that last so long each, and loop forward.
    pub fn new(durations: impl IntoIterator<Item = Duration>) -> Self {
        let ends = durations.into_iter().scan(Duration::ZERO, |end, duration| {
            *end = end.saturating_add(duration);
            Some(*end)
        });
        Self { ends: ends.collect(), ..Self::default() }
    }

    /// Sets the order.
    #[must_use]
    pub fn with_direction(self, direction: Direction) -> Self {
        Self { direction, ..self }
    }

    /// Sets how often it plays.
    #[must_use]
    pub fn with_repeat(self, repeat: Repeat) -> Self {
        Self { repeat, ..self }
    }

    /// The order.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// How often it plays.
    pub fn repeat(&self) -> Repeat {
        self.repeat
    }

    /// How long each frame lasts, first to last.
    pub fn durations(&self) -> impl DoubleEndedIterator<Item = Duration> + ExactSizeIterator {
        (0..self.ends.len()).map(|index| self.duration_of(index))
    }

    /// The time after which it starts over.
    pub fn period(&self) -> Duration {
        saturating_duration(self.passes().period())
    }

    /// The time at which it stops, or `None` if it never does.
    pub fn length(&self) -> Option<Duration> {
        self.passes().length(self.repeat).map(saturating_duration)
    }

    /// The index of the frame that shows at `time`. It is 0 if no frame lasts any time.
    pub fn frame_at(&self, time: Duration) -> usize {
        let passes = self.passes();
        let last_instant = passes.length(self.repeat).map_or(u128::MAX, |length| length.saturating_sub(1));
        let Some(time) = time.as_nanos().min(last_instant).checked_rem(passes.period()) else { return 0 };
        let along = if time < passes.first { time } else { passes.back - 1 - (time - passes.first) };
        let along = if self.starts_at_end() { passes.first - 1 - along } else { along };
        self.ends.partition_point(|end| end.as_nanos() <= along)
    }

    pub(super) fn duration_of(&self, frame: usize) -> Duration {
        self.ends[frame] - frame.checked_sub(1).map_or(Duration::ZERO, |before| self.ends[before])
    }

    fn starts_at_end(&self) -> bool {
        matches!(self.direction, Direction::Reverse | Direction::PingPongReverse)
    }

    fn passes(&self) -> Passes {
        let first = self.ends.last().map_or(0, Duration::as_nanos);
        let turns = matches!(self.direction, Direction::PingPong | Direction::PingPongReverse);
        let mut durations = self.durations().map(|duration| duration.as_nanos());
        match durations.next().zip(durations.next_back()) {
            Some((head, tail)) if turns => {
                let (start, turn) = if self.starts_at_end() { (tail, head) } else { (head, tail) };
                Passes { first, back: first - turn, forth: first - start, turns }
            }
            _ => Passes { first, back: first, forth: first, turns: false },
        }
    }
}

/// The nanoseconds that each pass takes. After a turn, a pass leaves out the frame just shown.
struct Passes {
    first: u128,
    back: u128,
    forth: u128,
    turns: bool,
}

impl Passes {
    fn period(&self) -> u128 {
        if self.turns { self.back + self.forth } else { self.first }
    }

    fn length(&self, repeat: Repeat) -> Option<u128> {
        let Repeat::Times(count) = repeat else { return None };
        let Some(later) = u128::from(count).checked_sub(1) else { return Some(0) };
        Some(self.first + later.div_ceil(2) * self.back + later / 2 * self.forth)
    }
}
