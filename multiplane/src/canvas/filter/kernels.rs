//! Running a user's closure for every pixel.

use super::{Beyond, Rgba};
use crate::kernel::filter::Lookup;
use crate::kernel::{self, Ink};
use crate::{Alpha, Blend, Canvas, Flip, ImageView, Point, Sampling};

/// The pixels of a row that are generated at a time: a whole number of vectors at any level.
const PIECE: usize = 512;

impl Canvas<'_> {
    /// Replaces each pixel inside the clip with what `kernel` makes of its position and its
    /// premultiplied `0xAARRGGBB`. The result has to be premultiplied too.
    ///
    /// ```
    /// # use multiplane::Image;
    /// # let mut image = Image::new(64, 64)?;
    /// # let mut canvas = image.canvas();
    /// // Scan lines: every other row at half brightness.
    /// canvas.map_pixels(|at, pixel| if at.y % 2 == 0 { pixel } else { pixel & 0xff000000 | pixel >> 1 & 0x7f7f7f });
    /// # Ok::<(), multiplane::SizeError>(())
    /// ```
    pub fn map_pixels(&mut self, kernel: impl Fn(Point, u32) -> u32 + Sync) {
        let forced_bits = self.view().forced_bits();
        self.in_parallel(|band| {
            let clip = band.clip_rect();
            band.simd().vectorize(
                #[inline(always)]
                || {
                    // The compiler vectorises only if it sees that no store can change what the
                    // kernel has captured, so results go to a local array first.
                    let mut results = [0; PIECE];
                    for (y, row) in clip.rows().zip(band.rows_mut()) {
                        for (x, piece) in clip.columns().step_by(PIECE).zip(row.chunks_mut(PIECE)) {
                            for (index, (result, pixel)) in results.iter_mut().zip(&*piece).enumerate() {
                                *result = kernel(Point::new(x + index as i32, y), pixel | forced_bits);
                            }
                            piece.copy_from_slice(&results[..piece.len()]);
                        }
                    }
                },
            );
        });
    }

    /// Replaces each pixel inside the clip with what `kernel` makes of its centre's `x` and `y` and its colour.
    ///
    /// Arithmetic, comparisons, `sqrt` and [`wave`](super::wave) run on whole vectors of pixels. Mark
    /// a long closure `#[inline(always)]`, or the compiler may call it a pixel at a time.
    ///
    /// ```
    /// # use multiplane::Image;
    /// # let mut image = Image::new(320, 180)?;
    /// # let mut canvas = image.canvas();
    /// // A torch: darker away from (160, 90).
    /// canvas.shade(|x, y, color| color * (1.0 - ((x - 160.0) * (x - 160.0) + (y - 90.0) * (y - 90.0)) / 9000.0));
    /// # Ok::<(), multiplane::SizeError>(())
    /// ```
    pub fn shade(&mut self, kernel: impl Fn(f32, f32, Rgba) -> Rgba + Sync) {
        self.map_pixels(
            #[inline(always)]
            move |at, pixel| kernel(at.x as f32 + 0.5, at.y as f32 + 0.5, Rgba::from_pixel(pixel)).to_pixel(),
        );
    }

    /// Draws `source` over the clip, sampled where `kernel` sends the centre of each pixel.
    ///
    /// ```
    /// # use multiplane::{Image, Sampling};
    /// # let (mut image, scene, seconds) = (Image::new(320, 180)?, Image::new(320, 180)?, 1.0);
    /// # let mut canvas = image.canvas();
    /// use multiplane::filter::{Beyond, wave};
    ///
    /// // Heat haze.
    /// canvas.distort(&scene, Sampling::Smooth, Beyond::Clamp, |x, y| (x + 2.0 * wave(y / 24.0 + seconds), y));
    /// # Ok::<(), multiplane::SizeError>(())
    /// ```
    pub fn distort<'s>(
        &mut self,
        source: impl Into<ImageView<'s>>,
        sampling: Sampling,
        beyond: Beyond,
        kernel: impl Fn(f32, f32) -> (f32, f32) + Sync,
    ) {
        let (source, level) = (source.into(), self.simd());
        let lookup = Lookup { source: source.grid, forced_bits: source.forced_bits(), sampling, beyond };
        let is_solid = source.is_opaque() && beyond != Beyond::Transparent && !source.size().is_empty();
        let alpha = if is_solid { Alpha::Opaque } else { Alpha::Translucent };
        self.in_parallel(|band| {
            let [us, vs] = &mut [[0.0; PIECE]; 2];
            band.draw_generated(alpha, |first, pixels| {
                level.vectorize(
                    #[inline(always)]
                    || {
                        // Local for the same reason as in `map_pixels`.
                        let [mut xs, mut ys] = [[0.0; PIECE]; 2];
                        for (index, (x, y)) in xs[..pixels.len()].iter_mut().zip(&mut ys).enumerate() {
                            (*x, *y) = kernel((first.x + index as i32) as f32 + 0.5, first.y as f32 + 0.5);
                        }
                        (*us, *vs) = (xs, ys);
                    },
                );
                lookup.write(level, us, vs, pixels);
            });
        });
    }

    /// Draws over the clip the pixels of class `alpha` that `generate` writes, a piece of a row at a
    /// time. It is given the position of the piece's first pixel.
    pub(in crate::canvas) fn draw_generated(&mut self, alpha: Alpha, mut generate: impl FnMut(Point, &mut [u32])) {
        let clip = self.clip_rect();
        if alpha == Alpha::Opaque {
            for (y, row) in clip.rows().zip(self.rows_mut()) {
                let pieces = clip.columns().step_by(PIECE).zip(row.chunks_mut(PIECE));
                pieces.for_each(|(x, piece)| generate(Point::new(x, y), piece));
            }
            return;
        }
        let buffer = &mut [0; PIECE];
        for y in clip.rows() {
            for x in clip.columns().step_by(PIECE) {
                let (first, length) = (Point::new(x, y), PIECE.min((clip.right() - x) as usize));
                generate(first, &mut buffer[..length]);
                let piece = ImageView::new(buffer, length as u32, 1).expect("the buffer holds a piece").grid;
                kernel::blit(&mut self.target, piece, first - self.corner, Flip::NONE, &Ink::plain(alpha, Blend::Over));
            }
        }
    }
}
