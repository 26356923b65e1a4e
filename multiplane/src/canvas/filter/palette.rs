//! Palette swaps.

use core::hint::select_unpredictable;

use crate::{Canvas, Color};

/// The pixels that every swap is tried on before the next ones are loaded.
const PIECE: usize = 1024;
/// The swaps that are tried in one pass. One alone would compile to a masked store, which is slow on AVX2.
const GROUP: usize = 4;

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
                        for group in swaps.chunks(GROUP) {
                            let group: [_; GROUP] = core::array::from_fn(|index| {
                                let (from, to) = group[index.min(group.len() - 1)];
                                (from.to_pixel(), to.to_pixel())
                            });
                            for (pixel, &original) in piece.iter_mut().zip(&originals) {
                                let swap = |pixel, &(from, to)| select_unpredictable(original == from, to, pixel);
                                *pixel = group.iter().fold(*pixel, swap);
                            }
                        }
                    }
                },
            );
        });
    }
}
