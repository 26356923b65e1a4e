//! Jobs whose source lies on the target's pixel grid: fills and blits.

use fearless_simd::prelude::*;

use super::brush::{AnyInk, Brush, EvenlyOver, Over, Replace};
use super::fetch::{Backward, Constant, Fetch, Forward, Masked, Prefetching, Strided};
use super::lanes::{Pixels, cpu_fetches_ahead};
use super::pipeline::{Job, draw_row};
use super::{Alpha, Blend, Grid, Ink, Target, dispatch};
use crate::{Flip, Point, Rect};

/// Blends one `pixel` with all of `rect`.
pub(crate) fn fill(target: &mut Target, rect: Rect, pixel: u32, blend: Blend) {
    let rect = rect.intersection(target.size().into());
    if rect.is_empty() {
        return;
    }
    let (ink, job) = (Ink::plain(Alpha::of(pixel), blend), Fill { rect, pixel });
    if ink.replaces() {
        return dispatch!(target.level, simd => job.run(simd, target, Replace));
    } else if blend == Blend::Over {
        return dispatch!(target.level, simd => job.run(simd, target, EvenlyOver { alpha: (pixel >> 24) as u8 }));
    }
    // As a blit of one row again and again, which has a loop for each mode.
    let row = [pixel; 256];
    for x in rect.columns().step_by(row.len()) {
        let strip = Rect { x, width: row.len() as u32, ..rect }.intersection(rect);
        // SAFETY: the strip is inside the target, not empty, and no wider than the row.
        draw_rows(target, unsafe { Rows::new(strip, row.as_ptr(), 0) }, &ink);
    }
}

#[inline(never)]
pub(super) fn draw_rows(target: &mut Target, rows: Rows, ink: &Ink) {
    ink.draw(target, rows);
}

/// Draws `source`, flipped, with its corner at `at`.
pub(crate) fn blit(target: &mut Target, source: Grid, at: Point, flip: Flip, ink: &Ink) {
    let Some(Overlap { rect, source }) = Overlap::of(target, source, at, flip) else { return };
    // From a pixel of the source to those that go right of it and below it.
    let (mut right, mut down) =
        if flip.diagonal { (source.stride() as isize, 1) } else { (1, source.stride() as isize) };
    let mut first = source.buffer().as_ptr();
    for (is_flipped, step, length) in
        [(flip.horizontal, &mut right, rect.width), (flip.vertical, &mut down, rect.height)]
    {
        if is_flipped {
            (first, *step) = (first.wrapping_offset(*step * (length as isize - 1)), -*step);
        }
    }
    // SAFETY: the overlap is inside the target, and its flipped source is of the same size.
    let rows = unsafe { Rows::new(rect, first, down) };
    match right {
        1 => draw_rows(target, rows, ink),
        -1 => ink.draw(target, Mirrored(rows)),
        _ => ink.draw(target, Transposed { rows, right }),
    }
}

/// Draws `source` with its corner at `at`, faded by the alpha of `mask`, as far as both reach.
pub(crate) fn blit_masked(target: &mut Target, source: Grid, mask: Grid, at: Point, forced_bits: u32) {
    let (source, mask) = (source.crop(mask.size().into()), mask.crop(source.size().into()));
    let overlaps = Overlap::of(target, source, at, Flip::NONE).zip(Overlap::of(target, mask, at, Flip::NONE));
    if let Some((Overlap { rect, source }, Overlap { source: mask, .. })) = overlaps {
        dispatch!(target.level, simd => MaskedBlit { rect, source, mask, forced_bits }.run(simd, target, Over));
    }
}

/// The part of a source that falls on the target, and where: of one size once it is flipped, and not empty.
struct Overlap<'a> {
    rect: Rect,
    source: Grid<'a>,
}

impl<'a> Overlap<'a> {
    #[inline]
    fn of(target: &Target, source: Grid<'a>, at: Point, flip: Flip) -> Option<Self> {
        let whole = Rect::at(at, flip.apply_to_size(source.size()));
        let rect = whole.intersection(target.size().into());
        if rect.is_empty() {
            return None;
        }
        let x = if flip.horizontal { whole.right() - rect.right() } else { rect.x - whole.x };
        let y = if flip.vertical { whole.bottom() - rect.bottom() } else { rect.y - whole.y };
        let corner = if flip.diagonal { Point::new(y, x) } else { Point::new(x, y) };
        Some(Self { rect, source: source.crop(Rect::at(corner, flip.apply_to_size(rect.size()))) })
    }
}

/// `rect` is inside the target and not empty.
struct Fill {
    rect: Rect,
    pixel: u32,
}

impl Job for Fill {
    #[inline(always)]
    fn run<S: Simd, B: Brush>(self, simd: S, target: &mut Target, brush: B) {
        let Self { rect, pixel } = self;
        let fetch = Constant::<S>(Pixels::<S>::splat(simd, pixel));
        // Whole rows with no padding between them are one long row.
        let rows_a_run = if rect.width as usize == target.grid().stride() { rect.height } else { 1 };
        let count = rect.width as usize * rows_a_run as usize;
        let room = count + (target.size().width - rect.width) as usize - rect.x as usize;
        for y in rect.rows().step_by(rows_a_run as usize) {
            let start = y as usize * target.grid().stride() + rect.x as usize;
            // SAFETY: the run is inside the target and not empty, and a constant never runs out.
            unsafe {
                draw_row(
                    simd,
                    core::slice::from_raw_parts_mut(target.as_mut_ptr().add(start), room),
                    count,
                    fetch,
                    brush,
                )
            };
        }
    }
}

