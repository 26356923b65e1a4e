//! SDL3: its surface blitter, and its software renderer for what is turned.

#![expect(unsafe_code, reason = "SDL is a C library")]

use std::cell::OnceCell;
use std::ffi::c_void;
use std::ptr;

use multiplane::{Blend, Color, Image, Point, Rect, Transform, Vec2};

use super::ffi::{c_library, rival_path};
use super::replay::{Margin, Surface, Usage, replay};
use super::{Conversion, Converter, Format, Rival, Ways};
use crate::buffer::Buffer;
use crate::options::Options;
use crate::scene::Scene;

pub const RIVAL: Rival = Rival { absence, converter, ..Rival::new("sdl3", ways) };

type Handle = *mut c_void;

c_library! {
    rival_path("SDL3");
    fn SDL_CreateSurfaceFrom(i32, i32, u32, *mut u32, i32) -> Handle;
    fn SDL_DuplicateSurface(Handle) -> Handle;
    fn SDL_DestroySurface(Handle);
    fn SDL_SetSurfaceRLE(Handle, bool) -> bool;
    fn SDL_SetSurfaceBlendMode(Handle, u32) -> bool;
    fn SDL_SetSurfaceColorMod(Handle, u8, u8, u8) -> bool;
    fn SDL_SetSurfaceAlphaMod(Handle, u8) -> bool;
    fn SDL_FillSurfaceRect(Handle, *const [i32; 4], u32) -> bool;
    fn SDL_BlitSurface(Handle, *const [i32; 4], Handle, *const [i32; 4]) -> bool;
    fn SDL_BlitSurfaceScaled(Handle, *const [i32; 4], Handle, *const [i32; 4], i32) -> bool;
    fn SDL_ConvertPixels(i32, i32, u32, *const u32, i32, u32, *mut u32, i32) -> bool;
    fn SDL_CreateSoftwareRenderer(Handle) -> Handle;
    fn SDL_DestroyRenderer(Handle);
    fn SDL_FlushRenderer(Handle) -> bool;
    fn SDL_CreateTextureFromSurface(Handle, Handle) -> Handle;
    fn SDL_SetTextureScaleMode(Handle, i32) -> bool;
    fn SDL_UpdateTexture(Handle, *const [i32; 4], *const u32, i32) -> bool;
    fn SDL_RenderTextureRotated(Handle, Handle, *const [f32; 4], *const [f32; 4], f64, *const [f32; 2], i32) -> bool;
    fn SDL_RenderTextureAffine(Handle, Handle, *const [f32; 4], *const [f32; 2], *const [f32; 2], *const [f32; 2]) -> bool;
}

const ARGB8888: u32 = 0x1636_2004;

#[derive(Clone, Copy)]
struct Way {
    /// Whether sprites are stored as runs, which skip what is transparent.
    run_lengths: bool,
    /// Whether a turned picture is two triangles, and not a turned copy that is then blitted.
    triangles: bool,
}

fn ways<'a>(scene: &'a Scene, options: &'a Options) -> Ways<'a> {
    if blend_mode(scene.paint.blend).is_none() || scene.mask.is_some() {
        return Vec::new();
    }
    let margin = if scene.paint.blend == Blend::Copy { Margin::Kept } else { Margin::Cut };
    let ways = [Way { run_lengths: false, triangles: false }, Way { run_lengths: true, triangles: true }];
    ways.into_iter().map(|way| replay::<Sdl>(way, margin, scene, options)).collect()
}

fn blend_mode(blend: Blend) -> Option<u32> {
    match blend {
        Blend::Copy => Some(0),
        Blend::Over => Some(1),
        Blend::Add => Some(2),
        Blend::Multiply => Some(8),
        _ => None,
    }
}

struct Sdl {
    api: &'static Api,
    surface: Handle,
    renderer: OnceCell<Handle>,
    /// It belongs to the renderer of the one target that this picture is drawn on.
    texture: OnceCell<Handle>,
    way: Way,
    smooth: bool,
    /// Whether it is drawn on, so that its texture goes stale.
    target: bool,
    data: *const u32,
    pixels: Buffer,
}

impl Sdl {
    fn render(&mut self, source: &Self, place: Transform) {
        let (api, size, whole) = (self.api, Vec2::from(source.pixels.size), ptr::null());
        let narrow = |point: Vec2| [point.x as f32, point.y as f32];
        // SAFETY: the surfaces are live, and the texture lives as long as the renderer.
        unsafe {
            let renderer = *self.renderer.get_or_init(|| (api.SDL_CreateSoftwareRenderer)(self.surface));
            let texture = *source.texture.get_or_init(|| {
                let texture = (api.SDL_CreateTextureFromSurface)(renderer, source.surface);
                assert!((api.SDL_SetTextureScaleMode)(texture, source.smooth.into()));
                texture
            });
            if source.target {
                (api.SDL_UpdateTexture)(texture, ptr::null(), source.data, source.pixels.pitch());
            }
            // Its triangles are never smooth, and a large one overflows and is not drawn.
            if self.way.triangles && !source.smooth && source.pixels.size.area() < 1 << 19 {
                let [origin, right, down] =
                    [(0.0, 0.0), (size.x, 0.0), (0.0, size.y)].map(|at| narrow(place.apply(at)));
                (api.SDL_RenderTextureAffine)(renderer, texture, whole, &origin, &right, &down);
            } else {
                // A mirrored picture is flipped horizontally, and then turned.
                let size = size * place.y_axis.length();
                let ([x, y], [width, height]) =
                    (narrow(place.apply(Vec2::from(source.pixels.size) / 2.0) - size / 2.0), narrow(size));
                let (degrees, flip) = ((-place.y_axis.x).atan2(place.y_axis.y).to_degrees(), place.determinant() < 0.0);
                let area = [x, y, width, height];
                (api.SDL_RenderTextureRotated)(renderer, texture, whole, &area, degrees, ptr::null(), flip.into());
            }
        }
    }
}

