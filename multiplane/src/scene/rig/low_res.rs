//! Sub-pixel scrolling of a scene that is drawn on its art's pixel grid.

use crate::filter::Spare;
use crate::scene::Camera;
use crate::{Blend, Canvas, Color, Paint, Sampling, Size, Transform, Vec2};

/// Draws the world at one pixel an art pixel, and shows it enlarged through a camera that may be
/// between pixels. Turned sprites and shapes stay on the art's grid, and the scroll stays smooth.
///
/// ```
/// # use multiplane::{Color, Image};
/// # let mut image = Image::new(1280, 720)?;
/// # let mut canvas = image.canvas();
/// use multiplane::scene::{Camera, rig::LowRes};
///
/// let mut low_res = LowRes::default();
/// let camera = Camera::new((1280, 720)).with_zoom(4.0).with_center((160.25, 90.0));
/// low_res.draw(&mut canvas, &camera, |canvas, camera| {
///     canvas.clear(Color::BLACK); // About 320x180. Draw the world on it through this `camera`.
/// });
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct LowRes {
    spare: Spare,
}

impl LowRes {
    /// Calls `scene` with a small transparent canvas and a snapping camera for it, then draws the
    /// result over `canvas` as `camera` sees the world. A camera that enlarges nothing draws directly.
    ///
    /// Draw parallax layers before and after this call, through `camera` itself: each has a
    /// fraction of a pixel of its own to scroll by.
    pub fn draw(&mut self, canvas: &mut Canvas, camera: &Camera, scene: impl FnOnce(&mut Canvas, &Camera)) {
        let Some(view) = camera.with_snap(false).view(1.0) else { return };
        let seen = view.region().bounds();
        // A margin all round, and an even size that does not change as the camera moves.
        let half_size = (seen.size() * 0.5).map(libm::ceil) + Vec2::splat(2.0);
        let size = Size::new((half_size.x * 2.0) as u32, (half_size.y * 2.0) as u32);
        let mut canvas = canvas.clip(camera.viewport);
        // Memory stays in proportion to the canvas, however large the viewport claims to be.
        let is_small = camera.zoom > 1.0 && size.area() <= canvas.size().area().saturating_mul(4).saturating_add(256);
        let Some(Ok(mut small)) = is_small.then(|| self.spare.canvas(size, canvas.simd())) else {
            return scene(&mut canvas, &camera.with_snap(true));
        };
        small.clear(Color::TRANSPARENT);
        let center = seen.center().snapped();
        scene(&mut small, &Camera::new(size).with_center(center).with_snap(true));

        let is_opaque = small.view().rows().all(|row| row.iter().fold(u32::MAX, |all, pixel| all & pixel) >> 24 == 255);
        let paint = Paint::blend(if is_opaque { Blend::Copy } else { Blend::Over });
        let place = Transform { offset: view.to_screen(center - half_size), ..view.transform() };
        canvas.draw(small.view(), place, paint.with_sampling(camera.sampling.unwrap_or(Sampling::Nearest)));
    }
}
