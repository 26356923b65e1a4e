//! pixman.

#![expect(unsafe_code, reason = "pixman is a C library")]

use std::ffi::c_void;
use std::ptr;

use multiplane::{Blend, Color, Image, Point, Rect, Transform};

use super::ffi::{c_library, rival_path};
use super::replay::{Surface, Usage, with_either_margin};
use super::{Conversion, Converter, Format, Rival};
use crate::buffer::Buffer;

pub const RIVAL: Rival = Rival {
    absence,
    converter,
    ..Rival::new("pixman", |scene, options| with_either_margin::<Pixman>((), scene, options))
};

type Handle = *mut c_void;

c_library! {
    rival_path("pixman-1");
    fn pixman_image_create_bits(u32, i32, i32, *mut u32, i32) -> Handle;
    fn pixman_image_create_solid_fill(*const [u16; 4]) -> Handle;
    fn pixman_image_unref(Handle) -> i32;
    fn pixman_image_set_component_alpha(Handle, i32);
    fn pixman_image_set_filter(Handle, u32, *const i32, i32) -> i32;
    fn pixman_image_set_transform(Handle, *const [[i32; 3]; 3]) -> i32;
    fn pixman_image_composite32(u32, Handle, Handle, Handle, i32, i32, i32, i32, i32, i32, i32, i32);
    fn pixman_fill(*mut u32, i32, i32, i32, i32, i32, i32, u32) -> i32;
}

const A8R8G8B8: u32 = 0x2002_8888;
const A8: u32 = 0x0801_8000;
const OP_SRC: u32 = 0x01;
const OP_OUT_REVERSE: u32 = 0x08;
const OP_ADD: u32 = 0x0c;
const FILTER_NEAREST: u32 = 3;
const FILTER_BILINEAR: u32 = 4;

fn operator(usage: &Usage) -> u32 {
    match usage.paint.blend {
        _ if usage.replaces() => OP_SRC,
        Blend::Copy => OP_SRC,
        Blend::Over => 0x03,
        Blend::Add => OP_ADD,
        Blend::Multiply => 0x30,
        Blend::Screen => 0x31,
        Blend::Overlay => 0x32,
        Blend::Darken => 0x33,
        Blend::Lighten => 0x34,
        Blend::ColorDodge => 0x35,
        Blend::ColorBurn => 0x36,
        Blend::HardLight => 0x37,
        Blend::SoftLight => 0x38,
        Blend::Difference => 0x39,
        Blend::Exclusion => 0x3a,
    }
}

struct Pixman {
    api: &'static Api,
    image: Handle,
    /// What fades or tints the image, or null.
    mask: Handle,
    /// Whether the mask has a colour, which would also filter what is below.
    tinted: bool,
    operator: u32,
    pixels: Buffer,
    _mask_pixels: Option<Buffer>,
}

impl Pixman {
    fn composite(&mut self, source: &Self, area: Rect) {
        let (composite, width, height) = (self.api.pixman_image_composite32, area.width as i32, area.height as i32);
        // SAFETY: the images are live, and pixman clips to them.
        let pass = |operator, mask| unsafe {
            composite(operator, source.image, mask, self.image, 0, 0, 0, 0, area.x, area.y, width, height);
        };
        if source.tinted {
            pass(OP_OUT_REVERSE, ptr::null_mut());
            pass(OP_ADD, source.mask);
        } else {
            pass(source.operator, source.mask);
        }
    }
}

impl Surface for Pixman {
    type Way = ();

    fn new((): (), mut pixels: Buffer, usage: &Usage) -> Self {
        let (api, tint) = (api(), usage.paint.tint);
        let (width, height) = (pixels.size.width as i32, pixels.size.height as i32);
        let filter = if usage.is_smooth() { FILTER_BILINEAR } else { FILTER_NEAREST };
        let (mut mask_pixels, tinted) = (usage.mask.map(Buffer::alpha_of), tint.with_alpha(255) != Color::WHITE);
        // SAFETY: each buffer has this size and pitch, and outlives its image.
        unsafe {
            let image = (api.pixman_image_create_bits)(A8R8G8B8, width, height, pixels.as_mut_ptr(), pixels.pitch());
            assert!(!image.is_null());
            (api.pixman_image_set_filter)(image, filter, ptr::null(), 0);
            let mut mask = ptr::null_mut();
            if let Some(alpha) = &mut mask_pixels {
                mask = (api.pixman_image_create_bits)(
                    A8,
                    alpha.pitch(),
                    alpha.size.height as i32,
                    alpha.as_mut_ptr(),
                    alpha.pitch(),
                );
            } else if tint != Color::WHITE {
                let [a, r, g, b] = tint.to_pixel().to_be_bytes().map(|channel| u16::from(channel) * 257);
                mask = (api.pixman_image_create_solid_fill)(&[r, g, b, a]);
                (api.pixman_image_set_component_alpha)(mask, tinted.into());
            }
            Self { api, image, mask, tinted, operator: operator(usage), pixels, _mask_pixels: mask_pixels }
        }
    }

