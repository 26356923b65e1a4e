//! A game in a window, in time with the clock.

use std::io;

use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

#[cfg(not(target_family = "wasm"))]
use super::capture::Capture;
use super::clock::Clock;
use super::{App, Game, Headless};
use crate::screen::window::{self, Pane, platform};
use crate::screen::{Event, InterruptListener, Scaling, interrupt};

/// A browser calls for each frame in time with the display. Elsewhere the loop sleeps until a step is due.
const FOLLOWS_DISPLAY: bool = cfg!(target_family = "wasm");

pub(super) fn run(app: App, headless: Headless<impl Game + platform::Lasting>) -> io::Result<()> {
    let live = Live {
        clock: Clock::new(app.fps, app.catch_up),
        #[cfg(not(target_family = "wasm"))]
        capture: Capture::new(&app.title, app.fps),
        app,
        headless,
        pane: None,
        start: Instant::now(),
        outcome: Ok(()),
    };
    let _listener = InterruptListener::start();
    platform::run(window::event_loop()?, live)?.map_or(Ok(()), |live| live.outcome)
}

struct Live<G> {
    app: App,
    headless: Headless<G>,
    pane: Option<Pane>,
    start: Instant,
    clock: Clock,
    #[cfg(not(target_family = "wasm"))]
    capture: Capture,
    outcome: io::Result<()>,
}

impl<G: Game> Live<G> {
    fn take_steps(&mut self) {
        if let Some(pane) = self.pane.as_ref().filter(|_| self.app.scaling == Scaling::Resize) {
            self.headless.resize(pane.resized_frame());
        }
        let steps = self.clock.take_steps(self.start.elapsed());
        let began = Instant::now();
        let mut has_changed = false;
        for _ in 0..steps {
            self.headless.step();
            // Noted here, because recording draws the frame and so leaves it fresh.
            has_changed |= self.headless.is_stale();
            #[cfg(not(target_family = "wasm"))]
            if self.capture.is_recording() {
                self.capture.record(self.headless.frame());
            }
        }
        if has_changed {
            self.headless.frame();
            self.headless.set_frame_time(began.elapsed());
            self.pane.iter().for_each(Pane::request_redraw);
        }
    }

    fn take_input(&mut self, event: Event) {
        match event {
            #[cfg(not(target_family = "wasm"))]
            Event::Press(crate::screen::Key::F12) => self.capture.screenshot(self.headless.frame()),
            #[cfg(not(target_family = "wasm"))]
            Event::Press(crate::screen::Key::F9) => self.capture.toggle_gif(),
            event => self.headless.send(event),
        }
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: io::Error) {
        self.outcome = Err(error);
        event_loop.exit();
    }
}

impl<G: Game> ApplicationHandler for Live<G> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.pane.is_none() {
            match Pane::open(event_loop, &self.app.title, self.app.size, self.app.scaling) {
                Ok(pane) => self.pane.insert(pane).set_fullscreen(self.app.is_fullscreen),
                Err(error) => self.fail(event_loop, error),
            }
            self.start = Instant::now();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if FOLLOWS_DISPLAY && event == WindowEvent::RedrawRequested {
            self.take_steps();
        }
        let Some(mut pane) = self.pane.take() else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                if let Err(error) = pane.present(self.headless.frame()) {
                    self.fail(event_loop, error);
                }
            }
            event => pane.translate(event, |event| self.take_input(event)),
        }
        self.pane = Some(pane);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(pane) = &self.pane else { return };
        if FOLLOWS_DISPLAY {
            pane.request_redraw();
        } else {
            self.take_steps();
            event_loop.set_control_flow(ControlFlow::WaitUntil(self.start + self.clock.next_due()));
        }
        if self.headless.game().is_over() || interrupt::is_pending() {
            event_loop.exit();
        }
    }
}
