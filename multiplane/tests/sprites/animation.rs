use std::time::Duration;

use multiplane::Sprite;
use multiplane::scene::animation::{Animation, Direction, Repeat, Timeline};
use multiplane::scene::sprites::Actor;

use crate::ms;
use crate::support::{assert_art, picture};

fn shown(durations: &[u64], direction: Direction, repeat: Repeat) -> String {
    let timeline = Timeline::new(durations.iter().map(|&it| ms(it))).with_direction(direction).with_repeat(repeat);
    (0..16).map(|time| timeline.frame_at(ms(time)).to_string()).collect()
}

#[test]
fn each_direction_gives_each_frame_its_duration() {
    assert_eq!(shown(&[1, 2, 3], Direction::Forward, Repeat::Forever), "0112220112220112");
    assert_eq!(shown(&[1, 2, 3], Direction::Reverse, Repeat::Forever), "2221102221102221");
    assert_eq!(shown(&[1, 2, 3], Direction::PingPong, Repeat::Forever), "0112221101122211");
    assert_eq!(shown(&[1, 2, 3], Direction::PingPongReverse, Repeat::Forever), "2221101122211011");
    assert_eq!(shown(&[2, 2], Direction::PingPong, Repeat::Forever), "0011001100110011");
}

#[test]
fn after_its_passes_the_last_frame_stays() {
    assert_eq!(shown(&[1, 2, 3], Direction::Forward, Repeat::Times(2)), "0112220112222222");
    assert_eq!(shown(&[1, 2, 3], Direction::Reverse, Repeat::Times(1)), "2221100000000000");
    assert_eq!(shown(&[1, 2, 3], Direction::PingPong, Repeat::Times(1)), "0112222222222222");
    assert_eq!(shown(&[1, 2, 3], Direction::PingPong, Repeat::Times(2)), "0112221100000000");
    assert_eq!(shown(&[1, 2, 1], Direction::PingPongReverse, Repeat::Times(3)), "2110112110000000");
}

#[test]
fn frames_of_no_duration_never_show_and_nothing_panics() {
    assert_eq!(shown(&[0, 4, 0, 4, 0], Direction::Reverse, Repeat::Forever), "3333111133331111");
    for direction in [Direction::Forward, Direction::Reverse, Direction::PingPong, Direction::PingPongReverse] {
        for durations in [&[][..], &[0], &[0, 0], &[5], &[5, 0]] {
            assert_eq!(shown(durations, direction, Repeat::Times(3)), "0".repeat(16));
        }
    }
    assert_eq!(Timeline::new([Duration::MAX; 3]).frame_at(ms(5)), 0);
    assert_eq!(Animation::new(Vec::<Sprite>::new(), ms(1)).frame_at(ms(9)).width(), 0);
}

#[test]
fn a_frame_changes_on_its_nanosecond_even_after_a_year() {
    let (timeline, year) = (Timeline::new([ms(100); 10]), Duration::from_secs(365 * 86_400));
    assert_eq!([year - Duration::from_nanos(1), year, year + ms(300)].map(|time| timeline.frame_at(time)), [9, 0, 3]);
}

#[test]
fn an_actor_restarts_only_for_another_animation() {
    let idle = Animation::from(Sprite::from(picture("#")));
    let jump = Animation::new(Sprite::sheet(&picture("rgb"), (1, 1)), ms(10)).with_repeat(Repeat::Times(1));
    let mut hero = Actor::new(&idle, (0, 0));
    hero.play(&jump, ms(1005));
    hero.play(&jump.clone(), ms(1015));
    assert_art(&hero.frame_at(ms(1015)).to_image(), "g");
    assert_eq!([1034, 1035].map(|time| hero.is_over(ms(time))), [false, true]);
}
