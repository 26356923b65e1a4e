//! Seeded pictures with noisy colours, so that no engine gains from flat ones.

use std::f64::consts::{PI, TAU};

use fastrand::Rng;
use multiplane::{Color, Image, Size, Vec2};

/// Makes a square picture with sides of a given length.
pub type Art = fn(&mut Rng, u32) -> Image;

/// A wobbly shape that fills about 57% of its box, with alpha 0 or 255.
pub fn blob(rng: &mut Rng, side: u32) -> Image {
    let radius = (0.57 / PI).sqrt();
    let (lobes, phase) = (f64::from(rng.u8(3..=6)), rng.f64() * TAU);
    shaped(rng, Size::new(side, side), |at| {
        let edge = radius * (1.0 + 0.17 * (lobes * at.y.atan2(at.x) + phase).sin());
        if at.length() < edge { 255 } else { 0 }
    })
}

/// A disc whose alpha falls from 230 in the middle to 0 at the edge.
pub fn soft_disc(rng: &mut Rng, side: u32) -> Image {
    soft_ellipse(rng, Size::new(side, side))
}

pub fn soft_ellipse(rng: &mut Rng, size: Size) -> Image {
    shaped(rng, size, |at| (230.0 * (1.0 - 2.0 * at.length())) as u8)
}

/// An opaque rectangle.
pub fn solid(rng: &mut Rng, size: Size) -> Image {
    shaped(rng, size, |_| 255)
}

/// `alpha` is given each pixel's centre, from -0.5 to 0.5 across the picture.
fn shaped(rng: &mut Rng, size: Size, alpha: impl Fn(Vec2) -> u8) -> Image {
    let base = [(); 3].map(|()| rng.u8(..192));
    let across = |pixel: i32, length: u32| (f64::from(pixel) + 0.5) / f64::from(length) - 0.5;
    let picture = Image::from_fn(size.width, size.height, |at| {
        let [r, g, b] = base.map(|channel| channel + rng.u8(..64));
        Color::rgba(r, g, b, alpha(Vec2::new(across(at.x, size.width), across(at.y, size.height))))
    });
    picture.expect("a picture is no larger than a frame")
}
