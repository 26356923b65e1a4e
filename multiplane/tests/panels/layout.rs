use multiplane::Size;
use multiplane::screen::panel::{Corner, Layout, Settings, Wiring};

use crate::listener::{channels, linear, numbered};

const PLAIN: Wiring = Wiring { start: Corner::TopLeft, vertical: false, serpentine: false };
const SERPENTINE: Wiring = Wiring { serpentine: true, ..PLAIN };

/// The pixels in the order that they arrive.
fn received(width: u32, height: u32, layout: Layout) -> Vec<u8> {
    channels(&numbered(width, height).0, &Settings { layout, ..linear() }).into_iter().step_by(3).collect()
}

fn one_panel(leds: Wiring) -> Layout {
    Layout { leds, ..Layout::default() }
}

#[test]
fn s4_rows_are_plain_unless_serpentine_is_asked_for() {
    assert_eq!(received(3, 2, Layout::default()), [0, 1, 2, 3, 4, 5]);
    assert_eq!(received(3, 2, one_panel(SERPENTINE)), [0, 1, 2, 5, 4, 3]);
}

#[test]
fn a_strip_starts_in_any_corner_and_runs_either_way() {
    let zigzag = |start: &str, vertical| Wiring { start: start.parse().unwrap(), vertical, serpentine: true };
    assert_eq!(received(3, 2, one_panel(zigzag("top-right", false))), [2, 1, 0, 3, 4, 5]);
    assert_eq!(received(3, 2, one_panel(zigzag("bottom-left", false))), [3, 4, 5, 2, 1, 0]);
    assert_eq!(received(3, 2, one_panel(zigzag("top-left", true))), [0, 3, 4, 1, 2, 5]);
    assert_eq!(received(3, 2, one_panel(zigzag("bottom-right", true))), [5, 2, 1, 4, 3, 0]);
    assert_eq!(received(3, 2, one_panel(Wiring { vertical: true, ..PLAIN })), [0, 3, 1, 4, 2, 5]);
}

#[test]
fn a_chain_fills_one_panel_after_another() {
    let chain = |chain, folded| Layout { leds: PLAIN, panel: Some(Size::new(2, 2)), chain, folded };
    assert_eq!(received(4, 4, chain(PLAIN, false)), [0, 1, 4, 5, 2, 3, 6, 7, 8, 9, 12, 13, 10, 11, 14, 15]);
    assert_eq!(received(4, 4, chain(SERPENTINE, false)), [0, 1, 4, 5, 2, 3, 6, 7, 10, 11, 14, 15, 8, 9, 12, 13]);
    assert_eq!(received(4, 4, chain(SERPENTINE, true)), [0, 1, 4, 5, 2, 3, 6, 7, 15, 14, 11, 10, 13, 12, 9, 8]);
}

#[test]
fn panels_must_make_up_the_matrix() {
    for panel in [(3, 8), (0, 8), (64, 8)] {
        let error = Layout { panel: Some(panel.into()), ..Layout::default() }.order((32, 8)).unwrap_err();
        assert!(error.to_string().ends_with("do not make up a matrix of 32x8"), "{error}");
    }
    assert!(Layout::default().order((0, 0)).is_err());
    assert!(Layout::default().order((u32::MAX, u32::MAX)).is_err());
}
