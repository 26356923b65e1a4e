use std::time::Duration;

use multiplane::sign::{Sign, Style, Wave, Zone};
use multiplane::text::{Align, VerticalAlign};
use multiplane::{Color, Image, Rate};

use crate::film::{assert_film, frame, icon, moving, second, text, zone};
use crate::support::assert_art;

fn held(seconds: u64, style: Style) -> Style {
    Style { hold: Some(second(seconds)), ..style }
}

#[test]
fn every_direction_starts_with_the_first_column_or_row_first() {
    assert_film(&mut zone(4, 1, [icon("rgb", moving("left"))]), 0..4, "rgbr gbrg brgb rgbr");
    assert_film(&mut zone(4, 1, [icon("rgb", moving("right"))]), 0..4, "rgbr brgb gbrg rgbr");
    assert_film(&mut zone(1, 2, [icon("r g b", moving("up"))]), 0..4, "r g b r \n g b r g");
    assert_film(&mut zone(1, 2, [icon("r g b", moving("down"))]), 0..4, "r b g r \n g r b g");
}

#[test]
fn scrolling_messages_follow_each_other_after_their_gap() {
    let mut zone = zone(4, 1, [icon("rr", Style { gap: 1, ..moving("left") }), icon("g", held(1, moving("left")))]);
    assert_film(&mut zone, 0..6, "rr.g r.gr .grr grr. grr. rr.g");
}

#[test]
fn a_scrolling_message_among_still_ones_passes_right_through() {
    let mut zone = zone(3, 1, [icon("#", Style::default()), icon("rgbm", Style::default())]);
    assert_film(&mut zone, 0..10, ".#. .#. ... ..r .rg rgb gbm bm. m.. .#.");
}

#[test]
fn too_many_lines_scroll_up() {
    let mut zones = ["auto", "up"].map(|motion| zone(8, 8, [text("A\nB", moving(motion))]));
    assert_eq!(frame(&mut zones[0], second(3)), frame(&mut zones[1], second(3)));
}

#[test]
fn a_bounce_turns_at_the_edges() {
    assert_film(&mut zone(4, 1, [icon("rg", moving("bounce"))]), 0..5, "rg.. .rg. ..rg .rg. rg..");
    assert_film(&mut zone(2, 1, [icon("rgbm", held(1, moving("bounce")))]), 0..7, "rg rg gb bm bm gb rg");
    assert_film(&mut zone(1, 2, [icon("r", moving("bounce-vertical"))]), 0..3, "r . r \n . r .");
}

#[test]
fn a_long_message_with_an_exit_stops_at_its_end() {
    let style = Style { enter: "wipe".parse().unwrap(), exit: "wipe".parse().unwrap(), ..held(1, moving("left")) };
    assert_film(&mut zone(2, 1, [icon("rgbm", style)]), 0..9, ".. r. rg rg gb bm bm .m ..");
}

#[test]
fn a_blink_is_on_for_the_first_half() {
    assert_film(
        &mut zone(1, 1, [icon("r", Style { blink: Some(second(4)), ..Style::default() })]),
        0..6,
        "r r . . r r",
    );
}

#[test]
fn a_wave_travels_right() {
    let mut zone = zone(4, 3, [icon("rgbm", Style { wave: Some(Wave { height: 1, length: 4 }), ..Style::default() })]);
    assert_film(&mut zone, 0..2, "...m r... \n r.b. .g.m \n .g.. ..b.");
}

#[test]
fn zones_keep_to_their_areas_and_their_speeds() {
    let corner = Style { align: Align::Right, vertical_align: VerticalAlign::Bottom, ..Style::default() };
    let zones = vec![
        Zone::new((0, 0, 2, 2), [icon("#", corner)]).with_background(Color::BLACK),
        Zone::new((2, 0, 3, 1), [icon("rgb.", moving("left"))]).with_speed(Rate::per_second(1)),
        Zone::new((2, 1, 2, 1), [icon("rgb.", moving("left"))]).with_speed(Rate::per_second(2)),
    ];
    let mut image = Image::new(6, 3).unwrap();
    Sign { zones }.draw(&mut image.canvas(), second(1));
    assert_art(&image, "kkgb.. k#b... ......");
}

#[test]
fn the_period_is_when_all_zones_line_up() {
    let ticker =
        |width, speed| zone(4, 1, [icon(&"r".repeat(width), moving("left"))]).with_speed(Rate::per_second(speed));
    let period = |zones| Sign { zones }.period();
    assert_eq!(period(vec![zone(4, 1, [icon("r", Style::default())])]), None);
    assert_eq!(period(vec![ticker(40, 30)]), Some(Duration::from_nanos(1_333_333_334)));
    assert_eq!(period(vec![ticker(40, 30), ticker(10, 20)]), Some(second(4)));
    assert_eq!(period(vec![ticker(97, 10), ticker(89, 10)]), Some(Duration::from_millis(9700)));
}

#[test]
fn the_frame_rate_divides_evenly_with_the_speed() {
    let fps = |speed| {
        let zones = vec![zone(4, 1, [icon("r.", moving("left"))]).with_speed(Rate::new(speed).unwrap())];
        Sign { zones }.frame_rate().as_f64()
    };
    assert_eq!([30.0, 25.0, 12.5, 45.0, 100.0, 0.5].map(fps), [60.0, 50.0, 50.0, 45.0, 50.0, 60.0]);
}
