//! A game, its input and its frame, stepped by the caller.

use std::io;
use std::time::Duration;

use zlib_rs::crc32::crc32;

use super::{Game, Script};
use crate::formats::Error;
use crate::screen::window::platform;
use crate::screen::{Event, FileFormat, Input, Recorder, Screen};
use crate::{Color, Image, ImageView, Rate, Size};

/// A game with no window and no clock. The same input gives the same frames on every platform.
///
/// ```
/// use multiplane::screen::{App, Game, Input, Key};
/// # use {multiplane::Canvas, std::time::Duration};
///
/// struct Jumps(u32);
///
/// impl Game for Jumps {
///     fn update(&mut self, input: &Input) {
///         self.0 += u32::from(input.pressed(Key::Space));
///     }
///
///     fn draw(&mut self, _: &mut Canvas, _: Duration) {}
/// }
///
/// let mut run = App::new("Jumps", (320, 180)).headless(Jumps(0))?;
/// run.play(&"10 tap Space; 40 tap Space".parse()?, 60);
/// assert_eq!(run.game().0, 2);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Headless<G> {
    game: G,
    input: Input,
    frame: Image,
    is_stale: bool,
}

impl<G: Game> Headless<G> {
    pub(super) fn new(game: G, size: Size, fps: Rate) -> io::Result<Self> {
        let frame = Image::new(size.width, size.height).map_err(Error::from)?;
        Ok(Self { game, input: Input::new(size, fps), frame, is_stale: true })
    }

    /// Queues input for the coming steps.
    pub fn send(&mut self, event: Event) {
        self.input.send(event);
    }

    /// Takes one step, unless the game is over.
    pub fn step(&mut self) {
        if !self.game.is_over() {
            self.input.advance();
            self.game.update(&self.input);
            self.is_stale |= self.game.has_changed();
        }
    }

    /// Takes so many steps with the input of `script`, whose step 0 is the first of them.
    pub fn play(&mut self, script: &Script, steps: u64) {
        (0..steps).for_each(|step| self.play_step(script, step));
    }

    /// The picture after the last step.
    pub fn frame(&mut self) -> ImageView<'_> {
        if self.is_stale {
            self.is_stale = false;
            let mut canvas = self.frame.canvas().opaque();
            canvas.clear(Color::BLACK);
            self.game.draw(&mut canvas, self.input.time());
        }
        self.frame.view().opaque()
    }

    /// The game, to look at.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The game, to set up.
    pub fn game_mut(&mut self) -> &mut G {
        self.is_stale = true;
        &mut self.game
    }

    pub(super) fn is_stale(&self) -> bool {
        self.is_stale
    }

    pub(super) fn set_frame_time(&mut self, time: Duration) {
        self.input.frame_time = time;
    }

    /// Gives later frames another size, unless that is empty or too large.
    pub(super) fn resize(&mut self, size: Size) {
        if size != self.frame.size()
            && !size.is_empty()
            && let Ok(frame) = Image::new(size.width, size.height)
        {
            (self.frame, self.input.size, self.is_stale) = (frame, size, true);
        }
    }

    /// Runs as the platform's settings say, and reports a checksum of every frame.
    pub(super) fn run_as_set(mut self, frames: &str) -> io::Result<()> {
        let frames: u64 =
            frames.trim().parse().map_err(|_| Error::invalid("MULTIPLANE_FRAMES must be a whole number"))?;
        let script: Script = platform::setting("script")
            .unwrap_or_default()
            .parse()
            .map_err(|e: Error| e.in_file("MULTIPLANE_SCRIPT"))?;
        let output = platform::setting("output").filter(|_| cfg!(not(target_family = "wasm")));
        let is_still = output.as_ref().is_some_and(|path| matches!(FileFormat::of(path), Ok(FileFormat::Png)));
        let mut recorders = Vec::from_iter(output.map(|path| Recorder::create(path, self.input.fps)).transpose()?);
        let (mut step, mut checksum) = (0, 0);
        let mut bytes = self.frame.view().to_rgba8();
        while step < frames && !self.game.is_over() {
            self.play_step(&script, step);
            step += 1;
            self.frame().write_rgba8(&mut bytes).expect("the buffer was made to fit");
            checksum = crc32(checksum, &bytes);
            if !is_still || step == frames || self.game.is_over() {
                // Only a pipe ever breaks.
                let _ = recorders.show(self.frame())?;
            }
        }
        recorders.finish()?;
        platform::report(&format!("{step} frames, checksum {checksum:08x}"));
        Ok(())
    }

    fn play_step(&mut self, script: &Script, step: u64) {
        script.events_at(step).for_each(|event| self.send(event));
        self.step();
    }
}
