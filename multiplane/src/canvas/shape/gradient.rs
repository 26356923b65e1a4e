//! Gradients.

use core::fmt;

use crate::kernel::filter::{Ramp, RampTable};
use crate::{Alpha, Blend, Canvas, Color, Plane, Point, Rect, Vec2, kernel};

/// Colours that shade into one another along a line or outwards from a point. The first and the
/// last go on without end. As in CSS they mix premultiplied, so a fade to transparent keeps its hue.
///
/// ```
/// # use multiplane::{Color, Image};
/// # let mut image = Image::new(320, 180)?;
/// # let mut canvas = image.canvas();
/// use multiplane::shape::Gradient;
///
/// let sky = Gradient::linear((0, 0), (0, 180), &[Color::hex(0x203060), Color::hex(0xf0a060)]);
/// canvas.fill(canvas.size(), &sky);
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[derive(Clone)]
pub struct Gradient {
    /// `None` if its geometry has no extent, or is not finite.
    ramp: Option<Ramp>,
    table: RampTable,
    alpha: Alpha,
}

impl Gradient {
    /// `colors`, evenly spaced from one point to another.
    pub fn linear(from: impl Into<Vec2>, to: impl Into<Vec2>, colors: &[Color]) -> Self {
        Self::evenly(Ramp::linear(from.into(), to.into()), colors)
    }

    /// `colors`, evenly spaced from the centre of a circle to its rim.
    pub fn radial(center: impl Into<Vec2>, radius: f64, colors: &[Color]) -> Self {
        Self::evenly(Ramp::radial(center.into(), radius), colors)
    }

    /// Replaces the colours with ones at your own places, in order from 0 at the start to 1 at the end.
    #[must_use]
    pub fn with_stops(mut self, stops: impl IntoIterator<Item = (f64, Color)>) -> Self {
        let last = (self.table.len() - 1) as f64;
        let mut before = None;
        self.table.fill(0);
        for (place, color) in stops {
            let (start, from) = before.unwrap_or((0, color.to_pixel()));
            let (end, to) = (((place.clamp(0.0, 1.0) * last + 0.5) as usize).max(start), color.to_pixel());
            for (step, entry) in (0..).zip(&mut self.table[start..end]) {
                *entry = mix(from, to, (step << 16) / (end - start) as u32);
            }
            self.table[end..].fill(to);
            before = Some((end, to));
        }
        self.alpha = self.table.iter().map(|&pixel| Alpha::of(pixel)).fold(Alpha::Opaque, Alpha::max);
        self
    }

    fn evenly(ramp: Option<Ramp>, colors: &[Color]) -> Self {
        let gaps = colors.len().saturating_sub(1).max(1) as f64;
        let stops = colors.iter().enumerate().map(|(index, &color)| (index as f64 / gaps, color));
        Self { ramp, table: [0; _], alpha: Alpha::Cutout }.with_stops(stops)
    }
}

/// The pixel `share` 65,536ths of the way from one to another.
fn mix(from: u32, to: u32, share: u32) -> u32 {
    let channel = |shift: u32| (from >> shift & 255) * ((1 << 16) - share) + (to >> shift & 255) * share;
    [0, 8, 16, 24].into_iter().fold(0, |pixel, shift| pixel | (channel(shift) + (1 << 15)) >> 16 << shift)
}

impl Plane for Gradient {
    fn bounds(&self) -> Rect {
        self.ramp.map_or(Rect::default(), |_| Rect::EVERYTHING)
    }

    fn compose(&self, canvas: &mut Canvas) {
        let (Some(ramp), clip, level) = (self.ramp, canvas.clip_rect(), canvas.simd()) else { return };
        if !ramp.changes_along_rows() {
            // The rows' pixels are a row of the gradient laid on its side.
            let (ramp, mut pixels) = (ramp.transposed(), [0; 64]);
            for top in clip.rows().step_by(pixels.len()) {
                ramp.write(level, &self.table, Point::new(top, clip.x), &mut pixels);
                for (y, pixel) in (top..clip.bottom()).zip(pixels) {
                    kernel::fill(&mut canvas.target, Rect::new(0, y - clip.y, clip.width, 1), pixel, Blend::Over);
                }
            }
        } else {
            canvas.draw_generated(self.alpha, |first, pixels| ramp.write(level, &self.table, first, pixels));
        }
    }

    fn alpha(&self, _: Rect) -> Alpha {
        self.alpha
    }

    fn pixel(&self, point: Point) -> u32 {
        self.ramp.map_or(0, |ramp| ramp.pixel(&self.table, point))
    }
}

impl fmt::Debug for Gradient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gradient").field("ramp", &self.ramp).finish_non_exhaustive()
    }
}
