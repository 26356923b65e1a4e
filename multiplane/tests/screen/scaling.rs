use multiplane::screen::Scaling;
use multiplane::{Color, Image, Point, Rect};
use proptest::prelude::*;

use crate::support;

/// Each pixel has a colour of its own, and none is black.
fn labelled(width: u32, height: u32) -> Image {
    Image::from_fn(width, height, |at| Color::rgb(at.x as u8, at.y as u8, 255)).unwrap()
}

fn shown(scaling: Scaling, frame: &Image, (width, height): (u32, u32)) -> Image {
    let mut window = Image::from_fn(width, height, |_| Color::MAGENTA).unwrap();
    scaling.place(frame.size(), window.size()).draw(&mut window.canvas(), frame.view());
    window
}

fn assert_mouse_agrees(scaling: Scaling, frame: &Image, size: (u32, u32)) {
    let (window, placement) = (shown(scaling, frame, size), scaling.place(frame.size(), size));
    for (x, y) in (0..size.1 as i32).flat_map(|y| (0..size.0 as i32).map(move |x| (x, y))) {
        let pointed_at = frame.pixel(placement.to_frame((f64::from(x) + 0.9, y.into())).pixel());
        assert_eq!(window.pixel((x, y)), pointed_at.or(Some(Color::BLACK.to_pixel())), "at {x}, {y}");
    }
}

#[test]
fn w1_the_mouse_maps_to_the_pixel_shown_under_it_and_to_outside_on_the_border() {
    let placement = Scaling::Integer.place((200, 100), (463, 231));
    assert_eq!(placement.rect(), Rect::new(31, 15, 400, 200));
    assert_eq!(placement.to_frame((30, 15)).pixel(), Point::new(-1, 0));
    assert_eq!(placement.to_frame((430, 214)).pixel(), Point::new(199, 99));
    assert_mouse_agrees(Scaling::Integer, &labelled(200, 100), (463, 231));
}

proptest! {
    #![proptest_config(support::seeded(150))]

    #[test]
    fn w1_holds_for_every_scaling_and_size(
        scaling in prop::sample::select(&[Scaling::Integer, Scaling::Fit, Scaling::Fill]),
        (width, height) in (1..60u32, 1..40u32),
        (wider, higher) in (0..150u32, 0..90u32),
    ) {
        assert_mouse_agrees(scaling, &labelled(width, height), (width + wider, height + higher));
    }
}

#[test]
fn w2_a_display_scale_of_1_25_keeps_pixels_even_or_fills_the_window_as_asked() {
    assert_eq!(Scaling::Integer.place((320, 180), (800, 450)).rect(), Rect::new(80, 45, 640, 360));
    assert_eq!(Scaling::Fit.place((320, 180), (800, 500)).rect(), Rect::new(0, 25, 800, 450));
    assert_eq!(Scaling::Fill.place((320, 180), (800, 360)).rect(), Rect::new(0, -45, 800, 450));
}

#[test]
fn w2_a_window_smaller_than_the_frame_shows_all_of_it() {
    let frame = support::picture("rrrrgggg rrrrgggg bbbb#### bbbb####");
    support::assert_art(&shown(Scaling::Integer, &frame, (4, 4)), "kkkk rrgg bb## kkkk");
}

#[test]
fn w2_an_empty_window_or_frame_shows_nothing_and_the_mouse_is_outside() {
    for scaling in [Scaling::Integer, Scaling::Fit, Scaling::Fill, Scaling::Resize] {
        assert!(shown(scaling, &labelled(4, 4), (0, 7)).pixels().is_empty());
        assert_eq!(labelled(4, 4).pixel(scaling.place((4, 4), (0, 0)).to_frame((0, 0)).pixel()), None);
        support::assert_art(&shown(scaling, &labelled(0, 0), (2, 1)), "kk");
    }
}