impl Surface for Sdl {
    type Way = Way;

    fn new(way: Way, mut pixels: Buffer, usage: &Usage) -> Self {
        let (api, tint) = (api(), usage.paint.tint);
        let blend = if usage.replaces() { Blend::Copy } else { usage.paint.blend };
        if matches!(blend, Blend::Over | Blend::Add) {
            // Its SIMD blitters take straight alpha.
            for pixel in pixels.canvas().rows_mut().flatten() {
                let Color { r, g, b, a } = Color::from_pixel(*pixel);
                *pixel = u32::from_be_bytes([a, r, g, b]);
            }
        }
        let (width, height, data) = (pixels.size.width as i32, pixels.size.height as i32, pixels.as_mut_ptr());
        // SAFETY: the buffer has this size and pitch, and outlives the surface.
        let surface = unsafe {
            let mut surface = (api.SDL_CreateSurfaceFrom)(width, height, ARGB8888, data, pixels.pitch());
            assert!(!surface.is_null());
            if way.run_lengths && !usage.target && blend != Blend::Copy {
                // It makes runs only of pixels that it owns.
                let borrowed = surface;
                surface = (api.SDL_DuplicateSurface)(borrowed);
                (api.SDL_DestroySurface)(borrowed);
                assert!((api.SDL_SetSurfaceRLE)(surface, true));
            }
            (api.SDL_SetSurfaceBlendMode)(surface, blend_mode(blend).expect("SDL races only in the modes it has"));
            (api.SDL_SetSurfaceColorMod)(surface, tint.r, tint.g, tint.b);
            (api.SDL_SetSurfaceAlphaMod)(surface, tint.a);
            surface
        };
        Self {
            api,
            surface,
            renderer: OnceCell::new(),
            texture: OnceCell::new(),
            way,
            smooth: usage.is_smooth(),
            target: usage.target,
            data,
            pixels,
        }
    }

    fn clear(&mut self, color: Color) {
        // SAFETY: the surface is live.
        unsafe { (self.api.SDL_FillSurfaceRect)(self.surface, ptr::null(), color.to_pixel()) };
    }

    fn blit(&mut self, source: &Self, at: Point) {
        // SAFETY: both surfaces are live, and SDL clips to them.
        unsafe { (self.api.SDL_BlitSurface)(source.surface, ptr::null(), self.surface, &[at.x, at.y, 0, 0]) };
    }

    fn draw(&mut self, source: &Self, place: Transform) {
        if place.x_axis.y != 0.0 || place.x_axis.x < 0.0 || place.y_axis.y < 0.0 {
            return self.render(source, place);
        }
        let Rect { x, y, width, height } = place.apply_to_bounds(source.pixels.size).pixels();
        let (area, mode) = ([x, y, width as i32, height as i32], source.smooth.into());
        // SAFETY: both surfaces are live, and SDL clips to them.
        unsafe { (self.api.SDL_BlitSurfaceScaled)(source.surface, ptr::null(), self.surface, &area, mode) };
    }

    fn finish(&mut self) {
        if let Some(&renderer) = self.renderer.get() {
            // SAFETY: the renderer is live.
            unsafe { (self.api.SDL_FlushRenderer)(renderer) };
        }
    }

    fn picture(&self) -> Image {
        self.pixels.to_image()
    }
}

impl Drop for Sdl {
    fn drop(&mut self) {
        // SAFETY: both are live, and not used again.
        unsafe {
            if let Some(&renderer) = self.renderer.get() {
                (self.api.SDL_DestroyRenderer)(renderer);
            }
            (self.api.SDL_DestroySurface)(self.surface);
        }
    }
}

fn converter(conversion: Conversion) -> Option<Converter> {
    let code = |format| match format {
        Format::Pixels => ARGB8888,
        Format::Rgba8 => 0x1676_2004,
        Format::Rgb8 => 0x1710_1803,
        Format::Rgb565 => 0x1515_1002,
    };
    let (convert, width, height) =
        (api().SDL_ConvertPixels, conversion.size.width as i32, conversion.size.height as i32);
    let [(from_code, from_pitch), (to_code, to_pitch)] =
        [conversion.from, conversion.to].map(|format| (code(format), conversion.pitch(format)));
    // This call moves alpha, but does not multiply by it.
    conversion.opaque.then(|| {
        conversion.checked(move |from, to| {
            // SAFETY: the buffers hold the whole picture.
            assert!(unsafe { convert(width, height, from_code, from, from_pitch, to_code, to, to_pitch) });
        })
    })
}
