//! What each pixel of an outlined glyph shows, packed for looking up what it does to the target.
//!
//! Four pixels of a cell can look only so many ways, and a table has the effect of each way.

use core::ops::Range;

use crate::Color;
use crate::color::over;
use crate::kernel::lanes;

/// The colour of an outline.
pub(crate) const OUTLINE_COLOR: Color = Color::BLACK.with_alpha(84);

pub(super) const CELL_WIDTH: usize = 8;
pub(super) const CELL_HEIGHT: usize = 14;

/// Whether two cells can be drawn as one vector. Elsewhere, glyphs do without the memory for that.
pub(super) const HAS_COLUMNS: bool = cfg!(target_arch = "x86_64");
const COLUMN_WORDS: usize = if HAS_COLUMNS { CELL_HEIGHT.div_ceil(8) } else { 0 };

/// The rows that most glyphs stay within.
pub(super) const BODY: Range<usize> = 1..12;

// What a pixel shows. In a cell's first column, the values of two glyphs add up.
const OUTLINE: u16 = 1;
const SHADOW: u16 = 2;
pub(super) const FILL: u16 = 3;
const LEFTMOST_OUTLINE: u16 = 4;

/// The colour for each value that a pixel can show.
pub(super) type Palette = [u32; 8];

pub(super) const fn palette(outline: u32, shadow: u32, fill: u32) -> Palette {
    [0, outline, shadow, fill, outline, over(outline, outline), over(outline, shadow), 0]
}

/// What four pixels show: three bits for the first, then two for each, then four that are clear.
/// That makes it the place of their [`FACTORS`] in bytes.
pub(super) type Quad = u16;

const fn quad_shift(column: usize) -> usize {
    10 - 2 * (column % 4)
}

pub(super) const fn shown_in(quad: Quad, column: usize) -> usize {
    (quad >> quad_shift(column)) as usize & if column.is_multiple_of(4) { 7 } else { 3 }
}

/// For each value that a pixel can show, in both halves, how much of what is under it shows. A fill's is negative.
pub(super) const FACTOR_OF: Palette = {
    let (mut factors, mut shown) = (palette(OUTLINE_COLOR.to_pixel(), 0xff00_0000, 0), 0);
    while shown < factors.len() {
        (factors[shown], shown) =
            (lanes::EXACT_Q15[255 - (factors[shown] >> 24) as usize] as u32 * 0x0001_0001, shown + 1);
    }
    factors[FILL as usize] = 1 << 31;
    factors
};

/// Those of each quad's pixels.
pub(super) static FACTORS: Factors = {
    let (mut factors, mut index) = ([0; _], 0);
    while index < 4 * 512 {
        (factors[index], index) = (FACTOR_OF[shown_in((index / 4 * 16) as Quad, index)], index + 1);
    }
    Factors(factors)
};

#[repr(align(16))]
pub(super) struct Factors(pub [u32; 4 * 512]);

/// A glyph with its outline and shadow.
#[derive(Clone, Copy)]
pub(crate) struct OutlinedGlyph {
    /// Two quads a row, and what it adds to the first of the next cell.
    pub(super) rows: [[Quad; 3]; CELL_HEIGHT],
    /// The same by columns, with four bits a row.
    pub(super) columns: [[u32; 2 * CELL_WIDTH]; COLUMN_WORDS],
    pub(super) leaves_body: bool,
    pub(super) ninth_column_leaves_body: bool,
}

impl OutlinedGlyph {
    pub const BLANK: Self =
        Self { rows: [[0; _]; _], columns: [[0; _]; _], leaves_body: false, ninth_column_leaves_body: false };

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
                if HAS_COLUMNS {
                    glyph.columns[y / 8][x] |= (shown as u32) << (y % 8 * 4);
                }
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
