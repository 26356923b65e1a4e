//! An open window: it presents frames, and turns the system's events into ours.

use std::io;
use std::rc::Rc;

use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::{ElementState, KeyEvent, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::PhysicalKey;
use winit::window::{Fullscreen, Window};

use super::platform::{self, Surface};
use crate::screen::{Event, Key, Placement, Scaling};
use crate::{ImageView, Size, Vec2};

/// A new window grows towards this size, in the display's logical pixels.
const COMFORTABLE: Vec2 = Vec2::new(1280.0, 800.0);
/// The logical pixels that a touchpad scrolls for one notch of a wheel.
const NOTCH: f64 = 100.0;

pub(in crate::screen) struct Pane {
    surface: Surface,
    window: Rc<Window>,
    scaling: Scaling,
    /// Of the last frame, which is the one that the player points at.
    placement: Placement,
    buttons_down: u8,
}

impl Pane {
    pub fn open(event_loop: &ActiveEventLoop, title: &str, frame: Size, scaling: Scaling) -> io::Result<Self> {
        let size = first_size(event_loop, frame, scaling);
        let attributes = Window::default_attributes()
            .with_title(title.replace(char::is_control, " "))
            .with_inner_size(PhysicalSize::new(size.width, size.height));
        let window = Rc::new(event_loop.create_window(platform::adapt(attributes)).map_err(io::Error::other)?);
        let placement = scaling.place(frame, size);
        Ok(Self { surface: Surface::new(&window)?, window, scaling, placement, buttons_down: 0 })
    }

    pub fn present(&mut self, frame: ImageView) -> io::Result<()> {
        let size = self.size();
        self.placement = self.scaling.place(frame.size(), size);
        self.surface.present(frame, self.placement, size)
    }

    pub fn request_redraw(&self) {
        self.window.request_redraw();
    }

    pub fn set_fullscreen(&self, is_fullscreen: bool) {
        if is_fullscreen != self.window.fullscreen().is_some() {
            self.window.set_fullscreen(is_fullscreen.then_some(Fullscreen::Borderless(None)));
        }
    }

    /// The size of a frame under [`Scaling::Resize`].
    pub fn resized_frame(&self) -> Size {
        let (size, scale) = (self.size(), self.window.scale_factor().round().max(1.0) as u32);
        Size::new(size.width / scale, size.height / scale)
    }

    /// Hands `send` the input in `event`, but keeps the fullscreen key.
    pub fn translate(&mut self, event: WindowEvent, mut send: impl FnMut(Event)) {
        let change =
            |key, state: ElementState| if state.is_pressed() { Event::Press(key) } else { Event::Release(key) };
        let placement = self.placement;
        let to_frame = |position: PhysicalPosition<f64>| placement.to_frame((position.x, position.y));
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                let KeyEvent { physical_key, text, state, repeat, .. } = event;
                let key = if let PhysicalKey::Code(code) = physical_key { Key::of_code(code) } else { None };
                match key.filter(|_| !repeat).map(|key| change(key, state)) {
                    Some(Event::Press(Key::F11)) => self.set_fullscreen(self.window.fullscreen().is_none()),
                    event => event.into_iter().for_each(&mut send),
                }
                text.iter()
                    .filter(|_| state.is_pressed())
                    .flat_map(|text| text.chars())
                    .map(Event::Type)
                    .for_each(send);
            }
            WindowEvent::MouseInput { button, state, .. } => {
                self.buttons_down = self.buttons_down.saturating_add_signed(if state.is_pressed() { 1 } else { -1 });
                Key::of_button(button).into_iter().for_each(|key| send(change(key, state)));
            }
            WindowEvent::CursorMoved { position, .. } => send(Event::Mouse(to_frame(position))),
            WindowEvent::CursorLeft { .. } if self.buttons_down == 0 => send(Event::MouseLeave),
            WindowEvent::MouseWheel { delta, .. } => send(Event::Wheel(match delta {
                MouseScrollDelta::LineDelta(_, notches) => notches.into(),
                MouseScrollDelta::PixelDelta(pixels) => pixels.y / self.window.scale_factor() / NOTCH,
            })),
            WindowEvent::Touch(touch) => send(match touch.phase {
                TouchPhase::Started | TouchPhase::Moved => {
                    Event::Touch { id: touch.id, position: to_frame(touch.location) }
                }
                TouchPhase::Ended | TouchPhase::Cancelled => Event::Lift { id: touch.id },
            }),
            // The releases would go to another window.
            WindowEvent::Focused(false) => {
                self.buttons_down = 0;
                Key::ALL.iter().copied().map(Event::Release).for_each(send);
            }
            WindowEvent::Resized(_) => self.request_redraw(),
            _ => {}
        }
    }

    fn size(&self) -> Size {
        let PhysicalSize { width, height } = self.window.inner_size();
        Size::new(width, height)
    }
}

/// The physical size of a new window: a whole multiple of the frame, unless the display is too small for that.
fn first_size(event_loop: &ActiveEventLoop, frame: Size, scaling: Scaling) -> Size {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let display_scale = monitor.as_ref().map_or(1.0, |monitor| monitor.scale_factor());
    let display = monitor.map(|monitor| monitor.size()).filter(|size| size.width > 0 && size.height > 0);
    let room = display.map_or(COMFORTABLE, |size| Vec2::from((size.width, size.height)) * 0.9);
    let frame = Vec2::from(frame).max(Vec2::ONE);
    let times_in = |area: Vec2| (area.x / frame.x).min(area.y / frame.y);
    let wanted = if scaling == Scaling::Resize { display_scale.round() } else { times_in(COMFORTABLE * display_scale) };
    let scale = wanted.max(1.0).min(times_in(room));
    let size = (frame * if scale < 1.0 { scale } else { scale.floor() }).snapped().max(Vec2::ONE);
    Size::new(size.x as u32, size.y as u32)
}
