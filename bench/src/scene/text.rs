//! A frame full of debug text.

use std::array;
use std::ops::RangeInclusive;

use multiplane::text::Align;
use multiplane::{Image, Paint, Point, Size};

use super::{Content, Placed, Scene, Stage};

const GLYPH: Size = Size::new(9, 16);
const ADVANCE: u32 = 8;
const LINE_HEIGHT: u32 = 13;
/// Printable ASCII but the space, which would be no work.
const CHARACTERS: RangeInclusive<u8> = b'!'..=b'~';

/// One frame's text, in both the forms that engines take.
pub struct Page {
    pub text: String,
    pub corner: Point,
    pub glyphs: Vec<Placed<Point>>,
}

impl Stage<'_> {
    pub fn text(mut self) -> Scene {
        let pages = Box::new(array::from_fn(|frame| self.page(Point::new(-(frame as i32), -(frame as i32) / 2))));
        Scene::new(self.size, CHARACTERS.map(glyph).collect(), Paint::DEFAULT, Content::Text(pages))
    }

    fn page(&mut self, corner: Point) -> Page {
        let mut page = Page { text: String::new(), corner, glyphs: Vec::new() };
        for y in (corner.y..self.size.height as i32).step_by(LINE_HEIGHT as usize) {
            for x in (corner.x..self.size.width as i32).step_by(ADVANCE as usize) {
                let character = self.rng.u8(CHARACTERS);
                page.text.push(character.into());
                page.glyphs.push(Placed { picture: (character - CHARACTERS.start()).into(), place: Point::new(x, y) });
            }
            page.text.push('\n');
        }
        page
    }
}

fn glyph(character: u8) -> Image {
    let mut picture = Image::new(GLYPH.width, GLYPH.height).expect("a glyph is small");
    picture.canvas().text(char::from(character), (0, 0), Align::Left);
    picture
}
