//! Blur.

use super::Spare;
use crate::Canvas;
use crate::kernel::filter::{blur_columns, blur_rows};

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
        let mut spare = self.spare.like(&canvas);
        let source = canvas.view();
        spare.in_parallel(|band| {
            let rows = source.crop(band.clip_rect());
            blur_rows(&mut band.target, rows.grid, radii);
        });
        blur_down(&spare, &mut canvas, radii[0]);
        if radii[1] > 0 {
            blur_down(&canvas, &mut spare, radii[1]);
            blur_down(&spare, &mut canvas, radii[2]);
        }
    }
}

fn blur_down(from: &Canvas, to: &mut Canvas, radius: u8) {
    let source = from.view();
    to.in_parallel(|band| blur_columns(&mut band.target, source.grid, band.corner.y as u32, radius));
}
