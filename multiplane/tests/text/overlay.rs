use std::time::Duration;

use multiplane::text::{Align, FrameGraph};
use multiplane::{Color, Rate};

use crate::fixtures::drawn;

/// The queue is shared by the whole program, so one test has it.
#[cfg(feature = "std")]
#[test]
fn traces_are_drawn_once_and_only_in_debug_builds() {
    let area = (0, 0, 300, 32);
    let mut evaluations = 0;
    let mut evaluate = || {
        evaluations += 1;
        7
    };
    let (line, ()) = (line!(), multiplane::trace!("x = {}", evaluate()));
    let expected = drawn(area, |canvas| {
        if cfg!(debug_assertions) {
            let place = format!("overlay.rs:{line} ");
            canvas.tinted_text(&place, (0, 0), Align::Left, Color::hex(0x9fd8ff));
            canvas.text("x = 7", (8 * place.len() as i32, 0), Align::Left);
        }
    });
    assert_eq!(evaluations, i32::from(cfg!(debug_assertions)));
    assert_eq!(drawn(area, |canvas| canvas.draw_traces((0, 0))), expected);
    assert_eq!(drawn(area, |canvas| canvas.draw_traces((0, 0))), drawn(area, |_| {}));

    (0..1000).for_each(|_| multiplane::trace!("{}", "é".repeat(500)));
    let below_the_last = (0, 256 * 13 + 3, 300, 32);
    assert_eq!(drawn(below_the_last, |canvas| canvas.draw_traces((0, 0))), drawn(area, |_| {}));
}

#[test]
fn graph_shows_each_frame_against_the_budget() {
    let mut graph = FrameGraph::new(Rate::per_second(50));
    [10, 30, 500].into_iter().for_each(|millis| graph.push(Duration::from_millis(millis)));
    assert_eq!((graph.mean(), graph.worst()), (Duration::from_millis(180), Duration::from_millis(500)));
    let image = drawn(FrameGraph::SIZE, |canvas| graph.draw(canvas, (0, 0)));
    let height = |x: i32| (15..47).filter(|&y| image.pixel((x, y)).unwrap() >> 24 == 255).count();
    assert_eq!([156, 157, 158, 159].map(height), [0, 8, 24, 32]);

    (0..160).for_each(|_| graph.push(Duration::from_millis(4)));
    assert_eq!((graph.mean(), graph.worst()), (Duration::from_millis(4), Duration::from_millis(4)));
}
