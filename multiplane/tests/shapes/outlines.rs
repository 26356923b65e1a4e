use multiplane::scene::Camera;
use multiplane::shape::Shape;
use multiplane::{Color, Image, Point, Rect, Transform, Vec2};
use proptest::prelude::*;

use crate::drawn;
use crate::support::{assert_art, assert_close, seeded};

const GLASS: Color = Color::WHITE.with_alpha(100);

fn glass_where(size: u32, is_inside: impl Fn(Point) -> bool) -> Image {
    Image::from_fn(size, size, |at| if is_inside(at) { GLASS } else { Color::TRANSPARENT }).unwrap()
}

fn center_of(pixel: Point) -> Vec2 {
    Vec2::from(pixel) + Vec2::splat(0.5)
}

fn position() -> impl Strategy<Value = Vec2> {
    (-20.0..90.0, -20.0..90.0).prop_map(|(x, y)| Vec2::new(x, y))
}

fn transform() -> impl Strategy<Value = Transform> {
    (position(), 0.0..7.0, 0.3..2.0, -2.0..-0.3)
        .prop_map(|(at, angle, x, y)| Transform::translate(at) * Transform::rotate(angle) * Transform::stretch(x, y))
}

#[test]
fn small_shapes_look_as_pixel_art_does() {
    let circle = Shape::circle((3.5, 3.5), 3.5);
    assert_art(
        &drawn(7, 7, |it| it.fill(circle, Color::RED)),
        "..rrr.. .rrrrr. rrrrrrr rrrrrrr rrrrrrr .rrrrr. ..rrr..",
    );
    assert_art(
        &drawn(7, 7, |it| it.stroke(circle, 1, Color::RED)),
        "..rrr.. .r...r. r.....r r.....r r.....r .r...r. ..rrr..",
    );
    assert_art(&drawn(6, 5, |it| it.stroke((1, 0, 5, 5), 2, Color::RED)), ".rrrrr .rrrrr .rr.rr .rrrrr .rrrrr");
    assert_art(&drawn(6, 3, |it| it.line((0, 0), (5, 2), Color::RED)), "rr.... ..rr.. ....rr");
    assert_art(&drawn(6, 3, |it| it.stroke(Shape::line((1, 1), (4, 1)), 2, Color::RED)), "rrrrr. rrrrr. ......");
    assert_art(&drawn(3, 1, |it| it.plot((1, 0), Color::RED)), ".r.");
    let triangle = [(0, 0), (3, 3), (0, 3)].map(Vec2::from);
    assert_art(&drawn(4, 4, |it| it.stroke(Shape::polygon(&triangle), 1, Color::RED)), "r... rr.. r.r. rrrr");
    assert_art(&drawn(4, 4, |it| it.stroke(Shape::polyline(&triangle), 1, Color::RED)), "r... .r.. ..r. rrrr");
}

#[test]
fn a_shape_goes_through_a_camera_and_its_stroke_stays_thin() {
    let camera = Camera::new((6, 6)).with_center((100, 100)).with_zoom(2.0).with_rotation(std::f64::consts::FRAC_PI_2);
    let rect = Shape::rect((99.0, 98.5, 2.0, 3.0)).transformed(camera.transform());
    assert_art(&drawn(6, 6, |it| it.stroke(rect, 1, Color::RED)), "...... rrrrrr r....r r....r rrrrrr ......");
}

#[test]
fn a_polygon_larger_than_one_mask_has_no_seam() {
    let corners = [(1, 1), (2500, 1), (2500, 299), (1, 299)].map(Vec2::from);
    let (polygon, rect) = (Shape::polygon(&corners), Rect::new(1, 1, 2499, 298));
    assert_close(&drawn(2502, 300, |it| it.fill(polygon, GLASS)), &drawn(2502, 300, |it| it.fill_rect(rect, GLASS)), 0);
    let frame = drawn(2502, 300, |it| it.stroke((1, 1, 2500, 299), 1, GLASS));
    assert_close(&drawn(2502, 300, |it| it.stroke(polygon, 1, GLASS)), &frame, 0);
}

