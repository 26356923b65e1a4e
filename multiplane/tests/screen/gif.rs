use std::fs;
use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use multiplane::{Color, Image};
use proptest::prelude::*;

use crate::{animations, compose, record, support};

fn encode(fps: f64, frames: &[Image]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    record(&folder.path().join("a.gif"), fps, frames);
    fs::read(folder.path().join("a.gif")).unwrap()
}

fn round_trip(fps: f64, frames: &[Image]) -> (Vec<Image>, Vec<f64>) {
    compose(GifDecoder::new(Cursor::new(encode(fps, frames))).unwrap()).into_iter().unzip()
}

/// One-pixel frames whose blue counts up every so many frames.
fn counter(frames: u32, every: u32) -> Vec<Image> {
    (0..frames).map(|frame| Image::from_fn(1, 1, |_| Color::hex(frame / every)).unwrap()).collect()
}

proptest! {
    #![proptest_config(support::seeded(200))]

    #[test]
    fn few_colours_are_exact_as_they_come_and_go(
        frames in animations(&[Color::TRANSPARENT, Color::BLACK, Color::RED, Color::WHITE]),
    ) {
        prop_assert_eq!(round_trip(25.0, &frames), (frames.clone(), vec![40.0; frames.len()]));
    }
}

#[test]
fn all_256_colours_are_exact_even_round_unchanged_pixels() {
    let frame = |shift: i32| {
        let color = |x: i32, y: i32| Color::rgb(if y == 1 { 7 } else { (x + shift) as u8 }, 1, 2);
        Image::from_fn(256, 3, |at| color(at.x, at.y)).unwrap()
    };
    let frames = [frame(0), frame(1)];
    assert_eq!(round_trip(10.0, &frames).0, frames);
}

#[test]
fn too_many_colours_stay_close_and_keep_a_small_detail() {
    let mut frame = Image::from_fn(256, 128, |at| Color::rgb(at.x as u8 / 2, at.y as u8, 200)).unwrap();
    frame.canvas().fill_rect((9, 9, 2, 2), Color::YELLOW);
    // 128 x 128 colours in 255 even boxes would be off by 4, and in boxes twice as long by 8.
    support::assert_close(&round_trip(10.0, &[frame.clone()]).0[0], &frame, 8);
}

#[test]
fn translucency_goes_to_the_nearer_end() {
    let row = |colors: [Color; 2]| Image::from_fn(2, 1, |at| colors[at.x as usize]).unwrap();
    let drawn = row([Color::RED.with_alpha(127), Color::RED.with_alpha(128)]);
    assert_eq!(round_trip(10.0, &[drawn]).0, [row([Color::TRANSPARENT, Color::RED])]);
}

#[test]
fn any_rate_keeps_its_speed_with_no_delay_that_viewers_would_stretch() {
    for fps in [1, 7, 24, 30, 50, 51, 60, 75, 144, 1000] {
        let (frames, delays) = round_trip(fps.into(), &counter(fps * 2, 1));
        assert_eq!(delays.iter().sum::<f64>(), 2000.0, "at {fps} fps");
        assert!(delays.iter().all(|&delay| delay >= 20.0), "at {fps} fps");
        assert!(fps > 50 || frames.len() == fps as usize * 2, "at {fps} fps");
        let mut shown_at = 0.0;
        for (frame, delay) in frames.iter().zip(delays) {
            let drawn_at = f64::from(frame.pixels()[0] & 0xffff) * 1000.0 / f64::from(fps);
            assert!((drawn_at - shown_at).abs() <= 20.0, "at {fps} fps, {drawn_at} ms is shown at {shown_at}");
            shown_at += delay;
        }
    }
}

#[test]
fn slow_motion_at_a_fast_rate_keeps_every_step_on_time() {
    assert_eq!(round_trip(60.0, &counter(12, 2)), (counter(6, 1), vec![30.0, 40.0, 30.0, 30.0, 40.0, 30.0]));
}

#[test]
fn a_delay_beyond_16_bits_is_kept() {
    assert_eq!(round_trip(0.001, &counter(1, 1)).1.iter().sum::<f64>(), 1_000_000.0);
}

#[test]
fn only_what_changes_is_stored() {
    let still = Image::from_fn(320, 180, |at| Color::hex((at.x * at.x + at.y * at.y * 7) as u32 % 199)).unwrap();
    let with_dots = |step: i32| {
        let mut frame = still.clone();
        frame.canvas().fill_rect((step, 100, 4, 4), Color::RED);
        frame
    };
    let first = encode(50.0, &[with_dots(0)]).len();
    assert!(encode(50.0, &(0..51).map(with_dots).collect::<Vec<_>>()).len() < first + 50 * 150);
}

#[test]
fn transparency_is_declared_and_not_left_to_the_decoder() {
    let bytes = encode(10.0, &[".r.", "rrr", "r.."].map(support::picture));
    let mut decoder = ::gif::DecodeOptions::new().read_info(Cursor::new(bytes)).unwrap();
    let first = decoder.read_next_frame().unwrap().unwrap();
    assert_eq!((first.width, first.transparent), (3, Some(0)));
    let second = decoder.read_next_frame().unwrap().unwrap();
    assert_eq!((second.dispose, second.transparent), (::gif::DisposalMethod::Background, Some(0)));
}
