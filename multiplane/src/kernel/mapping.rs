//! Where each target pixel samples its source, in fixed point.
//!
//! A transform is rounded once, here. After that all is integer arithmetic, so a clip, a band or a
//! piece of a tile layer samples exactly where the whole picture would.

use core::ops::Range;

use super::Sampling;
use crate::{Bounds, Flip, Point, Rect, Size, Transform, Vec2};

/// The bits after the point. The 8 left in a 32-bit lane let a kernel narrow a position exactly.
pub(super) const FRACTION_BITS: u32 = 24;
pub(super) const ONE: i64 = 1 << FRACTION_BITS;

/// Bounds that keep the position of any pixel of any target well inside an `i64`.
const STEP_LIMIT: i64 = 1 << 43;
const START_LIMIT: i64 = 1 << 60;

/// One source coordinate, as `start + x·right + y·down` of the target's pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Axis {
    pub start: i64,
    pub right: i64,
    pub down: i64,
}

impl Axis {
    fn new(start: f64, right: f64, down: f64) -> Option<Self> {
        Some(Self {
            start: fixed(start, START_LIMIT)?,
            right: fixed(right, STEP_LIMIT)?,
            down: fixed(down, STEP_LIMIT)?,
        })
    }

    #[inline(always)]
    pub fn at(self, x: i32, y: i32) -> i64 {
        self.start + i64::from(x) * self.right + i64::from(y) * self.down
    }

    fn starting_at(self, x: i64, y: i64) -> Option<Self> {
        let start =
            i128::from(self.start) + i128::from(x) * i128::from(self.right) + i128::from(y) * i128::from(self.down);
        (start.abs() < START_LIMIT.into()).then_some(Self { start: start as i64, ..self })
    }

    /// The source pixels sampled by those in `rect`, which is not empty.
    fn reach(self, rect: Rect) -> Range<i32> {
        let (across, along) = (self.right * i64::from(rect.width - 1), self.down * i64::from(rect.height - 1));
        let corner = self.at(rect.x, rect.y);
        let pixel = |position: i64| (position >> FRACTION_BITS).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        pixel(corner + across.min(0) + along.min(0))..pixel(corner + across.max(0) + along.max(0) + ONE)
    }
}

/// Rounds up, so that a sample which falls exactly on the edge between two pixels takes the second
/// all across the canvas, as it would in exact arithmetic. Floating-point noise is not rounded up.
fn fixed(value: f64, limit: i64) -> Option<i64> {
    let scaled = value * ONE as f64 - 1.0 / 64.0;
    let truncated = scaled as i64;
    (scaled.abs() < limit as f64).then(|| truncated + i64::from((truncated as f64) < scaled))
}

/// The source position of the centre of each of a target's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mapping {
    pub(super) u: Axis,
    pub(super) v: Axis,
}

impl Mapping {
    /// The mapping for a source placed by `transform`, on a target whose first pixel is `corner`.
    /// It is rounded at the pixel `anchor`. `None` if nothing sensible can be drawn.
    #[inline(always)]
    pub fn new(transform: Transform, anchor: Point, corner: Point) -> Option<Self> {
        let inverse = transform.inverse()?;
        let start = inverse.apply_to_step(Vec2::from(anchor) + Vec2::splat(0.5) - transform.offset);
        let (x, y) = (i64::from(corner.x) - i64::from(anchor.x), i64::from(corner.y) - i64::from(anchor.y));
        Some(Self {
            u: Axis::new(start.x, inverse.x_axis.x, inverse.y_axis.x)?.starting_at(x, y)?,
            v: Axis::new(start.y, inverse.x_axis.y, inverse.y_axis.y)?.starting_at(x, y)?,
        })
    }

    /// The same mapping into the part of the source that starts at `corner`.
    pub fn within(self, corner: Point) -> Self {
        self.moved_back(i64::from(corner.x) * ONE, i64::from(corner.y) * ONE)
    }

    /// The mapping to the top-left one of the four pixels that a smooth sample mixes.
    pub fn to_first_tap(self) -> Self {
        self.moved_back(ONE / 2, ONE / 2)
    }

    fn moved_back(self, u: i64, v: i64) -> Self {
        Self { u: Axis { start: self.u.start - u, ..self.u }, v: Axis { start: self.v.start - v, ..self.v } }
    }

    /// The quickest way to sample that gives the same as `sampling`. On the centres of pixels, smoothing changes nothing.
    pub fn needed(self, sampling: Sampling) -> Sampling {
        let Self { u, v } = self.to_first_tap();
        let hits_centers = (u.start | u.right | u.down | v.start | v.right | v.down) % ONE == 0;
        if hits_centers { Sampling::Nearest } else { sampling }
    }

