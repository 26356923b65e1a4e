//! The job for a line of 1-bit glyphs with a black outline and shadow, in one pass over the target.
//!
//! A glyph's outline is 9 pixels wide and glyphs are 8 apart, so the line is cut into cells of 8,
//! each with one glyph and the last column of the one before.

use fearless_simd::prelude::*;

use super::Target;
use super::aligned::Constant;
use super::brush::{Brush, Over};
use super::lanes::{Channels, Pixels, width};
use super::pipeline::{draw_row, draw_vector};
use crate::color::{over, product};
use crate::{Color, Point, Rect};

/// The colour of an outline.
pub(crate) const OUTLINE: Color = Color::BLACK.with_alpha(84);

/// The rows of a glyph, 7 pixels wide with the leftmost in the low bit.
pub(crate) type Fill = [u8; 12];

const CELL_WIDTH: u32 = 8;
const CELL_HEIGHT: u32 = 14;

/// Draws the glyphs at `indices` of `fills` in a line, the first outline's corner at `corner`.
pub(crate) fn outlined_text(
    target: &mut Target,
    fills: &[Fill],
    indices: impl Iterator<Item = usize>,
    corner: Point,
    tint: Color,
) {
    let fills = indices.map(|index| &fills[index]).chain([&[0; 12]]);
    let palette = Palette::new(tint);
    fearless_simd::dispatch!(target.level.at_most_256_bits().0, simd => draw_line(simd, target, fills, corner, palette));
}

#[inline(always)]
fn draw_line<'a, S: Simd>(
    simd: S,
    target: &mut Target,
    fills: impl Iterator<Item = &'a Fill>,
    corner: Point,
    palette: Palette,
) {
    if const { width::<S>() > CELL_WIDTH as usize } {
        unreachable!("a vector is no wider than a cell");
    }
    let (mut spill, mut rect) = (Spill::default(), Rect::new(corner.x, corner.y, CELL_WIDTH, CELL_HEIGHT));
    let (bounds, stride) = (Rect::from(target.size()), target.grid().stride());
    // The columns at which a cell is wholly on the target.
    let inside =
        if palette.is_opaque() && bounds.encloses(Rect { x: 0, ..rect }) { 0..bounds.right() - 7 } else { 0..0 };
    for fill in fills {
        let cell = Cell::new(simd, fill, &mut spill);
        if inside.contains(&rect.x) {
            let first = target.as_mut_ptr().wrapping_add(rect.y as usize * stride + rect.x as usize);
            // SAFETY: the cell is wholly on the target.
            unsafe { cell.draw_opaque(simd, first, stride, palette.fill) };
        } else {
            cell.draw_clipped(simd, target, rect, palette);
        }
        rect.x = rect.x.saturating_add_unsigned(CELL_WIDTH);
    }
}

/// A byte a row, of which only the low bit is used: the ninth column of a glyph.
#[derive(Default)]
struct Spill {
    outline: u128,
    shadow: u128,
}

/// What a cell's pixels show.
struct Cell {
    /// From the low byte up, the pixels of each row that have an outline, a shadow, a fill and two outlines.
    rows: [u32; 16],
    /// A byte a row, which is not 0 if the row has any of them.
    used: u128,
}

impl Cell {
    #[inline(always)]
    fn new<S: Simd>(simd: S, fill: &Fill, spill: &mut Spill) -> Self {
        const LOW_BITS: u128 = u128::MAX / 255;
        let mut bytes = [0; 16];
        bytes[1..=fill.len()].copy_from_slice(fill);
        let left = u128::from_le_bytes(bytes) & !(LOW_BITS << 7);
        let (right, beyond) = ((left & !(LOW_BITS << 6)) << 2, left >> 6 & LOW_BITS);
        let thicken = |rows: u128| rows | rows << 8 | rows >> 8;
        let own = thicken(left | left << 1 | right);
        let before = core::mem::replace(spill, Spill { outline: thicken(beyond), shadow: beyond << 8 });
        let planes = [own | before.outline, right << 8 | before.shadow, left << 1, own & before.outline];

        let [outline, shadow, fill, twice] =
            planes.map(|plane| fearless_simd::u8x16::simd_from(simd, plane.to_le_bytes()));
        let (even, odd) = (outline.interleave(fill), shadow.interleave(twice));
        let (upper, lower) = (even.0.interleave(odd.0), even.1.interleave(odd.1));
        let rows: [[u8; 16]; 4] = [*upper.0, *upper.1, *lower.0, *lower.1];
        Self { rows: bytemuck::cast::<_, [u32; 16]>(rows).map(u32::from_le), used: planes[0] }
    }

    /// With an opaque tint only the outline needs arithmetic, and that by a constant.
    ///
    /// # Safety
    /// The cell's rows must be readable and writable at `first`, `stride` pixels apart.
    #[inline(always)]
    unsafe fn draw_opaque<S: Simd>(&self, simd: S, first: *mut u32, stride: usize, fill: u32) {
        // Most glyphs have nothing in the top row or the bottom two.
        let (top, bottom) = (usize::from(self.used as u8 == 0), if self.used >> (12 * 8) == 0 { 12 } else { 14 });
        for (y, &row) in self.rows.iter().enumerate().take(if self.used == 0 { 0 } else { bottom }).skip(top) {
            for x in (0..CELL_WIDTH as usize).step_by(width::<S>()) {
                let shade = &SHADES[(row >> 24 & 1) as usize];
                // SAFETY: the caller's promise, and a vector is no wider than a cell.
                unsafe {
                    draw_vector(simd, first.add(y * stride + x), lane_bits(simd, row, x), Opaque { shade, x, fill })
                };
            }
        }
    }

