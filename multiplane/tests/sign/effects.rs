use std::collections::HashSet;
use std::time::Duration;

use multiplane::sign::{Cursor, Sign, Style, Transition, Wave, Zone};
use multiplane::{Image, Rate, Sprite};
use proptest::prelude::*;

use crate::film::{assert_film, frame, icon, moving, second, text, zone};
use crate::support::{picture, seeded};

fn both_ways(effect: &str) -> Style {
    Style {
        enter: effect.parse().unwrap(),
        exit: effect.parse().unwrap(),
        hold: Some(Duration::ZERO),
        ..moving("still")
    }
}

/// Checks a whole turn: the entry, then the exit.
#[track_caller]
fn assert_turn(effect: &str, width: u32, rows: &str, expected: &str) {
    let mut zone = zone(width, rows.split(' ').count() as u32, [icon(rows, both_ways(effect))]);
    let steps = expected.trim().lines().next().unwrap().split_whitespace().count() as u64;
    assert_film(&mut zone, 0..steps, expected);
    assert_eq!(Sign { zones: vec![zone] }.period(), Some(second(steps)));
}

fn names() -> Vec<String> {
    let directed = ["scroll", "wipe", "blinds", "scan", "sweep", "slice", "grow", "mesh"];
    let directed = directed.iter().flat_map(|kind| ["left", "right", "up", "down"].map(|way| format!("{kind}-{way}")));
    let others = "open close open-vertical close-vertical dissolve checker fade typewriter \
        wipe+cursor open+cursor close+cursor blinds+cursor scroll-up+scroll-left scroll-down+scroll-right";
    directed.chain(others.split_whitespace().map(String::from)).collect()
}

#[test]
fn scrolls_come_from_outside_and_go_on_the_same_way() {
    assert_turn("scroll-left", 4, "rg", ".... ...r ..rg .rg. rg.. g...");
    assert_turn("scroll-down", 1, "r g", ". g r . \n . . g r");
    assert_turn("scroll-up+scroll-right", 2, "rg bm", ".. .. rg .b \n .. g. bm ..");
}

#[test]
fn masks_pass_over_the_message_alone() {
    assert_turn("wipe", 5, "rgb", "..... .r... .rg.. .rgb. ..gb. ...b.");
    assert_turn("wipe-left+cursor", 2, "rg", ".. .# #g rg r# #.");
    assert_turn("open", 4, "rgbm", ".... .gb. rgbm r..m");
    assert_turn("close+cursor", 3, "rgb", "... #.# r#b rgb #g# .#.");
    assert_turn("scan", 3, "rgb", "r.. .g. ..b rgb r.. .g.");
    assert_turn("sweep", 3, "rgb", ".gb r.b rg. rgb .gb r.b");
    assert_film(&mut zone(10, 1, [icon("rrrrrrrrgg", both_ways("blinds"))]), 1..4, "r.......g. rr......gg rrr.....gg");
}

#[test]
fn lines_grow_fly_and_interleave() {
    assert_turn("grow-right", 4, "rrgg", ".... g... rg.. rgg. rrgg .rrg ..rg ...r");
    assert_turn("mesh-up", 2, "rg bm", ".. .m rg b. \n .. r. bm .g");
    let mut slice = zone(10, 1, [icon("rgbmrgbmrg", both_ways("slice"))]);
    assert_film(&mut slice, 0..5, ".......... .......r.. r.......g. rg.......b rgb.......");
}

#[test]
fn an_icon_leads_a_wipe() {
    let style = Style { cursor: Cursor::Icon(Sprite::from(picture("k#"))), ..both_ways("wipe+cursor") };
    assert_film(&mut zone(3, 1, [icon("rgb", style)]), 0..8, "... #.. k#. rk# rgk rgb #gb k#b");
}

#[test]
fn a_fade_takes_the_time_asked_for() {
    let mut zone = zone(1, 1, [icon("#", Style { effect_time: Some(second(3)), ..both_ways("fade") })]);
    let alphas: Vec<_> = (0..7).map(|step| frame(&mut zone, second(step)).pixels()[0] >> 24).collect();
    assert_eq!(alphas, [0, 85, 170, 255, 170, 85, 0]);
}

