//! Files, the terminal, windows and the game loop.

#![cfg(all(feature = "terminal", feature = "window"))]

mod atomic_file;
#[cfg(target_os = "linux")]
mod browser;
#[cfg(target_os = "linux")]
mod desktop;
mod gif;
mod input;
#[cfg(target_os = "linux")]
mod platformer;
mod playback;
mod png;
mod scaling;
#[path = "../support/mod.rs"]
mod support;
mod terminal;

use std::path::Path;

use multiplane::screen::{Recorder, Screen};
use multiplane::{Color, Image, Rate};
use proptest::prelude::*;

fn record(path: &Path, fps: f64, frames: &[Image]) {
    let mut recorder = Recorder::create(path, Rate::new(fps).unwrap()).unwrap();
    frames.iter().for_each(|frame| assert!(recorder.show(frame.view()).unwrap().is_continue()));
    recorder.finish().unwrap();
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = folder.read_dir().unwrap().map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Colours with no pattern, the same for the same `seed`.
fn noise(width: u32, height: u32, seed: u32) -> Image {
    Image::from_fn(width, height, |at| {
        let mixed = (at.x as u32 + at.y as u32 * width + seed).wrapping_mul(0x9e37_79b1);
        Color::argb((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b))
    })
    .unwrap()
}

/// Frames that each replace a few rectangles of the last with one of `colors`.
fn animations(colors: &'static [Color]) -> impl Strategy<Value = Vec<Image>> {
    let change = ((-4..90, -4..12, 0..70u32, 0..12u32), prop::sample::select(colors));
    (1..90u32, 1..12u32, prop::collection::vec(prop::collection::vec(change, 0..4), 1..8)).prop_map(|(w, h, frames)| {
        let mut image = Image::new(w, h).unwrap();
        let changed = |changes: Vec<_>| {
            changes.into_iter().for_each(|(rect, color)| image.canvas().clip(rect).clear(color));
            image.clone()
        };
        frames.into_iter().map(changed).collect()
    })
}

/// The frames of an animation, composed by the `image` crate, with their delays in milliseconds.
fn compose<'a>(decoder: impl image::AnimationDecoder<'a>) -> Vec<(Image, f64)> {
    let convert = |frame: image::Frame| {
        let ((over, under), pixels) = (frame.delay().numer_denom_ms(), frame.buffer());
        (Image::from_rgba8(pixels, pixels.width(), pixels.height()).unwrap(), f64::from(over) / f64::from(under))
    };
    decoder.into_frames().map(Result::unwrap).map(convert).collect()
}
