//! The game loop: fixed steps of input and update, and a frame after them.
//!
//! [`Headless`] is the whole loop but for the clock and the window, which `live` adds. So a scripted
//! run, a window and a browser all go through the same steps.

#[cfg(not(target_family = "wasm"))]
mod capture;
mod clock;
mod headless;
mod live;
mod script;

use std::io;
use std::time::Duration;

pub use self::headless::Headless;
pub use self::script::Script;
use super::window::platform::{self, AnyGame, Lasting};
use super::{Input, Scaling};
use crate::{Canvas, Color, Image, Rate, Size};

/// A program that an [`App`] runs.
pub trait Game {
    /// Moves everything on by one step of [`input.dt()`](Input::dt).
    fn update(&mut self, input: &Input);

    /// Draws the state at `time` on a black canvas. When the machine is slow, some steps get no frame.
    fn draw(&mut self, canvas: &mut Canvas, time: Duration);

    /// Whether the last update changed the picture. A tool that is mostly still can save drawing it again.
    fn has_changed(&self) -> bool {
        true
    }

    /// Whether to end the program.
    fn is_over(&self) -> bool {
        false
    }
}

/// Runs a game in a window, in a browser or [headless](Self::headless).
///
/// ```no_run
/// use multiplane::screen::App;
/// use multiplane::{Color, Rect, Size, Vec2};
///
/// let mut at = Vec2::new(156.0, 86.0);
/// App::new("Hello", (320, 180)).animate(move |canvas, input| {
///     at += input.arrows() * 90.0 * input.dt().as_secs_f64();
///     canvas.fill_rect(Rect::at(at.pixel(), Size::new(8, 8)), Color::YELLOW);
/// })?;
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// F11 toggles fullscreen. On the desktop, F12 saves a screenshot, and F9 starts and ends a GIF.
#[derive(Clone, Debug)]
pub struct App {
    title: String,
    size: Size,
    fps: Rate,
    scaling: Scaling,
    is_fullscreen: bool,
    /// The time that is made up for with extra steps. Beyond it, the game slows down.
    catch_up: Duration,
}

impl App {
    /// An app whose frames have `size`, at 60 steps a second, in a window that is a whole number of times as large.
    pub fn new(title: impl Into<String>, size: impl Into<Size>) -> Self {
        Self {
            title: title.into(),
            size: size.into(),
            fps: Rate::per_second(60),
            scaling: Scaling::Integer,
            is_fullscreen: false,
            catch_up: Duration::from_millis(200),
        }
    }

    /// Sets the steps a second.
    #[must_use]
    pub fn with_fps(self, fps: Rate) -> Self {
        Self { fps, ..self }
    }

    /// Sets how a frame is fitted to the window.
    #[must_use]
    pub fn with_scaling(self, scaling: Scaling) -> Self {
        Self { scaling, ..self }
    }

    /// Sets whether it starts on the whole screen.
    #[must_use]
    pub fn with_fullscreen(self, is_fullscreen: bool) -> Self {
        Self { is_fullscreen, ..self }
    }

    /// Runs `game` until it is over or its window is closed. Call it once, on the main thread. In a
    /// browser it returns at once and the game goes on, so there the game cannot borrow.
    ///
    /// With `MULTIPLANE_FRAMES` set, it runs that many steps with no window, on the input of the
    /// [`Script`] in `MULTIPLANE_SCRIPT`, records them to `MULTIPLANE_OUTPUT`, and prints their checksum.
    ///
    /// With no display, the error's kind is [`NotConnected`](io::ErrorKind::NotConnected).
    pub fn run(self, game: impl Game + Lasting) -> io::Result<()> {
        platform::lend(game, |game| self.run_any(game))
    }

    /// Not generic, so that a program does not compile the event loop again each time that it changes.
    fn run_any(self, game: AnyGame) -> io::Result<()> {
        platform::report_panics();
        let headless = self.headless(game)?;
        match platform::setting("frames") {
            Some(frames) => headless.run_as_set(&frames),
            None => live::run(self, headless),
        }
    }

    /// [Runs](Self::run) a program that updates and draws in one closure, called once a step with a
    /// black canvas. On a machine that cannot keep up, it slows down.
    pub fn animate(self, step: impl FnMut(&mut Canvas, &Input) + Lasting) -> io::Result<()> {
        Self { catch_up: Duration::ZERO, ..self }.run(Animation { step, frame: Image::default() })
    }

    /// The game with no window and no clock, to step from a test.
    pub fn headless<G: Game>(&self, game: G) -> io::Result<Headless<G>> {
        Headless::new(game, self.size, self.fps)
    }
}

impl<G: Game + ?Sized> Game for &mut G {
    fn update(&mut self, input: &Input) {
        (**self).update(input);
    }

    fn draw(&mut self, canvas: &mut Canvas, time: Duration) {
        (**self).draw(canvas, time);
    }

    fn has_changed(&self) -> bool {
        (**self).has_changed()
    }

    fn is_over(&self) -> bool {
        (**self).is_over()
    }
}

/// A closure as a game. It draws as it updates, because it must see every step's input.
struct Animation<F> {
    step: F,
    frame: Image,
}

impl<F: FnMut(&mut Canvas, &Input)> Game for Animation<F> {
    fn update(&mut self, input: &Input) {
        if self.frame.size() != input.size() {
            self.frame = Image::new(input.size().width, input.size().height).unwrap_or_default();
        }
        let mut canvas = self.frame.canvas().opaque();
        canvas.clear(Color::BLACK);
        (self.step)(&mut canvas, input);
    }

    fn draw(&mut self, canvas: &mut Canvas, _: Duration) {
        canvas.blit(self.frame.view().opaque(), (0, 0));
    }
}
