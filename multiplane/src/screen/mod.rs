//! Where frames go: a file, the terminal, a window or an LED panel.
//!
//! Each of them is a [`Screen`], and a [`Playback`] draws frames for any of them. A game, which
//! also needs input, runs in an `App` instead.

#[cfg(feature = "window")]
mod app;
#[cfg(feature = "window")]
mod input;
mod interrupt;
#[cfg(feature = "panels")]
pub mod panel;
mod playback;
#[cfg(feature = "recording")]
mod recording;
mod scaling;
#[cfg(feature = "terminal")]
mod terminal;
#[cfg(feature = "window")]
mod window;

use std::io;
use std::ops::ControlFlow;

#[cfg(feature = "window")]
pub use app::{App, Game, Headless, Script};
#[cfg(feature = "window")]
pub use input::{Event, Input, Key, Touch};
pub use interrupt::InterruptListener;
#[cfg(feature = "interrupts")]
pub use interrupt::handle_interrupts;
pub use playback::{Moment, Playback};
#[cfg(feature = "recording")]
pub use recording::{FileFormat, RawFrames, Recorder};
pub use scaling::{Placement, Scaling};
#[cfg(feature = "terminal")]
pub use terminal::{HalfBlocks, Terminal};
#[cfg(all(feature = "window", not(target_family = "wasm")))]
pub use window::Window;

use crate::ImageView;

/// Something that takes frames, one after another.
pub trait Screen {
    /// Shows or stores a frame. It breaks once nobody is watching: the window or the pipe is closed.
    fn show(&mut self, frame: ImageView) -> io::Result<ControlFlow<()>>;

    /// Attends to its own affairs during a long wait for the next frame. It breaks as `show` does.
    fn idle(&mut self) -> io::Result<ControlFlow<()>> {
        Ok(ControlFlow::Continue(()))
    }

    /// When it wants its frames.
    fn pace(&self) -> Pace;

    /// Ends the run. A file takes its place only now.
    fn finish(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// When a [`Screen`] wants its frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Every frame, as soon as it is drawn.
    Recorded,
    /// Each frame at its time, leaving out those that are long overdue.
    Live,
    /// Each frame at its time, and none left out.
    LiveAndRecorded,
}

impl<S: Screen + ?Sized> Screen for Box<S> {
    fn show(&mut self, frame: ImageView) -> io::Result<ControlFlow<()>> {
        (**self).show(frame)
    }

    fn idle(&mut self) -> io::Result<ControlFlow<()>> {
        (**self).idle()
    }

    fn pace(&self) -> Pace {
        (**self).pace()
    }

    fn finish(&mut self) -> io::Result<()> {
        (**self).finish()
    }
}

/// Several screens that get the same frames, until one of them breaks.
impl<S: Screen> Screen for Vec<S> {
    fn show(&mut self, frame: ImageView) -> io::Result<ControlFlow<()>> {
        any_break(self.iter_mut().map(|screen| screen.show(frame)))
    }

    fn idle(&mut self) -> io::Result<ControlFlow<()>> {
        any_break(self.iter_mut().map(Screen::idle))
    }

    fn pace(&self) -> Pace {
        let both = |a, b| if a == b { a } else { Pace::LiveAndRecorded };
        self.iter().map(Screen::pace).reduce(both).unwrap_or(Pace::Recorded)
    }

    fn finish(&mut self) -> io::Result<()> {
        // One that fails must not keep the others from finishing.
        let outcomes: Vec<_> = self.iter_mut().map(Screen::finish).collect();
        outcomes.into_iter().collect()
    }
}

fn any_break(mut flows: impl Iterator<Item = io::Result<ControlFlow<()>>>) -> io::Result<ControlFlow<()>> {
    flows
        .try_fold(ControlFlow::Continue(()), |so_far, flow| if so_far.is_break() { flow.and(Ok(so_far)) } else { flow })
}

/// Sends `bytes` on their way, and breaks if their reader has gone.
#[cfg(any(feature = "recording", feature = "terminal"))]
fn until_closed(mut writer: impl io::Write, bytes: &[u8]) -> io::Result<ControlFlow<()>> {
    match writer.write_all(bytes).and_then(|()| writer.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(ControlFlow::Break(())),
        outcome => outcome.map(ControlFlow::Continue),
    }
}
