//! The fastest blit: a texture over the target, with its own colours.

use fearless_simd::prelude::*;

use super::aligned::{Forward, Rows};
use super::brush::{Brush, Cutout, Over, Replace};
use super::lanes::width;
use super::pipeline::draw_row;
use super::{Alpha, Target, Texture};
use crate::{Point, Rect, Size};

/// From this width on, skipping a texture's empty corners pays for rows of changing length.
const WIDE: u32 = 96;

/// A texture, and where its picture's corner goes.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub texture: &'a Texture,
    pub at: Point,
}

impl Placed<'_> {
    /// The column and row of the ink's corner.
    #[inline(always)]
    pub(super) fn corner(self) -> [i64; 2] {
        let ink = self.texture.ink();
        [i64::from(self.at.x) + i64::from(ink.x), i64::from(self.at.y) + i64::from(ink.y)]
    }

    #[inline(always)]
    pub(super) fn draw_at<S: Simd>(self, simd: S, target: &mut Target) {
        match self.texture.alpha() {
            Alpha::Opaque => self.draw_with(simd, target, self.texture.ink().size(), Replace),
            Alpha::Cutout => self.draw_with(simd, target, self.texture.padded(), Cutout),
            Alpha::Translucent => self.draw_with(simd, target, self.texture.padded(), Over),
        }
    }

    /// `size` is that of the ink, with or without the padding.
    #[inline(always)]
    fn draw_with<S: Simd>(self, simd: S, target: &mut Target, size: Size, brush: impl Brush) {
        if size == Size::new(8, 8) {
            #[cfg(target_arch = "x86_64")]
            if const { width::<S>() > 8 }
                && let Some(half_width) = simd.level().as_avx2()
                && self.draw_whole::<_, 8>(half_width, target, brush)
            {
                return;
            }
            if const { width::<S>() <= 8 } && self.draw_whole::<S, 8>(simd, target, brush) {
                return;
            }
        } else if size == Size::new(16, 16) && self.draw_whole::<S, 16>(simd, target, brush) {
            return;
        }
        self.draw_clipped(simd, target, size, brush);
    }

    /// Draws a square of one of the usual sizes with no loop, if it is wholly on the target.
    #[inline(always)]
    fn draw_whole<S: Simd, const SIDE: u32>(self, simd: S, target: &mut Target, brush: impl Brush) -> bool {
        let ([x, y], size) = (self.corner(), target.size());
        let fits = |start: i64, length: u32| (0..=i64::from(length) - i64::from(SIDE)).contains(&start);
        let is_inside = fits(x, size.width) && fits(y, size.height);
        if is_inside {
            // SAFETY: the square is inside the target, and the texture's rows are that long.
            let rows = unsafe {
                Rows::<false>::new(Rect::new(x as i32, y as i32, SIDE, SIDE), self.texture.first_pixel(), SIDE as isize)
            };
            rows.draw(simd, target, SIDE as usize, brush);
        }
        is_inside
    }

    #[inline(always)]
    fn draw_clipped<S: Simd, B: Brush>(self, simd: S, target: &mut Target, size: Size, brush: B) {
        let ([x, y], stride) = (self.corner(), self.texture.stride());
        let (left, right) = (x.max(0), (x + i64::from(size.width)).min(target.size().width.into()));
        let (top, bottom) = (y.max(0), (y + i64::from(size.height)).min(target.size().height.into()));
        if left >= right || top >= bottom {
            return;
        }
        let rect = Rect::new(left as i32, top as i32, (right - left) as u32, (bottom - top) as u32);
        let skipped = Point::new((left - x) as i32, (top - y) as i32);
        let mut next = self.texture.first_pixel().wrapping_add(skipped.y as usize * stride + skipped.x as usize);
        // SAFETY: the rectangle was clipped to the target and to the texture, and so is each span.
        unsafe {
            if B::REPLACES || rect.width < WIDE {
                return Rows::<false>::new(rect, next, stride as isize).draw_unrolled(simd, target, brush);
            }
            for (y, row) in (skipped.y..).zip(target.rows_from(rect)) {
                let columns = self.texture.octagon().columns(y);
                let start = ((columns.start & !7) - skipped.x).max(0);
                let end = (((columns.end + 7) & !7) - skipped.x).min(rect.width as i32);
                if start < end {
                    let fetch = Forward { simd, next: next.add(start as usize) };
                    draw_row(simd, &mut row[start as usize..], (end - start) as usize, fetch, brush);
                }
                next = next.wrapping_add(stride);
            }
        }
    }
}
