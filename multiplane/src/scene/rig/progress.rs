//! The clock of a move, a shake or a fade.

use core::time::Duration;

/// How far something that takes a set time has come.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Progress {
    pub elapsed: Duration,
    length: Duration,
}

impl Progress {
    pub fn over(length: Duration) -> Self {
        Self { elapsed: Duration::ZERO, length }
    }

    pub fn advance(&mut self, time: Duration) {
        self.elapsed = self.elapsed.saturating_add(time);
    }

    pub fn is_done(self) -> bool {
        self.elapsed >= self.length
    }

    /// From 0 to 1.
    pub fn share(self) -> f64 {
        if self.is_done() { 1.0 } else { self.elapsed.div_duration_f64(self.length) }
    }
}