    /// Where a source of `size` lands and how it is mirrored, if its rows stay rows of that length.
    pub fn as_blit(self, size: Size) -> Option<(Point, Flip)> {
        let Self { u, v } = self;
        if u.right.abs() != ONE || v.down.abs() != ONE || u.down != 0 || v.right != 0 {
            return None;
        }
        let corner = |start: i64, step: i64, length: u32| {
            let first = start >> FRACTION_BITS;
            let corner = if step > 0 { -first } else { first + 1 - i64::from(length) };
            corner.clamp(i32::MIN.into(), i32::MAX.into()) as i32
        };
        let flip = Flip { horizontal: u.right < 0, vertical: v.down < 0, diagonal: false };
        Some((Point::new(corner(u.start, u.right, size.width), corner(v.start, v.down, size.height)), flip))
    }

    /// Where the source's origin lands, if it is only moved.
    pub fn as_move(self) -> Option<Point> {
        self.as_blit(Size::default()).filter(|&(_, flip)| flip == Flip::NONE).map(|(at, _)| at)
    }

    /// The whole pixels by which this mapping is always ahead of `other`, if it is.
    pub fn shift_from(self, other: Self) -> Option<Point> {
        let shift = |axis: Axis, other: Axis| {
            let lead = axis.start - other.start;
            let is_parallel = (axis.right, axis.down) == (other.right, other.down) && lead % ONE == 0;
            i32::try_from(lead / ONE).ok().filter(|lead| is_parallel && lead.unsigned_abs() < 1 << 30)
        };
        Some(Point::new(shift(self.u, other.u)?, shift(self.v, other.v)?))
    }

    /// A box round the source pixels sampled by the target's pixels in `rect`.
    pub fn source_rect(self, rect: Rect) -> Rect {
        if rect.is_empty() { Rect::default() } else { Rect::spanning(self.u.reach(rect), self.v.reach(rect)) }
    }

    /// A box round the pixels of `source` that a `target` samples.
    pub fn sampled_part(self, source: Rect, target: Size) -> Rect {
        let Self { u, v } = self;
        let (right, bottom) = (target.width as i32 - 1, target.height as i32 - 1);
        let corners = [(0, 0), (right, 0), (right, bottom), (0, bottom)].map(|(x, y)| [u.at(x, y), v.at(x, y)]);
        let corners = corners.map(|corner| corner.map(|position| position as f64 / ONE as f64));
        let columns = reach_within(corners, source.rows());
        let source = source.intersection(Rect::spanning(columns, source.rows()));
        let rows = reach_within(corners.map(|[u, v]| [v, u]), source.columns());
        source.intersection(Rect::spanning(source.columns(), rows))
    }

    /// Whether each of the target's rows samples one of the source's.
    pub fn keeps_rows(self) -> bool {
        self.v.right == 0
    }

    /// Whether it [keeps rows](Self::keeps_rows), and does not shrink them.
    #[inline]
    pub(super) fn stretches_rows(self) -> bool {
        self.keeps_rows() && self.u.right.abs() <= ONE
    }

    /// A box round the pixels of a `target` that sample inside `source`. Even an empty one is inside the target.
    pub fn target_rect(self, source: Rect, target: Size) -> Rect {
        let whole = Rect::from(target);
        let Some(forward) = self.to_transform().inverse() else { return whole };
        let Bounds { min, max } = forward.apply_to_bounds(source).inflated(1.0 / 16.0);
        // Casts truncate, which is `floor` for all that is not clipped away.
        let rect =
            Rect::spanning(min.x as i32..(max.x + 1.0) as i32, min.y as i32..(max.y + 1.0) as i32).intersection(whole);
        if rect.is_empty() { Rect::default() } else { rect }
    }

    fn to_transform(self) -> Transform {
        let vector = |u: i64, v: i64| Vec2::new(u as f64, v as f64) * (1.0 / ONE as f64);
        let Self { u, v } = self;
        Transform { x_axis: vector(u.right, v.right), y_axis: vector(u.down, v.down), offset: vector(u.start, v.start) }
    }
}

/// The pixels that a polygon reaches along its first axis, within `band` of its second.
fn reach_within(corners: [[f64; 2]; 4], band: Range<i32>) -> Range<i32> {
    const SLACK: f64 = 1.0 / 16.0;
    let (low, high) = (f64::from(band.start) - SLACK, f64::from(band.end) + SLACK);
    let (mut least, mut most) = (f64::INFINITY, f64::NEG_INFINITY);
    for (index, [along, across]) in corners.into_iter().enumerate() {
        let [next_along, next_across] = corners[(index + 1) % 4];
        let crossings = [low, high].into_iter().filter(|&side| (across < side) != (next_across < side));
        let crossings = crossings.map(|side| along + (next_along - along) * (side - across) / (next_across - across));
        for reached in crossings.chain((low..=high).contains(&across).then_some(along)) {
            (least, most) = (least.min(reached), most.max(reached));
        }
    }
    libm::floor(least - SLACK) as i32..libm::floor(most + 1.0 + SLACK) as i32
}
