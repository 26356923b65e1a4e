//! A playlist, parsed and played.

#![no_main]

use std::time::{Duration, SystemTime};

use multiplane::Image;
use multiplane::formats::playlist::{Player, Playlist};

libfuzzer_sys::fuzz_target!(|toml: &[u8]| {
    // Live text would wait on standard input, or start a thread that watches a file.
    if toml.windows(5).any(|word| word == b"stdin" || word == b"watch") {
        return;
    }
    let Ok(mut player) = Playlist::parse(toml, "/nowhere/sign.toml").and_then(Player::start) else { return };
    let mut leds = Image::new(32, 8).unwrap();
    for milliseconds in [0, 333, 4_000, 1 << 40] {
        player.draw(&mut leds.canvas(), Duration::from_millis(milliseconds), SystemTime::UNIX_EPOCH);
    }
});
