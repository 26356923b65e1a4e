//! Reads a sheet of glyphs while the crate compiles, so that only their bits reach a program.
//!
//! A sheet is bands of glyphs side by side, with `#` for ink, `.` for paper and spaces between.
//! `;` starts a comment.

/// The `GLYPHS` glyphs of `sheet`, a byte a row, with the leftmost pixel in the low bit.
pub(super) const fn read<const GLYPHS: usize, const ROWS: usize>(sheet: &[u8], width: usize) -> [[u8; ROWS]; GLYPHS] {
    let mut glyphs = [[0; ROWS]; GLYPHS];
    let (mut first_of_band, mut band_pixels, mut x, mut y) = (0, 0, 0, 0);
    let (mut rest, mut in_comment) = (sheet, false);
    while let [symbol, after @ ..] = rest {
        rest = after;
        match symbol {
            b'\n' if x == 0 => in_comment = false,
            b'\n' => {
                assert!(x % width == 0 && (y == 0 || x == band_pixels), "a row has too many or too few pixels");
                (band_pixels, x, y, in_comment) = (x, 0, (y + 1) % ROWS, false);
                if y == 0 {
                    first_of_band += band_pixels / width;
                }
            }
            _ if in_comment => {}
            b';' => in_comment = true,
            b'#' | b'.' => {
                glyphs[first_of_band + x / width][y] |= ((*symbol == b'#') as u8) << (x % width);
                x += 1;
            }
            _ => assert!(symbol.is_ascii_whitespace(), "a pixel is `#` or `.`"),
        }
    }
    assert!(first_of_band == GLYPHS, "the sheet has too few glyphs or rows");
    glyphs
}
