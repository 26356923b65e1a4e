//! Screens that stand before or beside the one that takes the frames.

use std::io;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use multiplane::screen::{Pace, Screen};
use multiplane::{Color, Image, ImageView, Size};

use super::Look;

/// A screen that shows frames with a [`Look`], or over a backdrop.
pub struct Restyled<'a> {
    screen: Box<dyn Screen + 'a>,
    backdrop: Color,
    look: Option<Look<'a>>,
    image: Image,
}

impl<'a> Restyled<'a> {
    pub fn with_look(screen: Box<dyn Screen + 'a>, look: Look<'a>) -> anyhow::Result<Self> {
        let image = Image::new(look.size.width, look.size.height)?;
        Ok(Self { screen, backdrop: Color::TRANSPARENT, look: Some(look), image })
    }

    pub fn over(screen: Box<dyn Screen + 'a>, backdrop: Color, size: Size) -> anyhow::Result<Self> {
        Ok(Self { screen, backdrop, look: None, image: Image::new(size.width, size.height)? })
    }
}

impl Screen for Restyled<'_> {
    fn show(&mut self, frame: ImageView) -> io::Result<ControlFlow<()>> {
        self.image.canvas().clear(self.backdrop);
        match &mut self.look {
            Some(look) => (look.draw)(&mut self.image.canvas(), frame),
            None => self.image.canvas().blit(frame, (0, 0)),
        }
        self.screen.show(self.image.view())
    }

    fn idle(&mut self) -> io::Result<ControlFlow<()>> {
        self.screen.idle()
    }

    fn pace(&self) -> Pace {
        self.screen.pace()
    }

    fn finish(&mut self) -> io::Result<()> {
        self.screen.finish()
    }
}

/// Shows nothing, but holds the other screens to the clock.
pub struct RealTime;

impl Screen for RealTime {
    fn show(&mut self, _: ImageView) -> io::Result<ControlFlow<()>> {
        Ok(ControlFlow::Continue(()))
    }

    fn pace(&self) -> Pace {
        Pace::Live
    }
}

/// A bar on standard error, if that is a terminal, once a run has gone on for a while.
pub struct Progress {
    start: Instant,
    shown: u64,
    frames: u64,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(frames: u64) -> Self {
        Self { start: Instant::now(), shown: 0, frames, bar: None }
    }
}

impl Screen for Progress {
    fn show(&mut self, _: ImageView) -> io::Result<ControlFlow<()>> {
        self.shown += 1;
        if self.shown < self.frames && self.start.elapsed() > Duration::from_millis(500) {
            let bar = self.bar.get_or_insert_with(|| {
                let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left");
                let bar = ProgressBar::new(self.frames).with_style(style.expect("the template is sound"));
                bar.with_finish(ProgressFinish::AndClear)
            });
            bar.set_position(self.shown);
        }
        Ok(ControlFlow::Continue(()))
    }

    fn pace(&self) -> Pace {
        Pace::Recorded
    }
}
