//! Random pictures, places and paints. A case is replayed by its number.

use std::f64::consts::{FRAC_PI_2, TAU};
use std::ops::Range;

use multiplane::{
    Alpha, Blend, Color, ColorTransform, Flip, Image, Paint, Point, Rect, Sampling, Size, Transform, Vec2,
};

pub struct Random(u64);

/// Runs `case` once for each seed, and names the seed of one that fails.
pub fn cases(count: u64, case: impl Fn(&mut Random)) {
    struct Report(u64);
    impl Drop for Report {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("in case {}", self.0);
            }
        }
    }
    for seed in 0..count {
        let _report = Report(seed);
        case(&mut Random(seed));
    }
}

impl Random {
    /// SplitMix64.
    pub fn bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb) >> 32) as u32
    }

    pub fn int(&mut self, range: Range<i32>) -> i32 {
        range.start + (self.bits() % range.len() as u32) as i32
    }

    pub fn real(&mut self, range: Range<f64>) -> f64 {
        range.start + (range.end - range.start) * f64::from(self.bits()) / 2f64.powi(32)
    }

    pub fn one_in(&mut self, chances: i32) -> bool {
        self.int(0..chances) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.int(0..choices.len() as i32) as usize]
    }

    pub fn size(&mut self, most: i32) -> Size {
        Size::new(self.int(1..most) as u32, self.int(1..most) as u32)
    }

    /// A place at which a thing of `size` may or may not be on `canvas`.
    pub fn point(&mut self, size: Size, canvas: Size) -> Point {
        Point::new(
            self.int(-(size.width as i32)..canvas.width as i32 + 1),
            self.int(-(size.height as i32)..canvas.height as i32 + 1),
        )
    }

    pub fn clip(&mut self, canvas: Size) -> Rect {
        if self.one_in(3) {
            Rect::at(Point::new(self.int(-4..20), self.int(-4..20)), self.size(canvas.width as i32 + 8))
        } else {
            canvas.into()
        }
    }

    pub fn color(&mut self) -> Color {
        let (color, any) = (Color::argb(self.bits()), self.bits() as u8);
        color.with_alpha(self.pick(&[0, 255, any, any]))
    }

    /// Noise of any class of alpha, sometimes as a disc or with a transparent margin.
    pub fn image(&mut self, size: Size) -> Image {
        let alpha = self.pick(&[Alpha::Opaque, Alpha::Cutout, Alpha::Translucent]);
        let ink = Rect::from(size).inflated(-self.pick(&[0, 0, 1, 3]));
        let (middle, radius) = (Vec2::from(size) * 0.5, if self.one_in(3) { 1.0 } else { 2.0 });
        let color_at = |point| match (alpha, self.color()) {
            _ if !ink.contains(point) || ((Vec2::from(point) - middle) / middle).length() > radius => {
                Color::TRANSPARENT
            }
            (Alpha::Opaque, color) => color.with_alpha(255),
            (Alpha::Cutout, color) => color.with_alpha(if color.a < 100 { 0 } else { 255 }),
            (Alpha::Translucent, color) => color,
        };
        Image::from_fn(size.width, size.height, color_at).unwrap()
    }

    /// A transform that puts a picture of `size` on or near `canvas`.
    pub fn place(&mut self, size: Size, canvas: Size) -> Transform {
        let turn = Transform::rotate(self.real(0.0..TAU));
        let shape = match self.int(0..9) {
            0 | 1 => return self.point(size, canvas).into(),
            2 => Transform::IDENTITY,
            3 => Transform::scale(self.pick(&[0.25, 0.4, 0.5, 1.5, 2.0, 3.0, 4.0, 7.0])),
            4 => Transform::stretch(self.real(-3.0..3.0), self.real(-3.0..3.0)),
            5 => Transform::rotate(FRAC_PI_2 * f64::from(self.int(0..4))) * Transform::scale(self.pick(&[1.0, 2.0])),
            6 => turn * Transform::stretch(self.real(-7.0..5.0).exp2(), self.real(-7.0..5.0).exp2()),
            7 => Transform::rotate(self.real(-0.5..0.5)) * Transform::scale(self.real(0.9..4.0)),
            _ => turn * Transform::scale(self.real(0.5..2.0)),
        };
        let middle = Vec2::new(self.real(0.0..1.0), self.real(0.0..1.0)) * Vec2::from(canvas);
        Transform::translate(if self.one_in(3) { middle.snapped() } else { middle }) * shape * (Vec2::from(size) * -0.5)
    }

    pub fn paint(&mut self) -> Paint {
        let mut paint = Paint::DEFAULT.with_sampling(self.pick(&[Sampling::Nearest, Sampling::Smooth]));
        if self.one_in(4) {
            paint.flip = Flip { horizontal: self.one_in(2), vertical: self.one_in(2), diagonal: self.one_in(3) };
        }
        if self.one_in(4) {
            paint.tint = self.color();
        }
        if self.one_in(3) {
            paint.blend = self.pick(&Blend::ALL);
        } else if self.one_in(8) {
            let multiply = [(); 4].map(|()| self.real(-0.5..2.0) as f32);
            paint.color_transform =
                Some(ColorTransform { multiply, add: [(); 4].map(|()| self.real(-100.0..100.0) as f32) });
        }
        paint
    }
}
