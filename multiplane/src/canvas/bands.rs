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
    /// whole, which is what a small canvas, or a build without the `threads` feature, gets.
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
        {
            /// Fewer pixels than this are drawn sooner than another thread wakes.
            const SMALLEST_BAND: u64 = 1 << 17;
            let bands = (self.target.size().area() / SMALLEST_BAND) as usize;
            if bands > 1 && rayon::current_num_threads() > 1 {
                return self.split_among(bands.min(rayon::current_num_threads()) as u32, &draw);
            }
        }
        draw(self);
    }

    #[cfg(feature = "threads")]
    fn split_among(&mut self, threads: u32, draw: &(dyn Fn(&mut Canvas) + Sync)) {
        let height = self.target.size().height;
        let upper_threads = threads.div_ceil(2);
        let mut halves = self.bands((height * upper_threads).div_ceil(threads));
        match (halves.next(), halves.next()) {
            (Some(mut upper), Some(mut lower)) => {
                rayon::join(|| upper.split_among(upper_threads, draw), || lower.split_among(threads / 2, draw));
            }
            (Some(mut whole), None) => draw(&mut whole),
            (None, _) => {}
        }
    }
}
