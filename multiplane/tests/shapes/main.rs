//! Shapes, fills and filters.

#[path = "../support/mod.rs"]
mod support;

mod blur;
#[cfg(feature = "embedded-graphics")]
mod embedded;
mod fills;
mod halo;
mod kernels;
mod outlines;

use multiplane::{Canvas, Color, Image, SimdLevel};

/// A picture of seeded noise, with every alpha.
fn noise(width: u32, height: u32) -> Image {
    let mut state = 0x2545_f491_u32;
    let next = |_| {
        state = state.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        Color::argb((state ^ state >> 15).wrapping_mul(0x2c1b_3c6d))
    };
    Image::from_fn(width, height, next).unwrap()
}

/// What `draw` makes of `image`, which has to be the same at every level, whole or in parts.
#[track_caller]
fn drawn_on(image: &Image, draw: impl Fn(&mut Canvas)) -> Image {
    let mut whole = image.clone();
    draw(&mut whole.canvas());
    for level in SimdLevel::available() {
        let mut in_parts = image.clone();
        for mut band in in_parts.canvas().with_simd(level).bands(image.height().div_ceil(3)) {
            draw(&mut band.clip((0, 0, 3, u32::MAX)));
            draw(&mut band.clip((3, 0, u32::MAX, u32::MAX)));
        }
        support::assert_close(&in_parts, &whole, 0);
    }
    whole
}

#[track_caller]
fn drawn(width: u32, height: u32, draw: impl Fn(&mut Canvas)) -> Image {
    drawn_on(&Image::new(width, height).unwrap(), draw)
}
