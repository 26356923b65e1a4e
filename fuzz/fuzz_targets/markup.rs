//! Text with markup, laid out and drawn.

#![no_main]

use std::time::Duration;

use multiplane::{Image, Paint};
use multiplane::text::{FONT_5X7, Layout, TextStyle};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let style = TextStyle::new(&FONT_5X7).with_wrap(text.len() as u32 % 50);
    let layout = Layout::markup(text, &style).unwrap_or_else(|_| Layout::new(text, &style));
    Image::new(48, 24).unwrap().canvas().draw_plane(&layout.at(Duration::from_millis(700)), (0, 0), Paint::DEFAULT);
    let _ = layout.link_at((3, 3));
});
