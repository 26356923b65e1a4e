//! Pictures that are never held whole: tile layers, repeating images, laid-out text.
//!
//! A plane is composed flat, one cache-sized piece at a time, and each piece is then transformed
//! like a sprite. Every canvas pixel samples exactly one piece, so there are no seams, and the
//! working memory is the same at any zoom.

use core::ops::Range;

use super::{Alpha, Canvas, Paint, Sampling};
use crate::kernel::{self, BAND_PIXELS, Mapping};
use crate::{Color, Point, Rect, Size, Transform};

/// Past this many source pixels a sample, it is faster to ask for each sample than to compose them all.
const SPARSE: f64 = 48.0;

/// The part of a plane that is composed at a time: powers of two, to fit the kernel's scratch.
pub(super) const PIECE: Size = if cfg!(feature = "std") { Size::new(256, 64) } else { Size::new(32, 16) };

/// The same for a plane that is not turned. The canvas is written faster in long rows.
const UPRIGHT_PIECE: Size = if cfg!(feature = "std") { Size::new(1024, 32) } else { PIECE };

/// Rows after a piece's last, without which the fastest sampling has to stop short of the end.
const SPARE_ROWS: u32 = 3;

/// Rows of a piece start on a multiple of this many pixels: a cache line.
const ALIGNMENT: u32 = 16;

/// A flat picture of any size that can draw any part of itself. See [`Canvas::draw_plane`].
pub trait Plane {
    /// The pixels outside of which it is transparent. [`Rect::EVERYTHING`] if it has no end.
    fn bounds(&self) -> Rect;

    /// Draws the picture over `canvas`, in its own coordinates, at least inside the
    /// [clip](Canvas::clip_rect).
    fn compose(&self, canvas: &mut Canvas);

    /// What is known of the alpha in `area`.
    fn alpha(&self, _area: Rect) -> Alpha {
        Alpha::Translucent
    }

    /// What [`compose`](Self::compose) leaves at `point` of a transparent canvas. It is used when
    /// the picture is shrunk far, so a direct look-up pays.
    fn pixel(&self, point: Point) -> u32 {
        let mut pixel = [0];
        if let Ok(mut canvas) = Canvas::new(&mut pixel, 1, 1) {
            self.compose(&mut canvas.scrolled(point));
        }
        pixel[0]
    }

    /// Writes the [`pixel`](Self::pixel) at each of `points`, as far as `pixels` has room.
    fn pixels(&self, points: &[Point], pixels: &mut [u32]) {
        pixels.iter_mut().zip(points).for_each(|(pixel, &point)| *pixel = self.pixel(point));
    }
}

