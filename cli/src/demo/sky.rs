//! The sky, and the lake that mirrors it.

use multiplane::{Color, Image, Point, Size, Vec2};

use super::paint::{band, chance, noise, picture, ripple, wet};

/// The backdrop reaches beyond the frame, for when the camera turns.
pub const CORNER: Point = Point::new(-20, -20);
pub const SIZE: Size = Size::new(360, 220);
pub const HORIZON: i32 = 106;
pub const SUN: Vec2 = Vec2::new(208.0, 60.0);
const SUN_RADIUS: f64 = 19.0;

const DUSK: [u32; 11] =
    [0x1b1a4a, 0x272159, 0x3a286a, 0x553078, 0x783980, 0xa04383, 0xc8527f, 0xe86c78, 0xf88f72, 0xfdb377, 0xffd38c];

/// Each cloud's middle, half its length and its height.
const CLOUDS: [(Vec2, f64, f64); 7] = [
    (Vec2::new(30.0, 34.0), 62.0, 13.0),
    (Vec2::new(138.0, 20.0), 30.0, 6.0),
    (Vec2::new(290.0, 34.0), 58.0, 14.0),
    (Vec2::new(160.0, 43.0), 36.0, 6.0),
    (Vec2::new(238.0, 62.0), 34.0, 4.0),
    (Vec2::new(222.0, 25.0), 20.0, 4.0),
    (Vec2::new(184.0, 70.0), 26.0, 3.0),
];

pub fn sky() -> Image {
    picture(SIZE.width, SIZE.height, |at| match at + CORNER {
        at if at.y < HORIZON => cloud(at).unwrap_or_else(|| air(at)),
        at => lake(at),
    })
}

/// How bright the sky is, from 0 to 1.
fn glow(at: Vec2) -> f64 {
    let from_sun = ((at - SUN) * Vec2::new(0.6, 1.0)).length();
    (at.y + 4.0) / 102.0 + 0.34 * (-from_sun / 42.0).exp()
}

fn air(at: Point) -> Color {
    match (Vec2::from(at) - SUN).length() - SUN_RADIUS {
        ..-1.6 => Color::hex(0xfff6d6),
        ..0.4 => Color::hex(0xffe7a8),
        _ => band(&DUSK, glow(at.into()), at.y),
    }
}

/// Flat below, where the sun lights it, and billowing above.
fn cloud(at: Point) -> Option<Color> {
    (0..).zip(CLOUDS).find_map(|(seed, (middle, reach, height))| {
        let Vec2 { x, y } = Vec2::from(at) - middle;
        let taper = 1.0 - (x / reach).abs();
        let billow = |length: f64, phase: f64| (x / length + phase + f64::from(seed)).sin().abs();
        let top = -height * taper * (0.5 + 0.35 * billow(6.0, 0.0) + 0.15 * billow(2.7, 1.0));
        let bottom = 0.4 + height / 4.0 * taper * (1.0 + noise(x / 400.0, 12, seed));
        let light = match bottom - y {
            ..1.3 => 0.36,
            above if above < 2.0 + height * taper * 0.25 * (0.6 + billow(4.5, 2.0)) => 0.2,
            _ => 0.07,
        };
        (taper > 0.0 && (top..bottom).contains(&y)).then(|| band(&DUSK, glow(middle).min(0.62) + light, 0))
    })
}

fn lake(at: Point) -> Color {
    let depth = at.y - HORIZON;
    let from_path = (f64::from(at.x + 3 * ripple(depth)) - SUN.x).abs();
    if depth % 2 == 0 && from_path < (7.0 + f64::from(depth) / 4.0) * (0.4 + chance(depth, 1)) {
        return Color::hex(if depth < 44 { 0xffe7a8 } else { 0xfdb377 });
    }
    let wave = f64::from(u8::from(chance((at.x + depth * 37) / 14, depth) > 0.88)) * 10.0;
    let mirrored = Vec2::new(f64::from(at.x), 74.0 - f64::from(depth) * 0.72 + wave);
    wet(band(&DUSK, glow(mirrored), at.y))
}
