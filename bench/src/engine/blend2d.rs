//! Blend2D 0.21, with its JIT.

#![expect(unsafe_code, reason = "Blend2D is a C library")]

use std::ffi::c_void;
use std::{env, ptr};

use multiplane::{Blend, Color, Image, Point, Transform};

use super::ffi::c_library;
use super::replay::{Surface, Usage, with_either_margin};
use super::{Rival, Ways};
use crate::buffer::Buffer;
use crate::options::Options;
use crate::scene::Scene;

pub const RIVAL: Rival = Rival { name: "blend2d", absence, ways };

c_library! {
    env::var_os("BLEND2D_LIB").unwrap_or(libloading::library_filename("blend2d")).into();
    fn bl_image_init_as_from_data(*mut Object, i32, i32, u32, *mut u32, isize, u32, *const c_void, *const c_void) -> u32;
    fn bl_image_destroy(*mut Object) -> u32;
    fn bl_pattern_init_as(*mut Object, *const Object, *const c_void, u32, *const Matrix) -> u32;
    fn bl_pattern_destroy(*mut Object) -> u32;
    fn bl_context_init_as(*mut Object, *mut Object, *const CreateInfo) -> u32;
    fn bl_context_destroy(*mut Object) -> u32;
    fn bl_context_flush(*mut Object, u32) -> u32;
    fn bl_context_set_hint(*mut Object, u32, u32) -> u32;
    fn bl_context_set_comp_op(*mut Object, u32) -> u32;
    fn bl_context_set_global_alpha(*mut Object, f64) -> u32;
    fn bl_context_apply_transform_op(*mut Object, u32, *const Matrix) -> u32;
    fn bl_context_fill_all_rgba32(*mut Object, u32) -> u32;
    fn bl_context_fill_all_ext(*mut Object, *const Object) -> u32;
    fn bl_context_blit_image_i(*mut Object, *const [i32; 2], *const Object, *const c_void) -> u32;
}

const FORMAT_PRGB32: u32 = 1;
const FORMAT_XRGB32: u32 = 2;
const ACCESS_READ_WRITE: u32 = 3;
const EXTEND_PAD: u32 = 0;
const HINT_PATTERN_QUALITY: u32 = 2;
const TRANSFORM_ASSIGN: u32 = 1;
const FLUSH_SYNC: u32 = 0x8000_0000;
const ISOLATED_JIT_WITH_CPU_FEATURES: u32 = 0x0a00_0000;

/// Any of Blend2D's handles.
#[repr(C)]
#[derive(Default)]
struct Object([u64; 2]);

type Matrix = [f64; 6];

#[repr(C)]
#[derive(Clone, Copy, Default)]
struct CreateInfo {
    flags: u32,
    thread_count: u32,
    cpu_features: u32,
    rest: [u32; 5],
}

fn ways<'a>(scene: &'a Scene, options: &'a Options) -> Ways<'a> {
    // It can fade a picture, but not tint it.
    if scene.paint.tint.with_alpha(255) != Color::WHITE {
        return Vec::new();
    }
    let mut info = CreateInfo::default();
    if options.threads > 1 {
        info.thread_count = options.threads.into();
    }
    // A bit for each of SSE2, SSE3, SSSE3, SSE4.1, SSE4.2, AVX and AVX2.
    let levels = [("sse2", 0x01), ("sse4.2", 0x1f), ("avx2", 0x7f)];
    if let Some((_, features)) = levels.into_iter().find(|(name, _)| options.simd.is_some_and(|it| it.name() == *name))
    {
        (info.flags, info.cpu_features) = (ISOLATED_JIT_WITH_CPU_FEATURES, features);
    }
    with_either_margin::<Blend2d>(info, scene, options)
}

/// The part of a context's state that depends on what is drawn.
#[derive(Clone, Copy, PartialEq)]
struct State {
    operator: u32,
    smooth: bool,
    opacity: u8,
}

impl State {
    const COPY: Self = Self { operator: 1, smooth: false, opacity: 255 };

    fn for_drawing(usage: &Usage) -> Self {
        let operator = match usage.paint.blend {
            Blend::Over => 0,
            Blend::Copy => 1,
            Blend::Add => 12,
            Blend::Multiply => 15,
            Blend::Screen => 16,
            Blend::Overlay => 17,
            Blend::Darken => 18,
            Blend::Lighten => 19,
            Blend::ColorDodge => 20,
            Blend::ColorBurn => 21,
            Blend::HardLight => 25,
            Blend::SoftLight => 26,
            Blend::Difference => 27,
            Blend::Exclusion => 28,
        };
        Self { operator, smooth: usage.is_smooth(), opacity: usage.paint.tint.a }
    }
}

