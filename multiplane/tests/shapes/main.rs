//! Shapes, fills and filters.

#[path = "../support/mod.rs"]
mod support;

mod blur;
mod halo;

use multiplane::{Color, Image};

/// A picture of seeded noise, with every alpha.
fn noise(width: u32, height: u32) -> Image {
    let mut state = 0x2545_f491_u32;
    let next = |_| {
        state = state.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        Color::argb((state ^ state >> 15).wrapping_mul(0x2c1b_3c6d))
    };
    Image::from_fn(width, height, next).unwrap()
}
