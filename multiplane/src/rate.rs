//! Frames and scroll steps, counted in integers so that they never drift.

use core::num::NonZeroU32;
use core::time::Duration;

/// Nanoseconds in the thousand seconds over which a rate is counted.
pub(crate) const KILOSECOND: u128 = 1_000_000_000_000;

/// So many frames, pixels or steps a second, exact to a thousandth.
///
/// ```
/// use multiplane::Rate;
///
/// let (fps, speed) = (Rate::per_second(60), Rate::per_second(30));
/// // In floating point, `246.0 / 60.0 * 30.0` falls just short of 123.
/// assert_eq!(speed.steps_in(fps.time_of(246)), 123);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rate {
    per_kilosecond: NonZeroU32,
}

impl Rate {
    /// A whole number of steps a second, held to the range of [`new`](Self::new).
    pub const fn per_second(steps: u32) -> Self {
        let per_kilosecond = match NonZeroU32::new(steps.saturating_mul(1000)) {
            Some(steps) => steps,
            None => NonZeroU32::MIN,
        };
        Self { per_kilosecond }
    }

    /// The nearest rate to `steps` a second, or `None` outside 0.001 to 4,294,967.
    pub fn new(steps: f64) -> Option<Self> {
        let per_kilosecond = u32::try_from((steps * 1000.0 + 0.5) as u64).ok()?;
        Some(Self { per_kilosecond: NonZeroU32::new(per_kilosecond)? })
    }

    /// The steps in a thousand seconds: the exact form of the rate.
    pub const fn per_kilosecond(self) -> u32 {
        self.per_kilosecond.get()
    }

    /// The steps a second.
    pub const fn as_f64(self) -> f64 {
        self.per_kilosecond() as f64 / 1000.0
    }

    /// The whole steps taken by `time`.
    pub fn steps_in(self, time: Duration) -> u64 {
        u64::try_from(time.as_nanos() * u128::from(self.per_kilosecond()) / KILOSECOND).unwrap_or(u64::MAX)
    }

    /// When step number `step` is taken. It rounds up to a nanosecond, so that whatever else
    /// steps at that instant has stepped too.
    pub fn time_of(self, step: u64) -> Duration {
        saturating_duration((u128::from(step) * KILOSECOND).div_ceil(u128::from(self.per_kilosecond())))
    }
}

pub(crate) fn saturating_duration(nanos: u128) -> Duration {
    Duration::from_nanos_u128(nanos.min(Duration::MAX.as_nanos()))
}