    fn clear(&mut self, color: Color) {
        let (size, stride, data) = (self.pixels.size, self.pixels.stride as i32, self.pixels.as_mut_ptr());
        // SAFETY: the buffer has this size and stride.
        unsafe {
            (self.api.pixman_fill)(data, stride, 32, 0, 0, size.width as i32, size.height as i32, color.to_pixel())
        };
    }

    fn blit(&mut self, source: &Self, at: Point) {
        self.composite(source, Rect::at(at, source.pixels.size));
    }

    fn draw(&mut self, source: &Self, place: Transform) {
        let area = place.apply_to_bounds(source.pixels.size).pixels().intersection(self.pixels.size.into());
        let Some(inverse) = place.inverse() else { return };
        let Transform { x_axis, y_axis, offset } = inverse * Transform::translate(area.corner());
        let matrix = [[x_axis.x, y_axis.x, offset.x], [x_axis.y, y_axis.y, offset.y], [0.0, 0.0, 1.0]];
        let fixed = matrix.map(|row| row.map(|value| (value * 65536.0 + 0.5_f64.copysign(value)) as i32));
        // SAFETY: the image is live. A scene that transforms a picture never blits it.
        unsafe { (self.api.pixman_image_set_transform)(source.image, &fixed) };
        self.composite(source, area);
    }

    fn picture(&self) -> Image {
        self.pixels.to_image()
    }
}

impl Drop for Pixman {
    fn drop(&mut self) {
        for image in [self.image, self.mask].into_iter().filter(|image| !image.is_null()) {
            // SAFETY: the image is live, and not used again.
            unsafe { (self.api.pixman_image_unref)(image) };
        }
    }
}

fn converter(conversion: Conversion) -> Option<Converter> {
    let code = |format| match format {
        Format::Pixels => A8R8G8B8,
        Format::Rgba8 => 0x2003_8888,
        Format::Rgb8 => 0x1803_0888,
        Format::Rgb565 => 0x1002_0565,
    };
    let (api, width, height) = (api(), conversion.size.width as i32, conversion.size.height as i32);
    // It knows no straight alpha.
    conversion.opaque.then(|| {
        // SAFETY: the buffers hold the whole picture and outlive the images. The source is only read.
        conversion.checked(move |from, to| unsafe {
            let [from, to] = [(conversion.from, from.cast_mut()), (conversion.to, to)].map(|(format, data)| {
                (api.pixman_image_create_bits)(code(format), width, height, data, conversion.pitch(format))
            });
            assert!(!from.is_null() && !to.is_null());
            (api.pixman_image_composite32)(OP_SRC, from, ptr::null_mut(), to, 0, 0, 0, 0, 0, 0, width, height);
            (api.pixman_image_unref)(from);
            (api.pixman_image_unref)(to);
        })
    })
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use multiplane::{Paint, Sprite};

    use super::*;

    /// An opaque, cut-out or translucent picture.
    fn random_picture(rng: &mut Rng, longest: u32) -> Image {
        let alphas: [fn(&mut Rng) -> u8; 3] = [|_| 255, |rng| 255 * rng.u8(..2), |rng| rng.u8(..)];
        let alpha = alphas[rng.usize(..3)];
        let (width, height) = (rng.u32(1..=longest), rng.u32(1..=longest));
        Image::from_fn(width, height, |_| Color::hex(rng.u32(..)).with_alpha(alpha(rng))).unwrap()
    }

    #[test]
    #[ignore = "needs pixman"]
    fn untransformed_over_copy_and_add_are_bit_equal_to_pixman() {
        assert_eq!(absence(), None);
        for case in 0..3000 {
            let rng = &mut Rng::with_seed(case);
            let (below, above) = (random_picture(rng, 90), random_picture(rng, 70));
            let at = Point::new(rng.i32(-20..40), rng.i32(-20..40));
            let paint = Paint::blend([Blend::Over, Blend::Copy, Blend::Add][case as usize % 3]);

            let mut theirs = Pixman::new((), Buffer::copy_of(below.view()), &Usage::FRAME);
            let usage = Usage { target: false, opaque: false, paint, mask: None };
            theirs.blit(&Pixman::new((), Buffer::copy_of(above.view()), &usage), at);

            let sprite = Sprite::new(&above);
            for level in multiplane::SimdLevel::available() {
                for source in [multiplane::Source::from(&above), (&sprite).into()] {
                    let mut ours = below.clone();
                    ours.canvas().with_simd(level).draw(source, at, paint);
                    assert!(ours == theirs.picture(), "case {case} at {level}, drawing {source:?}");
                }
                if paint == Paint::DEFAULT {
                    let mut ours = below.clone();
                    ours.canvas().with_simd(level).blit_all([(&sprite, at)]);
                    assert!(ours == theirs.picture(), "case {case} at {level}, in a batch");
                }
            }
        }
    }
}