#[test]
fn a_dissolve_only_adds_leds_and_evenly() {
    let mut zone = zone(64, 16, [icon(&vec!["#".repeat(64); 16].join(" "), both_ways("dissolve"))]);
    let frames: Vec<_> = (0..=24).map(|step| frame(&mut zone, second(step))).collect();
    for (step, [before, after]) in (1..).zip(frames.array_windows()) {
        assert!(before.pixels().iter().zip(after.pixels()).all(|(before, after)| before <= after));
        assert!(after.pixels().iter().filter(|&&pixel| pixel != 0).count().abs_diff(1024 * step / 24) < 50);
    }
}

#[test]
fn a_typewriter_leaves_each_character_in_its_last_place() {
    let mut typed = zone(24, 8, [text("ABC", both_ways("typewriter"))]);
    for (step, shown) in [(0, "   "), (4, "A  "), (11, "AB "), (12, "ABC"), (13, "AB "), (23, "   ")] {
        assert_eq!(frame(&mut typed, second(step)), frame(&mut zone(24, 8, [text(shown, moving("still"))]), second(0)));
    }
}

#[test]
fn every_effect_differs_and_shows_the_whole_message_between_entry_and_exit() {
    let whole = frame(&mut zone(40, 20, [text("Sign\nhere", moving("still"))]), second(0));
    let mut films = HashSet::new();
    for name in names() {
        let mut zone = zone(40, 20, [text("Sign\nhere", Style { effect_time: Some(second(16)), ..both_ways(&name) })]);
        let film: Vec<Image> = (0..32).map(|step| frame(&mut zone, second(step))).collect();
        let changes = |frames: &[Image]| frames.iter().any(|frame| *frame != whole);
        assert!(film[16] == whole && changes(&film[1..16]) && changes(&film[17..]), "{name}");
        assert!(films.insert(film), "{name} is like another");
    }
}

#[test]
fn names_that_mean_nothing_are_refused() {
    for wrong in ["", "wipe-", "wipe-sideways", "fade-left", "open-left", "fade+", "none+fade"] {
        assert!(wrong.parse::<Transition>().is_err(), "{wrong}");
    }
}

fn any_style() -> impl Strategy<Value = Style> {
    let motion =
        prop::sample::select(&["auto", "still", "left", "right", "up", "down", "bounce", "bounce-vertical"][..]);
    let effect = || prop_oneof![Just("none".to_owned()), prop::sample::select(names())];
    let time = || prop::option::of(prop_oneof![(0..3000_u64).prop_map(Duration::from_millis), Just(Duration::MAX)]);
    let wave = prop::option::of((any::<u16>(), any::<u16>()).prop_map(|(height, length)| Wave { height, length }));
    (motion, effect(), effect(), [time(), time(), time()], wave, prop_oneof![0..9_u32, Just(u32::MAX)]).prop_map(
        |(motion, enter, exit, [effect_time, hold, blink], wave, gap)| {
            let (enter, exit) = (enter.parse().unwrap(), exit.parse().unwrap());
            Style { enter, exit, effect_time, hold, blink, wave, gap, ..moving(motion) }
        },
    )
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_zone_keeps_to_its_area_and_depends_on_the_time_alone(
        messages in prop::collection::vec(("[A-C\n]{0,5}", any_style()), 0..4),
        area in (-3..9, -3..9, 0..30_u32, 0..12_u32),
        speed in prop_oneof![1..60_u32, Just(u32::MAX)],
        times in prop::collection::vec(prop_oneof![9 => (0..9000_u64).prop_map(Duration::from_millis), 1 => Just(Duration::MAX)], 8),
    ) {
        let messages: Vec<_> = messages.into_iter().map(|(words, style)| text(&words, style)).collect();
        let mut zone = Zone::new(area, messages.clone()).with_speed(Rate::per_second(speed));
        let draw = |zone: &mut Zone, time| {
            let mut image = Image::new(40, 24).unwrap();
            zone.draw(&mut image.canvas(), time);
            image
        };
        for (index, &time) in times.iter().enumerate() {
            match index {
                3 | 5 => zone.replace(messages.iter().skip(index / 5).cloned(), time),
                6 => zone.edit(0, time, |message| *message = text("edited", moving("left"))),
                _ => {}
            }
            let mut fresh = zone.clone();
            draw(&mut zone, times[0]);
            let mut image = draw(&mut zone, time);
            prop_assert_eq!(&image, &draw(&mut fresh, time));
            image.canvas().clip(area).clear(multiplane::Color::TRANSPARENT);
            prop_assert!(image.pixels().iter().all(|&pixel| pixel == 0));
        }
        Sign { zones: vec![zone] }.period();
    }
}
