//! A script of input, and every value that parses from a line of text. Each input goes to all of them.

#![no_main]

#[path = "../../cli/src/values.rs"]
mod values;

use multiplane::Color;
use multiplane::formats::font::{Characters, Charset};
use multiplane::formats::playlist::Clock;
use multiplane::screen::Script;
use multiplane::screen::panel::{Address, ColorOrder, Corner};
use multiplane::sign::{Dot, Motion, Transition};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = (text.parse::<Script>(), text.parse::<Color>(), Clock::new(text));
    let _ = (text.parse::<Dot>(), text.parse::<Motion>(), text.parse::<Transition>());
    let _ = (text.parse::<ColorOrder>(), text.parse::<Corner>());
    let _ = [values::positive, values::angle, values::share, values::percent].map(|parse| parse(text));
    let _ = (values::seconds(text), values::rate(text), values::size(text), values::point(text));
    if let Ok(values::NamedFile { name, file }) = values::named_file(text) {
        assert_eq!(format!("{name}={}", file.display()), text);
    }
    if let Ok(address) = text.parse::<Address>() {
        assert_eq!(address.to_string().parse().ok(), Some(address));
    }
    if let Ok(characters) = text.parse::<Characters>() {
        assert_eq!(characters.to_string().parse().ok(), Some(characters));
    }
    if let Ok(charset) = text.parse::<Charset>() {
        let _ = [0, 0x7f, 0xff, 0x100, 0x3021, u32::MAX].map(|code| charset.character(code));
    }
});
