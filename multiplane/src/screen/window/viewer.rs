//! A window that only shows frames.

use std::io;
use std::ops::ControlFlow;
use std::time::Duration;

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::pump_events::EventLoopExtPumpEvents;
use winit::window::WindowId;

use super::Pane;
use crate::screen::recording::copy_into;
use crate::screen::{Event, Key, Pace, Scaling, Screen};
use crate::{Image, ImageView};

/// A window as a screen. It opens with the first frame, and Escape or Q closes it. A program that
/// wants input uses an [`App`](crate::screen::App).
pub struct Window {
    viewer: Viewer,
    event_loop: EventLoop<()>,
}

impl Window {
    /// Connects to the display: once in a program, on its main thread. If there is none, the error's
    /// kind is [`NotConnected`](io::ErrorKind::NotConnected).
    pub fn new(title: impl Into<String>, scaling: Scaling) -> io::Result<Self> {
        let (title, frame) = (title.into(), Image::default());
        let viewer = Viewer { title, scaling, frame, pane: None, state: Ok(ControlFlow::Continue(())) };
        Ok(Self { viewer, event_loop: super::event_loop()? })
    }
}

impl Screen for Window {
    fn show(&mut self, frame: ImageView) -> io::Result<ControlFlow<()>> {
        let shown = &mut self.viewer.frame;
        if shown.size() != frame.size() || !shown.view().rows().eq(frame.rows()) {
            copy_into(shown, frame);
            self.viewer.pane.iter().for_each(Pane::request_redraw);
        }
        self.idle()
    }

    fn idle(&mut self) -> io::Result<ControlFlow<()>> {
        if matches!(self.viewer.state, Ok(ControlFlow::Continue(()))) && !self.viewer.frame.size().is_empty() {
            self.event_loop.pump_app_events(Some(Duration::ZERO), &mut self.viewer);
        }
        match self.viewer.state {
            Ok(flow) => Ok(flow),
            Err(_) => std::mem::replace(&mut self.viewer.state, Ok(ControlFlow::Break(()))),
        }
    }

    fn pace(&self) -> Pace {
        Pace::Live
    }
}

struct Viewer {
    title: String,
    scaling: Scaling,
    frame: Image,
    pane: Option<Pane>,
    state: io::Result<ControlFlow<()>>,
}

impl ApplicationHandler for Viewer {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.pane.is_none() {
            match Pane::open(event_loop, &self.title, self.frame.size(), self.scaling) {
                Ok(pane) => self.pane = Some(pane),
                Err(error) => self.state = Err(error),
            }
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let (Some(pane), Ok(ControlFlow::Continue(()))) = (&mut self.pane, &self.state) else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.state = Ok(ControlFlow::Break(())),
            WindowEvent::RedrawRequested => self.state = pane.present(self.frame.view()).map(ControlFlow::Continue),
            event => pane.translate(event, |event| {
                if matches!(event, Event::Press(Key::Escape) | Event::Type('q' | 'Q')) {
                    self.state = Ok(ControlFlow::Break(()));
                }
            }),
        }
    }
}