#[test]
fn far_ends_keep_a_line_in_place() {
    assert_art(&drawn(3, 3, |it| it.line((-1e12, -1e12), (1e12, 1e12), Color::RED)), "r.. .r. ..r");
    assert_art(&drawn(3, 3, |it| it.fill(Shape::circle((1e9, 0.0), 1e9 - 1.0), Color::RED)), ".rr .rr .rr");
}

#[test]
fn b5_wild_geometry_never_panics_and_what_is_not_finite_draws_nothing() {
    let wild =
        [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, f64::MIN, 1e10, -2_147_483_648.5, 1e-300, 0.0, 3.0];
    for (a, b) in wild.into_iter().flat_map(|a| wild.map(|b| (a, b))) {
        let points = [Vec2::new(a, b), Vec2::new(b, 2.0), Vec2::new(5.0, a)];
        let shapes = [
            Shape::rect((a, b, b, a)),
            Shape::ellipse((a, 2.0), (b, 4.0)),
            Shape::line(points[0], points[1]),
            Shape::polygon(&points),
            Shape::circle((3, 3), 2.0).transformed(Transform::stretch(a, b)),
            Shape::rect((0, 0, 4, 4)).transformed(Transform::rotate(a) * Transform::scale(b)),
        ];
        let mut image = Image::new(8, 8).unwrap();
        for origin in [Point::ZERO, Point::new(i32::MAX - 4, i32::MAX - 4), Point::new(i32::MIN, i32::MIN)] {
            for shape in shapes {
                image.canvas().scrolled(origin).fill(shape, Color::RED);
                [0, 1, 255]
                    .into_iter()
                    .for_each(|width| image.canvas().scrolled(origin).stroke(shape, width, Color::RED));
            }
        }
        assert!((a.is_finite() && b.is_finite()) || image.pixels() == [0; 64], "{a} {b}");
    }
    assert_art(&drawn(2, 1, |it| it.stroke(Shape::polygon(&[]), 1, Color::RED)), "..");
    assert_art(&drawn(2, 1, |it| it.fill((2, 1, -2, -1), Color::RED)), "..");
}

