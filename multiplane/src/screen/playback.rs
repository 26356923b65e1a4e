//! Drawing frames for a screen, each at its time.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};
use std::{io, thread};

use super::{InterruptListener, Pace, Screen, interrupt};
use crate::{Canvas, Color, Image, Rate, Size};

/// A live screen that is further behind than this leaves frames out to catch up.
const LONG_OVERDUE: Duration = Duration::from_millis(250);
/// The longest that an interrupt or a window's events wait to be noticed.
const LONGEST_SLEEP: Duration = Duration::from_millis(25);

/// A run of frames of one size, at a steady rate.
///
/// ```no_run
/// use multiplane::screen::{Playback, Recorder};
/// use multiplane::{Color, Rate};
///
/// let fps = Rate::per_second(50);
/// let mut gif = Recorder::create("square.gif", fps)?;
/// Playback::new((64, 16), fps).frames(64).play(&mut gif, |canvas, moment| {
///     canvas.fill_rect((moment.frame as i32, 4, 8, 8), Color::RED);
/// })?;
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playback {
    size: Size,
    fps: Rate,
    frames: u64,
}

/// Which frame to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    /// Its number, from 0.
    pub frame: u64,
    /// Its number over the frame rate.
    pub time: Duration,
}

impl Moment {
    /// How far it is through a loop of so many `frames`: 0 on the first, and 1 on the last.
    pub fn progress(self, frames: u64) -> f64 {
        if frames < 2 { 0.0 } else { (self.frame % frames) as f64 / (frames - 1) as f64 }
    }
}

impl Playback {
    /// A run that lasts until its screen is closed.
    pub fn new(size: impl Into<Size>, fps: Rate) -> Self {
        Self { size: size.into(), fps, frames: u64::MAX }
    }

    /// Ends it after so many frames.
    #[must_use]
    pub fn frames(self, frames: u64) -> Self {
        Self { frames, ..self }
    }

    /// Has `draw` draw each frame on a transparent canvas, shows it, and at the end finishes the screen.
    /// Deadlines are counted from the start, so that delays never add up.
    pub fn play(self, screen: &mut dyn Screen, mut draw: impl FnMut(&mut Canvas, Moment)) -> io::Result<()> {
        let mut image = Image::new(self.size.width, self.size.height).map_err(io::Error::other)?;
        let pace = screen.pace();
        let is_live = pace != Pace::Recorded;
        let _listener = is_live.then(InterruptListener::start);
        let mut first_shown = None;
        let mut frame = 0;
        while frame < self.frames && !interrupt::is_pending() {
            if frame > 0 {
                image.canvas().clear(Color::TRANSPARENT);
            }
            draw(&mut image.canvas(), Moment { frame, time: self.fps.time_of(frame) });
            if screen.show(image.view())?.is_break() {
                break;
            }
            frame += 1;
            if is_live {
                // The first frame may have had a window to open.
                let start = *first_shown.get_or_insert_with(Instant::now);
                let due = self.fps.time_of(frame);
                if pace == Pace::Live && start.elapsed().saturating_sub(due) > LONG_OVERDUE {
                    frame = self.fps.steps_in(start.elapsed()).min(self.frames - 1).max(frame);
                }
                if wait(screen, start, due)?.is_break() {
                    break;
                }
            }
        }
        screen.finish()
    }
}

/// Sleeps until `due` after `start`, unless the screen breaks or an interrupt comes first.
fn wait(screen: &mut dyn Screen, start: Instant, due: Duration) -> io::Result<ControlFlow<()>> {
    while due.saturating_sub(start.elapsed()) > LONGEST_SLEEP {
        thread::sleep(LONGEST_SLEEP);
        if interrupt::is_pending() || screen.idle()?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
    thread::sleep(due.saturating_sub(start.elapsed()));
    Ok(ControlFlow::Continue(()))
}
