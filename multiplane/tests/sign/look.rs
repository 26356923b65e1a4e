use multiplane::sign::{Dot, LedLook, LedStyle};
use multiplane::{Color, Image};

use crate::support::{assert_art, picture};

fn looked(frame: &Image, style: LedStyle) -> Image {
    let mut look = LedLook::new(frame.size(), style).unwrap();
    let mut image = Image::new(look.size().width, look.size().height).unwrap();
    look.draw(&mut image.canvas(), frame, (0, 0));
    image
}

fn blue_when_off(pitch: u32) -> LedStyle {
    LedStyle { unlit: Color::BLUE, ..LedStyle::with_pitch(pitch) }
}

#[test]
fn a_pitch_of_one_is_one_pixel_an_led_whatever_the_gap() {
    assert_art(&looked(&picture("r. .g"), LedStyle { gap: 5, ..blue_when_off(1) }), "rb bg");
}

#[test]
fn square_dots_have_the_gap_between_them() {
    let style = LedStyle { dot: Dot::Square, gap: 1, ..blue_when_off(3) };
    assert_art(&looked(&picture("r. .g"), style), "rrkbbk rrkbbk kkkkkk bbkggk bbkggk kkkkkk");
    let see_through = LedStyle { gap: 2, board: Color::TRANSPARENT, ..style };
    assert_art(&looked(&picture("r."), see_through), "...... .r..b. ......");
}

#[test]
fn a_round_dot_covers_the_area_of_its_disc() {
    let dot = looked(&picture("b"), LedStyle { gap: 4, ..LedStyle::with_pitch(24) });
    let area = dot.pixels().iter().map(|pixel| f64::from(pixel & 255) / 255.0).sum::<f64>();
    assert!((area - std::f64::consts::PI * 100.0).abs() < 2.0, "{area}");
    assert!(dot.pixels().iter().eq(dot.pixels().iter().rev()));
}

#[test]
fn every_led_has_its_own_colour_at_any_pitch() {
    let frame = Image::from_fn(300, 3, |at| Color::rgb(at.x as u8, at.y as u8, 9)).unwrap();
    for pitch in [2, 3, 7, 10, 33] {
        let image = looked(&frame, LedStyle { dot: Dot::Square, gap: 0, ..LedStyle::with_pitch(pitch) });
        let led =
            |at: multiplane::Point| Color::from_pixel(frame.pixel((at.x / pitch as i32, at.y / pitch as i32)).unwrap());
        assert_eq!(image, Image::from_fn(300 * pitch, 3 * pitch, led).unwrap(), "pitch {pitch}");
    }
}

#[test]
fn glow_lights_what_is_near_and_leaves_the_led_itself() {
    let style = LedStyle { glow: 1.0, unlit: Color::BLACK, ..LedStyle::with_pitch(8) };
    let image = looked(&picture(".g....... .g....... .g......."), style);
    assert_eq!(image.pixel((11, 11)), Some(Color::GREEN.to_pixel()));
    let [beside, further, far] = [15, 23, 63].map(|x| Color::from_pixel(image.pixel((x, 11)).unwrap()).g);
    assert!(beside > further && further > far && far == 0, "{beside} {further} {far}");
}

#[test]
fn it_draws_where_it_is_put_and_refuses_a_size_past_the_limit() {
    let mut image = Image::new(4, 3).unwrap();
    LedLook::new((2, 1), blue_when_off(2)).unwrap().draw(&mut image.canvas(), &picture("r."), (-1, 1));
    assert_art(&image, ".... rbb. rbb.");
    assert!(LedLook::new((96, 8), LedStyle::with_pitch(u32::MAX)).is_err());
}