struct Blend2d {
    api: &'static Api,
    image: Object,
    /// Only a target has one.
    context: Option<Box<Object>>,
    /// What the context is set to.
    current: Option<State>,
    /// What drawing this image takes.
    wanted: State,
    pixels: Buffer,
}

impl Blend2d {
    fn context_in(&mut self, state: State) -> *mut Object {
        let context: *mut Object = self.context.as_deref_mut().expect("only a target is drawn on");
        if self.current.replace(state) != Some(state) {
            // SAFETY: the context is live.
            unsafe {
                (self.api.bl_context_set_comp_op)(context, state.operator);
                (self.api.bl_context_set_hint)(context, HINT_PATTERN_QUALITY, state.smooth.into());
                (self.api.bl_context_set_global_alpha)(context, f64::from(state.opacity) / 255.0);
            }
        }
        context
    }
}

impl Surface for Blend2d {
    type Way = CreateInfo;

    fn new(info: CreateInfo, mut pixels: Buffer, usage: Usage) -> Self {
        let (api, mut image, mut context) = (api(), Object::default(), usage.target.then(Box::<Object>::default));
        let format = if usage.opaque { FORMAT_XRGB32 } else { FORMAT_PRGB32 };
        let (width, height, pitch) = (pixels.size.width as i32, pixels.size.height as i32, pixels.pitch() as isize);
        let (data, none) = (pixels.as_mut_ptr(), ptr::null());
        // SAFETY: the buffer has this size and pitch, and outlives the image and the context.
        unsafe {
            let init = api.bl_image_init_as_from_data;
            assert_eq!(init(&mut image, width, height, format, data, pitch, ACCESS_READ_WRITE, none, none), 0);
            if let Some(context) = context.as_deref_mut() {
                assert_eq!((api.bl_context_init_as)(context, &mut image, &info), 0);
            }
        }
        Self { api, image, context, current: None, wanted: State::for_drawing(&usage), pixels }
    }

    fn clear(&mut self, color: Color) {
        let argb = u32::from_be_bytes([color.a, color.r, color.g, color.b]);
        // SAFETY: the context is live.
        unsafe { (self.api.bl_context_fill_all_rgba32)(self.context_in(State::COPY), argb) };
    }

    fn blit(&mut self, source: &Self, at: Point) {
        let context = self.context_in(source.wanted);
        // SAFETY: both are live. A scene that blits on a surface leaves its transform alone.
        unsafe { (self.api.bl_context_blit_image_i)(context, &[at.x, at.y], &source.image, ptr::null()) };
    }

    fn draw(&mut self, source: &Self, Transform { x_axis, y_axis, offset }: Transform) {
        let (api, context) = (self.api, self.context_in(source.wanted));
        let matrix = [x_axis.x, x_axis.y, y_axis.x, y_axis.y, offset.x, offset.y];
        // SAFETY: the context and the image are live, and so is the pattern while it is used.
        unsafe {
            if source.context.is_some() {
                // Composed layers cover the frame, so there are no edges to rasterise.
                let mut pattern = Object::default();
                (api.bl_pattern_init_as)(&mut pattern, &source.image, ptr::null(), EXTEND_PAD, &matrix);
                (api.bl_context_fill_all_ext)(context, &pattern);
                (api.bl_pattern_destroy)(&mut pattern);
            } else {
                (api.bl_context_apply_transform_op)(context, TRANSFORM_ASSIGN, &matrix);
                (api.bl_context_blit_image_i)(context, &[0, 0], &source.image, ptr::null());
            }
        }
    }

    fn finish(&mut self) {
        if let Some(context) = self.context.as_deref_mut() {
            // SAFETY: the context is live.
            unsafe { (self.api.bl_context_flush)(context, FLUSH_SYNC) };
        }
    }

    fn picture(&self) -> Image {
        self.pixels.to_image()
    }
}

impl Drop for Blend2d {
    fn drop(&mut self) {
        // SAFETY: both are live, and not used again.
        unsafe {
            if let Some(context) = self.context.as_deref_mut() {
                (self.api.bl_context_destroy)(context);
            }
            (self.api.bl_image_destroy)(&mut self.image);
        }
    }
}
