//! Pixel kernels: closures of your own, compiled for the CPU's SIMD level.

use multiplane::Vec2;
use multiplane::filter::{Rgba, wave};
use multiplane::screen::App;
use multiplane::text::Align;

fn main() -> std::io::Result<()> {
    App::new("Kernel", (640, 360)).animate(move |canvas, input| {
        let time = input.time().as_secs_f32() / 4.0;
        let Vec2 { x: mouse_x, y: mouse_y } = input.mouse().unwrap_or(Vec2::new(320.0, 180.0));
        let (mouse_x, mouse_y) = (mouse_x as f32, mouse_y as f32);

        // `wave` is a sine that vectorises, and repeats at each whole number.
        canvas.shade(
            #[inline(always)]
            |x, y, _| {
                let distance = ((x - mouse_x) * (x - mouse_x) + (y - mouse_y) * (y - mouse_y)).sqrt();
                let plasma = (wave(x / 400.0 + time) + wave(y / 270.0 - time) + wave(distance / 160.0 - time)) / 5.0;
                let channel = |phase: f32| 0.55 + 0.4 * wave(plasma + phase);
                Rgba::rgb(channel(0.0), channel(0.15), channel(0.35))
            },
        );
        // A kernel is also given what is there: this one darkens towards the bottom.
        canvas.shade(|_, y, color| color * (1.1 - y / 600.0));
        canvas.text("Move the mouse", (4, 4), Align::Left);
    })
}
