use multiplane::filter::{Beyond, Bloom, ColorMatrix, Rgba, wave};
use multiplane::{Canvas, Color, Image, Paint, Sampling, Transform};

use crate::support::{assert_art, assert_close, picture};
use crate::{drawn, drawn_on, noise};

#[test]
fn a_kernel_that_changes_nothing_keeps_every_pixel() {
    let every = Image::from_fn(256, 256, |at| Color::rgba(at.x as u8, 255, !at.x as u8, at.y as u8)).unwrap();
    assert_close(&drawn_on(&every, |it| it.shade(|_, _, color| color)), &every, 0);
    assert_close(&drawn_on(&every, |it| it.recolor(ColorMatrix::IDENTITY)), &every, 0);
}

#[test]
fn a_kernel_sees_each_pixel_once_at_its_own_place_on_any_thread() {
    let place = |x: i32, y: i32| 0xff00_0000 | (y as u32) << 12 | x as u32;
    let expected = Image::from_fn(701, 500, |at| Color::argb(place(at.x, at.y))).unwrap();
    assert_close(&drawn(701, 500, |it| it.map_pixels(|at, pixel| pixel + place(at.x, at.y))), &expected, 0);
    let shaded = drawn(2, 1, |it| it.shade(|x, y, _| Rgba::rgb(x - y, 0.0, 1.5 - x)));
    assert_art(&shaded, "br");
}

#[test]
fn wild_colors_are_clamped_and_an_opaque_canvas_reads_as_opaque() {
    assert_art(&drawn(1, 1, |it| it.shade(|_, _, _| Rgba { r: 9e30, g: f32::NAN, b: -4.0, a: f32::INFINITY })), "r");
    let mut buffer = [0x00ff_0000, 0x1200_00ff];
    let mut canvas = Canvas::new(&mut buffer, 2, 1).unwrap().opaque();
    canvas.swap_colors(&[(Color::BLUE, Color::WHITE)]);
    canvas.recolor(ColorMatrix::INVERT);
    assert_eq!(buffer, [Color::CYAN.to_pixel(), Color::BLACK.to_pixel()]);
}

#[test]
fn matrices_give_the_values_of_css_filters() {
    let cases = [
        (ColorMatrix::saturation(0.0), Color::rgb(54, 54, 54)),
        (ColorMatrix::SEPIA, Color::rgb(100, 89, 69)),
        (ColorMatrix::hue_rotation(std::f32::consts::FRAC_PI_2), Color::rgb(0, 91, 0)),
        (ColorMatrix::contrast(0.5), Color::rgb(191, 64, 64)),
        (ColorMatrix::INVERT.then(ColorMatrix::brightness(0.2)), Color::rgb(0, 51, 51)),
    ];
    for (matrix, expected) in cases {
        assert_eq!(drawn_on(&picture("r."), |it| it.recolor(matrix)).pixels(), [expected.to_pixel(), 0], "{matrix:?}");
    }
}

#[test]
fn colors_swap_all_at_once() {
    let swaps = [(Color::RED, Color::BLUE), (Color::BLUE, Color::RED), (Color::GREEN, Color::TRANSPARENT)];
    assert_art(&drawn_on(&picture("rgb#r bb.gk"), |it| it.swap_colors(&swaps)), "b.r#b rr..k");
    // Of more pairs than one pass tries, none sees what an earlier one has made.
    let chain: Vec<_> = (0..9).map(|red| (Color::rgb(red, 0, 0), Color::rgb(red + 1, 0, 0))).collect();
    let reds =
        |red_at: fn(i32) -> i32| Image::from_fn(1100, 1, |at| Color::rgb(red_at(at.x % 12) as u8, 0, 0)).unwrap();
    assert_close(&drawn_on(&reds(|x| x), |it| it.swap_colors(&chain)), &reds(|x| x + i32::from(x < 9)), 0);
}

#[test]
fn an_affine_distortion_equals_a_transformed_draw() {
    let source = noise(300, 23);
    for sampling in [Sampling::Nearest, Sampling::Smooth] {
        let place = Transform::translate((5.25, 3.0)) * Transform::scale(2.0);
        let expected = drawn(620, 60, |it| it.draw(&source, place, Paint::DEFAULT.with_sampling(sampling)));
        let kernel = |x, y| ((x - 5.25) / 2.0, (y - 3.0) / 2.0);
        assert_close(&drawn(620, 60, |it| it.distort(&source, sampling, Beyond::Transparent, kernel)), &expected, 0);
    }
}

#[test]
fn a_distortion_clamps_or_repeats_beyond_its_source() {
    let source = picture("rgb");
    for sampling in [Sampling::Nearest, Sampling::Smooth] {
        let shifted = |beyond| drawn(8, 1, |it| it.distort(&source, sampling, beyond, |x, y| (x - 4.0, y)));
        assert_art(&shifted(Beyond::Transparent), "....rgb.");
        assert_art(&shifted(Beyond::Clamp), "rrrrrgbb");
        assert_art(&shifted(Beyond::Repeat), "brgbrgbr");
        for wild in [f32::NAN, f32::INFINITY, f32::MIN, 3e9, -1e-9] {
            let anywhere =
                |beyond| drawn(5, 1, |it| it.distort(&picture("rr rr"), sampling, beyond, |_, _| (wild, wild)));
            assert_art(&anywhere(Beyond::Clamp), "rrrrr");
            assert_art(&anywhere(Beyond::Repeat), "rrrrr");
        }
    }
    assert_art(&drawn(1, 1, |it| it.distort(&Image::default(), Sampling::Smooth, Beyond::Repeat, |x, y| (x, y))), ".");
}

#[test]
fn the_wave_is_close_to_a_sine() {
    for turns in (-3000..3000).map(|step| step as f32 / 997.0) {
        assert!((wave(turns) - (turns * std::f32::consts::TAU).sin()).abs() < 0.002, "{turns}");
    }
}

#[test]
fn only_bright_things_bloom() {
    let mut image = Image::from_fn(40, 9, |_| Color::rgb(20, 20, 20)).unwrap();
    image.canvas().fill_rect((5, 0, 5, 9), Color::rgb(255, 20, 20));
    image.canvas().fill_rect((25, 0, 5, 9), Color::rgb(150, 20, 20));
    let before = image.clone();
    Bloom::new(4).apply(&mut image.canvas());
    let beside = Color::from_pixel(image.pixel((10, 4)).unwrap());
    assert!(beside.r > 80 && (beside.g, beside.b, beside.a) == (20, 20, 255), "{beside:?}");
    assert_close(&image.view().crop((14, 0, 26, 9)).to_image(), &before.view().crop((14, 0, 26, 9)).to_image(), 0);
}
