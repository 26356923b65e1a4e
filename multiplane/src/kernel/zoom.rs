//! The job for a source that is not turned, and enlarged or a little shrunk, with nearest sampling.
//!
//! Every row then picks the same columns, so they are worked out once.

use core::mem::MaybeUninit;

use fearless_simd::prelude::*;

use super::brush::Brush;
use super::fetch::Fetch;
use super::lanes::{self, Pixels, WIDEST_VECTOR, width};
use super::mapping::{FRACTION_BITS, ONE};
use super::pipeline::{Job, draw_row, draw_vector};
use super::{Grid, Mapping, Target};
use crate::Rect;

/// The columns of the target that are worked out at a time.
const STRIP: usize = if cfg!(feature = "std") { 2048 } else { 64 };

/// A source, and the target's pixels that sample it.
pub(super) struct Zoom<'a, const SHRINKS: bool> {
    source: Grid<'a>,
    mapping: Mapping,
    /// Inside the target and not empty. All its pixels sample inside the source.
    rect: Rect,
    /// The vectors of the source that one of the target is picked from: 1, unless it `SHRINKS`.
    loads: usize,
}

impl<'a, const SHRINKS: bool> Zoom<'a, SHRINKS> {
    /// `None` if another job has to, or should, draw it.
    #[inline]
    pub fn new(target: &Target, source: Grid<'a>, mapping: Mapping) -> Option<Self> {
        let (Mapping { u, v }, size) = (mapping, source.size());
        let last_row = source.buffer().len() - size.height.saturating_sub(1) as usize * source.stride();
        let loads = u.right.unsigned_abs().div_ceil(ONE as u64).max(1) as usize;
        // With more, a load for each sample is as fast.
        let most_loads = if SHRINKS { (target.level.lanes() / 2).min(4) } else { 1 };
        if u.down != 0
            || v.right != 0
            || loads > most_loads
            || last_row < loads * WIDEST_VECTOR
            || !target.level.has_fast_permute()
        {
            return None;
        }
        let rect = mapping.spans(size, target.size()).upright_rect()?;
        Some(Self { source, mapping, rect, loads })
    }
}

impl<const SHRINKS: bool> Job for Zoom<'_, SHRINKS> {
    #[inline(always)]
    fn run<S: Simd, B: Brush>(self, simd: S, target: &mut Target, brush: B) {
        let (Self { source, mapping: Mapping { u, v }, rect, loads }, lanes) = (self, width::<S>());
        // Those vectors can be loaded from this column of any row.
        let last_start = (source.size().width as usize).saturating_sub(loads * lanes);
        let (mut starts, mut picks) =
            ([MaybeUninit::<usize>::uninit(); STRIP / 4], [MaybeUninit::<u32>::uninit(); STRIP + WIDEST_VECTOR]);
        let picks = picks.as_mut_ptr().cast::<u32>();
        for left in rect.columns().step_by(STRIP) {
            let count = STRIP.min(left.abs_diff(rect.right()) as usize);
            for (index, start) in starts[..count.div_ceil(lanes)].iter_mut().enumerate() {
                // As `draw_row` has it, the last vector overlaps the one before.
                let first = u.at(left + (index * lanes).min(count.saturating_sub(lanes)) as i32, 0);
                let least = first + u.right.min(0) * (lanes.min(count) as i64 - 1);
                let start = *start.write(((least >> FRACTION_BITS) as usize).min(last_start));
                let columns =
                    (lanes::ramp(simd) * u.right as i32 + (first - start as i64 * ONE) as i32) >> FRACTION_BITS;
                // SAFETY: there is room for a strip's vectors.
                unsafe { lanes::store::<S>(picks.add(index * lanes), columns.bitcast()) };
            }
            let (mut y, stride) = (rect.y, target.grid().stride());
            while y < rect.bottom() {
                let source_row = |y: i32| v.at(0, y) >> FRACTION_BITS;
                let [row, later] = [y, y + 2].map(|y| {
                    source.buffer().as_ptr().wrapping_add((source_row(y) as usize).wrapping_mul(source.stride()))
                });
                let fetch = Picked::<S, SHRINKS> { simd, row, start: starts.as_ptr().cast(), picks, loads, later };
                let repeats = (y + 1..rect.bottom()).take(2).take_while(|&below| source_row(below) == source_row(y));
                let repeats = if B::REPLACES && count >= lanes { repeats.count() } else { 0 };
                // SAFETY: these pixels are inside the target, and each of their vectors was worked out.
                unsafe {
                    if const { B::REPLACES } && repeats > 0 {
                        let first = target.as_mut_ptr().add(y as usize * stride + left as usize);
                        draw_thrice(simd, [first, first.add(stride), first.add(repeats * stride)], count, fetch, brush);
                    } else {
                        draw_row(simd, target.row_from(left as usize, y as usize), count, fetch, brush);
                    }
                }
                y += 1 + repeats as i32;
            }
        }
    }
}

/// Draws the same pixels on three rows, of which two may be one. Memory keeps up better with that than with
/// one row after another.
///
/// # Safety
/// `fetch` and each row must have `count` pixels, and that must be a vector or more.
#[inline(always)]
unsafe fn draw_thrice<S: Simd>(
    simd: S,
    rows: [*mut u32; 3],
    count: usize,
    mut fetch: impl Fetch<S>,
    brush: impl Brush,
) {
    for index in 0..count.div_ceil(width::<S>()) {
        let x = (index * width::<S>()).min(count - width::<S>());
        // SAFETY: the caller's promise.
        unsafe {
            let pixels = fetch.whole();
            for row in rows {
                draw_vector(simd, row.add(x), pixels, brush);
            }
        }
        fetch = fetch.skip(width::<S>());
    }
}

/// For each vector, where in `row` its samples start and which pixels from there on they are.
#[derive(Clone, Copy)]
struct Picked<S, const SHRINKS: bool> {
    simd: S,
    row: *const u32,
    start: *const usize,
    picks: *const u32,
    loads: usize,
    /// A row that is needed soon. A picture that is shrunk is often large.
    later: *const u32,
}

impl<S: Simd, const SHRINKS: bool> Fetch<S> for Picked<S, SHRINKS> {
    #[inline(always)]
    fn skip(self, count: usize) -> Self {
        let vectors = count.div_ceil(width::<S>());
        Self { start: self.start.wrapping_add(vectors), picks: self.picks.wrapping_add(vectors * width::<S>()), ..self }
    }

    #[inline(always)]
    unsafe fn whole(self) -> Pixels<S> {
        // SAFETY: the caller's promise.
        unsafe {
            let (start, mut picks) = (*self.start, lanes::load(self.simd, self.picks).bitcast::<S::i32s>());
            let mut pixels = lanes::permute::<S>(lanes::load(self.simd, self.row.add(start)), picks);
            for x in (1..if SHRINKS { self.loads } else { 1 }).map(|load| start + load * width::<S>()) {
                lanes::prefetch(self.later.wrapping_add(x));
                if const { width::<S>() == WIDEST_VECTOR } {
                    lanes::prefetch(self.later.wrapping_add(start));
                }
                picks -= width::<S>() as i32;
                let further = lanes::permute::<S>(lanes::load(self.simd, self.row.add(x)), picks);
                pixels = lanes::select_by_sign::<S>(picks.bitcast(), pixels, further);
            }
            pixels
        }
    }

    #[inline(always)]
    unsafe fn some(self, _: usize) -> Pixels<S> {
        // SAFETY: a short row has a whole vector of picks too.
        unsafe { self.whole() }
    }
}