/// How far below the row that is being drawn the target is fetched.
const ROWS_AHEAD: usize = 4;

/// Rows of a source, and the rectangle of the target that they go on.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    rect: Rect,
    first: *const u32,
    step: isize,
}

impl Rows {
    /// # Safety
    /// `rect` must be inside the target that it is drawn on, and not empty. That many rows of that
    /// many pixels must be readable at `first`, `step` pixels apart.
    #[inline(always)]
    pub unsafe fn new(rect: Rect, first: *const u32, step: isize) -> Self {
        Self { rect, first, step }
    }

    /// `fetch_at` reads a row from its first pixel on.
    #[inline(always)]
    fn draw<S: Simd, B: Brush, F: Fetch<S>>(
        self,
        simd: S,
        target: &mut Target,
        brush: B,
        fetch_at: impl Fn(*const u32) -> F,
    ) {
        let (mut from, ahead) = (self.first, ROWS_AHEAD * target.grid().stride());
        // SAFETY: the promises made to `new`.
        unsafe {
            for row in target.rows_from(self.rect) {
                let (fetch, count) = (fetch_at(from), self.rect.width as usize);
                if B::REPLACES || cpu_fetches_ahead::<S>() {
                    draw_row(simd, row, count, fetch, brush);
                } else {
                    let fetch = Prefetching { fetch, row: row.as_ptr().wrapping_add(ahead) };
                    draw_row(simd, row, count, fetch, brush);
                }
                from = from.wrapping_offset(self.step);
            }
        }
    }
}

impl Job for Rows {
    #[inline(always)]
    fn run<S: Simd, B: Brush>(self, simd: S, target: &mut Target, brush: B) {
        self.draw(simd, target, brush, |next| Forward { simd, next });
    }

    #[inline(always)]
    fn run_rare<S: Simd>(self, simd: S, target: &mut Target, ink: AnyInk) {
        ink.specialize(simd, target, self);
    }
}

/// Rows whose pixels go on to the left in the source.
struct Mirrored(Rows);

impl Job for Mirrored {
    #[inline(always)]
    fn run<S: Simd, B: Brush>(self, simd: S, target: &mut Target, brush: B) {
        self.0.draw(simd, target, brush, |first| Backward { simd, end: first.wrapping_add(1) });
    }
}

/// Rows that are columns of the source, whose pixels are `right` apart.
struct Transposed {
    rows: Rows,
    right: isize,
}

impl Job for Transposed {
    #[inline(always)]
    fn run<S: Simd, B: Brush>(self, simd: S, target: &mut Target, brush: B) {
        self.rows.draw(simd, target, brush, |next| Strided { simd, next, step: self.right });
    }
}

/// [`Rows`] as bare addresses, for loops over many small ones.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub from: *const u32,
    pub step: usize,
    pub to: *mut u32,
    pub stride: usize,
    pub width: u32,
    pub height: u32,
}

/// Rows that will be needed soon. They need not be valid.
#[derive(Clone, Copy)]
pub(super) struct Later {
    pub first: *const u32,
    pub step: usize,
}

impl Block {
    /// The target's rows a little further down.
    #[inline(always)]
    pub fn rows_ahead(self) -> Later {
        Later { first: self.to.wrapping_add(ROWS_AHEAD * self.stride), step: self.stride }
    }

    /// Draws, and meanwhile asks for the `later` rows.
    ///
    /// # Safety
    /// The rows must be at least a pixel wide, readable at `from` and writable at `to`.
    #[inline(always)]
    pub unsafe fn draw<S: Simd>(self, simd: S, brush: impl Brush, mut later: Option<Later>) {
        let (Self { mut from, step, mut to, stride, .. }, count) = (self, self.width as usize);
        for _ in 0..self.height {
            // SAFETY: the caller's promise.
            unsafe {
                let (row, fetch) = (core::slice::from_raw_parts_mut(to, count), Forward { simd, next: from });
                match &mut later {
                    Some(later) => {
                        draw_row(simd, row, count, Prefetching { fetch, row: later.first }, brush);
                        later.first = later.first.wrapping_add(later.step);
                    }
                    None => draw_row(simd, row, count, fetch, brush),
                }
            }
            (from, to) = (from.wrapping_add(step), to.wrapping_add(stride));
        }
    }
}

/// The fields of two [`Overlap`]s of one size.
struct MaskedBlit<'a> {
    rect: Rect,
    source: Grid<'a>,
    mask: Grid<'a>,
    forced_bits: u32,
}

impl Job for MaskedBlit<'_> {
    #[inline(always)]
    fn run<S: Simd, B: Brush>(self, simd: S, target: &mut Target, brush: B) {
        let Self { rect, source, mask, forced_bits } = self;
        for (index, y) in (0..).zip(rect.rows()) {
            let source = Forward { simd, next: source.row(index).as_ptr() };
            let fetch = Masked { source, mask: Forward { simd, next: mask.row(index).as_ptr() }, forced_bits };
            // SAFETY: the rectangle is inside the target, and the source and the mask are of its size.
            unsafe { draw_row(simd, target.row_from(rect.x as usize, y as usize), rect.width as usize, fetch, brush) };
        }
    }
}