impl Canvas<'_> {
    /// Draws a plane as [`draw`](Self::draw) would its flat picture. A plane has no box to flip in,
    /// so a flip mirrors it about its origin.
    ///
    /// With only a move and a plain paint, the plane composes straight onto the canvas.
    pub fn draw_plane(&mut self, plane: &dyn Plane, place: impl Into<Transform>, paint: Paint) {
        if let Some((mapping, sampling)) = self.plane_mapping(place.into(), &paint) {
            self.draw_mapped_plane(plane, mapping, sampling, &paint);
        }
    }

    pub(super) fn plane_mapping(&self, place: Transform, paint: &Paint) -> Option<(Mapping, Sampling)> {
        let mapping = self.mapping(place, paint.flip, Size::default())?;
        Some((mapping, mapping.needed(paint.sampling.unwrap_or_default())))
    }

    pub(super) fn draw_mapped_plane(&mut self, plane: &dyn Plane, mapping: Mapping, sampling: Sampling, paint: &Paint) {
        match mapping.as_move() {
            Some(at) if sampling == Sampling::Nearest && paint.is_plain_over() => {
                let origin = Point::ZERO - at - self.corner;
                let mut canvas = self.scrolled(origin);
                let mut canvas = canvas.clip(plane.bounds());
                // In bands, so that a plane which draws over itself finds the pixels in the cache.
                let height = (2 * BAND_PIXELS / canvas.target.size().width.max(1)).max(32);
                canvas.bands(height).for_each(|mut band| plane.compose(&mut band));
            }
            _ => self.sample_plane(plane, plane.bounds(), mapping, sampling, paint),
        }
    }

    /// Draws every sample that touches `bounds`.
    pub(super) fn sample_plane(
        &mut self,
        plane: &dyn Plane,
        bounds: Rect,
        mapping: Mapping,
        sampling: Sampling,
        paint: &Paint,
    ) {
        match sampling {
            _ if bounds.is_empty() => {}
            Sampling::Nearest => self.sample_region(plane, bounds, mapping, sampling, paint),
            Sampling::Smooth => {
                let first_taps = bounds.union(bounds.translated((-1, -1)));
                self.sample_region(plane, first_taps, mapping.to_first_tap(), sampling, paint);
            }
        }
    }

    /// Draws the pixels that `mapping` leads into `region`.
    pub(super) fn sample_region(
        &mut self,
        plane: &dyn Plane,
        region: Rect,
        mapping: Mapping,
        sampling: Sampling,
        paint: &Paint,
    ) {
        let target_size = self.target.size();
        let region = region.intersection(mapping.source_rect(target_size.into()));
        if region.is_empty() {
            return;
        }
        let apron = u32::from(sampling == Sampling::Smooth);
        let samples = mapping.target_rect(region, target_size).size().area();
        if region.size().area() as f64 > (samples * u64::from(1 + 3 * apron)) as f64 * SPARSE {
            let ink = paint.ink(Alpha::Translucent);
            let source = |points: &[Point], pixels: &mut [u32]| plane.pixels(points, pixels);
            return kernel::probe(&mut self.target, &source, region, mapping, sampling, &ink);
        }

        // Pieces start on round coordinates, so that few tiles are cut and their rows are aligned.
        let grid = if mapping.keeps_rows() && region.width > PIECE.width { UPRIGHT_PIECE } else { PIECE };
        let step = Size::new(grid.width.min(region.width.saturating_add(ALIGNMENT)), grid.height.min(region.height));
        // An odd number of cache lines a row keeps the rows from competing for places in the cache.
        let size = Size::new((step.width + apron).next_multiple_of(ALIGNMENT) | ALIGNMENT, step.height + apron);
        kernel::with_scratch((size.width * (size.height + SPARE_ROWS)) as usize, &mut |scratch| {
            let mut scratch =
                Canvas::new(scratch, size.width, size.height).expect("it was sized to fit").with_simd(self.simd());
            let mut is_clear = true;
            for piece in pieces(region, grid) {
                let piece = mapping.sampled_part(piece, target_size);
                if piece.is_empty() {
                    continue;
                }
                let taps = Rect::at(piece.corner(), Size::new(piece.width + apron, piece.height + apron));
                let alpha = plane.alpha(taps);
                let mut flat = scratch.scrolled((taps.x & -(ALIGNMENT as i32), taps.y));
                let mut flat = flat.clip(taps);
                if !core::mem::take(&mut is_clear) && alpha != Alpha::Opaque {
                    flat.clear(Color::TRANSPARENT);
                }
                plane.compose(&mut flat.clip(plane.bounds()));
                let alpha =
                    if sampling == Sampling::Smooth && alpha == Alpha::Cutout { Alpha::Translucent } else { alpha };
                kernel::sample(
                    &mut self.target,
                    flat.target.grid(),
                    mapping.within(taps.corner()),
                    sampling,
                    &paint.ink(alpha),
                );
            }
        });
    }
}

/// `region` cut into pieces of at most this `size`, whose sides are powers of two.
fn pieces(region: Rect, size: Size) -> impl Iterator<Item = Rect> {
    let starts =
        |pixels: Range<i32>, round: u32, step: u32| (pixels.start & -(round as i32)..pixels.end).step_by(step as usize);
    starts(region.rows(), ALIGNMENT, size.height).flat_map(move |y| {
        starts(region.columns(), ALIGNMENT, size.width)
            .map(move |x| Rect::at(Point::new(x, y), size).intersection(region))
    })
}
