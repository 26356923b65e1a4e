use multiplane::shape::{Edges, Fill, Gradient, NineSlice, Pattern, Shape};
use multiplane::{Blend, Color, Image, Paint, Point, Sprite, Transform, Vec2};

use crate::support::{assert_art, assert_close, picture};
use crate::{drawn, drawn_on};

fn ramp(size: u32, share_at: impl Fn(Vec2) -> f64) -> Image {
    Image::from_fn(size, size, |at| Color::RED.lerp(Color::BLUE, share_at(Vec2::from(at) + Vec2::splat(0.5)))).unwrap()
}

#[test]
fn gradients_follow_their_formulas() {
    let colors = [Color::RED, Color::BLUE];
    for (from, to) in [((10, 0), (590, 0)), ((0, 500), (0, 40)), ((20, 30), (300, 400))] {
        let (from, to) = (Vec2::from(from), Vec2::from(to));
        let linear = drawn(600, 600, |it| it.fill(it.size(), &Gradient::linear(from, to, &colors)));
        assert_close(&linear, &ramp(600, |at| (at - from).dot(to - from) / (to - from).dot(to - from)), 1);
    }
    let radial = drawn(90, 90, |it| it.fill(it.size(), &Gradient::radial((40, 50), 35.0, &colors)));
    assert_close(&radial, &ramp(90, |at| (at - Vec2::new(40.0, 50.0)).length() / 35.0), 1);
}

#[test]
fn stops_may_be_hard_and_a_fade_keeps_its_hue() {
    let stops = [(0.25, Color::RED), (0.25, Color::GREEN), (0.75, Color::GREEN), (0.75, Color::BLUE)];
    assert_art(
        &drawn(8, 1, |it| it.fill(it.size(), &Gradient::linear((0, 0), (8, 0), &[]).with_stops(stops))),
        "rrggggbb",
    );
    let fade =
        drawn(1, 1, |it| it.fill(it.size(), &Gradient::linear((0, 0), (1, 0), &[Color::RED, Color::TRANSPARENT])));
    assert_close(&fade, &Image::from_fn(1, 1, |_| Color::RED.with_alpha(128)).unwrap(), 1);
}

#[test]
fn a_gradient_without_extent_or_colors_draws_nothing() {
    let gradients = [
        Gradient::linear((1, 1), (1, 1), &[Color::RED]),
        Gradient::radial((0, 0), f64::NAN, &[Color::RED]),
        Gradient::radial((0, 0), 5.0, &[]),
    ];
    gradients.iter().for_each(|gradient| assert_art(&drawn(2, 1, |it| it.fill(it.size(), gradient)), ".."));
}

#[test]
fn a_pattern_repeats_from_its_origin_and_moves_with_its_shape() {
    let pattern = Pattern::new(Sprite::from(picture("rg. b##")));
    assert_art(&drawn(5, 3, |it| it.fill((1, 0, 4, 3), &pattern)), ".g.rg .##b# .g.rg");
    assert_art(&drawn(4, 2, |it| it.fill(it.size(), Fill::picture(&pattern, (1, -7), Paint::DEFAULT))), "#b## .rg.");
    let zoomed = Shape::rect((0, 0, 2, 1)).transformed(Transform::translate((1, 0)) * Transform::scale(2.0));
    assert_art(&drawn(6, 2, |it| it.fill(zoomed, &pattern)), ".rrgg. .rrgg.");
    // 2^31 leaves 2 when divided by 3.
    let far = Point::new(i32::MIN + 3, 0);
    assert_art(&drawn(3, 1, |it| it.scrolled(far).draw_plane(&pattern, (0, 0), Paint::DEFAULT)), "g.r");
    assert_art(&drawn(1, 1, |it| it.fill(it.size(), &Pattern::new(Sprite::from(Image::default())))), ".");
}

#[test]
fn a_solid_fill_takes_any_blend() {
    assert_art(&drawn_on(&picture("rrr"), |it| it.fill((1, 0, 1, 1), Fill::Solid(Color::BLUE, Blend::Add))), "rmr");
}

#[test]
fn a_nine_slice_keeps_its_corners() {
    let frame = picture("kr#m bg.b m#rk");
    let panel = |edges| NineSlice::new(&frame, (1, 1, 2, 1), edges);
    assert_art(
        &drawn(7, 4, |it| it.nine_slice(&panel(Edges::Stretch), (1, 0, 6, 4))),
        ".krr##m .bgg..b .bgg..b .m##rrk",
    );
    assert_art(
        &drawn(7, 4, |it| it.nine_slice(&panel(Edges::Repeat), (0, 0, 7, 4))),
        "kr#r#rm bg.g.gb bg.g.gb m#r#r#k",
    );
    assert_art(&drawn(2, 2, |it| it.nine_slice(&panel(Edges::Stretch), (0, 0, 2, 2))), "km mk");
    let zoomed =
        drawn(6, 4, |it| it.draw_plane(&panel(Edges::Stretch).sized((3, 2)), Transform::scale(2.0), Paint::DEFAULT));
    assert_art(&zoomed.view().crop((0, 0, 2, 4)).to_image(), "kk kk mm mm");
}

#[test]
fn a_nine_slice_covers_its_rectangle_at_any_size() {
    let panel = NineSlice::new(&Image::from_fn(7, 7, |_| Color::RED).unwrap(), (2, 3, 1, 2), Edges::Stretch);
    for width in (0..40).chain([1919, 7001, 60_000]) {
        let mut image = Image::new(width, width % 13).unwrap();
        let size = image.size();
        image.canvas().nine_slice(&panel, size);
        assert!(image.pixels().iter().all(|&pixel| pixel == Color::RED.to_pixel()), "{size}");
    }
}
