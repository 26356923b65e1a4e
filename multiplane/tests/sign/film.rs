//! Zones that take one step a second, and their frames side by side.

use std::ops::Range;
use std::time::Duration;

use multiplane::sign::{Message, Motion, Style, Zone};
use multiplane::text::{FONT_8X8, Layout, TextStyle};
use multiplane::{Image, Rate, Size, Sprite};

use crate::support::{art, picture};

pub fn second(count: u64) -> Duration {
    Duration::from_secs(count)
}

pub fn moving(motion: &str) -> Style {
    motion.parse::<Motion>().unwrap().into()
}

pub fn icon(rows: &str, style: Style) -> Message {
    Message::picture(Sprite::from(picture(rows)), style)
}

pub fn text(text: &str, style: Style) -> Message {
    Message::text(Layout::new(text, &TextStyle::new(&FONT_8X8)), style)
}

pub fn zone(width: u32, height: u32, messages: impl IntoIterator<Item = Message>) -> Zone {
    Zone::new(Size::new(width, height), messages).with_speed(Rate::per_second(1))
}

pub fn frame(zone: &mut Zone, time: Duration) -> Image {
    let mut image = Image::new(zone.area().width, zone.area().height).unwrap();
    zone.draw(&mut image.canvas(), time);
    image
}

/// Compares the frames at `steps` with `expected`, where they stand side by side.
#[track_caller]
pub fn assert_film(zone: &mut Zone, steps: Range<u64>, expected: &str) {
    let frames: Vec<_> = steps.map(|step| art(&frame(zone, second(step)))).collect();
    let row = |y| frames.iter().map(|frame| frame.lines().nth(y).unwrap()).collect::<Vec<_>>().join(" ");
    let drawn = (0..zone.area().height as usize).map(row).collect::<Vec<_>>().join("\n");
    let expected = expected.trim().lines().map(str::trim).collect::<Vec<_>>().join("\n");
    assert!(drawn == expected, "drawn:\n{drawn}\nexpected:\n{expected}");
}
