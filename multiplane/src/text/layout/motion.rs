//! How marked-up glyphs move and when they appear: functions of a glyph's place and the time.

use core::f64::consts::TAU;
use core::time::Duration;

use crate::noise::scramble;
use crate::{Point, Rate, Rect};

/// After this long, every motion repeats.
pub(super) const PERIOD: Duration = Duration::from_secs(1);
const GLYPHS_IN_A_WAVE: usize = 10;
const JOLTS: u32 = 20;

/// How far a glyph strays, in the font's pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Motion {
    pub wave: u8,
    pub shake: u8,
}

impl Motion {
    pub fn is_still(self) -> bool {
        self == Self::default()
    }

    /// Everywhere that `rect` goes.
    pub fn reach(self, rect: Rect) -> Rect {
        if self.is_still() || rect.is_empty() {
            return rect;
        }
        let (shaken, wave) = (rect.inflated(self.shake.into()), i32::from(self.wave));
        shaken.translated((0, -wave)).union(shaken.translated((0, wave)))
    }

    /// Where glyph number `index` is, from its place of rest.
    #[inline]
    pub fn offset(self, index: usize, phase: &Phase) -> Point {
        if self.is_still() {
            return Point::ZERO;
        }
        let lift = libm::round(phase.wave[index % GLYPHS_IN_A_WAVE] * f64::from(self.wave)) as i32;
        let noise = scramble((index as u32).wrapping_mul(JOLTS).wrapping_add(phase.jolt));
        let stray = |noise: u32| ((noise & 0xffff) % (2 * u32::from(self.shake) + 1)) as i32 - i32::from(self.shake);
        Point::new(stray(noise), stray(noise >> 16) - lift)
    }
}

/// What all glyphs share at one time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Phase {
    wave: [f64; GLYPHS_IN_A_WAVE],
    jolt: u32,
}

impl Phase {
    pub fn at(time: Duration) -> Self {
        let time = Duration::from_nanos(time.subsec_nanos().into());
        let turns = |index: usize| time.as_secs_f64() - index as f64 / GLYPHS_IN_A_WAVE as f64;
        Self {
            wave: core::array::from_fn(|index| libm::sin(TAU * turns(index))),
            jolt: Rate::per_second(JOLTS).steps_in(time) as u32,
        }
    }
}

/// Times typed glyphs. Strokes at one rate are counted, not summed, so that they never drift.
#[derive(Default)]
pub(super) struct Typist {
    pub now: Duration,
    rate: Option<Rate>,
    rate_since: Duration,
    strokes: u64,
}

impl Typist {
    /// When the next glyph appears.
    pub fn strike(&mut self, rate: Rate) -> Duration {
        if self.rate != Some(rate) {
            (self.rate, self.rate_since, self.strokes) = (Some(rate), self.now, 0);
        }
        self.strokes += 1;
        self.now = self.rate_since.saturating_add(rate.time_of(self.strokes));
        self.now
    }
}
