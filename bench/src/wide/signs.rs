//! LED signs and panels. At 60 fps, 1% of a core is 167 µs a frame.

use std::time::{Duration, SystemTime};

use multiplane::formats::playlist::{Player, Playlist};
use multiplane::sign::{LedLook, LedStyle, Message, Motion, Scroller, Zone};
use multiplane::text::{FONT_8X8, Layout, TextStyle};
use multiplane::{Canvas, Color, Image, Rate, Size};

use crate::memory;
use crate::race::Outcome;
use crate::table::Table;

const FPS: Rate = Rate::per_second(60);
const CLASSIC: Size = Size::new(96, 8);
const MATRIX: Size = Size::new(256, 64);
/// With no hold, the second zone is always in the middle of an effect.
pub const ZONES: &str = r##"
    matrix = [256, 64]
    markup = true

    [[zone]]
    size = [64, 16]
    clock = "%T"
    markup = false
    color = "white"

    [[zone]]
    at = [64, 0]
    size = [192, 16]
    scale = 2
    hold = 0
    effect-time = 0.2
    message = [
      { text = "PLATFORM 4", color = "lime", enter = "blinds", exit = "dissolve" },
      { text = "ON TIME", color = "gold", enter = "slice", exit = "scroll-up+fade" },
    ]

    [[zone]]
    at = [0, 16]
    size = [256, 32]
    font = "5x7"
    motion = "up"
    gap = 1
    background = "#001030"
    text = ["10:04 [color=cyan]Harbour[/], by way of Mill Lane", "10:19 [color=orange]Airport[/], all stops"]

    [[zone]]
    at = [0, 48]
    speed = 60
    wave = 3
    text = "The lift to [color=#ff0]platform 2[/] is out of use. Please ask for [color=#4af]help[/]."
"##;

pub fn rows(table: &mut Table) {
    let message =
        |times: u32| "Über 500 Zeichen läuft es. ".chars().cycle().take(500 * times as usize).collect::<String>();
    table.growth("signs/scroller", "500 characters", |race, times| {
        let (text, mut time) = (message(times), frame_times());
        let mut scroller = Scroller::new(&text, &FONT_8X8);
        race.draws(CLASSIC, |canvas| scroller.draw(canvas, time())).run()
    });
    table.growth("signs/ticker", "500 characters", |race, times| {
        let (layout, mut time) = (Layout::new(&message(times), &TextStyle::new(&FONT_8X8)), frame_times());
        let mut zone = Zone::new(CLASSIC, [Message::text(layout, Motion::TICKER.into())]).with_background(Color::BLACK);
        race.draws(CLASSIC, |canvas| zone.draw(canvas, time())).run()
    });
    table.row("signs/zones", MATRIX, |race| race.draws(MATRIX, play(ZONES)).beside_fill(MATRIX).run());
    table.growth("signs/memory", "100,000 frames", |race, times| {
        let mut leds = matrix();
        let peak_bytes = memory::peak_of(|| {
            let mut draw = play(ZONES);
            (0..100_000 * times).for_each(|_| draw(&mut leds.canvas()));
        });
        Outcome { peak_bytes: Some(peak_bytes), ..race.draws(MATRIX, play(ZONES)).run() }
    });
    #[cfg(feature = "system")]
    panels(table);
    for (name, glow) in [("signs/look", 0.0), ("signs/look-glow", 0.5)] {
        let mut look = LedLook::new(MATRIX, LedStyle { glow, ..LedStyle::with_pitch(6) }).expect("a small picture");
        table.row(name, look.size(), |race| {
            let (mut leds, size) = (matrix(), look.size());
            play(ZONES)(&mut leds.canvas());
            race.draws(size, |canvas| look.draw(canvas, &leds, (0, 0))).beside_fill(size).run()
        });
    }
}

#[cfg(feature = "system")]
fn panels(table: &mut Table) {
    use multiplane::screen::Screen;
    use multiplane::screen::panel::{Panel, Settings};

    for protocol in ["ddp", "sacn", "artnet", "ft"] {
        table.row(&format!("signs/zones-{protocol}"), MATRIX, |race| {
            let listener = std::net::UdpSocket::bind("127.0.0.1:0").expect("a port on this machine");
            let address = format!("{protocol}://{}", listener.local_addr().expect("it is bound"));
            let panel = Panel::open(&address.parse().expect("a sound address"), MATRIX, &Settings::default());
            let (mut panel, mut draw) = (panel.expect("a socket"), play(ZONES));
            let send = |canvas: &mut Canvas| {
                draw(canvas);
                let _ = panel.show(canvas.view()).expect("the frame fits");
            };
            race.draws(MATRIX, send).beside_fill(MATRIX).run()
        });
    }
}

fn matrix() -> Image {
    Image::new(MATRIX.width, MATRIX.height).expect("a small picture")
}

/// Gives the time of the next frame each time that it is called.
fn frame_times() -> impl FnMut() -> Duration {
    let mut frames = 0..;
    move || FPS.time_of(frames.next().unwrap_or(0))
}

/// Draws the next frame of a playlist each time that it is called.
fn play(toml: &str) -> impl FnMut(&mut Canvas) + use<> {
    let playlist = Playlist::parse(toml.as_bytes(), "zones.toml").expect("a sound playlist");
    let (mut player, mut time) = (Player::start(playlist).expect("it reads no file"), frame_times());
    move |canvas| {
        let time = time();
        canvas.clear(Color::BLACK);
        player.draw(canvas, time, SystemTime::UNIX_EPOCH + time);
    }
}
