//! Palette swaps.

use crate::{Canvas, Color};

/// The pixels that every swap is tried on before the next ones are loaded.
const PIECE: usize = 512;

impl Canvas<'_> {
    /// Replaces each pixel that is exactly the first colour of a pair, alpha too, with the second.
    /// All pairs act at once, so two colours can trade places.
    ///
    /// ```
    /// use multiplane::{Color, Image};
    ///
    /// let mut rival = Image::from_fn(8, 8, |_| Color::RED)?;
    /// rival.canvas().swap_colors(&[(Color::RED, Color::BLUE), (Color::BLUE, Color::RED)]);
    /// assert_eq!(rival.pixel((0, 0)), Some(Color::BLUE.to_pixel()));
    /// # Ok::<(), multiplane::SizeError>(())
    /// ```
    pub fn swap_colors(&mut self, swaps: &[(Color, Color)]) {
        let forced_bits = self.view().forced_bits();
        self.in_parallel(|band| {
            band.simd().vectorize(
                #[inline(always)]
                || {
                    let mut originals = [0; PIECE];
                    for piece in band.rows_mut().flat_map(|row| row.chunks_mut(PIECE)) {
                        for (original, pixel) in originals.iter_mut().zip(&*piece) {
                            *original = pixel | forced_bits;
                        }
                        for (from, to) in swaps {
                            let (from, to) = (from.to_pixel(), to.to_pixel());
                            for (pixel, original) in piece.iter_mut().zip(&originals) {
                                *pixel = core::hint::select_unpredictable(*original == from, to, *pixel);
                            }
                        }
                    }
                },
            );
        });
    }
}
