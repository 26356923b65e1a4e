//! Aseprite's blend modes.
//!
//! The canvas's would not do. The editor works on straight alpha with roundings of its own, weighs
//! a mode differently where pixels are translucent, and has six more modes.

use aseprite_loader::binary::blend_mode::BlendMode;

use crate::Color;
use crate::color::product;

/// What becomes of `under` when `source` is drawn on it.
#[inline]
pub(super) fn blend(mode: BlendMode, under: Color, source: Color, opacity: u8) -> Color {
    let source = source.with_alpha(product(source.a, opacity));
    let plain = over(under, source);
    if mode == BlendMode::Normal || under.a == 0 || source.a == 0 {
        return plain;
    }
    let [r, g, b] = mix(mode, channels(under), channels(source));
    let mixed = over(under, Color { r, g, b, ..source });
    // The mode counts only as far as there is something for it to act on.
    [under.a, product(under.a, source.a)].into_iter().fold(plain, |color, share| {
        each_channel(color, mixed, plain.a, |from, to| {
            let scaled = (to - from) * i32::from(share) + 128;
            from + ((scaled + (scaled >> 8)) >> 8)
        })
    })
}

#[inline]
fn over(under: Color, source: Color) -> Color {
    match (under.a, source.a) {
        (0, _) | (_, 255) => source,
        (_, 0) => under,
        _ => {
            let alpha = source.a + (under.a - product(under.a, source.a));
            each_channel(under, source, alpha, |from, to| from + (to - from) * i32::from(source.a) / i32::from(alpha))
        }
    }
}

fn channels(color: Color) -> [u8; 3] {
    [color.r, color.g, color.b]
}

fn each_channel(from: Color, to: Color, alpha: u8, combine: impl Fn(i32, i32) -> i32) -> Color {
    let channel = |from: u8, to: u8| combine(from.into(), to.into()) as u8;
    Color::rgba(channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), alpha)
}

/// The colour that a mode makes of two opaque ones.
fn mix(mode: BlendMode, under: [u8; 3], source: [u8; 3]) -> [u8; 3] {
    let shares = |color: [u8; 3]| Shares(color.map(|channel| f64::from(channel) / 255.0));
    // The colours that give the result its hue, its saturation and its luminosity.
    let (hue, saturation, luminosity) = match mode {
        BlendMode::Hue => (source, Some(under), under),
        BlendMode::Saturation => (under, Some(source), under),
        BlendMode::Color => (source, None, under),
        BlendMode::Luminosity => (under, None, source),
        _ => return [0, 1, 2].map(|index| mix_channel(mode, under[index], source[index])),
    };
    let color = saturation.map_or(shares(hue), |model| shares(hue).with_saturation_of(shares(model)));
    color.with_luminosity_of(shares(luminosity)).0.map(|share| (share * 255.0) as u8)
}

fn mix_channel(mode: BlendMode, under: u8, source: u8) -> u8 {
    let quotient = |a: u8, b: u8| match a {
        0 => 0,
        _ if a >= b => 255,
        _ => ((u16::from(a) * 255 + u16::from(b) / 2) / u16::from(b)) as u8,
    };
    match mode {
        BlendMode::Multiply => product(under, source),
        BlendMode::Screen => under + (source - product(under, source)),
        BlendMode::Overlay => mix_channel(BlendMode::HardLight, source, under),
        BlendMode::Darken => under.min(source),
        BlendMode::Lighten => under.max(source),
        BlendMode::ColorDodge => quotient(under, !source),
        BlendMode::ColorBurn => !quotient(!under, source),
        BlendMode::HardLight if source < 128 => product(under, source * 2),
        BlendMode::HardLight => mix_channel(BlendMode::Screen, under, (source - 128) * 2 + 1),
        BlendMode::SoftLight => soft_light(f64::from(under) / 255.0, f64::from(source) / 255.0),
        BlendMode::Difference => under.abs_diff(source),
        BlendMode::Exclusion => (under - product(under, source)).saturating_add(source - product(under, source)),
        BlendMode::Addition => under.saturating_add(source),
        BlendMode::Subtract => under.saturating_sub(source),
        BlendMode::Divide => quotient(under, source),
        _ => source,
    }
}

fn soft_light(under: f64, source: f64) -> u8 {
    let lifted = if under <= 0.25 { ((16.0 * under - 12.0) * under + 4.0) * under } else { under.sqrt() };
    let reach = if source <= 0.5 { under * (1.0 - under) } else { lifted - under };
    ((under + (2.0 * source - 1.0) * reach) * 255.0 + 0.5) as u8
}

/// Red, green and blue from 0 to 1, with the steps of CSS's non-separable modes.
#[derive(Clone, Copy)]
struct Shares([f64; 3]);

impl Shares {
    fn least(self) -> f64 {
        self.0.into_iter().fold(f64::INFINITY, f64::min)
    }

    fn most(self) -> f64 {
        self.0.into_iter().fold(f64::NEG_INFINITY, f64::max)
    }

    fn luminosity(self) -> f64 {
        0.3 * self.0[0] + 0.59 * self.0[1] + 0.11 * self.0[2]
    }

    fn with_saturation_of(self, model: Self) -> Self {
        let (range, wanted) = (self.most() - self.least(), model.most() - model.least());
        Self(self.0.map(|share| if range > 0.0 { (share - self.least()) * wanted / range } else { 0.0 }))
    }

    fn with_luminosity_of(self, model: Self) -> Self {
        let shift = model.luminosity() - self.luminosity();
        let shifted = Self(self.0.map(|share| share + shift));
        let (grey, least, most) = (shifted.luminosity(), shifted.least(), shifted.most());
        let pulled_in = |room: f64, reach: f64| Self(shifted.0.map(|share| grey + (share - grey) * room / reach));
        match (least < 0.0, most > 1.0) {
            (true, _) => pulled_in(grey, grey - least),
            (_, true) => pulled_in(1.0 - grey, most - grey),
            _ => shifted,
        }
    }
}
