//! The terminal as a screen.

mod half_blocks;

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crossterm::style::ResetColor;
use crossterm::{cursor, execute, terminal};

pub use self::half_blocks::HalfBlocks;
use super::{InterruptListener, Pace, Screen, handle_interrupts, until_closed};
use crate::{ImageView, Size};

/// Keys that are typed and messages of other programs spoil the picture, so it is all drawn again this often.
const REPAINT_EVERY: Duration = Duration::from_secs(2);

/// Standard output as a screen, in true colour. A character holds two pixels, and a frame that is
/// too large is shrunk to fit. It reads no keys, so standard input stays free.
#[derive(Debug)]
pub struct Terminal {
    blocks: HalfBlocks,
    full_screen: Option<FullScreen>,
}

impl Terminal {
    /// Prints each frame at the cursor, like text, where it stays. This suits a still.
    pub fn inline() -> Self {
        Self { blocks: HalfBlocks::default(), full_screen: None }
    }

    /// Takes over the whole terminal, and restores it when finished or dropped.
    /// Ctrl-C ends the run, by way of [`handle_interrupts`].
    pub fn full_screen() -> io::Result<Self> {
        handle_interrupts();
        let full_screen = FullScreen { painted: Instant::now(), listener: InterruptListener::start() };
        execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide)?;
        Ok(Self { blocks: HalfBlocks::default(), full_screen: Some(full_screen) })
    }
}

impl Screen for Terminal {
    fn show(&mut self, frame: ImageView) -> io::Result<ControlFlow<()>> {
        let cells = terminal::size().ok().map(|(columns, rows)| Size::new(columns.into(), rows.into()));
        let cells = cells.filter(|cells| !cells.is_empty()).unwrap_or(Size::new(80, 24));
        let bytes = match &mut self.full_screen {
            Some(full_screen) if full_screen.listener.is_pending() => return Ok(ControlFlow::Break(())),
            Some(full_screen) => {
                if full_screen.painted.elapsed() > REPAINT_EVERY {
                    full_screen.painted = Instant::now();
                    self.blocks.forget();
                }
                self.blocks.changes(frame, cells)
            }
            // A row is left for the prompt.
            None => self.blocks.lines(frame, Size::new(cells.width, cells.height.max(2) - 1)),
        };
        until_closed(io::stdout(), bytes)
    }

    fn pace(&self) -> Pace {
        Pace::Live
    }

    fn finish(&mut self) -> io::Result<()> {
        self.full_screen = None;
        io::stdout().flush()
    }
}

#[derive(Debug)]
struct FullScreen {
    painted: Instant,
    listener: InterruptListener,
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        // A terminal that has gone needs no restoring.
        let _ = execute!(io::stdout(), ResetColor, cursor::Show, terminal::LeaveAlternateScreen);
    }
}
