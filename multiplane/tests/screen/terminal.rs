use multiplane::screen::HalfBlocks;
use multiplane::{Color, Image, Size};
use proptest::prelude::*;

use crate::support::{self, picture};

fn text(bytes: &[u8]) -> String {
    str::from_utf8(bytes).unwrap().replace('\x1b', "^")
}

#[test]
fn a_character_holds_two_pixels_and_colours_are_sent_only_as_they_change() {
    let lines = text(HalfBlocks::default().lines(picture("rrb  bbb").view(), Size::new(80, 24)));
    assert_eq!(lines, "^[48;2;0;0;255m^[38;2;255;0;0m▀▀ ^[0m\n");
}

#[test]
fn only_changed_cells_are_sent_at_their_place_in_the_middle() {
    let (mut blocks, room) = (HalfBlocks::default(), Size::new(10, 6));
    assert!(text(blocks.changes(picture("rrrr rrrr rrrr rrrr").view(), room)).contains("^[2J"));
    let second = picture("rrrr rrrr rrgr rrgr");
    assert_eq!(text(blocks.changes(second.view(), room)), "^[?2026h^[4;6H^[48;2;0;255;0m ^[0m^[1;1H^[?2026l");
    assert!(blocks.changes(second.view(), room).is_empty());
    assert!(text(blocks.changes(second.view(), Size::new(11, 6))).contains("^[2J"));
}

#[test]
fn a_frame_that_is_too_large_is_averaged() {
    let checks = Image::from_fn(8, 16, |at| if (at.x + at.y) % 2 == 0 { Color::WHITE } else { Color::BLACK }).unwrap();
    assert_eq!(text(HalfBlocks::default().lines(checks.view(), Size::new(1, 9))), "^[48;2;128;128;128m ^[0m\n");
}

proptest! {
    #![proptest_config(support::seeded(200))]

    #[test]
    fn any_frame_fits_any_terminal(width in 0..300u32, height in 0..300u32, columns in 0..90u32, rows in 0..40u32) {
        let (frame, mut blocks) = (Image::new(width, height).unwrap(), HalfBlocks::default());
        let lines = text(blocks.lines(frame.view(), Size::new(columns, rows)));
        prop_assert!(lines.lines().count() <= rows as usize);
        prop_assert!(lines.lines().all(|line| line.matches(' ').count() <= columns as usize));
        let cells = text(blocks.changes(frame.view(), Size::new(columns, rows))).matches(' ').count();
        prop_assert_eq!(cells, lines.matches(' ').count());
    }
}
