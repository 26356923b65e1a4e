#![expect(unsafe_code, reason = "an allocator is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use multiplane::sign::{LedLook, LedStyle, Scroller, Sign, Style, Wave};
use multiplane::text::FONT_8X8;
use multiplane::{Canvas, Image};

use crate::film::{moving, second, text, zone};

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(block, layout) }
    }
}

fn allocations_in(work: impl FnOnce()) -> u64 {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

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
