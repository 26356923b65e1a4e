//! When things that repeat at different rates all line up again.

use core::time::Duration;

use crate::Rate;
use crate::rate::{KILOSECOND, saturating_duration};

/// A loop longer than this, and than each of its parts, would make a file too large to be of use.
const LONGEST_LOOP: Duration = Duration::from_secs(60);

/// An exact time: a fraction of nanoseconds, in its lowest terms.
#[derive(Clone, Copy, Debug)]
pub(super) struct Period {
    nanos: u128,
    over: u128,
}

impl Period {
    pub fn of_steps(steps: i64, speed: Rate) -> Self {
        let (nanos, over) = (steps.max(1) as u128 * KILOSECOND, u128::from(speed.per_kilosecond()));
        let common = gcd(nanos, over);
        Self { nanos: nanos / common, over: over / common }
    }

    pub fn of(time: Duration) -> Self {
        Self { nanos: time.as_nanos().max(1), over: 1 }
    }

    /// Rounded up, as [`Rate::time_of`] does.
    fn duration(self) -> Duration {
        saturating_duration(self.nanos.div_ceil(self.over))
    }

    fn least_multiple(self, other: Self) -> Option<Self> {
        let nanos = (self.nanos / gcd(self.nanos, other.nanos)).checked_mul(other.nanos)?;
        Some(Self { nanos, over: gcd(self.over, other.over) })
    }
}

/// The shortest time that holds each period a whole number of times, or failing that the longest.
pub(super) fn common(mut periods: impl Iterator<Item = Period>) -> Option<Duration> {
    let first = periods.next()?;
    let (mut all, mut longest) = (Some(first), first.duration());
    for period in periods {
        all = all.and_then(|all| all.least_multiple(period));
        longest = longest.max(period.duration());
    }
    Some(all.map(Period::duration).filter(|&all| all <= LONGEST_LOOP).unwrap_or(longest))
}

fn gcd(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { gcd(b, a % b) }
}
