//! `multiplane sign`.

mod content;
mod look;
mod panel;

use std::time::{Instant, SystemTime};

use multiplane::formats::playlist::Player;
use multiplane::sign::LedLook;
use multiplane::{Canvas, Color, ImageView, Point};

use crate::messages;
use crate::output::{self, Look, Show};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  multiplane sign \"HELLO \" -o hello.gif
  multiplane sign OPEN --motion still --enter wipe+cursor --exit dissolve --lit lime
  tail -f scores.txt | multiplane sign - --gap 16 --matrix 32x8 --send ddp://wled.local
  multiplane sign --playlist shop.toml --glow 0.5")]
pub struct Args {
    #[command(flatten)]
    content: Box<content::Args>,
    #[command(flatten)]
    look: look::Args,
    #[command(flatten)]
    panel: panel::Args,
    #[command(flatten)]
    output: output::Args,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let playlist = self.content.playlist()?;
        self.output.check_spares(&playlist.files)?;
        let (matrix, style) = (playlist.matrix, self.look.style(playlist.unlit));
        let panel = self.panel.open(matrix)?;
        let mut look = LedLook::new(matrix, style)?;
        let size = look.size();
        let mut draw_leds = |canvas: &mut Canvas, frame: ImageView| look.draw(canvas, frame, Point::ZERO);
        let mut player = Player::start(playlist)?;
        let show = Show {
            length: player.period(),
            fps: Some(player.sign().frame_rate()),
            is_live: player.is_live(),
            look: Some(Look { size, draw: &mut draw_leds }),
            backdrop: Some(style.unlit).filter(|unlit| unlit.a > 0).unwrap_or(Color::BLACK),
            panel,
            ..Show::still("sign", matrix)
        };
        let start = Instant::now();
        self.output.play(show, |canvas, moment| {
            // A file is drawn ahead of time, and its clocks with it.
            let now = SystemTime::now() + moment.time.saturating_sub(start.elapsed());
            player.draw(canvas, moment.time, now);
            if let Some(fault) = player.take_fault() {
                messages::tell(fault);
            }
        })
    }
}
