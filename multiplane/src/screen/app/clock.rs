//! How many fixed steps the time that has passed calls for.

use std::time::Duration;

use crate::Rate;

pub(super) struct Clock {
    fps: Rate,
    most_at_once: u64,
    /// The steps taken or given up since the start.
    steps: u64,
}

impl Clock {
    pub(super) fn new(fps: Rate, catch_up: Duration) -> Self {
        Self { fps, most_at_once: fps.steps_in(catch_up).max(1), steps: 0 }
    }

    /// When the next step is due. It is counted from the start, so that delays never add up.
    pub(super) fn next_due(&self) -> Duration {
        self.fps.time_of(self.steps)
    }

    /// The steps to take at `now`.
    pub(super) fn take_steps(&mut self, now: Duration) -> u64 {
        // A display at the same rate calls a little early and a little late by turns. With slack
        // either way, that gives one step each time, and not none and then two.
        let slack = self.fps.time_of(1) / 4;
        let due_at = |time: Duration| (self.fps.steps_in(time) + 1).saturating_sub(self.steps);
        let due = if due_at(now + slack) == 0 { 0 } else { due_at(now.saturating_sub(slack)).max(1) };
        self.steps += due;
        due.min(self.most_at_once)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps_at(hertz: u32, jitter_micros: u64) -> Vec<u64> {
        let mut clock = Clock::new(Rate::per_second(60), Duration::from_millis(200));
        let jitter = Duration::from_micros(jitter_micros);
        let time = |call: u64| Rate::per_second(hertz).time_of(call);
        let jittered = |call| if call % 2 == 0 { time(call) + jitter } else { time(call) - jitter };
        (0..=u64::from(hertz) * 10).map(|call| clock.take_steps(jittered(call))).collect()
    }

    #[test]
    fn a_jittery_display_at_the_same_rate_gets_one_step_a_frame() {
        assert!(steps_at(60, 2000).iter().all(|&steps| steps == 1));
    }

    #[test]
    fn any_display_gets_the_same_steps_in_ten_seconds() {
        for hertz in [24, 30, 75, 144, 240] {
            assert!(steps_at(hertz, 500).iter().sum::<u64>().abs_diff(601) <= 1, "at {hertz} Hz");
        }
    }

    #[test]
    fn a_long_pause_is_given_up() {
        let mut clock = Clock::new(Rate::per_second(60), Duration::from_millis(200));
        assert_eq!(clock.take_steps(Duration::from_secs(3600)), 12);
        assert!(clock.next_due() >= Duration::from_secs(3600));
    }
}
