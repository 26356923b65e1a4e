//! What differs in a browser.

use std::rc::Rc;
use std::{io, panic};

use web_sys::wasm_bindgen::{Clamped, JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData, UrlSearchParams, console};
use winit::application::ApplicationHandler;
use winit::event_loop::EventLoop;
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys, WindowExtWebSys};
use winit::window::{Window, WindowAttributes};

use crate::screen::{Game, Placement};
use crate::{ImageView, Size};

/// The frame is uploaded at its own size, and the browser enlarges it.
pub(super) struct Surface {
    page: Layer,
    frame: Layer,
    bytes: Vec<u8>,
}

impl Surface {
    pub(super) fn new(window: &Rc<Window>) -> io::Result<Self> {
        let page = window.canvas().ok_or_else(|| io::Error::other("the window has no canvas"))?;
        let frame = page.clone_node().map_err(to_io)?.unchecked_into();
        Ok(Self { page: Layer::new(page)?, frame: Layer::new(frame)?, bytes: Vec::new() })
    }

    pub(super) fn present(&mut self, frame: ImageView, placement: Placement, window: Size) -> io::Result<()> {
        let (rect, page) = (placement.rect(), &self.page.context);
        if rect.is_empty() {
            return Ok(());
        }
        self.frame.resize(frame.size());
        self.page.resize(window);
        self.bytes.resize(frame.size().area() as usize * 4, 0);
        frame.opaque().write_rgba8(&mut self.bytes).expect("the buffer was made to fit");
        let data = ImageData::new_with_u8_clamped_array(Clamped(&self.bytes), frame.width()).map_err(to_io)?;
        self.frame.context.put_image_data(&data, 0.0, 0.0).map_err(to_io)?;
        page.fill_rect(0.0, 0.0, window.width.into(), window.height.into());
        page.set_image_smoothing_enabled(rect.width < frame.width());
        let [x, y, width, height] = [rect.x.into(), rect.y.into(), rect.width.into(), rect.height.into()];
        page.draw_image_with_html_canvas_element_and_dw_and_dh(&self.frame.canvas, x, y, width, height).map_err(to_io)
    }
}

struct Layer {
    canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
}

impl Layer {
    fn new(canvas: HtmlCanvasElement) -> io::Result<Self> {
        let context = canvas.get_context("2d").map_err(to_io)?;
        let context = context.ok_or_else(|| io::Error::other("the canvas has no 2D context"))?;
        Ok(Self { canvas, context: context.unchecked_into() })
    }

    fn resize(&self, size: Size) {
        if Size::new(self.canvas.width(), self.canvas.height()) != size {
            self.canvas.set_width(size.width);
            self.canvas.set_height(size.height);
        }
    }
}

fn to_io(error: JsValue) -> io::Error {
    io::Error::other(format!("cannot draw on the canvas: {error:?}"))
}

/// Takes the page's `<canvas id="multiplane">`, or else adds one.
pub(super) fn adapt(attributes: WindowAttributes) -> WindowAttributes {
    let Some(document) = web_sys::window().and_then(|window| window.document()) else { return attributes };
    if document.title().is_empty() {
        document.set_title(&attributes.title);
    }
    let canvas = document.get_element_by_id("multiplane").and_then(|element| element.dyn_into().ok());
    attributes.with_canvas(canvas).with_append(true)
}

/// What lives as long as the loop does, which in a browser outlasts `main`.
pub trait Lasting: 'static {}

impl<T: 'static> Lasting for T {}

pub type AnyGame = &'static mut dyn Game;

/// Keeps `game` for as long as the loop that `run` starts, which is as long as the page.
pub fn lend<R>(game: impl Game + Lasting, run: impl FnOnce(AnyGame) -> R) -> R {
    run(Box::leak(Box::new(game)))
}

/// Leaves `handler` to the browser.
pub fn run<H: ApplicationHandler + 'static>(event_loop: EventLoop<()>, handler: H) -> io::Result<Option<H>> {
    event_loop.spawn_app(handler);
    Ok(None)
}

/// The parameter `multiplane-<name>` of the page's address.
pub fn setting(name: &str) -> Option<String> {
    let query = web_sys::window()?.location().search().ok()?;
    UrlSearchParams::new_with_str(&query).ok()?.get(&format!("multiplane-{name}"))
}

pub fn report(line: &str) {
    console::log_1(&line.into());
}

/// Sends them to the console, which would else say only "unreachable".
pub fn report_panics() {
    panic::set_hook(Box::new(|panic| console::error_1(&panic.to_string().into())));
}
