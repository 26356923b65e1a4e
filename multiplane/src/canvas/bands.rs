//! Bands of rows, which can be drawn apart from one another.

use super::Canvas;
use crate::Point;

impl Canvas<'_> {
    /// The canvas as clips of `height` rows each, top to bottom. Drawing the same things on every
    /// band gives the same bytes as drawing them once on the whole.
    pub fn bands(&mut self, height: u32) -> impl ExactSizeIterator<Item = Canvas<'_>> {
        let (mut corner, bounds) = (self.corner, self.bounds);
        self.target.bands(height).map(move |target| {
            let band = Canvas { corner, bounds, target };
            corner = corner + Point::new(0, band.target.size().height as i32);
            band
        })
    }

    /// Runs `draw` on bands of the canvas, over all cores. The bytes are those of one call on the
    /// whole, which is what a small canvas, a quick drawing or a build without the `threads` feature gets.
    ///
    /// ```
    /// # use multiplane::{Color, Image};
    /// # let mut image = Image::new(1920, 1080)?;
    /// image.canvas().in_parallel(|canvas| {
    ///     canvas.clear(Color::BLACK);
    ///     canvas.fill_rect((100, 100, 800, 800), Color::RED);
    /// });
    /// # Ok::<(), multiplane::SizeError>(())
    /// ```
    pub fn in_parallel(&mut self, draw: impl Fn(&mut Canvas) + Sync) {
        #[cfg(feature = "threads")]
        super::threads::draw(self, &draw);
        #[cfg(not(feature = "threads"))]
        draw(self);
    }
}
