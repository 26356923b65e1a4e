//! A scrolling message, drawn with one pixel an LED and then shown as glowing dots.

use std::error::Error;

use multiplane::screen::App;
use multiplane::sign::{LedLook, LedStyle, Scroller};
use multiplane::text::FONT_8X8;
use multiplane::{Color, Image};

fn main() -> Result<(), Box<dyn Error>> {
    let mut scroller = Scroller::new("Fresh bread at seven * ", &FONT_8X8);
    (scroller.lit, scroller.unlit) = (Color::hex(0xffb000), Color::hex(0x301800));
    let mut leds = Image::new(96, 10)?;
    let mut look = LedLook::new(leds.size(), LedStyle { glow: 0.6, ..LedStyle::with_pitch(8) })?;

    App::new("LED scroller", look.size()).animate(move |canvas, input| {
        scroller.draw(&mut leds.canvas(), input.time());
        look.draw(canvas, &leds, (0, 0));
    })?;
    Ok(())
}
