//! Stars and birds.

use std::time::Duration;

use multiplane::scene::animation::Animation;
use multiplane::scene::sprites::{Actor, Order, SpriteLayer};
use multiplane::scene::{Layer, View};
use multiplane::{Canvas, Paint, Sprite, Vec2};

use super::paint::{chance, drawing};
use super::{LOOP, sky, sway};

const STAR: [[&str; 3]; 3] = [["...", ".-.", "..."], ["...", ".o.", "..."], [".-.", "-o-", ".-."]];
const BIRD: [[&str; 5]; 4] = [
    ["#.......#", ".##...##.", "...#.#...", "....#....", "........."],
    [".........", "###...###", "...###...", "....#....", "........."],
    [".........", ".........", "..#####..", ".#..#..#.", "#.......#"],
    [".........", "..#...#..", "##.#.#.##", "....#....", "........."],
];
const FLOCK: [Vec2; 5] = [
    Vec2::new(262.0, 30.0),
    Vec2::new(249.0, 24.0),
    Vec2::new(246.0, 38.0),
    Vec2::new(233.0, 19.0),
    Vec2::new(229.0, 44.0),
];

/// Stars that each twinkle a few times a loop.
pub fn stars() -> Layer {
    let mut stars = SpriteLayer::new(Order::Inserted);
    let looks = STAR.map(|rows| Sprite::from(drawing(&rows, &[(b'-', 0x8a74b8), (b'o', 0xfff0e0)])));
    for star in 0..70 {
        let rest = usize::from(star % 3 == 0);
        let look = |frame: i32| looks[rest + usize::from(frame == star % 10)].clone();
        let at = Vec2::new(chance(star, 1) * f64::from(sky::SIZE.width), chance(star, 2) * 38.0) + sky::CORNER.into();
        stars.insert(Actor::new(Animation::new((0..10).map(look), LOOP / 40), at.snapped()));
    }
    Layer::new(stars)
}

/// Birds that keep up with the train.
pub struct Flock {
    flap: Animation,
}

impl Flock {
    pub fn new() -> Self {
        let frames = BIRD.map(|rows| Sprite::from(drawing(&rows, &[(b'#', 0x1f1840)])));
        Self { flap: Animation::new(frames, Duration::from_millis(125)) }
    }

    pub fn draw(&self, canvas: &mut Canvas, view: &View, time: Duration) {
        for (bird, home) in (0..).zip(FLOCK) {
            let drift = Vec2::new(22.0 * sway(time, 1, 0.8) - 24.0, 14.0 + 2.0 * sway(time, 3, f64::from(bird) * 0.2));
            let wings = self.flap.frame_at(time + Duration::from_millis(160) * bird);
            canvas.draw(wings, view.place(home + drift), Paint::DEFAULT);
        }
    }
}
