//! Drawing for `pixels`, whose frame is `R G B A` bytes.

use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use multiplane::shape::Shape;
use multiplane::text::{Align, Rgba8Frame};
use multiplane::{Color, Image, SizeError};
use pixels::{Pixels, SurfaceTexture};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

const WIDTH: u32 = 320;
const HEIGHT: u32 = 180;

fn draw(image: &mut Image, bytes: &mut [u8], seconds: f64) -> Result<(), SizeError> {
    // Draw on an image, and convert it once a frame.
    let mut canvas = image.canvas().opaque();
    canvas.clear(Color::hex(0x3a5a8c));
    canvas.fill(Shape::circle((160.0 + 100.0 * seconds.sin(), 90.0), 24.0), Color::hex(0xf08a3c));
    canvas.view().write_rgba8(bytes)?;

    // Debug text also goes straight on the bytes, whatever drew them.
    Rgba8Frame::new(bytes, WIDTH, HEIGHT)?.text(format_args!("{seconds:.1} s"), (4, 4), Align::Left);
    Ok(())
}

struct App {
    image: Image,
    start: Instant,
    shown: Option<(Arc<Window>, Pixels<'static>)>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let window =
            Arc::new(event_loop.create_window(Window::default_attributes().with_title("pixels")).expect("a window"));
        let surface = SurfaceTexture::new(window.inner_size().width, window.inner_size().height, window.clone());
        self.shown = Some((window, Pixels::new(WIDTH, HEIGHT, surface).expect("a GPU")));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((window, pixels)) = &mut self.shown else { return };
        match event {
            WindowEvent::RedrawRequested => {
                draw(&mut self.image, pixels.frame_mut(), self.start.elapsed().as_secs_f64()).expect("equal sizes");
                pixels.render().expect("a surface");
                window.request_redraw();
            }
            WindowEvent::Resized(size) if size.width > 0 && size.height > 0 => {
                pixels.resize_surface(size.width, size.height).expect("a size that the GPU takes");
            }
            WindowEvent::CloseRequested => event_loop.exit(),
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface has to go before the connection to the display does.
        self.shown = None;
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut app = App { image: Image::new(WIDTH, HEIGHT)?, start: Instant::now(), shown: None };
    Ok(EventLoop::new()?.run_app(&mut app)?)
}
