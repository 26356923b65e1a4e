//! Tiny fonts, and pictures of text.

use multiplane::text::{Font, Glyph, Metrics, Picture, TextStyle};
use multiplane::{Bitmap, Canvas, Image, Point, Rect};

/// Adds a 1-bit glyph that stands on the baseline, from rows of `#` and `.`.
pub fn add(font: &mut Font, character: char, advance: i32, art: &str) {
    let rows: Vec<&str> = art.split_whitespace().collect();
    let byte = |pixels: &[u8]| pixels.iter().rev().fold(0, |byte, &pixel| byte << 1 | u8::from(pixel == b'#'));
    let bytes: Vec<u8> = rows.iter().flat_map(|row| row.as_bytes().chunks(8).map(byte)).collect();
    let picture = Picture::Bits(Bitmap::new(&bytes, rows[0].len() as u32, rows.len() as u32).unwrap());
    font.insert(character, Glyph { picture, offset: Point::new(0, -(rows.len() as i32)), advance }).unwrap();
}

/// Two rows high, with lines 3 apart. `i` advances 2, and `L`, `O`, `?` and the space 3.
pub fn tiny() -> Font {
    let mut font = Font::new(Metrics { ascent: 2, descent: 0, line_height: 3 });
    add(&mut font, 'i', 2, "# #");
    add(&mut font, 'L', 3, "#. ##");
    add(&mut font, 'O', 3, "## ##");
    add(&mut font, '?', 3, ".# #.");
    font.insert(' ', Glyph::blank(3)).unwrap();
    font
}

/// What `draw` leaves in `area` of an endless transparent canvas.
pub fn drawn(area: impl Into<Rect>, draw: impl FnOnce(&mut Canvas)) -> Image {
    let area = area.into();
    let mut image = Image::new(area.width, area.height).unwrap();
    draw(&mut image.canvas().scrolled(area.corner()));
    image
}

/// The text's picture, cropped to its bounds and its ink.
pub fn written(text: &str, style: &TextStyle) -> Image {
    let extent = style.measure(text);
    drawn(extent.bounds.union(extent.ink), |canvas| canvas.write(text, (0, 0), style))
}
