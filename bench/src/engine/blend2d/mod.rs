//! Blend2D 0.21, with its JIT.

#![expect(unsafe_code, reason = "Blend2D is a C library")]

use std::ffi::c_void;
use std::{env, ptr};

use multiplane::{Blend, Color, Image, Point, Size, Transform};

use super::ffi::c_library;
use super::replay::{Surface, Usage, with_either_margin};
use super::{Conversion, Converter, Format, Rival, Ways};
use crate::buffer::Buffer;
use crate::options::Options;
use crate::scene::Scene;

mod fills;

pub const RIVAL: Rival =
    Rival { absence, converter, filler: fills::filler, decoder: Some(decode), ..Rival::new("blend2d", ways) };

c_library! {
    env::var_os("BLEND2D_LIB").unwrap_or(libloading::library_filename("blend2d")).into();
    fn bl_image_init_as_from_data(*mut Object, i32, i32, u32, *mut u32, isize, u32, *const c_void, *const c_void) -> u32;
    fn bl_image_init(*mut Object) -> u32;
    fn bl_image_read_from_data(*mut Object, *const u8, usize, *const c_void) -> u32;
    fn bl_image_destroy(*mut Object) -> u32;
    fn bl_pattern_init_as(*mut Object, *const Object, *const c_void, u32, *const Matrix) -> u32;
    fn bl_gradient_init_as(*mut Object, u32, *const [f64; 6], u32, *const fills::Stop, usize, *const Matrix) -> u32;
    fn bl_var_destroy(*mut Object) -> u32;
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
    fn bl_context_fill_mask_i_ext(*mut Object, *const [i32; 2], *const Object, *const c_void, *const Object) -> u32;
    fn bl_pixel_converter_create(*mut [u64; 10], *const FormatInfo, *const FormatInfo, u32) -> u32;
    fn bl_pixel_converter_convert(*const [u64; 10], *mut u32, isize, *const u32, isize, u32, u32, *const c_void) -> u32;
}

const FORMAT_PRGB32: u32 = 1;
const FORMAT_XRGB32: u32 = 2;
const FORMAT_A8: u32 = 3;
const READ_WRITE: u32 = 3;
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

fn matrix(Transform { x_axis, y_axis, offset }: Transform) -> Matrix {
    [x_axis.x, x_axis.y, y_axis.x, y_axis.y, offset.x, offset.y]
}

fn argb(Color { r, g, b, a }: Color) -> u32 {
    u32::from_be_bytes([a, r, g, b])
}

/// The depth, the flags, and the sizes and shifts of red, green, blue and alpha.
#[repr(C, align(8))]
struct FormatInfo(u32, u32, [u8; 4], [u8; 4]);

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
    with_either_margin::<Blend2d>(create_info(options), scene, options)
}

