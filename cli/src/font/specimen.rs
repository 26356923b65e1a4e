//! A picture that shows off a font.

use multiplane::text::{Font, TextStyle};
use multiplane::{Color, Image, Point, Rect};

const PAPER: Color = Color::hex(0x2b3045);
const MARGIN: i32 = 4;

/// The characters that a full specimen shows.
pub fn chart(font: &Font) -> Vec<char> {
    font.characters().map(|(character, _)| character).take(1024).collect()
}

/// A line of text above a chart of characters, 32 to a row.
pub fn picture(font: &Font, sample: &str, characters: &[char]) -> anyhow::Result<Image> {
    const COLUMNS: usize = 32;
    let style = TextStyle::new(font);
    let extent = style.measure(sample);
    let line = extent.bounds.union(extent.ink);
    let glyphs = characters.iter().filter_map(|&character| font.glyph(character));
    let cell = glyphs.clone().map(|glyph| glyph.ink()).fold(Rect::new(0, -1, 1, 1), Rect::union).inflated(1);
    let place = |index: usize| {
        let (column, row) = ((index % COLUMNS) as i32, (index / COLUMNS) as i32);
        Rect::at(Point::new(column * cell.width as i32, line.bottom() + MARGIN + row * cell.height as i32), cell.size())
    };
    let all = (0..characters.len()).map(place).fold(line, Rect::union).inflated(MARGIN);

    let mut image = Image::new(all.width, all.height)?;
    let mut canvas = image.canvas();
    canvas.clear(PAPER);
    canvas.write(sample, Point::ZERO - all.corner(), &style);
    for (index, glyph) in glyphs.enumerate() {
        let corner = place(index).corner() - all.corner();
        if (index + index / COLUMNS).is_multiple_of(2) {
            canvas.fill_rect(Rect::at(corner, cell.size()), Color::WHITE.with_alpha(16));
        }
        glyph.draw(&mut canvas, corner - cell.corner(), Color::WHITE);
    }
    Ok(image)
}
