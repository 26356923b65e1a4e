//! LED signs.
//!
//! A [`Scroller`] is the classic one-line sign, small enough for a microcontroller. A [`Sign`] has
//! [`Zone`]s, each of which plays its [`Message`]s in turn, in any font and with any [`Effect`].
//! Both draw one pixel an LED, which a [`LedLook`] enlarges into dots.
//!
//! Everything in a zone moves in whole steps of the zone's speed, counted in integers from the
//! time. So a frame does not depend on those before it, and nothing drifts.

mod direction;
mod effect;
mod error;
mod look;
mod message;
mod period;
mod scroller;
mod stage;
mod style;
mod tape;
mod turn;
mod zone;

use alloc::vec::Vec;
use core::time::Duration;

pub use direction::{Axis, Direction};
pub use effect::{Effect, Transition};
pub use error::{MatrixError, NameError, check_matrix};
pub use look::{Dot, LedLook, LedStyle};
pub use message::Message;
pub use scroller::Scroller;
pub use style::{Cursor, Motion, Style, Wave};
pub use zone::Zone;

use crate::{Canvas, Color, Rate};

/// The classic colour of an LED that is on.
pub const LIT: Color = Color::hex(0xff0000);
/// The classic colour of an LED that is off.
pub const UNLIT: Color = Color::hex(0x8c0000);
/// The speed of a sign that is given no other, in pixels a second.
pub const SPEED: Rate = Rate::per_second(30);

/// Zones on one matrix. Later ones are drawn over earlier ones.
///
/// ```
/// use core::time::Duration;
/// use multiplane::sign::{Message, Motion, Sign, Style, Zone};
/// use multiplane::text::{FONT_8X8, Layout, TextStyle};
/// use multiplane::{Color, Image};
///
/// let amber = TextStyle::new(&FONT_8X8).with_color(Color::hex(0xffb000));
/// let title = Message::text(Layout::new("NEWS", &amber), Style { enter: "wipe".parse()?, ..Style::default() });
/// let story = Message::text(Layout::new("Rain at ten. ", &amber), Motion::TICKER.into());
/// let mut sign = Sign { zones: vec![Zone::new((0, 0, 64, 8), [title]), Zone::new((0, 8, 64, 8), [story])] };
///
/// let mut leds = Image::new(64, 16)?;
/// sign.draw(&mut leds.canvas(), Duration::from_secs(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Sign {
    /// The zones, bottom to top.
    pub zones: Vec<Zone>,
}

impl Sign {
    /// Draws the LEDs that are lit at `time` over the canvas, and leaves the others.
    pub fn draw(&mut self, canvas: &mut Canvas, time: Duration) {
        self.zones.iter_mut().for_each(|zone| zone.draw(canvas, time));
    }

    /// The time after which the whole sign repeats, or `None` if nothing moves. If its parts take
    /// more than a minute to line up again, it is the time of the slowest.
    pub fn period(&self) -> Option<Duration> {
        period::common(self.zones.iter().flat_map(Zone::periods))
    }

    /// A frame rate near 60 at which the fastest zone moves evenly: by the same number of pixels
    /// a frame, or of frames a pixel.
    pub fn frame_rate(&self) -> Rate {
        let moving = self.zones.iter().filter(|zone| zone.periods().next().is_some());
        let speed = moving.map(Zone::speed).max().unwrap_or(SPEED);
        let (steps, usual) = (speed.per_kilosecond(), Rate::per_second(60).per_kilosecond());
        let frames = if steps <= usual { usual / steps * steps } else { steps / steps.div_ceil(usual) };
        Rate::new(f64::from(frames) / 1000.0).unwrap_or(speed)
    }
}
