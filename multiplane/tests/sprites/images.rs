//! Image files as other programs write them, and as they break.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use image::{ImageFormat, RgbImage};
use multiplane::Image;
use png::{BitDepth, ColorType, Encoder, Info};

use crate::support::assert_art;

/// A PNG whose data is `rows`, each after its filter's byte.
fn png(side: u32, color_type: ColorType, bit_depth: BitDepth, interlaced: bool, rows: &[u8]) -> Vec<u8> {
    let (mut file, mut info) = (Vec::new(), Info::with_size(side, side));
    (info.color_type, info.bit_depth, info.interlaced) = (color_type, bit_depth, interlaced);
    if color_type == ColorType::Indexed {
        info.palette = Some(vec![0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255].into());
        info.trns = Some(vec![0].into());
    }
    let mut data = ZlibEncoder::new(Vec::new(), Compression::best());
    data.write_all(rows).unwrap();
    let mut writer = Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &data.finish().unwrap()).unwrap();
    drop(writer);
    file
}

fn encoded(format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    RgbImage::from_fn(64, 64, |x, y| [(x * y) as u8, x as u8, 9].into()).write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn message(file: &[u8]) -> String {
    Image::decode(file).unwrap_err().to_string()
}

#[test]
fn a_png_may_be_deep_indexed_or_interlaced() {
    let deep = |pixels: [u8; 8]| [0].into_iter().chain(pixels.into_iter().flat_map(|channel| [channel; 2]));
    let deep: Vec<u8> = deep([255, 0, 0, 255, 0, 255, 0, 255]).chain(deep([0, 0, 255, 255, 0, 0, 0, 0])).collect();
    for file in [
        png(2, ColorType::Rgba, BitDepth::Sixteen, false, &deep),
        png(2, ColorType::Indexed, BitDepth::Four, false, &[0, 0x12, 0, 0x30]),
        // Adam7 has the first pixel in its first pass, the next in its sixth, and the second row in its last.
        png(2, ColorType::Indexed, BitDepth::Eight, true, &[0, 1, 0, 2, 0, 3, 0]),
    ] {
        assert_art(&Image::decode(&file).unwrap(), "rg b.");
    }
}

#[test]
fn an_image_that_is_cut_off_is_refused() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::Bmp] {
        let file = encoded(format);
        assert!(Image::decode(&file).is_ok() && Image::decode(&file[..file.len() * 3 / 4]).is_err(), "{format:?}");
    }
    assert!(Image::decode(&[&encoded(ImageFormat::Jpeg)[..], b"a trailer \xff\xda"].concat()).is_ok());
}

#[test]
fn a_header_is_not_taken_at_its_word() {
    let patched = |format, offset: fn(&[u8]) -> usize, size: &[u8]| {
        let mut file = encoded(format);
        let offset = offset(&file);
        file[offset..][..size.len()].copy_from_slice(size);
        file
    };
    let jpeg_size = |file: &[u8]| file.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap() + 5;
    for file in [
        png(16384, ColorType::Rgba, BitDepth::Eight, false, &[0]),
        patched(ImageFormat::Gif, |_| 6, &[0, 0x40, 0, 0x40]),
        patched(ImageFormat::Bmp, |_| 18, &[0, 0x40, 0, 0, 0, 0x40, 0, 0]),
        patched(ImageFormat::Jpeg, jpeg_size, &[0x40, 0, 0x40, 0]),
    ] {
        assert!(message(&file).ends_with("bytes cannot hold 16384x16384"), "{}", message(&file));
    }
    let deep = png(16384, ColorType::Rgba, BitDepth::Sixteen, false, &[0]);
    assert!(message(&deep).starts_with("too many bytes in a decoded image"));
}

#[test]
fn a_png_that_is_compressed_as_far_as_can_be_is_taken() {
    let blank = png(2400, ColorType::Grayscale, BitDepth::One, false, &vec![0; (1 + 300) * 2400]);
    assert_eq!(Image::decode(&blank).unwrap().size(), (2400, 2400).into());
}
