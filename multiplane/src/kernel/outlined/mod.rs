//! The job for a line of 1-bit glyphs with a black outline and shadow, in one pass over the target.
//!
//! A glyph's outline is 9 pixels wide and glyphs are 8 apart, so the line is cut into cells of 8,
//! each with one glyph and the last column of the one before.

mod glyph;

use core::ops::Range;

use fearless_simd::prelude::*;

use self::glyph::{
    BODY, CELL_HEIGHT, CELL_WIDTH, FACTOR_OF, FACTORS, FILL, HAS_COLUMNS, Palette, Quad, palette, shown_in,
};
pub(crate) use self::glyph::{OUTLINE_COLOR, OutlinedGlyph};
use super::brush::{Brush, Over};
use super::fetch::Constant;
use super::lanes::{self, Channels, Pixels, width};
use super::pipeline::{draw_row, draw_vector};
use super::{Target, dispatch};
use crate::{Color, Point, Rect};

#[derive(Clone, Copy)]
struct Cell<'a> {
    glyph: &'a OutlinedGlyph,
    previous: &'a OutlinedGlyph,
}

impl Cell<'_> {
    /// The [`Quad`] that has column `x` of row `y`.
    #[inline(always)]
    fn quad(self, x: usize, y: usize) -> usize {
        let [left, right, _] = self.glyph.rows[y].map(usize::from);
        if x < 4 { left + usize::from(self.previous.rows[y][2]) } else { right }
    }

    /// A vector of row `y` from column `x` on, which must be a multiple of its width.
    #[inline(always)]
    fn factors<S: Simd>(self, simd: S, x: usize, y: usize) -> Pixels<S> {
        // SAFETY: a quad has 13 bits, of which the low 4 are clear, and so has the sum of a glyph's and a ninth column.
        let of = |x| unsafe { &*FACTORS.0.as_ptr().byte_add(self.quad(x, y)).cast::<[u32; 4]>() };
        let quads = [of(x), of(x + 4)];
        Pixels::<S>::from_fn(simd, |lane| quads[lane / 4 % 2][lane % 4])
    }

    /// # Safety
    /// `rows` of the cell must be readable and writable, if its first were at `first`. A vector must be no wider
    /// than a cell.
    #[inline(always)]
    unsafe fn draw_rows<S: Simd>(self, simd: S, first: *mut u32, stride: usize, rows: Range<usize>, brush: Shade) {
        for y in rows {
            for x in (0..CELL_WIDTH).step_by(width::<S>()) {
                // SAFETY: the caller's promise.
                unsafe { draw_vector(simd, first.wrapping_add(y * stride + x), self.factors(simd, x, y), brush) };
            }
        }
    }

    /// Draws in any colour, and at any `place`.
    #[inline(never)]
    fn draw_clipped<S: Simd>(self, simd: S, target: &mut Target, place: Rect, palette: &Palette) {
        let (rect, shade) = (place.intersection(target.size().into()), Shade::of(palette));
        simd.vectorize(
            #[inline(always)]
            move || {
                for x in (0..CELL_WIDTH).step_by(width::<S>()) {
                    let start = place.x.saturating_add(x as i32);
                    let part = Rect { x: start, width: width::<S>() as u32, ..place }.intersection(rect);
                    let (picks, count) = (lanes::ramp(simd) + part.x.wrapping_sub(start), part.width as usize);
                    for y in part.rows().filter(|_| count > 0) {
                        let in_cell = (y - place.y) as usize;
                        // SAFETY: these pixels are on the target, and a constant never runs out.
                        unsafe {
                            let row = target.row_from(part.x as usize, y as usize);
                            if let Some(shade) = shade {
                                let factors = lanes::permute::<S>(self.factors(simd, x, in_cell), picks);
                                draw_row(simd, row, count, Constant::<S>(factors), shade);
                            } else {
                                let color = |lane| palette[shown_in(self.quad(x + lane, in_cell) as Quad, lane)];
                                let colors = lanes::permute::<S>(Pixels::<S>::from_fn(simd, color), picks);
                                draw_row(simd, row, count, Constant::<S>(colors), Over);
                            }
                        }
                    }
                }
            },
        );
    }
}

/// Draws `rows` of two cells that fill a vector. One vector has what eight of their rows show.
///
/// # Safety
/// Those rows must be readable and writable, if the first of all were at `first`.
#[inline(always)]
unsafe fn draw_pair<S: Simd>(
    simd: S,
    [left, right]: [Cell; 2],
    first: *mut u32,
    stride: usize,
    rows: Range<usize>,
    brush: Shade,
) {
    let factors = Pixels::<S>::from_fn(simd, |lane| FACTOR_OF[lane % 8]);
    for (word, own) in left.glyph.columns.iter().enumerate() {
        let (before, right) = (&left.previous.columns[word], &right.glyph.columns[word]);
        let others = Pixels::<S>::from_fn(simd, |lane| {
            if lane < CELL_WIDTH { before[CELL_WIDTH + lane] } else { right[lane - CELL_WIDTH] }
        });
        let mut shown = Pixels::<S>::from_fn(simd, |lane| own[lane]) + others;
        for y in word * 8..CELL_HEIGHT.min(word * 8 + 8) {
            // AVX-512 picks by the low four bits alone.
            if rows.contains(&y) {
                // SAFETY: the caller's promise.
                unsafe {
                    draw_vector(
                        simd,
                        first.wrapping_add(y * stride),
                        lanes::permute::<S>(factors, shown.bitcast()),
                        brush,
                    )
                };
            }
            shown >>= 4;
        }
    }
}

