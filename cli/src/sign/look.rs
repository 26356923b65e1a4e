//! The options for a picture of a sign.

use multiplane::Color;
use multiplane::sign::{Dot, LedStyle};

use crate::values;

#[derive(clap::Args)]
#[group(id = "look-options")]
#[command(next_help_heading = "Look")]
pub struct Args {
    /// The colour of an LED that is off. A panel gets it dark [default: --lit, dimmed]
    #[arg(long, value_name = "COLOR")]
    unlit: Option<Color>,
    /// The pixels from one LED to the next, in a file or a window
    #[arg(long, value_name = "PX", default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..=256))]
    pitch: u32,
    /// The shape of an LED: round or square
    #[arg(long, value_name = "SHAPE", default_value = "round")]
    dot: Dot,
    /// The pixels between two LEDs [default: a sixth of the pitch]
    #[arg(long, value_name = "PX")]
    dot_gap: Option<u32>,
    /// How much light spills round the LEDs, from 0 to 1
    #[arg(long, default_value = "0", value_parser = values::share)]
    glow: f64,
    /// The colour between the LEDs
    #[arg(long, value_name = "COLOR", default_value = "black")]
    board: Color,
}

impl Args {
    pub fn style(&self, usual_unlit: Color) -> LedStyle {
        let Self { unlit, pitch, dot, dot_gap, glow, board } = *self;
        let gap = dot_gap.unwrap_or(LedStyle::with_pitch(pitch).gap);
        LedStyle { pitch, gap, dot, glow, unlit: unlit.unwrap_or(usual_unlit), board }
    }
}
