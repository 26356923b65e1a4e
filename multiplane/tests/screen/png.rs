use std::fs::{self, File};
use std::io::{BufReader, Cursor};

use image::codecs::png::PngDecoder;
use multiplane::screen::{FileFormat, Recorder, Screen};
use multiplane::{Color, Image, ImageView, Rate};
use proptest::prelude::*;

use crate::{animations, compose, names_in, noise, record, support};

fn encode(picture: ImageView) -> Vec<u8> {
    let mut bytes = Vec::new();
    picture.write_png(&mut bytes).unwrap();
    bytes
}

/// With both checksums checked.
fn decode(bytes: &[u8]) -> Vec<u8> {
    let mut options = png::DecodeOptions::default();
    options.set_ignore_checksums(false);
    let mut reader = png::Decoder::new_with_options(Cursor::new(bytes), options).read_info().unwrap();
    let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut rgba).unwrap();
    reader.finish().unwrap();
    rgba
}

#[test]
fn every_kind_of_picture_comes_back_from_another_decoder() {
    let gradient = Image::from_fn(700, 500, |at| Color::rgb(at.x as u8, (at.y / 2) as u8, (at.x * at.y / 999) as u8));
    let blocks = Image::from_fn(700, 500, |at| Color::rgba(255, 0, (at.x / 9 % 3 * 99) as u8, (at.y / 4 * 50) as u8));
    let pictures = [noise(1, 1, 0), noise(1, 999, 1), noise(65536, 5, 2), noise(600, 500, 3)];
    for picture in pictures.into_iter().chain([gradient.unwrap(), blocks.unwrap()]) {
        assert!(decode(&encode(picture.view())) == picture.view().to_rgba8(), "{picture:?}");
    }
}

#[test]
fn a_part_of_an_opaque_buffer_is_saved_opaque() {
    let view = ImageView::new(&[1, 2, 3, 4], 2, 2).unwrap().opaque().crop((1, 0, 1, 2));
    assert_eq!(decode(&encode(view)), [0, 0, 2, 255, 0, 0, 4, 255]);
}

#[test]
fn an_empty_picture_is_refused() {
    assert!(Image::new(0, 5).unwrap().view().write_png(Vec::new()).is_err());
}

const TRANSLUCENT: &[Color] = &[Color::TRANSPARENT, Color::RED, Color::rgba(9, 200, 30, 77), Color::WHITE];

proptest! {
    #![proptest_config(support::seeded(64))]

    #[test]
    fn an_apng_holds_the_very_frames(frames in animations(TRANSLUCENT), fps in prop::sample::select(&[60.0, 29.97, 0.5])) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.apng");
        record(&path, fps, &frames);
        let decoded = compose(PngDecoder::new(BufReader::new(File::open(path).unwrap())).unwrap().apng().unwrap());
        prop_assert!(decoded.iter().all(|(_, delay)| (delay - 1000.0 / fps).abs() < 1e-6));
        prop_assert!(decoded.iter().map(|(frame, _)| frame).eq(&frames));
    }
}

#[test]
fn large_apng_frames_span_chunks() {
    let (folder, frames) = (tempfile::tempdir().unwrap(), [noise(600, 500, 0), noise(600, 500, 1), noise(600, 500, 2)]);
    record(&folder.path().join("a.apng"), 30.0, &frames);
    let bytes = fs::read(folder.path().join("a.apng")).unwrap();
    let decoded = compose(PngDecoder::new(Cursor::new(bytes)).unwrap().apng().unwrap());
    assert!(decoded.iter().map(|(frame, _)| frame).eq(&frames));
}

#[test]
fn stills_are_numbered_from_zero() {
    let (folder, frames) = (tempfile::tempdir().unwrap(), [noise(3, 2, 0), noise(3, 2, 9)]);
    record(&folder.path().join("f%04d.png"), 60.0, &frames);
    record(&folder.path().join("100% g%d.PNG"), 60.0, &frames[..1]);
    assert_eq!(names_in(folder.path()), ["100% g0.PNG", "f0000.png", "f0001.png"]);
    assert_eq!(Image::load(folder.path().join("f0001.png")).unwrap(), frames[1]);
}

#[test]
fn the_name_picks_the_format() {
    assert_eq!(FileFormat::of("A.GIF").unwrap(), FileFormat::Gif);
    assert_eq!(FileFormat::of("50%d/50% done.png").unwrap(), FileFormat::Png);
    assert!(FileFormat::of("a.jpg").is_err() && FileFormat::of("png").is_err());
}

#[test]
fn a_frame_that_cannot_be_stored_is_an_error_that_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    for (name, second, why) in [("a.png", noise(2, 2, 0), "one frame"), ("a.gif", noise(3, 2, 0), "one size")] {
        let mut recorder = Recorder::create(folder.path().join(name), Rate::per_second(10)).unwrap();
        assert!(recorder.show(noise(2, 2, 0).view()).is_ok());
        let message = recorder.show(second.view()).unwrap_err().to_string();
        assert!(message.contains(name) && message.contains(why), "{message}");
    }
    assert!(names_in(folder.path()).is_empty());
}
