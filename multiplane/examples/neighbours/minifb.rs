//! Drawing straight into `minifb`'s buffer. `softbuffer`'s takes the same calls.

use std::error::Error;
use std::time::Instant;

use minifb::{Key, Window, WindowOptions};
use multiplane::shape::Shape;
use multiplane::text::Align;
use multiplane::{Canvas, Color};

const WIDTH: usize = 640;
const HEIGHT: usize = 360;

fn main() -> Result<(), Box<dyn Error>> {
    let mut window = Window::new("minifb", WIDTH, HEIGHT, WindowOptions::default())?;
    window.set_target_fps(60);
    let (mut buffer, start) = (vec![0; WIDTH * HEIGHT], Instant::now());

    while window.is_open() && !window.is_key_down(Key::Escape) {
        let seconds = start.elapsed().as_secs_f64();
        // The buffer keeps no alpha, so the canvas is declared opaque.
        let mut canvas = Canvas::new(&mut buffer, WIDTH as u32, HEIGHT as u32)?.opaque();
        canvas.clear(Color::hex(0x3a5a8c));
        canvas.fill(Shape::circle((320.0 + 200.0 * seconds.sin(), 180.0), 48.0), Color::hex(0xf08a3c));
        canvas.text(format_args!("{seconds:.1} s"), (8, 8), Align::Left);

        window.update_with_buffer(&buffer, WIDTH, HEIGHT)?;
    }
    Ok(())
}
