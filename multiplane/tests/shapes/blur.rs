use multiplane::filter::Blur;
use multiplane::{Color, Image, Rect, SimdLevel};

use crate::noise;
use crate::support::assert_close;

/// Box blurs in floating point: along the rows, then down the columns.
fn reference(image: &Image, radii: [i32; 3]) -> Image {
    let reach: i32 = radii.iter().sum();
    let (width, height) = (image.width() as i32, image.height() as i32);
    let mean = |line: &[f64], radius: i32| -> Vec<f64> {
        let at = |index: i32| line[index.clamp(0, line.len() as i32 - 1) as usize];
        let box_at = |index| (index - radius..=index + radius).map(at).sum::<f64>() / f64::from(2 * radius + 1);
        (0..line.len() as i32).map(box_at).collect()
    };
    let blur = |line: Vec<f64>| radii.iter().fold(line, |line, &radius| mean(&line, radius));
    // The line with its ends repeated, blurred.
    let extended = |length: i32, at: &dyn Fn(i32) -> f64| {
        blur((-reach..length + reach).map(|index| at(index.clamp(0, length - 1))).collect()).split_off(reach as usize)
    };
    let mut blurred = Image::new(image.width(), image.height()).unwrap();
    for shift in [0, 8, 16, 24] {
        let channel = |x, y| f64::from(image.pixel((x, y)).unwrap() >> shift & 255);
        let rows: Vec<_> = (0..height).map(|y| extended(width, &|x| channel(x, y))).collect();
        for x in 0..width {
            for (y, value) in (0..height).zip(extended(height, &|y| rows[y as usize][x as usize])) {
                blurred.pixels_mut()[(y * width + x) as usize] |= (value.round() as u32) << shift;
            }
        }
    }
    blurred
}

#[test]
fn a_blur_is_three_boxes_with_the_same_bytes_at_every_level() {
    for (radius, radii) in [(1, [1, 0, 0]), (2, [1, 1, 0]), (7, [3, 2, 2]), (38, [13, 13, 12]), (255, [85; 3])] {
        for (width, height) in [(1, 1), (37, 29), (2400, 3)] {
            let mut results = SimdLevel::available().map(|level| {
                let mut image = noise(width, height);
                Blur::new(radius).apply(&mut image.canvas().with_simd(level));
                image
            });
            let first = results.next().unwrap();
            // Each of the six passes rounds.
            assert_close(&first, &reference(&noise(width, height), radii), 3);
            assert!(results.all(|other| other == first));
            assert!(first.pixels().iter().all(|&pixel| Color::from_pixel(pixel).to_pixel() == pixel));
        }
    }
}

#[test]
fn flat_colors_stay_as_they_are() {
    for radius in 1..=255 {
        let stripes = Image::from_fn(1, 1, |_| Color::rgb(254, 1, radius)).unwrap();
        let mut blurred = stripes.clone();
        Blur::new(radius).apply(&mut blurred.canvas());
        assert_eq!(blurred.pixels(), stripes.pixels(), "radius {radius}");
    }
}

#[test]
fn a_blur_keeps_to_its_clip() {
    let clip = Rect::new(5, 3, 20, 10);
    let (mut clipped, mut expected) = (noise(40, 20), noise(40, 20));
    Blur::new(4).apply(&mut clipped.canvas().clip(clip));
    let mut part = expected.view().crop(clip).to_image();
    Blur::new(4).apply(&mut part.canvas());
    expected.canvas().clip(clip).clear(Color::TRANSPARENT);
    expected.canvas().blit(&part, clip.corner());
    assert_close(&clipped, &expected, 0);
}

#[test]
fn a_picture_large_enough_for_threads_has_no_seam() {
    let column = noise(1, 700);
    let mut wide = Image::from_fn(600, 700, |at| Color::from_pixel(column.pixel((0, at.y)).unwrap())).unwrap();
    let mut narrow = column.clone();
    Blur::new(9).apply(&mut wide.canvas());
    Blur::new(9).apply(&mut narrow.canvas());
    assert_close(&wide.view().crop((599, 0, 1, 700)).to_image(), &narrow, 0);
}
