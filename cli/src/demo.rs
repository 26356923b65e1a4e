//! `multiplane demo`: a train on a viaduct at dusk. All its art is painted by the code here.

mod actors;
mod land;
mod paint;
mod sky;
mod train;
mod viaduct;

use std::f64::consts::TAU;
use std::time::Duration;

use multiplane::scene::rig::Easing;
use multiplane::scene::{Camera, ImageLayer, Layer, Parallax, Repeat, ZoomMode};
use multiplane::text::Align;
use multiplane::{Canvas, Image, Size, Sprite, Vec2};

use self::actors::Flock;
use self::train::Train;
use crate::output::{self, Show};

const SIZE: Size = Size::new(640, 360);
/// The frame's pixels along each side of one of the art's.
const ART_SCALE: f64 = 2.0;
const LOOP: Duration = Duration::from_secs(10);
/// The art's pixels that the train travels in one loop.
const JOURNEY: f64 = 1200.0;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  multiplane demo\n  multiplane demo --fps 25 -o demo.gif")]
pub struct Args {
    #[command(flatten)]
    output: output::Args,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let mut demo = Demo::new()?;
        self.output.play(Show::looping("demo", SIZE, LOOP), |canvas, moment| demo.draw(canvas, moment.time))
    }
}

struct Demo {
    /// What is behind the train, from back to front.
    scenery: Vec<Layer>,
    flock: Flock,
    train: Train,
    shore: Layer,
}

impl Demo {
    fn new() -> anyhow::Result<Self> {
        let backdrop =
            |picture| Layer::new(ImageLayer::new(Sprite::from(picture), Repeat::None)).with_offset(sky::CORNER);
        let scenery = vec![
            backdrop(sky::sky()).with_parallax(at_depth(0.0)),
            actors::stars().with_parallax(at_depth(0.0)),
            backdrop(land::mountains()).with_parallax(at_depth(0.0)),
            strip(0.25, land::ridge),
            strip(0.4, land::hills),
            strip(0.6, land::islands),
            viaduct::layer()?.with_parallax(at_depth(1.0)),
        ];
        Ok(Self { scenery, flock: Flock::new(), train: Train::new()?, shore: strip(1.5, land::shore) })
    }

    fn draw(&mut self, canvas: &mut Canvas, time: Duration) {
        let time = Duration::from_nanos_u128(time.as_nanos() % LOOP.as_nanos());
        let camera = camera(time);
        canvas.draw_layers(&self.scenery, &camera, time);
        if let Some(track) = camera.view(at_depth(1.0)) {
            let beside_the_train = track.shifted((JOURNEY * lap(time), 0.0));
            self.flock.draw(canvas, &beside_the_train, time);
            self.train.draw(canvas, &beside_the_train, time);
        }
        self.shore.draw(canvas, &camera, time);

        let (zoom, degrees) = (camera.zoom, camera.rotation.to_degrees());
        canvas.text("multiplane demo", (8, 6), Align::Left);
        canvas.text(format_args!("zoom {zoom:.2}\nturn {degrees:4.1}"), (SIZE.width as i32 - 9, 6), Align::Right);
    }
}

/// How much of the loop has passed.
fn lap(time: Duration) -> f64 {
    time.div_duration_f64(LOOP)
}

/// A sine that goes round so many times a loop, from `phase` turns on.
fn sway(time: Duration, times: u32, phase: f64) -> f64 {
    ((lap(time) * f64::from(times) + phase) * TAU).sin()
}

/// Keeps pace with the train, swoops in on its sign, and backs away.
fn camera(time: Duration) -> Camera {
    let between = |start: f64, end: f64| Easing::InOut.apply(((lap(time) - start) / (end - start)).clamp(0.0, 1.0));
    let (approach, retreat) = (between(0.3, 0.55), between(0.72, 0.97));
    let closeness = approach - retreat;
    let center = Vec2::new(160.0, 90.0).lerp(train::FOCUS, closeness) + Vec2::new(JOURNEY * lap(time), 0.0);
    let midway = |share: f64| 4.0 * share * (1.0 - share);
    let bank = 4.0 * midway(retreat) - 5.0 * midway(approach);
    Camera::new(SIZE).with_center(center * ART_SCALE).with_zoom(1.0 + closeness).with_rotation(bank.to_radians())
}

fn at_depth(factor: f64) -> Parallax {
    Parallax { scale: ART_SCALE, ..Parallax::new(factor).with_zoom(ZoomMode::Depth) }
}

/// A repeating layer whose picture passes exactly once in a loop, so that the loop has no seam.
fn strip(factor: f64, paint: fn(u32) -> Image) -> Layer {
    let picture = Sprite::from(paint((JOURNEY * factor).round() as u32));
    Layer::new(ImageLayer::new(picture, Repeat::X)).with_parallax(at_depth(factor))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(demo: &mut Demo, time: Duration) -> Image {
        let mut image = Image::new(SIZE.width, SIZE.height).unwrap();
        demo.draw(&mut image.canvas(), time);
        image
    }

    #[test]
    fn the_loop_has_no_seam() {
        let demo = &mut Demo::new().unwrap();
        let step = Duration::from_millis(20);
        let [before, last, first] = [LOOP - step * 2, LOOP - step, LOOP].map(|time| frame(demo, time));
        let changed = |a: &Image, b: &Image| a.pixels().iter().zip(b.pixels()).filter(|(a, b)| a != b).count();
        assert!(changed(&last, &first) < changed(&before, &last) * 5 / 4);
    }

    #[test]
    fn the_camera_never_sees_past_the_scenery() {
        let demo = &mut Demo::new().unwrap();
        for step in 0..50 {
            assert!(frame(demo, LOOP * step / 50).pixels().iter().all(|pixel| pixel >> 24 == 255), "step {step}");
        }
    }
}
