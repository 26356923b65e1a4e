use std::ops::ControlFlow;
use std::time::{Duration, Instant};
use std::{io, thread};

use multiplane::screen::{Moment, Pace, Playback, RawFrames, Screen};
use multiplane::{Color, ImageView, Rate};

/// Notes when each frame comes, and stalls on the second.
struct Probe {
    pace: Pace,
    stall: Duration,
    arrivals: Vec<Instant>,
    is_finished: bool,
}

impl Screen for Probe {
    fn show(&mut self, _: ImageView) -> io::Result<ControlFlow<()>> {
        self.arrivals.push(Instant::now());
        thread::sleep(if self.arrivals.len() == 2 { self.stall } else { Duration::ZERO });
        Ok(ControlFlow::Continue(()))
    }

    fn pace(&self) -> Pace {
        self.pace
    }

    fn finish(&mut self) -> io::Result<()> {
        self.is_finished = true;
        Ok(())
    }
}

fn play(pace: Pace, stall: Duration) -> (Probe, Vec<Moment>) {
    let (mut probe, mut moments) = (Probe { pace, stall, arrivals: Vec::new(), is_finished: false }, Vec::new());
    Playback::new((1, 1), Rate::per_second(100)).frames(10).play(&mut probe, |_, at| moments.push(at)).unwrap();
    assert!(probe.is_finished);
    (probe, moments)
}

#[test]
fn a_live_frame_is_never_early() {
    let (probe, moments) = play(Pace::LiveAndRecorded, Duration::ZERO);
    assert_eq!(moments[9], Moment { frame: 9, time: Duration::from_millis(90) });
    assert!(probe.arrivals.iter().zip(moments).all(|(arrival, moment)| *arrival - probe.arrivals[0] >= moment.time));
}

#[test]
fn after_a_stall_only_a_screen_that_is_not_recorded_loses_frames() {
    let frames = |pace| play(pace, Duration::from_millis(300)).1.iter().map(|at| at.frame).collect::<Vec<_>>();
    let live = frames(Pace::Live);
    assert!(live.len() <= 3 && live.last() == Some(&9), "{live:?}");
    assert_eq!(frames(Pace::LiveAndRecorded), Vec::from_iter(0..10));
}

#[test]
fn raw_frames_are_straight_rgba_and_each_starts_transparent() {
    let mut bytes = Vec::new();
    let playback = Playback::new((2, 1), Rate::per_second(1)).frames(2);
    let color = Color::rgba(255, 0, 0, 128);
    playback.play(&mut RawFrames::new(&mut bytes), |to, at| to.fill_rect((at.frame as i32, 0, 1, 1), color)).unwrap();
    assert_eq!(bytes, [255, 0, 0, 128, 0, 0, 0, 0, 0, 0, 0, 0, 255, 0, 0, 128]);
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    let (_, writer) = io::pipe().unwrap();
    assert!(Playback::new((64, 64), Rate::per_second(60)).play(&mut RawFrames::new(writer), |_, _| {}).is_ok());
}
