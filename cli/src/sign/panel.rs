//! The options for a real panel.

use std::io;
use std::ops::ControlFlow;

use multiplane::screen::panel::{Address, ColorOrder, Corner, Layout, Panel, Settings, Wiring};
use multiplane::screen::{Pace, Screen};
use multiplane::{ImageView, Size};

use crate::{messages, values};

#[derive(clap::Args)]
#[group(id = "panel-options", requires = "send")]
#[command(next_help_heading = "Panel")]
pub struct Args {
    /// Send frames to ddp://HOST[:PORT] (WLED), sacn://, artnet:// or ft:// (Flaschen-Taschen)
    #[arg(long, value_name = "ADDRESS")]
    send: Option<Address>,
    /// The share of full power, from 0 to 100
    #[arg(long, value_name = "PERCENT", default_value = "100", value_parser = values::percent)]
    brightness: f64,
    /// The power that channel values are raised to [default: 2.2, or 1 for ft://]
    #[arg(long, value_parser = values::positive)]
    gamma: Option<f64>,
    /// The order of an LED's channels, such as grb or rgbw
    #[arg(long, value_name = "ORDER", default_value = "rgb")]
    color_order: ColorOrder,
    /// The corner of a panel where its LEDs start, such as bottom-right
    #[arg(long, value_name = "CORNER", default_value = "top-left")]
    start: Corner,
    /// The LEDs run along columns
    #[arg(long)]
    vertical: bool,
    /// Every second line of LEDs runs backward
    #[arg(long)]
    serpentine: bool,
    /// The size of each panel in a chain [default: the matrix]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    panel: Option<Size>,
    /// The corner where the chain starts
    #[arg(long, value_name = "CORNER", default_value = "top-left", requires = "panel")]
    chain_start: Corner,
    /// The chain runs along columns
    #[arg(long, requires = "panel")]
    chain_vertical: bool,
    /// Every second line of panels runs backward
    #[arg(long, requires = "panel")]
    chain_serpentine: bool,
    /// Every second line of panels runs backward and is upside down
    #[arg(long, requires = "panel")]
    chain_folded: bool,
    /// The first universe of sACN or Art-Net
    #[arg(long, value_name = "N", default_value_t = Settings::default().universe)]
    universe: u16,
    /// The channels in a universe [default: whole LEDs, so 510 for RGB]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=512))]
    universe_channels: Option<u16>,
}

impl Args {
    pub fn open(self, matrix: Size) -> anyhow::Result<Option<Box<dyn Screen>>> {
        let Self { brightness, gamma, color_order, universe, universe_channels, .. } = self;
        let Some(address) = self.send else { return Ok(None) };
        let layout = Layout {
            leds: Wiring { start: self.start, vertical: self.vertical, serpentine: self.serpentine },
            panel: self.panel,
            chain: Wiring {
                start: self.chain_start,
                vertical: self.chain_vertical,
                serpentine: self.chain_serpentine || self.chain_folded,
            },
            folded: self.chain_folded,
        };
        let settings = Settings { layout, color_order, gamma, brightness, universe, universe_channels };
        Ok(Some(Box::new(Reporting { panel: Panel::open(&address, matrix, &settings)?, address, told: None })))
    }
}

/// A panel that says why frames cannot be sent, once for each cause.
struct Reporting {
    panel: Panel,
    address: Address,
    told: Option<io::ErrorKind>,
}

impl Screen for Reporting {
    fn show(&mut self, frame: ImageView) -> io::Result<ControlFlow<()>> {
        let flow = self.panel.show(frame)?;
        if let Some(cause) = self.panel.outage().filter(|&cause| self.told.replace(cause) != Some(cause)) {
            messages::tell(format_args!("cannot send to {}: {cause}; still trying", self.address));
        }
        Ok(flow)
    }

    fn pace(&self) -> Pace {
        self.panel.pace()
    }

    fn finish(&mut self) -> io::Result<()> {
        self.panel.finish()
    }
}
