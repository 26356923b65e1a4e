//! What the targets of one kind of file share. Each rejects the inputs of the others, so that its
//! time goes to one parser.

pub mod font;
pub mod map;

use std::sync::LazyLock;

use multiplane::{Color, Image};

/// Stands for every picture that a file names.
static PNG: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let image = Image::from_fn(64, 64, |at| Color::WHITE.with_alpha((at.x * at.y) as u8)).unwrap();
    let mut png = Vec::new();
    image.view().write_png(&mut png).unwrap();
    png
});
