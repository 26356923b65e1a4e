//! Jobs whose source lies on the target's pixel grid: fills and blits.

use fearless_simd::prelude::*;

use super::brush::{AnyInk, Brush, Over, Replace};
use super::lanes::{self, Pixels, width};
use super::pipeline::{Fetch, Job, draw_row};
use super::{Alpha, Blend, Grid, Ink, Target, dispatch, recolor};
use crate::{Flip, Point, Rect};

/// Blends one `pixel` with all of `rect`.
pub(crate) fn fill(target: &mut Target, rect: Rect, pixel: u32, blend: Blend) {
    let rect = rect.intersection(target.size().into());
    if rect.is_empty() {
        return;
    }
    let (ink, job) = (Ink::plain(Alpha::of(pixel), blend), Fill { rect, pixel });
    if ink.replaces() {
        return dispatch!(target.level, simd => job.run(simd, target, Replace::EXACTLY));
    } else if blend == Blend::Over {
        return dispatch!(target.level, simd => job.run(simd, target, Over));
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
fn draw_rows(target: &mut Target, rows: Rows<false>, ink: &Ink) {
    ink.draw(target, rows);
}

/// Draws `source` with its corner at `at`. `flip` must not be diagonal.
pub(crate) fn blit(target: &mut Target, source: Grid, at: Point, flip: Flip, ink: &Ink) {
    let Some(Overlap { rect, source }) = Overlap::of(target, source, at, flip) else { return };
    let (mut first, mut step) = (source.buffer().as_ptr(), source.stride() as isize);
    if flip.vertical {
        (first, step) = (first.wrapping_offset(step * (rect.height as isize - 1)), -step);
    }
    // SAFETY: the overlap is inside the target, and its source is of the same size.
    unsafe {
        if flip.horizontal {
            ink.draw(target, Rows::<true>::new(rect, first, step));
        } else {
            draw_rows(target, Rows::new(rect, first, step), ink);
        }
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

/// The part of a source that falls on the target, and where: of one size, and not empty.
struct Overlap<'a> {
    rect: Rect,
    source: Grid<'a>,
}

impl<'a> Overlap<'a> {
    #[inline]
    fn of(target: &Target, source: Grid<'a>, at: Point, flip: Flip) -> Option<Self> {
        let whole = Rect::at(at, source.size());
        let rect = whole.intersection(target.size().into());
        if rect.is_empty() {
            return None;
        }
        let x = if flip.horizontal { whole.right() - rect.right() } else { rect.x - whole.x };
        let y = if flip.vertical { whole.bottom() - rect.bottom() } else { rect.y - whole.y };
        Some(Self { rect, source: source.crop(Rect::at(Point::new(x, y), rect.size())) })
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

/// Rows of a source, and the rectangle of the target that they go on.
#[derive(Clone, Copy)]
pub(super) struct Rows<const MIRRORED: bool> {
    rect: Rect,
    first: *const u32,
    step: isize,
}

impl<const MIRRORED: bool> Rows<MIRRORED> {
    /// # Safety
    /// `rect` must be inside the target that it is drawn on, and not empty. That many rows of that
    /// many pixels must be readable at `first`, `step` pixels apart.
    #[inline(always)]
    pub unsafe fn new(rect: Rect, first: *const u32, step: isize) -> Self {
        Self { rect, first, step }
    }

    /// Draws with a loop of its own for each of the widths that most sprites and tiles have.
    #[inline(always)]
    pub fn draw_unrolled<S: Simd>(self, simd: S, target: &mut Target, brush: impl Brush) {
        match self.rect.width {
            8 => self.draw(simd, target, 8, brush),
            16 => self.draw(simd, target, 16, brush),
            24 => self.draw(simd, target, 24, brush),
            32 => self.draw(simd, target, 32, brush),
            width => self.draw(simd, target, width as usize, brush),
        }
    }

    /// `count` is the rectangle's width.
    #[inline(always)]
    pub fn draw<S: Simd>(self, simd: S, target: &mut Target, count: usize, brush: impl Brush) {
        let mut from = self.first;
        // SAFETY: the promises made to `new`.
        unsafe {
            for row in target.rows_from(self.rect) {
                if MIRRORED {
                    draw_row(simd, row, count, Backward { simd, end: from.add(count) }, brush);
                } else {
                    draw_row(simd, row, count, Forward { simd, next: from }, brush);
                }
                from = from.wrapping_offset(self.step);
            }
        }
    }
}

impl<const MIRRORED: bool> Job for Rows<MIRRORED> {
    #[inline(always)]
    fn run<S: Simd, B: Brush>(self, simd: S, target: &mut Target, brush: B) {
        self.draw(simd, target, self.rect.width as usize, brush);
    }

    #[inline(always)]
    fn run_rare<S: Simd>(self, simd: S, target: &mut Target, ink: AnyInk) {
        if MIRRORED { self.run(simd, target, ink) } else { ink.specialize(simd, target, self) }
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

/// The same vector wherever it is read.
#[derive(Clone, Copy)]
pub(super) struct Constant<S: Simd>(pub Pixels<S>);

impl<S: Simd> Fetch<S> for Constant<S> {
    #[inline(always)]
    fn skip(self, _: usize) -> Self {
        self
    }

    #[inline(always)]
    unsafe fn whole(self) -> Pixels<S> {
        self.0
    }

    #[inline(always)]
    unsafe fn some(self, _: usize) -> Pixels<S> {
        self.0
    }
}

/// A row, left to right.
#[derive(Clone, Copy)]
pub(super) struct Forward<S> {
    pub simd: S,
    pub next: *const u32,
}

impl<S: Simd> Fetch<S> for Forward<S> {
    #[inline(always)]
    fn skip(self, count: usize) -> Self {
        Self { next: self.next.wrapping_add(count), ..self }
    }

    #[inline(always)]
    unsafe fn whole(self) -> Pixels<S> {
        // SAFETY: the caller's promise.
        unsafe { lanes::load(self.simd, self.next) }
    }

    #[inline(always)]
    unsafe fn some(self, count: usize) -> Pixels<S> {
        // SAFETY: the caller's promise.
        lanes::load_some(self.simd, unsafe { core::slice::from_raw_parts(self.next, count) })
    }
}

/// A row, right to left from just before `end`.
#[derive(Clone, Copy)]
struct Backward<S> {
    simd: S,
    end: *const u32,
}

impl<S: Simd> Fetch<S> for Backward<S> {
    #[inline(always)]
    fn skip(self, count: usize) -> Self {
        Self { end: self.end.wrapping_sub(count), ..self }
    }

    #[inline(always)]
    unsafe fn whole(self) -> Pixels<S> {
        // SAFETY: the caller's promise.
        unsafe { lanes::load(self.simd, self.end.sub(width::<S>())) }.reverse()
    }

    #[inline(always)]
    unsafe fn some(self, count: usize) -> Pixels<S> {
        // SAFETY: the caller's promise; lanes past `count` repeat its last pixel.
        unsafe { lanes::gather::<S>(self.end, !lanes::ramp(self.simd).min(count as i32 - 1)) }
    }
}

#[derive(Clone, Copy)]
struct Masked<S> {
    source: Forward<S>,
    mask: Forward<S>,
    forced_bits: u32,
}

impl<S: Simd> Fetch<S> for Masked<S> {
    #[inline(always)]
    fn skip(self, count: usize) -> Self {
        Self { source: self.source.skip(count), mask: self.mask.skip(count), ..self }
    }

    #[inline(always)]
    unsafe fn whole(self) -> Pixels<S> {
        // SAFETY: the caller's promise.
        unsafe { recolor::fade::<S>(self.source.whole() | self.forced_bits, self.mask.whole()) }
    }

    #[inline(always)]
    unsafe fn some(self, count: usize) -> Pixels<S> {
        // SAFETY: the caller's promise.
        unsafe { recolor::fade::<S>(self.source.some(count) | self.forced_bits, self.mask.some(count)) }
    }
}