#[test]
fn an_opaque_color_covers_the_pixels_that_a_translucent_one_does() {
    // Between them, the rows have every length that is stored in a way of its own.
    for radius in [0.6, 2.0, 5.5, 40.0, 160.0] {
        let circle = Shape::circle((150.5, 140.0), radius);
        for width in [None, Some(1), Some(6)] {
            let draw = |color: Color| {
                drawn(290, 290, |it| match width {
                    Some(width) => it.stroke(circle, width, color),
                    None => it.fill(circle, color),
                })
            };
            let opaque = draw(Color::RED);
            assert_close(&glass_where(290, |at| opaque.pixel(at) != Some(0)), &draw(GLASS), 0);
        }
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn ellipses_and_rectangles_hold_the_pixels_whose_centres_they_hold(place in transform(), width in 1..12u8) {
        let local = |at| place.inverse().unwrap().apply(center_of(at)) / Vec2::new(25.0, 14.0);
        let cases: [(Shape, &dyn Fn(Point) -> bool); 2] = [
            (Shape::ellipse((0, 0), (25, 14)), &|at| local(at).length() < 1.0),
            (Shape::rect((-25, -14, 50, 28)), &|at| local(at).x.abs().max(local(at).y.abs()) < 1.0),
        ];
        for (shape, is_inside) in cases {
            assert_close(&drawn(70, 70, |it| it.fill(shape.transformed(place), GLASS)), &glass_where(70, is_inside), 0);
            let reach = i32::from(width);
            let disc = || (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| Point { x, y }));
            let is_rim = |at| disc().any(|step| step.x.pow(2) + step.y.pow(2) <= reach.pow(2) && !is_inside(at + step));
            let outline = drawn(70, 70, |it| it.stroke(shape.transformed(place), width, GLASS));
            assert_close(&outline, &glass_where(70, |at| is_inside(at) && is_rim(at)), 0);
        }
    }

    #[test]
    fn a_polygon_fills_by_the_even_odd_rule(points in prop::collection::vec(position(), 3..9)) {
        let is_inside = |at| {
            let p = center_of(at);
            let sides = points.iter().zip(points.iter().cycle().skip(1));
            let crossed = sides.filter(|(a, b)| (a.y < p.y) != (b.y < p.y) && a.lerp(**b, (p.y - a.y) / (b.y - a.y)).x < p.x);
            crossed.count() % 2 == 1
        };
        assert_close(&drawn(70, 70, |it| it.fill(Shape::polygon(&points), GLASS)), &glass_where(70, is_inside), 0);
    }

    #[test]
    fn triangles_that_share_an_edge_neither_overlap_nor_part(x in 0..40, y in 0..40) {
        let (corners, hub) = ([(0, 0), (40, 0), (40, 40), (0, 40), (0, 0)].map(Vec2::from), center_of(Point { x, y }));
        let fan = drawn(40, 40, |it| corners.windows(2).for_each(|side| it.fill(Shape::polygon(&[side[0], side[1], hub]), GLASS)));
        assert_close(&fan, &glass_where(40, |_| true), 0);
    }

    #[test]
    fn a_line_has_one_nearest_pixel_a_step_whichever_way_it_is_drawn(a in (0..30, 0..30), b in (0..30, 0..30)) {
        let line = drawn(30, 30, |it| it.line(a, b, GLASS));
        assert_close(&drawn(30, 30, |it| it.line(b, a, GLASS)), &line, 0);
        let opaque = drawn(30, 30, |it| it.line(a, b, Color::RED));
        assert_close(&glass_where(30, |at| opaque.pixel(at) != Some(0)), &line, 0);
        let (a, b, step) = (Point::from(a), Point::from(b), Point::from(b) - Point::from(a));
        let lit: Vec<_> = (0..900).map(|i| Point::new(i % 30, i / 30)).filter(|&at| line.pixel(at) != Some(0)).collect();
        let steps = step.x.abs().max(step.y.abs());
        prop_assert!(lit.len() as i32 == steps + 1 && lit.contains(&a) && lit.contains(&b));
        prop_assert!(lit.iter().all(|&at| 2 * ((at.x - a.x) * step.y - (at.y - a.y) * step.x).abs() <= steps));
    }

    #[test]
    fn a_path_is_its_lines_with_no_pixel_blended_twice(points in prop::collection::vec(position(), 2..7), width in 1..8u8) {
        let lines = drawn(70, 70, |it| points.windows(2).for_each(|ends| it.stroke(Shape::line(ends[0], ends[1]), width, GLASS)));
        let path = drawn(70, 70, |it| it.stroke(Shape::polyline(&points), width, GLASS));
        assert_close(&path, &glass_where(70, |at| lines.pixel(at) != Some(0)), 0);
    }

    #[test]
    fn a_wide_line_holds_what_is_within_half_its_width(a in position(), b in position(), half in 1..6u8) {
        let line = drawn(70, 70, |it| it.stroke(Shape::line(a, b), half * 2 + 1, GLASS));
        let (a, b) = (center_of(a.pixel()), center_of(b.pixel()));
        for at in (0..4900).map(|i| Point::new(i % 70, i / 70)) {
            let along = ((center_of(at) - a).dot(b - a) / (b - a).dot(b - a).max(1.0)).clamp(0.0, 1.0);
            let room = f64::from(half) + 0.5 - (center_of(at) - a.lerp(b, along)).length();
            prop_assert!(room.abs() < 1e-9 || (room > 0.0) == (line.pixel(at) != Some(0)), "{at:?}");
        }
    }
}
