//! The fastest blit: a texture over the target, with its own colours.

use fearless_simd::prelude::*;

use super::aligned::{Forward, Rows};
use super::brush::{Brush, Cutout, Over, Replace};
use super::pipeline::{Prefetching, draw_row};
use super::texture::Square;
use super::{Alpha, Target, Texture};
use crate::{Point, Rect, Size};

/// From this width on, skipping a texture's empty corners pays for rows of changing length.
const WIDE: u32 = 96;

/// How far ahead a wide texture is fetched.
const ROWS_AHEAD: usize = 3;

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
        let is_drawn = match self.texture.square() {
            Some(Square::Opaque8) => self.draw_square::<S, 8>(simd, target, Replace::EXACTLY),
            Some(Square::Cutout8) => self.draw_square::<S, 8>(simd, target, Cutout),
            Some(Square::Opaque16) => self.draw_square::<S, 16>(simd, target, Replace::EXACTLY),
            Some(Square::Cutout16) => self.draw_square::<S, 16>(simd, target, Cutout),
            None => false,
        };
        match self.texture.alpha() {
            _ if is_drawn => {}
            Alpha::Opaque => self.draw_clipped(simd, target, self.texture.ink().size(), Replace::EXACTLY),
            Alpha::Cutout => self.draw_clipped(simd, target, self.texture.padded(), Cutout),
            Alpha::Translucent => self.draw_clipped(simd, target, self.texture.padded(), Over),
        }
    }

    /// Draws a texture of this size if it is wholly on the target, and says whether it was.
    #[inline(always)]
    fn draw_square<S: Simd, const SIDE: u32>(self, simd: S, target: &mut Target, brush: impl Brush) -> bool {
        // What wraps round is far off the target either way.
        let (ink, size) = (self.texture.ink(), target.size());
        let (x, y) = (self.at.x.wrapping_add(ink.x), self.at.y.wrapping_add(ink.y));
        let fits = |start: i32, length: u32| u64::from(start as u32) + u64::from(SIDE) <= length.into();
        if !(fits(x, size.width) && fits(y, size.height)) {
            return false;
        }
        // SAFETY: the square is inside the target, and the texture's rows are that long.
        let rows = unsafe {
            core::hint::assert_unchecked(self.texture.stride() == SIDE as usize);
            Rows::<false>::new(Rect::new(x, y, SIDE, SIDE), self.texture.first_pixel(), SIDE as isize)
        };
        #[cfg(target_arch = "x86_64")]
        if const { super::lanes::width::<S>() > SIDE as usize }
            && let Some(narrower) = simd.level().as_avx2()
        {
            rows.draw(narrower, target, SIDE as usize, brush);
            return true;
        }
        rows.draw(simd, target, SIDE as usize, brush);
        true
    }

    /// `size` is that of the ink, with or without the padding.
    #[cfg_attr(not(unoptimized), inline(always))]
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
                    let next = next.add(start as usize);
                    // The CPU does not fetch ahead across the skipped corners by itself.
                    let fetch =
                        Prefetching { fetch: Forward { simd, next }, row: next.wrapping_add(ROWS_AHEAD * stride) };
                    draw_row(simd, &mut row[start as usize..], (end - start) as usize, fetch, brush);
                }
                next = next.wrapping_add(stride);
            }
        }
    }
}