    #[inline(always)]
    fn draw_clipped<S: Simd>(&self, simd: S, target: &mut Target, cell: Rect, palette: Palette) {
        let rect = cell.intersection(target.size().into());
        for y in rect.rows() {
            for x in rect.columns().step_by(width::<S>()) {
                let bits = lane_bits(simd, self.rows[(y - cell.y) as usize], (x - cell.x) as usize);
                let count = width::<S>().min((rect.right() - x) as usize);
                // SAFETY: these pixels are on the target, and a constant never runs out.
                unsafe {
                    draw_row(
                        simd,
                        target.row_from(x as usize, y as usize),
                        count,
                        Constant::<S>(palette.pixels::<S>(bits)),
                        Over,
                    )
                };
            }
        }
    }
}

/// A row of a cell from column `x` on, with each lane's bit at the top of each byte.
#[inline(always)]
fn lane_bits<S: Simd>(simd: S, row: u32, x: usize) -> Pixels<S> {
    Pixels::<S>::splat(simd, row >> x) * Pixels::<S>::from_fn(simd, |lane| 128 >> lane)
}

/// The lanes of [`lane_bits`] that have an outline, a shadow, a fill and two outlines.
#[inline(always)]
fn planes<S: Simd>(bits: Pixels<S>) -> [S::mask32s; 4] {
    let bits: S::i32s = bits.bitcast();
    [(bits << 24).simd_lt(0), (bits << 16).simd_lt(0), (bits << 8).simd_lt(0), bits.simd_lt(0)]
}

#[derive(Clone, Copy)]
struct Palette {
    outline: u32,
    shadow: u32,
    fill: u32,
}

impl Palette {
    fn new(tint: Color) -> Self {
        let [outline, shadow, fill] = [OUTLINE, Color::BLACK, Color::WHITE].map(|color| color.tinted(tint).to_pixel());
        Self { outline, shadow, fill }
    }

    fn is_opaque(self) -> bool {
        self.fill >= 0xff00_0000
    }

    #[inline(always)]
    fn pixels<S: Simd>(self, bits: Pixels<S>) -> Pixels<S> {
        let (simd, [outline, shadow, fill, twice]) = (bits.token(), planes::<S>(bits));
        let once = outline.select(Pixels::<S>::splat(simd, self.outline), Pixels::<S>::splat(simd, 0));
        let once = shadow.select(Pixels::<S>::splat(simd, self.shadow), once);
        let doubled = shadow.select(
            Pixels::<S>::splat(simd, over(self.outline, self.shadow)),
            Pixels::<S>::splat(simd, over(self.outline, self.outline)),
        );
        fill.select(Pixels::<S>::splat(simd, self.fill), twice.select(doubled, once))
    }
}

/// For each column, an outline's pixel and the factor by which it darkens, in both halves.
struct Shade {
    pixels: [u32; 8],
    factors: [u32; 8],
}

/// With one outline in the first column, and with two.
static SHADES: [Shade; 2] = [Shade::new(OUTLINE.to_pixel()), Shade::new(over(OUTLINE.to_pixel(), OUTLINE.to_pixel()))];

impl Shade {
    const fn new(first: u32) -> Self {
        let mut shade = Self { pixels: [OUTLINE.to_pixel(); 8], factors: [Self::factor(OUTLINE.to_pixel()); 8] };
        (shade.pixels[0], shade.factors[0]) = (first, Self::factor(first));
        shade
    }

    /// The 32,768ths that give exactly `round(d * (255 - alpha) / 255)` for every `d`.
    const fn factor(pixel: u32) -> u32 {
        let rest = 255 - (pixel >> 24);
        let (mut factor, mut d) = (rest * 32768 / 255, 0);
        while d < 256 {
            let is_exact = (d * factor + 16384) >> 15 == product(d as u8, rest as u8) as u32;
            (factor, d) = if is_exact { (factor, d + 1) } else { (factor + 1, 0) };
        }
        factor * 0x0001_0001
    }
}

/// Takes [`lane_bits`] as its source.
#[derive(Clone, Copy)]
struct Opaque {
    shade: &'static Shade,
    x: usize,
    fill: u32,
}

impl Brush for Opaque {
    #[inline(always)]
    fn mix<S: Simd>(self, bits: Pixels<S>, under: Pixels<S>) -> Pixels<S> {
        let (simd, [outline, shadow, fill, _]) = (bits.token(), planes::<S>(bits));
        let columns = self.x..self.x + width::<S>();
        let factors = Pixels::<S>::from_slice(simd, &self.shade.factors[columns.clone()]).bitcast();
        let shaded = Channels::<S>::of(under).scaled(factors).pixels()
            + Pixels::<S>::from_slice(simd, &self.shade.pixels[columns]);
        let behind = shadow.select(Pixels::<S>::splat(simd, 0xff00_0000), outline.select(shaded, under));
        fill.select(Pixels::<S>::splat(simd, self.fill), behind)
    }
}
