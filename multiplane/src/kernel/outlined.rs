//! The job for a line of 1-bit glyphs with a black outline and shadow, in one pass over the target.
//!
//! A glyph's outline is 9 pixels wide and glyphs are 8 apart, so the line is cut into cells of 8,
//! each with one glyph and the last column of the one before. Four pixels of a cell can look only
//! so many ways, and a table has what each way does to the target.

use core::ops::Range;

use fearless_simd::prelude::*;

use super::brush::{Brush, Over};
use super::fetch::Constant;
use super::lanes::{self, Channels, Pixels, width};
use super::pipeline::{draw_row, draw_vector};
use super::{Target, dispatch};
use crate::color::over;
use crate::{Color, Point, Rect};

/// The colour of an outline.
pub(crate) const OUTLINE_COLOR: Color = Color::BLACK.with_alpha(84);

const CELL_WIDTH: usize = 8;
const CELL_HEIGHT: usize = 14;

/// The rows that most glyphs stay within.
const BODY: Range<usize> = 1..12;

// What a pixel shows. In a cell's first column, the values of two glyphs add up.
const OUTLINE: u16 = 1;
const SHADOW: u16 = 2;
const FILL: u16 = 3;
const LEFTMOST_OUTLINE: u16 = 4;

/// The colour for each value that a pixel can show.
type Palette = [u32; 8];

const fn palette(outline: u32, shadow: u32, fill: u32) -> Palette {
    [0, outline, shadow, fill, outline, over(outline, outline), over(outline, shadow), 0]
}

/// What four pixels show: three bits for the first, then two for each, then four that are clear.
/// That makes it the place of their [`FACTORS`] in bytes.
type Quad = u16;

const fn quad_shift(column: usize) -> usize {
    10 - 2 * (column % 4)
}

const fn shown_in(quad: Quad, column: usize) -> usize {
    (quad >> quad_shift(column)) as usize & if column.is_multiple_of(4) { 7 } else { 3 }
}

/// For each quad's pixels, in both halves, how much of what is under them shows. A fill's is negative.
static FACTORS: Factors = {
    let (palette, mut factors, mut index) = (palette(OUTLINE_COLOR.to_pixel(), 0xff00_0000, 0), [0; _], 0);
    while index < 4 * 512 {
        let shown = shown_in((index / 4 * 16) as Quad, index);
        let factor = lanes::EXACT_Q15[255 - (palette[shown] >> 24) as usize] as u32 * 0x0001_0001;
        (factors[index], index) = (if shown == FILL as usize { 1 << 31 } else { factor }, index + 1);
    }
    Factors(factors)
};

#[repr(align(16))]
struct Factors([u32; 4 * 512]);

/// A glyph with its outline and shadow.
#[derive(Clone, Copy)]
pub(crate) struct OutlinedGlyph {
    /// Two quads a row, and what it adds to the first of the next cell.
    rows: [[Quad; 3]; CELL_HEIGHT],
    leaves_body: bool,
    ninth_column_leaves_body: bool,
}

impl OutlinedGlyph {
    pub const BLANK: Self = Self { rows: [[0; _]; _], leaves_body: false, ninth_column_leaves_body: false };

    /// From the rows of its fill, 7 pixels wide with the leftmost in the low bit.
    pub const fn new(fill: &[u8; CELL_HEIGHT - 2]) -> Self {
        const fn filled(fill: &[u8], y: usize) -> u32 {
            if y > 0 && y <= fill.len() { (fill[y - 1] as u32 & 0x7f) << 1 } else { 0 }
        }
        let (mut glyph, mut y) = (Self::BLANK, 0);
        while y < CELL_HEIGHT {
            let (above, own) = (filled(fill, y.wrapping_sub(1)), filled(fill, y));
            let (near, mut x) = (above | own | filled(fill, y + 1), 0);
            while x <= CELL_WIDTH {
                let shown = match 1 << x {
                    bit if own & bit != 0 => FILL,
                    bit if above << 1 & bit != 0 => SHADOW,
                    bit if (near << 1 | near | near >> 1) & bit == 0 => 0,
                    1 => LEFTMOST_OUTLINE,
                    _ => OUTLINE,
                };
                glyph.rows[y][x / 4] |= shown << quad_shift(x);
                x += 1;
            }
            if y < BODY.start || y >= BODY.end {
                glyph.leaves_body |= near != 0;
                glyph.ninth_column_leaves_body |= glyph.rows[y][2] != 0;
            }
            y += 1;
        }
        glyph
    }
}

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
    /// `rows` of the cell must be readable and writable, if its first were at `first`.
    #[inline(always)]
    unsafe fn draw_rows<S: Simd>(self, simd: S, first: *mut u32, stride: usize, rows: Range<usize>, brush: Shade) {
        for y in rows {
            for x in (0..CELL_WIDTH).step_by(width::<S>()) {
                // SAFETY: the caller's promise, and a vector is no wider than a cell.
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
    dispatch!(target.level.at_most_256_bits(), simd => draw_line(simd, target, glyphs, corner, &palette));
}

#[inline(always)]
fn draw_line<'a, S: Simd>(
    simd: S,
    target: &mut Target,
    mut glyphs: impl Iterator<Item = &'a OutlinedGlyph>,
    corner: Point,
    palette: &Palette,
) {
    if const { width::<S>() > CELL_WIDTH } {
        unreachable!("a vector is no wider than a cell");
    }
    let (bounds, stride, shade) = (Rect::from(target.size()), target.grid().stride(), Shade::of(palette));
    let mut place = Rect::new(corner.x, corner.y, CELL_WIDTH as u32, CELL_HEIGHT as u32);
    let shown = Rect { x: 0, ..place }.intersection(bounds);
    if shown.is_empty() {
        return;
    }
    let rows = (shown.y - corner.y) as usize..((shown.bottom() - corner.y) as usize).min(CELL_HEIGHT);
    let (has_body, columns) =
        (rows.start <= BODY.start && rows.end >= BODY.end, 0..=bounds.right() - CELL_WIDTH as i32);
    let first_row = target.as_mut_ptr().wrapping_offset(corner.y as isize * stride as isize);
    let mut previous = &OutlinedGlyph::BLANK;
    loop {
        let glyph = glyphs.next();
        let cell = Cell { glyph: glyph.unwrap_or(&OutlinedGlyph::BLANK), previous };
        match shade.filter(|_| columns.contains(&place.x)) {
            // SAFETY: these rows of the cell are on the target.
            Some(shade) => unsafe {
                let first = first_row.wrapping_add(place.x as usize);
                if has_body && !(cell.glyph.leaves_body | previous.ninth_column_leaves_body) {
                    cell.draw_rows(simd, first, stride, BODY, shade);
                } else {
                    cell.draw_rows(simd, first, stride, rows.clone(), shade);
                }
            },
            None => cell.draw_clipped(simd, target, place, palette),
        }
        let Some(glyph) = glyph else { return };
        (previous, place.x) = (glyph, place.x.saturating_add(CELL_WIDTH as i32));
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