/// Draws `glyphs` in a line, the first outline's corner at `corner`.
pub(crate) fn outlined_text<'a>(
    target: &mut Target,
    glyphs: impl Iterator<Item = &'a OutlinedGlyph>,
    corner: Point,
    tint: Color,
) {
    let [outline, shadow, fill] =
        [OUTLINE_COLOR, Color::BLACK, Color::WHITE].map(|color| color.tinted(tint).to_pixel());
    let palette = palette(outline, shadow, fill);
    let level = if HAS_COLUMNS { target.level } else { target.level.at_most_256_bits() };
    dispatch!(level, simd => draw_line(simd, target, glyphs, corner, &palette));
}

#[inline(always)]
fn draw_line<'a, S: Simd>(
    simd: S,
    target: &mut Target,
    mut glyphs: impl Iterator<Item = &'a OutlinedGlyph>,
    corner: Point,
    palette: &Palette,
) {
    let in_vector = width::<S>().div_ceil(CELL_WIDTH);
    let (bounds, stride, shade) = (Rect::from(target.size()), target.grid().stride(), Shade::of(palette));
    let mut place = Rect::new(corner.x, corner.y, CELL_WIDTH as u32, CELL_HEIGHT as u32);
    let shown = Rect { x: 0, ..place }.intersection(bounds);
    if shown.is_empty() {
        return;
    }
    let rows = (shown.y - corner.y) as usize..((shown.bottom() - corner.y) as usize).min(CELL_HEIGHT);
    let (has_body, columns) =
        (rows.start <= BODY.start && rows.end >= BODY.end, 0..=bounds.right() - (in_vector * CELL_WIDTH) as i32);
    let first_row = target.as_mut_ptr().wrapping_offset(corner.y as isize * stride as isize);
    let mut previous = &OutlinedGlyph::BLANK;
    loop {
        let (mut cells, mut has_ended) = ([Cell { glyph: &OutlinedGlyph::BLANK, previous }; 2], false);
        for cell in &mut cells[..in_vector] {
            let glyph = if has_ended { None } else { glyphs.next() };
            *cell = Cell { glyph: glyph.unwrap_or(&OutlinedGlyph::BLANK), previous };
            (previous, has_ended) = (cell.glyph, glyph.is_none());
        }
        match shade.filter(|_| columns.contains(&place.x)) {
            // SAFETY: these rows of the cells are on the target.
            Some(shade) => unsafe {
                let first = first_row.wrapping_add(place.x as usize);
                let [cell, _] = cells;
                // The rows that are the most common are spelled out, so that their loops unroll.
                if const { width::<S>() > CELL_WIDTH } {
                    match rows.len() {
                        CELL_HEIGHT => draw_pair(simd, cells, first, stride, 0..CELL_HEIGHT, shade),
                        _ => draw_pair(simd, cells, first, stride, rows.clone(), shade),
                    }
                } else if has_body && !(cell.glyph.leaves_body | cell.previous.ninth_column_leaves_body) {
                    cell.draw_rows(simd, first, stride, BODY, shade);
                } else {
                    cell.draw_rows(simd, first, stride, rows.clone(), shade);
                }
            },
            None => {
                for (cell, x) in cells[..in_vector].iter().zip([0, CELL_WIDTH as i32]) {
                    cell.draw_clipped(simd, target, Rect { x: place.x.saturating_add(x), ..place }, palette);
                }
            }
        }
        if has_ended {
            return;
        }
        place.x = place.x.saturating_add((in_vector * CELL_WIDTH) as i32);
    }
}

/// The brush for text in an opaque colour. It takes [`FACTORS`] as its source.
#[derive(Clone, Copy)]
struct Shade {
    fill: u32,
}

impl Shade {
    #[inline(always)]
    fn of(palette: &Palette) -> Option<Self> {
        Some(Self { fill: palette[FILL as usize] }).filter(|shade| shade.fill >= 0xff00_0000)
    }
}

impl Brush for Shade {
    #[inline(always)]
    fn mix<S: Simd>(self, factors: Pixels<S>, under: Pixels<S>) -> Pixels<S> {
        // Black fades the colours, and the transparency too.
        let shaded = Channels::<S>::of(under ^ 0xff00_0000).scaled(factors.bitcast()).pixels() ^ 0xff00_0000;
        lanes::select_by_sign::<S>(factors, Pixels::<S>::splat(under.token(), self.fill), shaded)
    }
}
