//! A restyled font, and a dialogue box with colours, an icon, motion and a link.

use std::error::Error;
use std::time::Duration;

use multiplane::filter::Halo;
use multiplane::screen::{App, Key};
use multiplane::text::{Align, FONT_8X8, FontStyle, Layout, TextStyle};
use multiplane::{Color, Image, Paint, Point, Sprite};

const SPEECH: &str = "[type=30]Past the [color=#7fd4f0][wave]rolling water[/wave][/color] lies a \
    [icon=coin] hoard, and a [color=#f0a8f0][shake]very cross slime[/shake][/color].\n\n\
    [link=again][color=#ffd84a]Click to hear it again[/color][/link]";
const CORNER: Point = Point::new(32, 84);

fn main() -> Result<(), Box<dyn Error>> {
    let gold = FONT_8X8.to_font()?.styled(&FontStyle {
        gradient: Some([Color::hex(0xfff2a0), Color::hex(0xf08a3c)]),
        outline: Some(Halo::outline(Color::hex(0x2b1d3a), 1)),
        ..FontStyle::PLAIN
    })?;
    let coin = Sprite::new(Image::decode(include_bytes!("assets/tiles.png"))?.view().crop((2, 34, 12, 12)));
    let icons = [("coin", &coin)];
    let speech =
        Layout::markup(SPEECH, &TextStyle::new(&FONT_8X8).with_wrap(256).with_line_height(13).with_icons(&icons))?;

    let mut started = Duration::ZERO;
    App::new("Rich text", (320, 180)).animate(move |canvas, input| {
        let link = input.mouse().and_then(|mouse| speech.link_at(mouse.pixel() - CORNER));
        if link == Some("again") && input.pressed(Key::MouseLeft) {
            started = input.time();
        }

        canvas.clear(Color::hex(0x3a5a8c));
        canvas.write("THE OLD FOX", (160, 28), &TextStyle::new(&gold).with_scale(3).with_align(Align::Center));
        canvas.fill_rect(speech.bounds().translated(CORNER).inflated(10), Color::BLACK.faded(0.6));
        canvas.draw_plane(&speech.at(input.time() - started), CORNER, Paint::DEFAULT);
    })?;
    Ok(())
}
