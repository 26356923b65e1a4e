//! The camera and the layers.

#[path = "../support/allocator.rs"]
mod allocator;
mod memory;
#[path = "../support/mod.rs"]
mod support;

mod camera;
mod grids;
mod images;
mod scenes;
mod stack;
mod tiles;

use std::time::Duration;

use multiplane::Image;
use multiplane::scene::{Camera, Layer};

/// What `camera` sees of `layer` at `time`, on a canvas that just holds its viewport.
fn frame_at(layer: &Layer, camera: &Camera, time: Duration) -> Image {
    let mut image = Image::new(camera.viewport.right() as u32, camera.viewport.bottom() as u32).unwrap();
    layer.draw(&mut image.canvas(), camera, time);
    image
}

fn frame(layer: &Layer, camera: &Camera) -> Image {
    frame_at(layer, camera, Duration::ZERO)
}
