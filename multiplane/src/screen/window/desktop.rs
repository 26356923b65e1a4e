//! What differs on the desktop.

use std::io::{self, Write};
use std::num::NonZeroU32;
use std::rc::Rc;

use softbuffer::{Context, SoftBufferError};
use winit::application::ApplicationHandler;
use winit::event_loop::EventLoop;
use winit::window::{Window, WindowAttributes};

use crate::screen::{Game, Placement};
use crate::{Canvas, ImageView, Size};

pub(super) struct Surface(softbuffer::Surface<Rc<Window>, Rc<Window>>);

impl Surface {
    pub(super) fn new(window: &Rc<Window>) -> io::Result<Self> {
        let context = Context::new(window.clone()).map_err(to_io)?;
        softbuffer::Surface::new(&context, window.clone()).map(Self).map_err(to_io)
    }

    pub(super) fn present(&mut self, frame: ImageView, placement: Placement, window: Size) -> io::Result<()> {
        let Some((width, height)) = NonZeroU32::new(window.width).zip(NonZeroU32::new(window.height)) else {
            return Ok(());
        };
        self.0.resize(width, height).map_err(to_io)?;
        let mut buffer = self.0.buffer_mut().map_err(to_io)?;
        let canvas = Canvas::new(&mut buffer, window.width, window.height).map_err(io::Error::other)?;
        placement.draw(&mut canvas.opaque(), frame);
        buffer.present().map_err(to_io)
    }
}

fn to_io(error: SoftBufferError) -> io::Error {
    io::Error::other(format!("cannot draw in the window: {error}"))
}

pub(super) fn adapt(attributes: WindowAttributes) -> WindowAttributes {
    attributes
}

/// What lives as long as the loop does: on the desktop, anything.
pub trait Lasting {}

impl<T> Lasting for T {}

pub type AnyGame<'a> = &'a mut dyn Game;

/// Keeps `game` for as long as the loop that `run` starts.
pub fn lend<R>(mut game: impl Game + Lasting, run: impl FnOnce(AnyGame) -> R) -> R {
    run(&mut game)
}

/// Runs `handler` to its end, and gives it back.
pub fn run<H: ApplicationHandler>(event_loop: EventLoop<()>, mut handler: H) -> io::Result<Option<H>> {
    event_loop.run_app(&mut handler).map_err(io::Error::other)?;
    Ok(Some(handler))
}

/// The variable `MULTIPLANE_<NAME>`.
pub fn setting(name: &str) -> Option<String> {
    std::env::var(format!("MULTIPLANE_{}", name.to_uppercase())).ok().filter(|value| !value.is_empty())
}

pub fn report(line: &str) {
    // A closed pipe ends quietly.
    let _ = writeln!(io::stdout(), "{line}");
}

/// They are on standard error already.
pub fn report_panics() {}
