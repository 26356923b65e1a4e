use multiplane::sign::{LedLook, LedStyle, Scroller, Sign, Style, Wave};
use multiplane::text::FONT_8X8;
use multiplane::{Canvas, Image};

use crate::allocator::allocations_in;
use crate::film::{moving, second, text, zone};

#[test]
fn the_classic_scroller_never_allocates() {
    assert_eq!(allocations_in(|| drop(std::hint::black_box(vec![0]))), 1);
    let scroll = || {
        let (mut leds, mut scroller) = ([0; 96 * 8], Scroller::new("Grüße! ", &FONT_8X8));
        for time in (0..100).map(second) {
            scroller.draw(&mut Canvas::new(&mut leds, 96, 8).unwrap(), time);
            assert!(scroller.columns(time).take(96).any(|column| column != 0));
        }
    };
    assert_eq!(allocations_in(scroll), 0);
}

#[test]
fn a_frame_with_effects_and_glow_allocates_nothing() {
    let effects = Style { enter: "slice+fade".parse().unwrap(), exit: "dissolve".parse().unwrap(), ..Style::default() };
    let messages = [text("ONE", effects), text("TWO", Style { wave: Some(Wave::new(2)), ..moving("left") })];
    let mut sign = Sign { zones: vec![zone(32, 8, messages)] };
    let mut look = LedLook::new((32, 8), LedStyle { glow: 0.5, ..LedStyle::with_pitch(4) }).unwrap();
    let (mut leds, mut picture) = (Image::new(32, 8).unwrap(), Image::new(128, 32).unwrap());
    let mut draw = |step| {
        sign.draw(&mut leds.canvas(), second(step));
        look.draw(&mut picture.canvas(), &leds, (0, 0));
    };
    draw(0);
    assert_eq!(allocations_in(|| (1..300).for_each(draw)), 0);
}
