//! From an LED's colour to the values of its channels.

use std::str::FromStr;

use super::PanelError;

/// The order of an LED's channels. It parses from `rgb`, `grb` and so on, with `w` anywhere for a
/// white channel, which then takes over what the other three have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ColorOrder {
    /// Places in `rgbw`.
    sources: [u8; 4],
    has_white: bool,
}

impl ColorOrder {
    /// Red, green, blue.
    pub const RGB: Self = Self { sources: [0, 1, 2, 3], has_white: false };

    /// The channels of one LED: 3 or 4.
    pub const fn channels(self) -> usize {
        if self.has_white { 4 } else { 3 }
    }
}

impl FromStr for ColorOrder {
    type Err = PanelError;

    fn from_str(text: &str) -> Result<Self, PanelError> {
        let letters = text.to_ascii_lowercase();
        let mut order = Self { has_white: letters.len() == 4, ..Self::RGB };
        let refusal = || PanelError::Setting("expected r, g, b and perhaps w in any order, such as grb".into());
        for (source, letter) in (0..).zip("rgbw".chars().take(letters.len().max(3))) {
            *letters.find(letter).and_then(|place| order.sources.get_mut(place)).ok_or_else(refusal)? = source;
        }
        if letters.len() == order.channels() { Ok(order) } else { Err(refusal()) }
    }
}

/// Gamma, brightness and colour order, ready to apply.
#[derive(Debug)]
pub(super) struct Levels {
    order: ColorOrder,
    table: [u8; 256],
}

impl Levels {
    pub fn new(order: ColorOrder, gamma: f64, brightness: f64) -> Result<Self, PanelError> {
        PanelError::unless(gamma > 0.0 && gamma.is_finite(), "the gamma must be above 0")?;
        PanelError::unless((0.0..=1.0).contains(&brightness), "the brightness must be from 0 to 1")?;
        let level = |value: usize| (libm::pow(value as f64 / 255.0, gamma) * brightness * 255.0 + 0.5) as u8;
        Ok(Self { order, table: std::array::from_fn(level) })
    }

    /// Fills `channels` from the colours of `leds`.
    pub fn write(&self, leds: impl Iterator<Item = [u8; 3]>, channels: &mut [u8]) {
        let levels = leds.map(|led| led.map(|value| self.table[usize::from(value)]));
        let sources = self.order.sources.map(|source| usize::from(source % 4));
        if self.order == ColorOrder::RGB {
            channels.as_chunks_mut().0.iter_mut().zip(levels).for_each(|(channels, rgb)| *channels = rgb);
            return;
        }
        for (channels, [r, g, b]) in channels.chunks_exact_mut(self.order.channels()).zip(levels) {
            let white = if self.order.has_white { r.min(g).min(b) } else { 0 };
            let rgbw = [r - white, g - white, b - white, white];
            channels.iter_mut().zip(sources).for_each(|(channel, source)| *channel = rgbw[source]);
        }
    }
}
