//! The job for a line of 1-bit glyphs with a black outline and shadow, in one pass over the target.
//!
//! A glyph's outline is 9 pixels wide and glyphs are 8 apart, so the line is cut into cells of 8,
//! each with one glyph and the last column of the one before.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u32x4};

use super::Target;
use super::aligned::Constant;
use super::brush::{Brush, Over};
use super::dispatch;
use super::lanes::{self, Channels, Pixels, select_by_sign, width};
use super::pipeline::{draw_row, draw_vector};
use crate::color::over;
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
    dispatch!(target.level.at_most_256_bits(), simd => draw_line(simd, target, fills, corner, palette));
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
    let mut spill = Spill { outline: u8x16::splat(simd, 0), shadow: u8x16::splat(simd, 0) };
    let mut rect = Rect::new(corner.x, corner.y, CELL_WIDTH, CELL_HEIGHT);
    let (bounds, stride) = (Rect::from(target.size()), target.grid().stride());
    // The columns at which a cell is wholly on the target.
    let inside =
        if palette.is_opaque() && bounds.encloses(Rect { x: 0, ..rect }) { 0..bounds.right() - 7 } else { 0..0 };
    let mut fills = fills.peekable();
    let mut run = [Cell::default(); 32];
    while fills.peek().is_some() {
        let (first, mut count) =
            (target.as_mut_ptr().wrapping_offset((i64::from(rect.y) * stride as i64 + i64::from(rect.x)) as isize), 0);
        while count < run.len()
            && let Some(fill) = fills.next_if(|_| inside.contains(&rect.x))
        {
            run[count] = Cell::new(simd, fill, &mut spill);
            (count, rect.x) = (count + 1, rect.x + CELL_WIDTH as i32);
        }
        if count > 0 {
            // SAFETY: these cells are wholly on the target.
            unsafe { draw_opaque(simd, &run[..count], first, stride, palette.fill) };
        } else if let Some(fill) = fills.next() {
            Cell::new(simd, fill, &mut spill).draw_clipped(simd, target, rect, palette);
            rect.x = rect.x.saturating_add_unsigned(CELL_WIDTH);
        }
    }
}

/// Draws cells side by side with an opaque tint. Only the outline needs arithmetic then, and that
/// by a constant.
///
/// # Safety
/// The cells' rows must be readable and writable at `first`, `stride` pixels apart.
#[inline(always)]
unsafe fn draw_opaque<S: Simd>(simd: S, cells: &[Cell], first: *mut u32, stride: usize, fill: u32) {
    let draw = {
        #[inline(always)]
        |index: usize, cell: &Cell, y: usize| {
            let shade = &SHADES[usize::from(cell.doubled[y] & 1)];
            for x in (0..CELL_WIDTH as usize).step_by(width::<S>()) {
                let offset = y * stride + index * CELL_WIDTH as usize + x;
                // SAFETY: the caller's promise, and a vector is no wider than a cell.
                unsafe {
                    draw_vector(simd, first.add(offset), lane_bits(simd, cell.rows[y], x), Opaque { shade, x, fill })
                };
            }
        }
    };
    for y in 1..12 {
        for (index, cell) in cells.iter().enumerate() {
            lanes::prefetch(first.wrapping_add((y + 2) * stride + index * CELL_WIDTH as usize));
            draw(index, cell, y);
        }
    }
    // Few glyphs reach the other rows.
    for y in [0, 12, 13] {
        let mut used = (0..).zip(cells).fold(0u32, |used, (index, cell)| used | u32::from(cell.rows[y] != 0) << index);
        while used != 0 {
            let index = used.trailing_zeros() as usize;
            draw(index, &cells[index], y);
            used &= used - 1;
        }
    }
}

/// A byte a row, of which only the low bit is used: the ninth column of a glyph.
struct Spill<S: Simd> {
    outline: u8x16<S>,
    shadow: u8x16<S>,
}

/// What a cell's pixels show.
#[derive(Clone, Copy, Default)]
struct Cell {
    /// From the low byte up, the pixels of each row that have an outline, a shadow, a fill and two outlines.
    rows: [u32; 16],
    /// The top byte of each row again, so that a row can go straight from memory into every lane.
    doubled: [u8; 16],
}

impl Cell {
    #[inline(always)]
    fn new<S: Simd>(simd: S, fill: &Fill, spill: &mut Spill<S>) -> Self {
        let words: [u32; 3] = bytemuck::cast(*fill);
        let left =
            u32x4::simd_from(simd, [words[0], words[1], words[2], 0]).to_bytes().shift_elements_right::<1>(0) & 0x7f;
        let (middle, beyond) = (left + left, left >> 6);
        let right = middle + middle;
        let own = thicken(left | middle | right);
        let before =
            core::mem::replace(spill, Spill { outline: thicken(beyond), shadow: beyond.shift_elements_right::<1>(0) });
        let (outline, shadow, twice) =
            (own | before.outline, right.shift_elements_right::<1>(0) | before.shadow, own & before.outline);

        let (even, odd) = (outline.interleave(middle), shadow.interleave(twice));
        let (upper, lower) = (even.0.interleave(odd.0), even.1.interleave(odd.1));
        Self { rows: bytemuck::cast([*upper.0, *upper.1, *lower.0, *lower.1]), doubled: *twice }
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

/// Each row joined with those above and below it.
#[inline(always)]
fn thicken<S: Simd>(rows: u8x16<S>) -> u8x16<S> {
    rows | rows.shift_elements_left::<1>(0) | rows.shift_elements_right::<1>(0)
}

/// A row of a cell from column `x` on, with each lane's bit at the top of each byte.
#[inline(always)]
fn lane_bits<S: Simd>(simd: S, row: u32, x: usize) -> Pixels<S> {
    Pixels::<S>::splat(simd, row >> x) * Pixels::<S>::from_fn(simd, |lane| 128 >> lane)
}

/// The outline, shadow, fill and second outline of [`lane_bits`], each in the lanes' top bits.
#[inline(always)]
fn planes<S: Simd>(bits: Pixels<S>) -> [Pixels<S>; 4] {
    [bits << 24, bits << 16, bits << 8, bits]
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
        let color = {
            #[inline(always)]
            |pixel| Pixels::<S>::splat(simd, pixel)
        };
        let once = select_by_sign::<S>(
            shadow,
            color(self.shadow),
            select_by_sign::<S>(outline, color(self.outline), color(0)),
        );
        let doubled = select_by_sign::<S>(
            shadow,
            color(over(self.outline, self.shadow)),
            color(over(self.outline, self.outline)),
        );
        select_by_sign::<S>(fill, color(self.fill), select_by_sign::<S>(twice, doubled, once))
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

    const fn factor(pixel: u32) -> u32 {
        lanes::EXACT_Q15[255 - (pixel >> 24) as usize] as u32 * 0x0001_0001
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
        let behind = select_by_sign::<S>(
            shadow,
            Pixels::<S>::splat(simd, 0xff00_0000),
            select_by_sign::<S>(outline, shaded, under),
        );
        select_by_sign::<S>(fill, Pixels::<S>::splat(simd, self.fill), behind)
    }
}
