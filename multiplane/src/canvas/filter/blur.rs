//! Blur.

use super::Spare;
use crate::kernel::filter::blur_turning;
use crate::{Canvas, Rect, Size};

/// A near-Gaussian blur, with its working memory. Keep it, and a steady frame allocates nothing.
///
/// ```
/// use multiplane::{Color, Image, filter::Blur};
///
/// let mut image = Image::new(9, 9)?;
/// image.canvas().fill_rect((3, 3, 3, 3), Color::WHITE);
/// Blur::new(2).apply(&mut image.canvas());
/// assert!(image.pixel((1, 4)) > Some(0) && image.pixel((0, 4)) == Some(0));
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Blur {
    /// How many pixels far a colour spreads: about three standard deviations.
    pub radius: u8,
    spare: Spare,
}

impl Blur {
    /// A blur that spreads each colour `radius` pixels far.
    pub fn new(radius: u8) -> Self {
        Self { radius, spare: Spare::default() }
    }

    /// Blurs what is inside the clip. Nothing outside it is read: its edge pixels repeat.
    pub fn apply(&mut self, canvas: &mut Canvas) {
        if self.radius == 0 || canvas.clip_rect().is_empty() {
            return;
        }
        // Three box blurs in a row come within a few percent of a Gaussian.
        let radii = [2, 1, 0].map(|extra| ((u16::from(self.radius) + extra) / 3) as u8);
        let mut canvas = canvas.sub(canvas.clip_rect());
        let Size { width, height } = canvas.size();
        let mut turned = self.spare.canvas(Size::new(height, width), canvas.simd()).expect("it has a canvas's sides");
        blur_columns_to_rows(&canvas, &mut turned, radii);
        blur_columns_to_rows(&turned, &mut canvas, radii);
    }
}

fn blur_columns_to_rows(from: &Canvas, to: &mut Canvas, radii: [u8; 3]) {
    let source = from.view();
    to.in_parallel(|band| {
        let Rect { y, width, height, .. } = band.clip_rect();
        blur_turning(&mut band.target, source.crop(Rect::new(y, 0, height, width)).grid, radii);
    });
}
