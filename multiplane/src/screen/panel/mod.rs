//! LED panels on the network: DDP (WLED), sACN, Art-Net and Flaschen-Taschen.
//!
//! A [`Panel`] puts a frame's pixels in the order of its [`Layout`], turns them into channel
//! values, and sends those over UDP to one [`Address`]. What is transparent is sent dark.
//!
//! ```no_run
//! use multiplane::screen::panel::{Panel, Settings};
//! use multiplane::screen::Playback;
//! use multiplane::{Color, Rate};
//!
//! let settings = Settings { brightness: 0.25, ..Settings::default() };
//! let mut panel = Panel::open(&"ddp://wled.local".parse()?, (32, 8), &settings)?;
//! Playback::new((32, 8), Rate::per_second(30)).play(&mut panel, |canvas, moment| {
//!     canvas.fill_rect(((moment.frame % 32) as i32, 0, 1, 8), Color::CYAN);
//! })?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod address;
mod channels;
mod layout;
mod link;
mod packets;

use std::io;
use std::ops::ControlFlow;

pub use address::{Address, Protocol};
pub use channels::ColorOrder;
pub use layout::{Corner, Layout, Wiring};

use super::{Pace, Screen};
use crate::{ImageView, Size};
use channels::Levels;
use link::Link;

/// How a panel is built and set up. The default suits a controller that knows its own matrix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The order of the LEDs.
    pub layout: Layout,
    /// The order of an LED's channels.
    pub color_order: ColorOrder,
    /// The power that channel values are raised to. `None` is the [protocol's](Protocol::gamma).
    pub gamma: Option<f64>,
    /// The share of full power, from 0 to 1. It is applied after the gamma.
    pub brightness: f64,
    /// The first universe of sACN or Art-Net.
    pub universe: u16,
    /// The channels in a universe. `None` is as many whole LEDs as fit in 512.
    pub universe_channels: Option<u16>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            layout: Layout::default(),
            color_order: ColorOrder::RGB,
            gamma: None,
            brightness: 1.0,
            universe: 1,
            universe_channels: None,
        }
    }
}

/// Why a panel cannot be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PanelError {
    /// An address, a colour order or another setting is not one that works.
    #[error("{0}")]
    Setting(String),
    /// The host has no address, or the system gave no socket.
    #[error("cannot reach {host}: {cause}")]
    Network {
        /// The host that was asked for.
        host: String,
        /// What the system said.
        cause: io::Error,
    },
}

impl PanelError {
    fn unless(holds: bool, why: impl ToString) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::Setting(why.to_string())) }
    }
}

/// An LED panel as a [`Screen`].
///
/// Frames that cannot be sent are dropped, so the run goes on while the panel is away. When no
/// new frame comes for a second, the last is sent again, so that the panel does not time out.
#[derive(Debug)]
pub struct Panel {
    size: Size,
    /// The pixel that each LED shows, unless that is the pixel of its own number.
    order: Option<Vec<u32>>,
    levels: Levels,
    rgb: Vec<[u8; 3]>,
    link: Link,
}

impl Panel {
    /// Finds the host, and makes ready to send it frames of `size`. Nothing is sent yet.
    pub fn open(address: &Address, size: impl Into<Size>, settings: &Settings) -> Result<Self, PanelError> {
        let size = size.into();
        let gamma = settings.gamma.unwrap_or(address.protocol.gamma());
        let order = settings.layout.order(size)?;
        Ok(Self {
            size,
            order: (!order.iter().copied().eq(0..size.area() as u32)).then_some(order),
            levels: Levels::new(settings.color_order, gamma, settings.brightness)?,
            rgb: vec![[0; 3]; size.area() as usize],
            link: Link::open(address, packets::Encoder::new(address.protocol, size, settings)?)?,
        })
    }

    /// Why the last frame could not be sent, if it could not. UDP gives no word of a packet that is
    /// lost on the way.
    pub fn outage(&self) -> Option<io::ErrorKind> {
        self.link.outage()
    }
}

impl Screen for Panel {
    fn show(&mut self, frame: ImageView) -> io::Result<ControlFlow<()>> {
        if frame.size() != self.size {
            let why = format!("a frame of {} does not fit a panel of {}", frame.size(), self.size);
            return Err(io::Error::new(io::ErrorKind::InvalidInput, why));
        }
        frame.write_rgb8(self.rgb.as_flattened_mut()).map_err(io::Error::other)?;
        self.link.send(|channels| match &self.order {
            Some(order) => self.levels.write(order.iter().map(|&pixel| self.rgb[pixel as usize]), channels),
            None => self.levels.write(self.rgb.iter().copied(), channels),
        });
        Ok(ControlFlow::Continue(()))
    }

    fn pace(&self) -> Pace {
        Pace::Live
    }

    /// Stops the repeats, and tells an sACN receiver that the stream has ended. So does a drop.
    fn finish(&mut self) -> io::Result<()> {
        self.link.end();
        Ok(())
    }
}
