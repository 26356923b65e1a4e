//! Glow over a whole frame.

use super::{Blur, Spare};
use crate::{Blend, Canvas, Paint, Point};

/// Makes the bright parts of a frame glow. Keep it, and a steady frame allocates nothing.
///
/// ```
/// # use multiplane::Image;
/// # let mut image = Image::new(320, 180)?;
/// # let mut canvas = image.canvas();
/// let mut bloom = multiplane::filter::Bloom::new(12);
/// bloom.apply(&mut canvas);
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bloom {
    /// How far the light spreads.
    pub blur: Blur,
    /// The level, from 0 to 1, above which a channel gives off light.
    pub threshold: f32,
    /// How much light a channel at its brightest gives off, from 0 to 1.
    pub strength: f32,
    light: Spare,
}

impl Bloom {
    /// A glow that reaches `radius` pixels from what is brighter than 0.6.
    pub fn new(radius: u8) -> Self {
        Self { blur: Blur::new(radius), threshold: 0.6, strength: 1.0, light: Spare::default() }
    }

    /// Adds the glow of what is inside the clip.
    pub fn apply(&mut self, canvas: &mut Canvas) {
        let floor = (self.threshold * 255.0).min(254.0) as u8;
        // In 256ths.
        let gain = (self.strength.clamp(0.0, 1.0) * 255.0 * 256.0 / f32::from(255 - floor)) as u16;
        let mut light = self.light.like(canvas);
        light.draw(canvas.view(), Point::ZERO, Paint::blend(Blend::Copy));
        light.map_pixels(
            #[inline(always)]
            move |_, pixel| {
                let glow =
                    |shift: u32| ((pixel >> shift & 255).saturating_sub(floor.into()) * u32::from(gain) + 128) >> 8;
                let (r, g, b) = (glow(16), glow(8), glow(0));
                r.max(g).max(b) << 24 | r << 16 | g << 8 | b
            },
        );
        self.blur.apply(&mut light);
        let (light, corner) = (light.view(), canvas.clip_rect().corner());
        canvas.in_parallel(|band| band.draw(light, corner, Paint::blend(Blend::Add)));
    }
}
