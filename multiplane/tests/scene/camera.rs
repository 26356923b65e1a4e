use std::f64::consts::FRAC_PI_2;
use std::time::Duration;

use multiplane::scene::sprites::{Actor, SpriteLayer};
use multiplane::scene::{Camera, ImageLayer, Layer, Origin, Parallax, Repeat, ZoomMode};
use multiplane::{Bounds, Color, Image, Rate, Rect, Sprite, Vec2};
use proptest::prelude::*;

use crate::scenes::solid;
use crate::support::{assert_art, picture, seeded};
use crate::{frame, frame_at};

#[track_caller]
fn assert_near(actual: Vec2, expected: impl Into<Vec2>) {
    let expected = expected.into();
    assert!((actual - expected).length() < 1e-4, "{actual:?} is not {expected:?}");
}

/// The box round the pixels of one colour.
fn box_of(image: &Image, color: Color) -> Rect {
    let all = Rect::from(image.size());
    let pixels = all.rows().flat_map(|y| all.columns().map(move |x| Rect::new(x, y, 1, 1)));
    pixels.filter(|pixel| image.pixel(pixel.corner()) == Some(color.to_pixel())).fold(Rect::default(), Rect::union)
}

#[test]
fn the_formula_gives_the_three_known_values() {
    let camera = Camera::new((550, 400)).with_center((500, 300)).with_zoom(2.0).with_rotation(30_f64.to_radians());
    let lands = |parallax| camera.view(parallax).unwrap().to_screen((300, 200));
    let half = Parallax::new(0.5);
    assert_near(lands(half), (73.4456, 200.8975));
    assert_near(lands(half.with_origin(Origin::ViewCorner)), (242.5240, 218.7500));
    assert_near(lands(half.with_zoom(ZoomMode::Depth)), (140.6304, 200.5983));
}

#[test]
fn depth_zoom_spares_the_sky_and_passes_the_foreground() {
    let scale = |factor, zoom| {
        Camera::new((64, 64))
            .with_zoom(zoom)
            .view(Parallax::new(factor).with_zoom(ZoomMode::Depth))
            .map(|view| view.scale())
    };
    assert_eq!([scale(0.0, 3.0), scale(0.5, 3.0), scale(1.0, 3.0)], [Some(1.0), Some(1.5), Some(3.0)]);
    assert_eq!([scale(2.0, 1.5), scale(2.0, 2.0), scale(2.0, 3.0)], [Some(3.0), None, None]);
}

#[test]
fn a_fixed_layer_ignores_scroll_and_zoom() {
    let layer = Layer::new(ImageLayer::new(Sprite::from(picture("rg")), Repeat::None)).with_offset((1, 1));
    let camera = Camera::new((4, 3)).with_center((987.6, -54.3)).with_zoom(7.0);
    assert_art(&frame(&layer.with_parallax(Parallax::FIXED), &camera), ".... .rg. ....");
}

#[test]
fn corner_anchored_layers_line_up_at_any_zoom() {
    for zoom in [0.5, 1.0, 3.0] {
        let camera = Camera::new((320, 180)).with_zoom(zoom).with_corner((0, 0));
        let view = camera.view(Parallax::new(0.3).with_origin(Origin::ViewCorner)).unwrap();
        assert_near(view.to_screen((10, 20)), (10.0 * zoom, 20.0 * zoom));
    }
}

#[test]
fn zoom_keeps_to_its_limits_and_a_fit_shows_everything() {
    let mut camera = Camera::new((200, 100)).with_zoom_limits(0.5, 4.0);
    assert_eq!([camera.with_zoom(9.0).zoom, camera.with_zoom(0.1).zoom], [4.0, 0.5]);
    camera.fit((10, 10, 100, 20));
    assert_eq!((camera.center, camera.zoom), (Vec2::new(60.0, 20.0), 2.0));
    camera.rotation = FRAC_PI_2;
    camera.fit((10, 10, 100, 20));
    assert_eq!(camera.zoom, 1.0);
}

#[test]
fn a_camera_that_makes_no_sense_draws_nothing() {
    let layer = Layer::new(ImageLayer::new(solid((4, 4), Color::RED), Repeat::Both));
    let sound = Camera::new((2, 1));
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        for camera in [sound.with_center((bad, 0.0)), sound.with_rotation(bad), Camera { zoom: bad, ..sound }] {
            assert_art(&frame(&layer, &camera), "..");
        }
    }
    assert_art(&frame(&layer, &Camera { zoom: 0.0, ..sound }), "..");
    assert_art(&frame(&layer, &Camera { zoom: -1.0, ..sound }), "..");
}

#[test]
fn c1_snapped_sprites_keep_their_distance() {
    let actors =
        [(Color::RED, 10.3), (Color::GREEN, 50.7)].map(|(color, x)| Actor::new(solid((2, 2), color), (x, 1.0)));
    let layer = Layer::new(SpriteLayer::from_iter(actors));
    for step in 0..=50 {
        let image = frame(&layer, &Camera::new((64, 4)).with_snap(true).with_corner((f64::from(step) * 0.1, 0.0)));
        assert_eq!(box_of(&image, Color::GREEN).x - box_of(&image, Color::RED).x, 41, "step {step}");
    }
}

