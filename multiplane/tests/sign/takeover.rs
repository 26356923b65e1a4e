use multiplane::sign::Style;
use multiplane::{Image, Rect};
use proptest::prelude::*;

use crate::film::{assert_film, frame, icon, moving, second, text, zone};
use crate::support::seeded;

#[test]
fn new_text_scrolls_in_behind_the_old() {
    let mut zone = zone(4, 1, [icon("rgb", moving("left"))]);
    zone.replace([icon("#.", moving("left"))], second(1));
    assert_film(&mut zone, 1..8, "gbrg brgb rgb# gb#. b#.# #.#. .#.#");
}

#[test]
fn text_that_never_got_in_sight_is_passed_over() {
    let mut zone = zone(2, 1, [icon("rg", moving("left"))]);
    zone.replace([icon("m", moving("left"))], second(1));
    zone.replace([icon("#", moving("left"))], second(2));
    assert_film(&mut zone, 2..5, "rg g# ##");
}

#[test]
fn a_long_message_is_cut_short_between_words() {
    let mut long = zone(16, 8, [text(&format!("ABC {}", "D".repeat(5000)), moving("left"))]);
    long.replace([text("XY", moving("left"))], second(0));
    let mut spliced = zone(16, 8, [text("ABC XYXYXYXYXYXY", moving("left"))]);
    for step in 0..80 {
        assert_eq!(frame(&mut long, second(step)), frame(&mut spliced, second(step)), "step {step}");
    }
}

#[test]
fn a_still_message_gives_way_at_once_or_by_its_exit() {
    let mut plain = zone(2, 1, [icon("rr", Style::default())]);
    plain.replace([icon("gg", Style::default())], second(1));
    assert_film(&mut plain, 1..2, "gg");

    let wiped = Style { enter: "wipe".parse().unwrap(), exit: "wipe".parse().unwrap(), ..Style::default() };
    let mut zone = zone(2, 1, [icon("rr", Style { hold: Some(second(100)), ..wiped.clone() })]);
    zone.replace([icon("gg", wiped)], second(9));
    assert_film(&mut zone, 9..14, "rr .r .. g. gg");
}

#[test]
fn a_ticker_enters_an_empty_zone_from_the_edge_and_leaves_it_likewise() {
    let mut zone = zone(2, 1, []);
    zone.replace([icon("rg", moving("left"))], second(5));
    assert_film(&mut zone, 5..9, ".. .r rg gr");
    zone.replace([], second(8));
    assert_film(&mut zone, 8..13, "gr rg g. .. ..");
}

#[test]
fn an_edit_keeps_the_place_however_long_the_sign_has_run() {
    let mut zone = zone(3, 1, [icon("rgb", moving("left")), icon("m", moving("left"))]);
    zone.edit(1, second(4001), |message| *message = icon("###", moving("left")));
    assert_film(&mut zone, 4001..4005, "gb# b## ### ##r");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn however_often_text_changes_each_frame_is_the_last_moved_by_one(
        way in 0..4_usize,
        changes in prop::collection::vec(("[A-Z ]{1,20}", 0..40_u64), 1..8),
    ) {
        let (motion, shift) = [("left", (-1, 0)), ("right", (1, 0)), ("up", (0, -1)), ("down", (0, 1))][way];
        let whole = Rect::new(0, 0, 30, 10);
        let kept = whole.intersection(whole.translated(shift));
        let mut zone = zone(30, 10, [text("START", moving(motion))]);
        let (mut step, mut last) = (0, frame(&mut zone, second(0)));
        for (words, wait) in changes {
            zone.replace([text(&words, Style { gap: 3, ..moving(motion) })], second(step));
            prop_assert_eq!(&frame(&mut zone, second(step)), &last);
            for _ in 0..wait {
                step += 1;
                let mut moved = Image::new(30, 10).unwrap();
                moved.canvas().blit(&last, shift);
                last = frame(&mut zone, second(step));
                prop_assert_eq!(last.view().crop(kept).to_image(), moved.view().crop(kept).to_image());
            }
        }
    }
}
