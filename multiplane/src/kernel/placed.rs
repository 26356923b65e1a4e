//! A texture at a place, and the patches that it is drawn as.

use core::marker::PhantomData;

use super::patch::{Patch, Shape};
use super::texture::{GROUP, TINY};
use super::{Target, Texture};
use crate::{Point, Size};

/// A texture with empty corners is cut into slices of 2 to this power rows, which leave them out.
const SLICE_SHIFT: u32 = 4;

/// A texture, and where the corner of its ink goes.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub(super) texture: &'a Texture,
    pub(super) x: i64,
    pub(super) y: i64,
}

impl<'a> Placed<'a> {
    /// With the corner of its picture `at` a point of a canvas, whose target starts at `corner`.
    #[inline(always)]
    pub fn new(texture: &'a Texture, at: Point, corner: Point) -> Self {
        let along = |at: i32, corner: i32, ink: i32| i64::from(at) - i64::from(corner) + i64::from(ink);
        Self { texture, x: along(at.x, corner.x, texture.ink().x), y: along(at.y, corner.y, texture.ink().y) }
    }

    /// Draws it over the target.
    #[inline]
    pub fn draw(self, target: &mut Target) {
        self.draw_patches(target, |patch| patch);
    }

    /// Adds it to the target.
    pub fn add(self, target: &mut Target) {
        self.draw_patches(target, Patch::added);
    }

    #[inline(always)]
    fn draw_patches(self, target: &mut Target, adjust: impl Fn(Patch<'a>) -> Patch<'a>) {
        let cutter = Cutter::new(target, Cutter::UNCUT);
        // SAFETY: the patch is cut for this target.
        let mut draw = |patch| unsafe { adjust(patch).draw(target) };
        match cutter.whole(self) {
            Some(patch) => draw(patch),
            None => cutter.cut(self, draw),
        }
    }
}

/// Cuts textures into patches that are inside a target, and each in one of its bands.
#[derive(Clone, Copy)]
pub(super) struct Cutter {
    width: i64,
    height: i64,
    stride: u32,
    /// A band is 2 to this power rows high.
    shift: u32,
}

impl Cutter {
    /// The `shift` that makes one band of any target.
    pub const UNCUT: u32 = crate::limits::IMAGE_SIDE.ilog2();

    #[inline(always)]
    pub fn new(target: &Target, shift: u32) -> Self {
        let Size { width, height } = target.size();
        Self { width: width.into(), height: height.into(), stride: target.grid().stride() as u32, shift }
    }

    /// The one patch of a texture that needs no cut.
    #[inline(always)]
    pub fn whole(self, Placed { texture, x, y }: Placed<'_>) -> Option<Patch<'_>> {
        let (right, bottom) = (x + i64::from(texture.extent().width), y + i64::from(texture.extent().height));
        let band_end = (y | ((1 << self.shift) - 1)) + 1;
        let is_inside = x | y | (self.width - right) | (self.height - bottom) | (band_end - bottom) >= 0;
        let shape = texture.whole().filter(|_| is_inside)?;
        Some(self.patch(texture.first_pixel(), shape, x, y))
    }

    /// Whether a texture reaches any of the target's rows. On one thread's band of a frame, most do not.
    #[inline(always)]
    pub fn meets_rows(self, Placed { texture, y, .. }: Placed) -> bool {
        let height = i64::from(texture.extent().height);
        // One comparison, so that there is one branch to mispredict.
        ((y + height) as u64) < (self.height + height) as u64
    }

    /// Hands `take` the patches of any texture.
    #[inline(always)]
    pub fn cut<'a>(self, Placed { texture, x, y }: Placed<'a>, mut take: impl FnMut(Patch<'a>)) {
        let (size, stride) = (texture.extent(), texture.stride() as i64);
        let (left, right) = (x.max(0), (x + i64::from(size.width)).min(self.width));
        let (mut top, bottom) = (y.max(0), (y + i64::from(size.height)).min(self.height));
        // Where bands cut it anyway, slices pay sooner.
        let is_sliced = texture.has_empty_corners() && (self.shift < Self::UNCUT || size.width >= 96);
        let shift = if is_sliced { self.shift.min(SLICE_SHIFT) } else { self.shift };
        while top < bottom && left < right {
            let end = bottom.min((top | ((1 << shift) - 1)) + 1);
            let (mut left, mut right, mut height) = (left, right, end - top);
            if is_sliced {
                let columns = texture.octagon().columns((top - y) as i32..(end - y) as i32);
                let group = i64::from(GROUP);
                left = left.max(x + (i64::from(columns.start) & -group));
                right = right.min(x + ((i64::from(columns.end) + group - 1) & -group));
            }
            // To keep its size, a tiny patch goes on into its margin, or into the next band. That does no
            // harm there, where the next patch draws the same pixels again.
            if texture.is_tiny() && top + i64::from(TINY) <= self.height {
                height = TINY.into();
            }
            if left < right {
                let first = texture.first_pixel().wrapping_offset(((top - y) * stride + left - x) as isize);
                let size = Size::new((right - left) as u32, height as u32);
                take(self.patch(first, Shape::new(size, stride as u32, texture.alpha()), left, top));
            }
            top = end;
        }
    }

    #[inline(always)]
    fn patch<'a>(self, first: *const u32, shape: Shape, x: i64, y: i64) -> Patch<'a> {
        let (offset, top) = (y as u32 * self.stride + x as u32, y as u32);
        Patch { first, shape, offset, top, texture: PhantomData }
    }
}
