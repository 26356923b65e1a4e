//! Debug text: one call, no set-up, and legible on any background.

use multiplane::screen::App;
use multiplane::text::{Align, FrameGraph};
use multiplane::{Color, Vec2};

fn main() -> std::io::Result<()> {
    let mut graph = FrameGraph::default();
    App::new("Debug text", (320, 180)).animate(move |canvas, input| {
        canvas.clear(Color::hex(0x4a9ce4));
        canvas.fill_rect((160, 0, 160, 180), Color::WHITE);

        canvas.text("Left", (4, 4), Align::Left);
        canvas.text(format_args!("step {}", input.step()), (315, 4), Align::Right);
        canvas.tinted_text("Any colour,\nany number of lines", (160, 60), Align::Center, Color::YELLOW);
        if let Some(mouse) = input.mouse().map(Vec2::pixel) {
            canvas.text(format_args!("{},{}", mouse.x, mouse.y), (mouse.x + 8, mouse.y), Align::Left);
        }

        graph.push(input.frame_time());
        graph.draw(canvas, (4, 176 - FrameGraph::SIZE.height as i32));
    })
}