#[test]
fn c2_odd_and_even_sprites_step_together() {
    let centred = |side, color, y| Actor {
        pivot: Vec2::splat(f64::from(side) / 2.0),
        ..Actor::new(solid((side, side), color), (40, y))
    };
    let layer = Layer::new(SpriteLayer::from_iter([centred(31, Color::RED, 20), centred(32, Color::GREEN, 60)]));
    for step in 0..=50 {
        let image = frame(&layer, &Camera::new((80, 80)).with_snap(true).with_corner((f64::from(step) * 0.1, 0.0)));
        let (odd, even) = (box_of(&image, Color::RED), box_of(&image, Color::GREEN));
        assert_eq!((odd.width, even.width, odd.x - even.x), (31, 32, 1), "step {step}");
    }
}

#[test]
fn c7_every_layer_turns_about_the_middle_of_the_view() {
    let level = Camera::new((300, 200)).with_center((5000, 5000));
    for factor in [0.25, 1.0] {
        let point = level.view(factor).unwrap().to_layer((150 + 40, 100 + 10));
        assert_near(level.with_rotation(FRAC_PI_2).view(factor).unwrap().to_screen(point), (150 + 10, 100 - 40));
    }
}

#[test]
fn c8_zoom_keeps_the_middle_of_a_far_layer_still() {
    let camera = Camera::new((300, 200)).with_center((777, 333));
    let point = camera.view(0.5).unwrap().to_layer((150, 100));
    for zoom in [0.5, 0.8, 1.3, 2.0] {
        for mode in [ZoomMode::Flat, ZoomMode::Depth, ZoomMode::Fixed] {
            assert_near(
                camera.with_zoom(zoom).view(Parallax::new(0.5).with_zoom(mode)).unwrap().to_screen(point),
                (150, 100),
            );
        }
    }
}

#[test]
fn c14_a_point_is_drawn_where_it_was_picked() {
    let viewport = Rect::new(40, 20, 100, 80);
    let camera = Camera::new((1, 1))
        .with_viewport(viewport)
        .with_center((300, 200))
        .with_zoom(2.5)
        .with_rotation(30_f64.to_radians());
    let view = camera.view(0.5).unwrap();
    let point = view.to_layer((61.5, 77.5));
    assert_near(view.to_screen(point), (61.5, 77.5));

    let dot = ImageLayer::new(solid((1, 1), Color::RED), Repeat::None);
    let image = frame(&Layer::new(dot).with_parallax(0.5).with_offset(point - Vec2::splat(0.5)), &camera);
    assert_eq!(box_of(&image, Color::RED), Rect::new(60, 76, 3, 3));
    let everywhere = Layer::new(ImageLayer::new(solid((1, 1), Color::RED), Repeat::Both));
    assert_eq!(box_of(&frame(&everywhere, &camera), Color::RED), viewport);
}

#[test]
fn a_layer_scrolls_by_itself_in_even_steps_for_ever() {
    let stripes = ImageLayer::new(Sprite::from(picture("r....")), Repeat::X);
    let a_year = 60 * 60 * 60 * 24 * 365;
    for (speed, snap) in [(30, true), (-30, true), (30, false), (-30, false), (3000, true)] {
        let layer = Layer::new(stripes.clone()).with_velocity((speed, 0));
        let camera = Camera::new((5, 1)).with_snap(snap);
        let column = |index| box_of(&frame_at(&layer, &camera, Rate::per_second(60).time_of(index)), Color::RED).x;
        for index in (0..250).chain(a_year..a_year + 20) {
            assert_eq!(column(index + 2), (column(index) + speed / 30).rem_euclid(5), "{speed} at frame {index}");
        }
    }
    let layer = Layer::new(stripes).with_velocity((2, 0));
    assert_art(&frame_at(&layer, &Camera::new((5, 1)), Duration::from_secs(1)), "..r..");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_region_is_what_the_viewport_shows(zoom in 0.2..5.0, angle in -7.0..7.0, factor in 0.0..2.0_f64, x in -200.0..200.0, y in -200.0..200.0) {
        let viewport = Rect::new(7, 9, 120, 50);
        let camera = Camera::new((1, 1)).with_viewport(viewport).with_center((30, -20)).with_zoom(zoom).with_rotation(angle);
        assert_near(camera.to_screen(camera.corner()), viewport.corner());
        let view = camera.view(factor).unwrap();
        let region = view.region();
        for (corner, on_screen) in region.corners().into_iter().zip(Bounds::from(viewport).corners()) {
            assert_near(view.to_screen(corner), on_screen);
        }
        let point = region.center() + Vec2::new(x, y) * 0.3;
        let is_seen = Bounds::from(viewport).contains(view.to_screen(point));
        prop_assert_eq!(region.contains(point), is_seen);
        prop_assert_eq!(region.overlaps(Bounds::at(point, (1e-9, 1e-9))), is_seen);
        assert_near(region.bounds().min, Bounds::around(region.corners()).unwrap().min);
    }
}
