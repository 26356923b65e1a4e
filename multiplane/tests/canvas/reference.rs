//! The pixel pipeline, a pixel at a time and straight from its definition: the oracle for the fast one.

use multiplane::{Blend, ColorTransform, Image, Paint, Point, Rect, Sampling, Transform, Vec2};

const ONE: i64 = 1 << 24;

fn per_channel(channel: impl Fn(u32) -> u32) -> u32 {
    [0, 8, 16, 24].into_iter().map(|shift| channel(shift).min(255) << shift).sum()
}

fn at(pixel: u32, shift: u32) -> u32 {
    pixel >> shift & 0xff
}

pub fn times(pixel: u32, factors: u32) -> u32 {
    per_channel(|shift| (f64::from(at(pixel, shift) * at(factors, shift)) / 255.0).round() as u32)
}

/// `B(backdrop, source)` of "Compositing and Blending Level 1".
fn mixing(mode: Blend, b: f64, s: f64) -> f64 {
    match mode {
        Blend::Over | Blend::Copy | Blend::Add => s,
        Blend::Multiply => b * s,
        Blend::Screen => b + s - b * s,
        Blend::Overlay => mixing(Blend::HardLight, s, b),
        Blend::Darken => b.min(s),
        Blend::Lighten => b.max(s),
        Blend::ColorDodge if b == 0.0 => 0.0,
        Blend::ColorDodge => (b / (1.0 - s)).min(1.0),
        Blend::ColorBurn if b == 1.0 => 1.0,
        Blend::ColorBurn => 1.0 - ((1.0 - b) / s).min(1.0),
        Blend::HardLight if s <= 0.5 => b * 2.0 * s,
        Blend::HardLight => mixing(Blend::Screen, b, 2.0 * s - 1.0),
        Blend::SoftLight if s <= 0.5 => b - (1.0 - 2.0 * s) * b * (1.0 - b),
        Blend::SoftLight if b <= 0.25 => b + (2.0 * s - 1.0) * (((16.0 * b - 12.0) * b + 4.0) * b - b),
        Blend::SoftLight => b + (2.0 * s - 1.0) * (b.sqrt() - b),
        Blend::Difference => (b - s).abs(),
        Blend::Exclusion => b + s - 2.0 * b * s,
    }
}

pub fn blend(mode: Blend, source: u32, under: u32) -> u32 {
    let unit = |pixel, shift| f64::from(at(pixel, shift)) / 255.0;
    let (sa, da) = (unit(source, 24), unit(under, 24));
    per_channel(|shift| {
        let (s, d) = (unit(source, shift), unit(under, shift));
        let both = if shift == 24 || sa * da == 0.0 { sa * da } else { sa * da * mixing(mode, d / da, s / sa) };
        let exact = match mode {
            Blend::Copy => s,
            Blend::Add => s + d,
            Blend::Over => s + d * (1.0 - sa),
            _ => s * (1.0 - da) + d * (1.0 - sa) + both,
        };
        (exact * 255.0).round() as u32
    })
}

/// Whether the fast pipeline may be one level off: it computes in `f32`, or doubles a rounded term.
pub fn is_approximate(paint: &Paint) -> bool {
    paint.color_transform.is_some()
        || matches!(
            paint.blend,
            Blend::ColorDodge | Blend::ColorBurn | Blend::SoftLight | Blend::Difference | Blend::Exclusion
        )
}

fn transform_color(transform: ColorTransform, pixel: u32) -> u32 {
    let old_alpha = f64::from(at(pixel, 24));
    let apply = |index: usize, value: f64| {
        (value * f64::from(transform.multiply[index]) + f64::from(transform.add[index])).clamp(0.0, 255.0)
    };
    let alpha = apply(3, old_alpha);
    per_channel(|shift| match shift {
        _ if old_alpha == 0.0 => 0,
        24 => alpha.round() as u32,
        _ => (apply(2 - shift as usize / 8, f64::from(at(pixel, shift)) * 255.0 / old_alpha) * alpha / 255.0).round()
            as u32,
    })
}

fn lerp(from: u32, to: u32, position: i64) -> u32 {
    let share = (position >> 16 & 0xff) as u32;
    per_channel(|shift| (at(from, shift) * (256 - share) + at(to, shift) * share + 128) / 256)
}

/// The source's pixel at a fixed-point position, or `None` if the sample misses it.
fn sample(source: &Image, u: i64, v: i64, sampling: Sampling) -> Option<u32> {
    let tap = |u: i64, v: i64| source.pixel((i32::try_from(u >> 24).ok()?, i32::try_from(v >> 24).ok()?));
    if sampling == Sampling::Nearest {
        return tap(u, v);
    }
    let (u, v) = (u - ONE / 2, v - ONE / 2);
    let taps = [tap(u, v), tap(u + ONE, v), tap(u, v + ONE), tap(u + ONE, v + ONE)];
    let [a, b, c, d] = taps.map(Option::unwrap_or_default);
    taps.iter().any(Option::is_some).then(|| lerp(lerp(a, b, u), lerp(c, d, u), v))
}

/// What `Canvas::draw` must do inside `clip`.
pub fn draw(canvas: &mut Image, clip: Rect, source: &Image, place: Transform, paint: Paint) {
    let transform = place * paint.flip.transform(source.size());
    let Some(inverse) = transform.inverse() else { return };
    let fixed = |vector: Vec2| <[f64; 2]>::from(vector).map(|value| (value * ONE as f64 - 1.0 / 64.0).ceil() as i64);
    let start = fixed(inverse.apply_to_step(Vec2::splat(0.5) - transform.offset));
    let (right, down) = (fixed(inverse.x_axis), fixed(inverse.y_axis));
    let on_centers = [0, 1]
        .iter()
        .all(|&axis| [start[axis] - ONE / 2, right[axis], down[axis]].iter().all(|value| value % ONE == 0));
    let sampling = if on_centers { Sampling::Nearest } else { paint.sampling.unwrap_or_default() };
    for (y, row) in (0..).zip(canvas.canvas().rows_mut()) {
        for (x, under) in (0..).zip(row).filter(|&(x, _)| clip.contains(Point::new(x, y))) {
            let [u, v] = [0, 1].map(|axis| start[axis] + i64::from(x) * right[axis] + i64::from(y) * down[axis]);
            if let Some(pixel) = sample(source, u, v, sampling) {
                let pixel = paint.color_transform.map_or(pixel, |transform| transform_color(transform, pixel));
                *under = blend(paint.blend, times(pixel, paint.tint.to_pixel()), *under);
            }
        }
    }
}