fn create_info(options: &Options) -> CreateInfo {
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
    info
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
    image: Picture,
    mask: Option<Picture>,
    /// Only a target has one.
    context: Option<Box<Object>>,
    /// What the context is set to.
    current: Option<State>,
    /// What drawing this image takes.
    wanted: State,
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

    fn new(info: CreateInfo, pixels: Buffer, usage: &Usage) -> Self {
        let (api, size) = (api(), pixels.size);
        let mut image = Picture::new(pixels, size, if usage.opaque { FORMAT_XRGB32 } else { FORMAT_PRGB32 });
        let mut context = usage.target.then(Box::<Object>::default);
        if let Some(context) = context.as_deref_mut() {
            // SAFETY: the image outlives the context.
            assert_eq!(unsafe { (api.bl_context_init_as)(context, &mut image.handle, &info) }, 0);
        }
        let mask = usage.mask.map(|mask| Picture::new(Buffer::alpha_of(mask), mask.size(), FORMAT_A8));
        Self { api, image, mask, context, current: None, wanted: State::for_drawing(usage) }
    }

    fn clear(&mut self, color: Color) {
        // SAFETY: the context is live.
        unsafe { (self.api.bl_context_fill_all_rgba32)(self.context_in(State::COPY), argb(color)) };
    }

    fn blit(&mut self, source: &Self, at: Point) {
        let (api, context, corner) = (self.api, self.context_in(source.wanted), [at.x, at.y]);
        // SAFETY: the context and the images are live. A scene that blits leaves the transform alone.
        unsafe {
            match &source.mask {
                None => (api.bl_context_blit_image_i)(context, &corner, &source.image.handle, ptr::null()),
                Some(mask) => source.image.as_pattern(&matrix(at.into()), |pattern| {
                    (api.bl_context_fill_mask_i_ext)(context, &corner, &mask.handle, ptr::null(), pattern)
                }),
            }
        };
    }

    fn draw(&mut self, source: &Self, place: Transform) {
        let (api, context) = (self.api, self.context_in(source.wanted));
        // SAFETY: the context and the image are live.
        unsafe {
            if source.context.is_some() {
                // Composed layers cover the frame, so there are no edges to rasterise.
                source.image.as_pattern(&matrix(place), |pattern| (api.bl_context_fill_all_ext)(context, pattern));
            } else {
                (api.bl_context_apply_transform_op)(context, TRANSFORM_ASSIGN, &matrix(place));
                (api.bl_context_blit_image_i)(context, &[0, 0], &source.image.handle, ptr::null());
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
        self.image.pixels.to_image()
    }
}

impl Drop for Blend2d {
    fn drop(&mut self) {
        if let Some(context) = self.context.as_deref_mut() {
            // SAFETY: the context is live, and not used again.
            unsafe { (self.api.bl_context_destroy)(context) };
        }
    }
}

/// An image, and the buffer that it borrows.
struct Picture {
    handle: Object,
    pixels: Buffer,
}

impl Picture {
    fn new(mut pixels: Buffer, size: Size, format: u32) -> Self {
        let (mut handle, init, none) = (Object::default(), api().bl_image_init_as_from_data, ptr::null());
        let (width, height, pitch) = (size.width as i32, size.height as i32, pixels.pitch() as isize);
        // SAFETY: the buffer holds an image of this size, pitch and format, and outlives it.
        let error =
            unsafe { init(&mut handle, width, height, format, pixels.as_mut_ptr(), pitch, READ_WRITE, none, none) };
        assert_eq!(error, 0);
        Self { handle, pixels }
    }

    fn as_pattern(&self, place: &Matrix, fill: impl FnOnce(&Object) -> u32) -> u32 {
        let mut pattern = Object::default();
        // SAFETY: the image is live, and so is the pattern until it has been used.
        unsafe {
            (api().bl_pattern_init_as)(&mut pattern, &self.handle, ptr::null(), EXTEND_PAD, place);
            fill(&pattern) | (api().bl_var_destroy)(&mut pattern)
        }
    }
}

impl Drop for Picture {
    fn drop(&mut self) {
        // SAFETY: the image is live, and not used again.
        unsafe { (api().bl_image_destroy)(&mut self.handle) };
    }
}

fn converter(conversion: Conversion) -> Option<Converter> {
    let (rgb, rgba, premultiplied) = (0x1, 0x3, 0x100);
    let info = |format| match format {
        Format::Pixels if conversion.opaque => FormatInfo(32, rgb, [8, 8, 8, 0], [16, 8, 0, 0]),
        Format::Pixels => FormatInfo(32, rgba | premultiplied, [8; 4], [16, 8, 0, 24]),
        Format::Rgba8 => FormatInfo(32, rgba, [8; 4], [0, 8, 16, 24]),
        Format::Rgb8 => FormatInfo(24, rgb, [8, 8, 8, 0], [0, 8, 16, 0]),
        Format::Rgb565 => FormatInfo(16, rgb, [5, 6, 5, 0], [11, 5, 0, 0]),
    };
    let (api, mut converter, Size { width, height }) = (api(), Box::new([0; 10]), conversion.size);
    // SAFETY: a converter is 80 bytes, which start as zeros.
    let error =
        unsafe { (api.bl_pixel_converter_create)(&mut *converter, &info(conversion.to), &info(conversion.from), 0) };
    let [from_pitch, to_pitch] = [conversion.from, conversion.to].map(|format| conversion.pitch(format) as isize);
    (error == 0).then(|| {
        conversion.checked(move |from, to| {
            // SAFETY: the buffers hold the whole picture.
            unsafe {
                (api.bl_pixel_converter_convert)(
                    &*converter,
                    to,
                    to_pitch,
                    from,
                    from_pitch,
                    width,
                    height,
                    ptr::null(),
                )
            };
        })
    })
}

fn decode(file: &[u8]) -> bool {
    let (api, mut image) = (api(), Object::default());
    // SAFETY: the image is live between the first call and the last.
    unsafe {
        (api.bl_image_init)(&mut image);
        let error = (api.bl_image_read_from_data)(&mut image, file.as_ptr(), file.len(), ptr::null());
        (error | (api.bl_image_destroy)(&mut image)) == 0
    }
}
