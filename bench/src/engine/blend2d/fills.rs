//! A frame filled with a colour, a gradient or a pattern.

use std::ptr;

use multiplane::{Color, Image, Size};

use super::{Blend2d, EXTEND_PAD, FORMAT_XRGB32, Object, Picture, State, api, create_info};
use crate::buffer::Buffer;
use crate::engine::Engine;
use crate::engine::replay::{Surface, Usage};
use crate::options::Options;
use crate::scene::{BACKGROUND, Filling};

const EXTEND_REPEAT: u32 = 1;
const LINEAR: u32 = 0;
const RADIAL: u32 = 1;

#[repr(C)]
pub struct Stop {
    offset: f64,
    argb64: u64,
}

enum Style {
    Color(Color),
    /// A gradient, or a pattern and the picture that it borrows.
    Object {
        handle: Object,
        _picture: Option<Picture>,
    },
}

struct Filler {
    frame: Blend2d,
    style: Style,
}

pub fn filler(filling: &Filling, size: Size, options: &Options) -> Option<Box<dyn Engine>> {
    let style = match *filling {
        Filling::Color(color) => Style::Color(color),
        Filling::Linear { from, to, colors } => gradient(LINEAR, [from.x, from.y, to.x, to.y, 0.0, 0.0], colors),
        Filling::Radial { center, radius, colors } => {
            gradient(RADIAL, [center.x, center.y, center.x, center.y, radius, 0.0], colors)
        }
        Filling::Pattern(ref picture) => pattern(picture),
    };
    let mut frame = Blend2d::new(create_info(options), Buffer::frame(size, options), &Usage::FRAME);
    frame.clear(BACKGROUND);
    Some(Box::new(Filler { frame, style }))
}

fn gradient(kind: u32, values: [f64; 6], colors: &[Color]) -> Style {
    let stop = |(index, &Color { r, g, b, a }): (usize, &Color)| Stop {
        offset: index as f64 / (colors.len() - 1) as f64,
        argb64: u64::from_be_bytes([a, a, r, r, g, g, b, b]),
    };
    let (mut handle, stops): (_, Vec<Stop>) = (Object::default(), colors.iter().enumerate().map(stop).collect());
    // SAFETY: the values are enough for either kind, and the stops are copied.
    let error = unsafe {
        (api().bl_gradient_init_as)(&mut handle, kind, &values, EXTEND_PAD, stops.as_ptr(), stops.len(), ptr::null())
    };
    assert_eq!(error, 0);
    Style::Object { handle, _picture: None }
}

fn pattern(picture: &Image) -> Style {
    let picture = Picture::new(Buffer::copy_of(picture.view()), picture.size(), FORMAT_XRGB32);
    let mut handle = Object::default();
    // SAFETY: the picture is kept as long as the pattern.
    let error =
        unsafe { (api().bl_pattern_init_as)(&mut handle, &picture.handle, ptr::null(), EXTEND_REPEAT, ptr::null()) };
    assert_eq!(error, 0);
    Style::Object { handle, _picture: Some(picture) }
}

impl Engine for Filler {
    fn draw(&mut self, _: usize) {
        let (api, context) = (self.frame.api, self.frame.context_in(State::for_drawing(&Usage::FRAME)));
        // SAFETY: the context and the style are live.
        unsafe {
            match &self.style {
                Style::Color(color) => (api.bl_context_fill_all_rgba32)(context, super::argb(*color)),
                Style::Object { handle, .. } => (api.bl_context_fill_all_ext)(context, handle),
            }
        };
        self.frame.finish();
    }

    fn picture(&self) -> Image {
        self.frame.picture()
    }
}

impl Drop for Style {
    fn drop(&mut self) {
        if let Self::Object { handle, .. } = self {
            // SAFETY: the object is live, and not used again.
            unsafe { (api().bl_var_destroy)(handle) };
        }
    }
}
