//! What the test binaries share.

#![allow(dead_code, reason = "each test binary uses its own part")]

use std::path::{Path, PathBuf};

use multiplane::{Color, Image, ImageView};
use proptest::test_runner::{Config, RngSeed};

/// A path in the corpus of real files: `MULTIPLANE_CORPUS`, or `shared/corpus` beside the checkout.
pub fn corpus(path: &str) -> PathBuf {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/corpus");
    std::env::var_os("MULTIPLANE_CORPUS").map_or_else(beside, PathBuf::from).join(path)
}

/// A property test's settings: the same `cases` on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() }
}

const PALETTE: [(char, Color); 7] = [
    ('.', Color::TRANSPARENT),
    ('#', Color::WHITE),
    ('k', Color::BLACK),
    ('r', Color::RED),
    ('g', Color::GREEN),
    ('b', Color::BLUE),
    ('m', Color::MAGENTA),
];

/// A picture from rows of `.` transparent, `#` white, and `k r g b m` for black, red, green, blue and magenta.
pub fn picture(art: &str) -> Image {
    let rows: Vec<Vec<char>> = art.split_whitespace().map(|row| row.chars().collect()).collect();
    let color = |symbol| PALETTE.iter().find(|entry| entry.0 == symbol).expect("a symbol of the palette").1;
    Image::from_fn(rows[0].len() as u32, rows.len() as u32, |at| color(rows[at.y as usize][at.x as usize])).unwrap()
}

/// The inverse of [`picture`], with `?` for any other colour.
pub fn art<'a>(picture: impl Into<ImageView<'a>>) -> String {
    let symbol = |pixel: &u32| PALETTE.iter().find(|entry| entry.1.to_pixel() == *pixel).map_or('?', |entry| entry.0);
    picture
        .into()
        .to_image()
        .view()
        .rows()
        .map(|row| row.iter().map(symbol).chain(['\n']).collect::<String>())
        .collect()
}

/// Compares a picture with rows as [`picture`] reads them.
#[track_caller]
pub fn assert_art<'a>(actual: impl Into<ImageView<'a>>, expected: &str) {
    let (actual, expected) = (art(actual), art(&picture(expected)));
    assert!(actual == expected, "drawn:\n{actual}\nexpected:\n{expected}");
}

/// Compares two pictures, allowing each channel to be off by `tolerance`.
#[track_caller]
pub fn assert_close(actual: &Image, expected: &Image, tolerance: u8) {
    assert_eq!(actual.size(), expected.size());
    let apart =
        |a: u32, b: u32| a.to_le_bytes().into_iter().zip(b.to_le_bytes()).any(|(a, b)| a.abs_diff(b) > tolerance);
    let mut wrong = (0..).zip(actual.pixels().iter().zip(expected.pixels())).filter(|&(_, (&a, &b))| apart(a, b));
    if let Some((index, (drawn, wanted))) = wrong.next() {
        let (x, y) = (index % actual.width(), index / actual.width());
        panic!("({x}, {y}) is {drawn:#010x}, not {wanted:#010x}, and {} more pixels differ", wrong.count());
    }
}
