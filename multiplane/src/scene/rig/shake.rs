//! Screen shake.

use core::time::Duration;

use super::Easing;
use super::progress::Progress;
use crate::noise::scramble;
use crate::scene::Camera;
use crate::{Transform, Vec2};

/// A shake that dies down. It depends only on its seed and the time, so a replay shakes alike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shake {
    /// The farthest that the picture moves at first, in screen pixels on each axis.
    pub strength: Vec2,
    /// The most that it turns at first, in radians.
    pub roll: f64,
    /// The jolts in a second.
    pub frequency: f64,
    /// The time in which it dies down.
    pub length: Duration,
    /// Picks the path.
    pub seed: u32,
    /// Whether it may show what is beyond the rig's bounds. A room of one screen cannot shake otherwise.
    pub leaves_bounds: bool,
}

impl Shake {
    /// A shake of up to `strength` screen pixels.
    pub const fn new(strength: f64, length: Duration) -> Self {
        Self { strength: Vec2::splat(strength), roll: 0.0, frequency: 30.0, length, seed: 0, leaves_bounds: false }
    }

    /// Sets the seed.
    #[must_use]
    pub const fn with_seed(self, seed: u32) -> Self {
        Self { seed, ..self }
    }

    /// Sets the roll.
    #[must_use]
    pub const fn with_roll(self, roll: f64) -> Self {
        Self { roll, ..self }
    }

    /// Shakes `camera` as it is `time` after the start.
    pub fn apply(&self, camera: &mut Camera, time: Duration) {
        let mut progress = Progress::over(self.length);
        progress.advance(time);
        let left = Easing::In.apply(1.0 - progress.share());
        let [x, y, roll] = [0, 1, 2].map(|axis| left * self.noise(axis, time.as_secs_f64() * self.frequency));
        camera.center += Transform::rotate(camera.rotation).apply(self.strength * Vec2::new(x, y) / camera.zoom);
        camera.rotation += self.roll * roll;
    }

    /// A smooth curve from -1 to 1, through a random value at each whole number of `jolts`.
    fn noise(&self, axis: u32, jolts: f64) -> f64 {
        let whole = jolts as u32;
        let [from, to] = [whole, whole.wrapping_add(1)].map(|jolt| {
            scramble(scramble(self.seed).wrapping_add(jolt << 2 | axis)) as i32 as f64 / -f64::from(i32::MIN)
        });
        from + (to - from) * Easing::InOut.apply(jolts - f64::from(whole))
    }
}
