//! The debug font as an ordinary [`Font`].

use super::{ADVANCE, CELL, LINE_HEIGHT};
use crate::filter::Halo;
use crate::kernel::outlined::OUTLINE_COLOR;
use crate::text::builtin::DEBUG_FILLS;
use crate::text::{Font, FontStyle, Glyph, LimitError, Metrics, Picture};
use crate::{Bitmap, Color, Point};

const ASCENT: i32 = 11;

impl FontStyle {
    /// The look of debug text: a black outline at 33%, and a hard black shadow.
    pub const DEBUG: Self = Self {
        outline: Some(Halo::outline(OUTLINE_COLOR, 1)),
        shadow: Some(Halo { offset: Point::new(1, 1), ..Halo::outline(Color::BLACK, 0) }),
        ..Self::PLAIN
    };
}

impl Font {
    /// The font of [`Canvas::text`](crate::Canvas::text), to lay out, restyle or save. Each
    /// glyph's picture is a 9×16 sprite.
    pub fn debug() -> Self {
        fills().and_then(|font| font.styled(&FontStyle::DEBUG)).expect("the debug font is small")
    }
}

fn fills() -> Result<Font, LimitError> {
    let mut font =
        Font::new(Metrics { ascent: ASCENT, descent: CELL.height as i32 - ASCENT, line_height: LINE_HEIGHT });
    font.name = "Multiplane debug".into();
    for (character, fill) in (' '..).zip(&DEBUG_FILLS).chain([('\u{a0}', &DEBUG_FILLS[0])]) {
        let mut rows = [[0; 2]; CELL.height as usize];
        rows[1..].iter_mut().zip(fill).for_each(|(row, bits)| row[0] = bits << 1);
        let cell = Bitmap::new(rows.as_flattened(), CELL.width, CELL.height).expect("two bytes hold a row");
        let glyph = Glyph { picture: Picture::Bits(cell), offset: Point::new(0, -ASCENT), advance: ADVANCE };
        font.insert(character, glyph)?;
    }
    font.default_glyph = font.id('?');
    Ok(font)
}
