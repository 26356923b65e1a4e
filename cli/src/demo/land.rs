//! Mountains, woods and shores. All but the mountains repeat after the width that they are given.

use multiplane::{Canvas, Color, Image, Point, Vec2};

use super::paint::{band, chance, noise, picture, with_reflection};
use super::sky;

/// The summits, nearest first.
const PEAKS: [Vec2; 7] = [
    Vec2::new(22.0, 54.0),
    Vec2::new(140.0, 56.0),
    Vec2::new(338.0, 54.0),
    Vec2::new(84.0, 26.0),
    Vec2::new(278.0, 42.0),
    Vec2::new(-14.0, 44.0),
    Vec2::new(182.0, 76.0),
];

/// The colours of a wood, and of the edges that the sun catches.
#[derive(Clone, Copy)]
struct Foliage {
    shade: Color,
    rim: Color,
}

impl Foliage {
    const fn new(shade: u32, rim: u32) -> Self {
        Self { shade: Color::hex(shade), rim: Color::hex(rim) }
    }
}

pub fn mountains() -> Image {
    picture(sky::SIZE.width, (sky::HORIZON - sky::CORNER.y) as u32, |at| {
        (0..).zip(PEAKS).find_map(|(seed, peak)| mountain(peak, seed, at + sky::CORNER)).unwrap_or_default()
    })
}

fn mountain(peak: Vec2, seed: i32, at: Point) -> Option<Color> {
    const SHADED: [u32; 5] = [0x5b3c85, 0x6e4289, 0x8c4c8c, 0xb05c8b, 0xd37488];
    const SUNLIT: [u32; 5] = [0x9a5190, 0xab578e, 0xbf638b, 0xd37488, 0xe58a85];
    let Vec2 { x, y } = Vec2::from(at) - peak;
    let roughness = (x.abs() / 10.0).min(1.0);
    if y < x.abs().powf(0.9) * 1.1 + 5.0 * roughness * noise(x / 400.0, 30, seed) {
        return None;
    }
    // Gullies fan out from the summit, and a crooked spine parts the two faces.
    let sunward = x * (sky::SUN.x - peak.x).signum() + (y / 4.0).min(9.0) * noise(y / 200.0, 22, seed + 10);
    let gully = noise(sunward / (y + 14.0) / 8.0 + 0.5, 44, seed + 20);
    let is_lit = if sunward > y * 0.1 { gully < 0.34 } else { gully > 0.52 && y > 8.0 };
    let is_snow = f64::from(at.y) < 38.0 + peak.y * 0.42 + 15.0 * gully + 2.0 * noise(x / 100.0, 30, seed);
    Some(match (is_snow, is_lit) {
        (true, true) => Color::hex(0xffc9b4),
        (true, false) => Color::hex(0xa47cbc),
        _ => band(if is_lit { &SUNLIT } else { &SHADED }, f64::from(at.y - 52) / 42.0, at.y),
    })
}

pub fn ridge(width: u32) -> Image {
    let land = picture(width, sky::HORIZON as u32 + 1, |at| {
        match f64::from(at.y) - 88.0 - 14.0 * noise(f64::from(at.x) / f64::from(width), 7, 3) {
            ..0.0 => Color::TRANSPARENT,
            ..1.0 => Color::hex(0xf29a85),
            _ => band(&[0x7d4486, 0x924c88, 0xb05c8b, 0xd37488], f64::from(at.y - 84) / 24.0, at.y),
        }
    });
    with_reflection(&land, 10, 2.0)
}

pub fn hills(width: u32) -> Image {
    let skyline = |x: i32| 104.0 + 10.0 * noise(f64::from(x) / f64::from(width), 6, 9);
    with_reflection(&wood(width, 110, skyline, Foliage::new(0x643a7e, 0x8c4c8c), 2, 9), 14, 1.3)
}

pub fn islands(width: u32) -> Image {
    let skyline = |x: i32| 121.0 + 15.0 * noise(f64::from(x) / f64::from(width), 8, 14);
    with_reflection(&wood(width, 118, skyline, Foliage::new(0x422c6a, 0x783f80), 4, 24), 22, 1.3)
}

/// The near bank, with grass, and a few trees that tower over the line.
pub fn shore(width: u32) -> Image {
    let foliage = Foliage::new(0x120f2b, 0x2e2152);
    let ground = |x: i32| 181.0 + 8.0 * noise(f64::from(x) / f64::from(width), 14, 2);
    let mut land = picture(width, 230, |Point { x, y }| {
        let blade = chance(x, 3).powi(3) * 8.0;
        if f64::from(y) > ground(x) - blade { foliage.shade } else { Color::TRANSPARENT }
    });
    let trees = [(330, 70), (354, 44), (310, 36), (620, 112), (654, 66), (590, 46), (1130, 40)];
    for (x, height) in trees.into_iter().chain([(1720, 56), (1748, 88), (1778, 42)]) {
        pine(&mut land.canvas(), Point::new(x, ground(x) as i32 + 4), height, foliage);
    }
    land
}

/// Land under `skyline`, down to `waterline`, with a pine about every `spacing` pixels.
fn wood(
    width: u32,
    waterline: u32,
    skyline: impl Fn(i32) -> f64,
    foliage: Foliage,
    spacing: usize,
    tallest: i32,
) -> Image {
    let mut land =
        picture(
            width,
            waterline,
            |at| if f64::from(at.y) > skyline(at.x) { foliage.shade } else { Color::TRANSPARENT },
        );
    for x in (0..width as i32).step_by(spacing) {
        let ground = skyline(x) as i32;
        if ground < waterline as i32 - 1 && chance(x, 8) < 0.7 {
            let height = (f64::from(tallest) * (0.5 + chance(x, 9) / 2.0)) as i32;
            pine(&mut land.canvas(), Point::new(x, ground + 2), height, foliage);
        }
    }
    land
}

/// A tree that goes on at the canvas's other edge.
fn pine(canvas: &mut Canvas, foot: Point, height: i32, foliage: Foliage) {
    let (tier, width) = (2 + height / 14, canvas.width() as i32);
    for down in 0..height {
        // Each tier of boughs flares out, and the next starts under it.
        let flare = 0.55 + 0.45 * f64::from(down % tier + 1) / f64::from(tier);
        let reach = |side| (f64::from(down) * 0.27 * flare * (0.85 + 0.3 * chance(down, foot.x + side))).round() as i32;
        let (left, right) = (reach(0), reach(1));
        for middle in [foot.x - width, foot.x, foot.x + width] {
            let (y, lit) = (foot.y - height + down, if down < height * 3 / 4 { (right + 2) / 3 } else { 0 });
            canvas.fill_rect((middle - left, y, (left + right + 1) as u32, 1), foliage.shade);
            canvas.fill_rect((middle + right + 1 - lit, y, lit as u32, 1), foliage.rim);
        }
    }
}
