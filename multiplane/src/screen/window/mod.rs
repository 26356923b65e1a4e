//! Windows, on the desktop and in a browser.

mod pane;
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
#[cfg_attr(target_family = "wasm", path = "web.rs")]
pub(super) mod platform;
#[cfg(not(target_family = "wasm"))]
mod viewer;

use std::io;

use winit::error::EventLoopError;
use winit::event_loop::EventLoop;

pub(super) use self::pane::Pane;
#[cfg(not(target_family = "wasm"))]
pub use self::viewer::Window;

pub(super) fn event_loop() -> io::Result<EventLoop<()>> {
    EventLoop::new().map_err(|error| match error {
        EventLoopError::RecreationAttempt => io::Error::other("a program can ask for a window only once"),
        _ => io::Error::new(io::ErrorKind::NotConnected, "there is no display to open a window on"),
    })
}
