use std::time::Duration;

use multiplane::sign::{LIT, Message, Motion, Scroller, Sign, UNLIT, Zone};
use multiplane::text::{FONT_5X7, FONT_8X8, Layout, PackedFont, TextStyle};
use multiplane::{Image, Rate, Size};
use proptest::prelude::*;

use crate::film::{frame, moving, text};
use crate::support::seeded;

const FPS: Rate = Rate::per_second(60);
const A_AND_C: PackedFont =
    PackedFont::from_words('A', &[0x66663C3C, 0x66667E66, 0x06063C78, 0x783C0606]).with_ranges(&['A'..='A', 'C'..='C']);
const AC: [&[u8; 16]; 8] = [
    b"..####.....####.",
    b"..####....####..",
    b".##..##..##.....",
    b".##..##..##.....",
    b".##..##..##.....",
    b".######..##.....",
    b".##..##...####..",
    b".##..##....####.",
];

fn drawn(scroller: &mut Scroller, time: Duration) -> Image {
    let mut image = Image::new(96, 8).unwrap();
    scroller.draw(&mut image.canvas(), time);
    image
}

fn ticker(text: &str, font: &PackedFont, speed: Rate) -> Zone {
    let layout = Layout::new(text, &TextStyle::new(font).with_color(LIT));
    Zone::new(Size::new(96, 8), [Message::text(layout, Motion::TICKER.into())]).with_speed(speed).with_background(UNLIT)
}

/// The classic sign, from its definition.
fn ac_at(offset: u64) -> Image {
    let is_lit = |x: i32, y: i32| AC[y as usize][((offset + x as u64) % 16) as usize] == b'#';
    Image::from_fn(96, 8, |at| if is_lit(at.x, at.y) { LIT } else { UNLIT }).unwrap()
}

#[test]
fn the_word_packed_a_and_c_scroll_exactly() {
    let (mut scroller, mut zone) = (Scroller::new("AC", &A_AND_C), ticker("AC", &A_AND_C, Rate::per_second(30)));
    for number in 0..100 {
        let (time, expected) = (FPS.time_of(number), ac_at(number / 2));
        assert_eq!(drawn(&mut scroller, time).pixels(), expected.pixels(), "frame {number}");
        assert_eq!(frame(&mut zone, time).pixels(), expected.pixels(), "frame {number}");
        let column =
            |x| (0..8).fold(0, |bits, y| bits | u32::from(expected.pixel((x, y)) == Some(LIT.to_pixel())) << y);
        assert!(scroller.columns(time).take(96).eq((0..96).map(column)), "frame {number}");
    }
}

#[test]
fn s1_a_column_passes_every_two_frames_with_no_drift_after_a_day() {
    const DAY: u64 = 60 * 86_400;
    let scroller = Scroller::new("ACA", &A_AND_C);
    assert!((0..=DAY).all(|number| scroller.offset(FPS.time_of(number)) == number / 2 % 24));
    let mut zone = ticker("AC", &A_AND_C, Rate::per_second(30));
    for number in [240, DAY + 6, 3650 * DAY + 6].into_iter().flat_map(|start| start..start + 40) {
        assert_eq!(frame(&mut zone, FPS.time_of(number)), ac_at(number / 2), "frame {number}");
    }
}

#[test]
fn s1_new_text_keeps_the_beat() {
    let mut zone = Zone::new(Size::new(96, 8), [text("AB", moving("left"))]);
    zone.replace([text("XYZ", moving("left"))], FPS.time_of(247));
    let mut changes = |number| frame(&mut zone, FPS.time_of(number)) != frame(&mut zone, FPS.time_of(number - 1));
    assert!((248..1000).all(|number| changes(number) == (number % 2 == 0)));
}

/// The time that it takes is in the benchmark.
#[test]
fn s2_a_long_message_shows_the_frames_of_a_short_one() {
    let long = "AC".repeat(2500);
    let (mut scroller, mut zone) = (Scroller::new(&long, &A_AND_C), ticker(&long, &A_AND_C, Rate::per_second(30)));
    for offset in [0, 19_999, 39_903, 39_999, 40_000, 40_001, 7] {
        let time = scroller.speed.time_of(offset);
        assert_eq!((drawn(&mut scroller, time), frame(&mut zone, time)), (ac_at(offset), ac_at(offset)));
    }
}

#[test]
fn empty_text_leaves_every_led_off() {
    let dark = Image::from_fn(96, 8, |_| UNLIT).unwrap();
    let mut scroller = Scroller::new("", &FONT_8X8);
    assert_eq!(drawn(&mut scroller, Duration::MAX), dark);
    assert_eq!(scroller.columns(Duration::ZERO).next(), None);
    assert_eq!(frame(&mut ticker("", &FONT_8X8, FPS), Duration::MAX), dark);
    assert_eq!(Sign::default().period(), None);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_ticker_zone_is_the_classic_scroller(
        text in "[ -~éßÅ]{1,30}",
        is_small: bool,
        speed in 1..200_u32,
        millis in prop::collection::vec(0..100_000_u64, 5),
    ) {
        let font = if is_small { &FONT_5X7 } else { &FONT_8X8 };
        let mut scroller = Scroller::new(&text, font);
        scroller.speed = Rate::per_second(speed);
        let mut zone = ticker(&text, font, scroller.speed);
        for time in millis.into_iter().map(Duration::from_millis) {
            prop_assert_eq!(drawn(&mut scroller, time), frame(&mut zone, time));
        }
    }
}
