//! The camera rig, and cameras that share a canvas.

#[path = "../support/mod.rs"]
mod support;

mod bounds;
mod control;
mod effects;
mod follow;
mod viewports;

use std::time::Duration;

use multiplane::Vec2;
use multiplane::scene::Camera;

const FRAME: Duration = Duration::from_nanos(16_666_667);
const SECOND: Duration = Duration::from_secs(1);

fn camera() -> Camera {
    Camera::new((320, 180))
}

#[track_caller]
fn assert_near(actual: Vec2, expected: impl Into<Vec2>, tolerance: f64) {
    let expected = expected.into();
    assert!((actual - expected).length() <= tolerance, "{actual:?} is not {expected:?}");
}
