use std::time::Duration;

use multiplane::screen::{App, Event, Game, Input, Key, Script};
use multiplane::{Canvas, Color, Vec2};
use proptest::prelude::*;

use crate::support;

/// Keeps every step's input, draws a dot that moves with the steps, and is over on Escape.
#[derive(Default)]
struct Log(Vec<Input>);

impl Game for Log {
    fn update(&mut self, input: &Input) {
        self.0.push(input.clone());
    }

    fn draw(&mut self, canvas: &mut Canvas, time: Duration) {
        canvas.fill_rect(((time.as_millis() / 16) as i32, 0, 1, 1), Color::RED);
    }

    fn is_over(&self) -> bool {
        self.0.last().is_some_and(|input| input.pressed(Key::Escape))
    }
}

fn seen<T>(script: &str, steps: u64, read: impl Fn(&Input) -> T) -> Vec<T> {
    let mut run = App::new("", (100, 50)).headless(Log::default()).unwrap();
    run.play(&script.parse().unwrap(), steps);
    run.game().0.iter().map(read).collect()
}

#[test]
fn a_tap_between_two_steps_is_held_for_one() {
    let states =
        seen("1 tap Space", 4, |input| [input.pressed(Key::Space), input.held(Key::Space), input.released(Key::Space)]);
    assert_eq!(states, [[false; 3], [true, true, false], [false, false, true], [false; 3]]);
}

proptest! {
    #![proptest_config(support::seeded(200))]

    #[test]
    fn no_press_is_lost_or_doubled_however_steps_fall(actions in prop::collection::vec(0..5usize, 0..60)) {
        const KEYS: [Key; 3] = [Key::A, Key::Space, Key::MouseLeft];
        let (mut run, mut toggles) = (App::new("", (9, 9)).headless(Log::default()).unwrap(), [0usize; 3]);
        for (index, action) in actions.into_iter().enumerate() {
            match KEYS.get(action) {
                Some(&key) => {
                    run.send(if toggles[action] % 2 == 0 { Event::Press(key) } else { Event::Release(key) });
                    toggles[action] += 1;
                }
                None if action == 3 => run.send(Event::Mouse(Vec2::splat(index as f64))),
                None => run.step(),
            }
        }
        run.play(&Script::default(), 60);
        for (key, toggles) in KEYS.into_iter().zip(toggles) {
            prop_assert_eq!(run.game().0.iter().filter(|input| input.pressed(key)).count(), toggles.div_ceil(2));
            prop_assert_eq!(run.game().0.iter().filter(|input| input.released(key)).count(), toggles / 2);
        }
    }
}

#[test]
fn a_click_is_seen_where_it_was_made_and_a_drag_is_as_long_as_the_hands() {
    let script = "0 mouse 1,1; 0 mouse 5,5; 0 press MouseLeft; 0 mouse 120,5; 0 release MouseLeft; 0 mouse 9,9";
    let clicks = seen(script, 6, |input| input.mouse().filter(|_| input.pressed(Key::MouseLeft)));
    assert_eq!(Vec::from_iter(clicks.into_iter().flatten()), [Vec2::new(5.0, 5.0)]);
    let drags = seen(script, 6, |input| if input.held(Key::MouseLeft) { input.mouse_motion().x } else { 0.0 });
    assert_eq!(drags.iter().sum::<f64>(), 115.0);
}

#[test]
fn w1_the_mouse_is_none_outside_the_frame() {
    let inside = seen("1 mouse 99.9,0; 2 mouse 100,0; 3 mouse 5,-0.1", 4, |input| input.mouse().is_some());
    assert_eq!(inside, [false, true, false, false]);
}

#[test]
fn text_and_the_wheel_last_one_step() {
    let steps = seen("0 type é a\u{7}; 0 wheel 1; 0 wheel 0.5", 2, |input| (input.typed().to_owned(), input.wheel()));
    assert_eq!(steps, [("é a".into(), 1.5), (String::new(), 0.0)]);
}

#[test]
fn the_briefest_touch_is_seen_and_the_first_finger_is_the_mouse() {
    let script = "0 touch 7 10,20; 0 touch 8 30,40; 0 lift 7; 2 lift 8";
    let fingers = seen(script, 3, |input| input.touches().iter().map(|touch| touch.id).collect::<Vec<_>>());
    assert_eq!(fingers, [vec![7, 8], vec![8], vec![]]);
    let mouse = seen(script, 2, |input| input.mouse().filter(|_| input.held(Key::MouseLeft)));
    assert_eq!(mouse, [Some(Vec2::new(10.0, 20.0)), None]);
}

#[test]
fn the_finger_that_is_left_after_a_pinch_does_not_click() {
    let script = "0 touch 7 10,20; 0 touch 8 30,40; 1 lift 7; 2 touch 8 31,40; 3 lift 8; 4 touch 9 5,5";
    assert_eq!(seen(script, 5, |input| input.pressed(Key::MouseLeft)), [true, false, false, false, true]);
}

#[test]
fn arrows_and_wasd_point_the_same_way() {
    let arrows = seen("0 press Left; 0 press a; 0 press S; 1 press Up", 2, Input::arrows);
    assert_eq!(arrows, [Vec2::new(-1.0, 1.0), Vec2::new(-1.0, 0.0)]);
}

#[test]
fn a_frame_shows_the_last_step_on_black_and_a_game_that_is_over_stops() {
    let mut run = App::new("", (4, 1)).headless(Log::default()).unwrap();
    run.step();
    support::assert_art(run.frame(), "rkkk");
    run.play(&"1 tap Escape".parse().unwrap(), 100);
    support::assert_art(run.frame(), "kkrk");
    run.game_mut().0.clear();
    run.step();
    support::assert_art(run.frame(), "kkkr");
}

#[test]
fn a_script_may_be_saved_in_any_way_and_its_faults_name_their_line() {
    let clean: Script = "1 tap A; 2 tap B".parse().unwrap();
    assert_eq!("\u{feff}# first; a comment\r\n2\ttap  b\r\n\r\n1 tap A;\r\n".parse::<Script>().unwrap(), clean);
    for fault in ["tap A", "1 tap Spce", "1 jump", "1 mouse 3", "1 wheel NaN", "-1 tap A", "1 touch 3,4"] {
        let message = format!("0 tap A\n{fault}").parse::<Script>().unwrap_err().to_string();
        assert!(message.starts_with("line 2: expected"), "{message}");
    }
}
