//! The painter's tools: noise, dithering, small drawings and reflections.

use multiplane::{Color, Image, Point};

/// What the lake multiplies all that it mirrors by.
const WATER: Color = Color::hex(0xd8c4f0);

/// A picture of the demo's own, which is never too large.
pub fn picture(width: u32, height: u32, color_at: impl FnMut(Point) -> Color) -> Image {
    Image::from_fn(width, height, color_at).expect("the demo's pictures are small")
}

/// A picture from rows of symbols. Those that `palette` lacks are transparent.
pub fn drawing(rows: &[&str], palette: &[(u8, u32)]) -> Image {
    picture(rows[0].len() as u32, rows.len() as u32, |at| {
        let symbol = rows[at.y as usize].as_bytes()[at.x as usize];
        palette.iter().find(|entry| entry.0 == symbol).map_or(Color::TRANSPARENT, |entry| Color::hex(entry.1))
    })
}

/// A number from 0 to 1 that looks random, and is always the same for the same two.
pub fn chance(a: i32, b: i32) -> f64 {
    let mixed = (a as u32).wrapping_mul(0x9e37_79b1) ^ (b as u32).wrapping_mul(0x85eb_ca6b).rotate_left(13);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    f64::from((mixed ^ mixed >> 13).wrapping_mul(0x297a_2d39) >> 8) / f64::from(1 << 24)
}

/// A jagged line from -1 to 1, with so many `bumps` before it repeats at `along` = 1.
pub fn noise(along: f64, bumps: i32, seed: i32) -> f64 {
    let octave = |octave: i32| {
        let (bumps, seed) = (bumps << octave, seed * 8 + octave);
        let at = along.rem_euclid(1.0) * f64::from(bumps);
        let [left, right] = [0, 1].map(|step| chance((at as i32 + step) % bumps, seed) * 2.0 - 1.0);
        (left + (right - left) * at.fract()) / f64::from(1 << octave)
    };
    (0..3).map(octave).sum::<f64>() / 1.75
}

/// A threshold from 0 to 1 in a 4×4 ordered pattern.
pub fn dither(at: Point) -> f64 {
    const PATTERN: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    (f64::from(PATTERN[at.y as usize % 4][at.x as usize % 4]) + 0.5) / 16.0
}

/// The colour that is `share` of the way along `ramp`, in flat bands whose edges interleave by rows.
pub fn band(ramp: &[u32], share: f64, y: i32) -> Color {
    let step = share * (ramp.len() - 1) as f64 + if y % 2 == 0 { 0.38 } else { 0.62 };
    Color::hex(ramp[(step as usize).min(ramp.len() - 1)])
}

/// `color` as the lake shows it.
pub fn wet(color: Color) -> Color {
    color.tinted(WATER).with_alpha(color.a)
}

/// How far ripples shift the row that is `depth` below a waterline.
pub fn ripple(depth: i32) -> i32 {
    ((chance(depth, 5) - 0.5) * (2.0 + f64::from(depth) / 5.0)).round() as i32
}

/// `land`, and under it its reflection, in `depth` rows that each mirror `squash` of its own.
pub fn with_reflection(land: &Image, depth: u32, squash: f64) -> Image {
    let waterline = land.height() as i32;
    let color = |x: i32, y: i32| Color::from_pixel(land.pixel((x.rem_euclid(land.width() as i32), y)).unwrap_or(0));
    picture(land.width(), land.height() + depth, |Point { x, y }| match y - waterline {
        ..0 => color(x, y),
        // The further out, the more rows a wave breaks.
        below if chance(below, waterline) < f64::from(below - 3) / f64::from(depth) / 3.0 => Color::TRANSPARENT,
        below => wet(color(x + ripple(below), waterline - 1 - (f64::from(below) * squash) as i32)),
    })
}
