//! How many sprites fit in a frame? Run it with `--release`.

use std::error::Error;

use multiplane::screen::{App, Key};
use multiplane::text::{Align, FrameGraph};
use multiplane::{Color, Image, Sprite, Transform, Vec2};

/// The farthest that a sprite's corner goes.
const ROOM: Vec2 = Vec2::new(1280.0 - 16.0, 720.0 - 16.0);
const BATCH: u32 = 1000;

struct Fox {
    position: Vec2,
    velocity: Vec2,
}

impl Fox {
    /// Each leaves the middle in a direction and at a speed of its own.
    fn new(number: u32) -> Self {
        let speed = 0.5 + f64::from(number % 997) / 300.0;
        Self { position: ROOM / 2.0, velocity: Transform::rotate(f64::from(number)).apply((speed, 0.0)) }
    }

    fn step(&mut self) {
        self.position += self.velocity;
        if !(0.0..ROOM.x).contains(&self.position.x) {
            self.velocity.x = -self.velocity.x;
        }
        if !(0.0..ROOM.y).contains(&self.position.y) {
            self.velocity.y = -self.velocity.y;
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let poses = Sprite::sheet(&Image::decode(include_bytes!("assets/fox.png"))?, (16, 16));
    let mut foxes: Vec<Fox> = (0..5 * BATCH).map(Fox::new).collect();
    let mut graph = FrameGraph::default();

    App::new("Stress", (1280, 720)).animate(move |canvas, input| {
        if input.held(Key::Space) {
            foxes.extend((foxes.len() as u32..).take(BATCH as usize).map(Fox::new));
        }
        foxes.iter_mut().for_each(Fox::step);

        canvas.clear(Color::hex(0x3a5a8c));
        canvas.blit_all(poses.iter().cycle().zip(foxes.iter().map(|fox| fox.position.pixel())));

        graph.push(input.frame_time());
        graph.draw(canvas, (8, 28));
        canvas.text(format_args!("{} sprites. Hold Space for more.", foxes.len()), (8, 8), Align::Left);
    })?;
    Ok(())
}
