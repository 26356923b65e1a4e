//! One glyph as it is edited.

use std::collections::HashMap;

use multiplane::text::{Font, Glyph};
use multiplane::{Image, Point, Rect};

pub const INK: u32 = u32::MAX;
pub const PAPER: u32 = 0;

/// Points count from the pen at the top of the line, so that moving the baseline moves no pixel.
#[derive(Clone, PartialEq)]
pub struct Drawing {
    /// Those that are not transparent.
    pixels: HashMap<Point, u32>,
    /// The box that the glyph's file gave it, which it keeps while that holds its pixels.
    stored: Rect,
    pub advance: i32,
}

impl Drawing {
    pub fn blank(advance: i32, height: i32) -> Self {
        Self { pixels: HashMap::new(), stored: Rect::spanning(0..advance, 0..height), advance }
    }

    pub fn of(glyph: Glyph, ascent: i32) -> Self {
        let mut drawing = Self { stored: glyph.bounds().translated((0, ascent)), ..Self::blank(glyph.advance, 0) };
        points(glyph.ink()).for_each(|point| drawing.set(point + Point::new(0, ascent), glyph.pixel(point)));
        drawing
    }

    pub fn insert_into(&self, font: &mut Font, character: char) -> anyhow::Result<()> {
        let bounds = self.stored.union(self.ink());
        let pixels = points(bounds).map(|point| self.get(point)).collect();
        let image = Image::from_pixels(pixels, bounds.width, bounds.height)?;
        font.insert_image(character, &image, bounds.corner() - Point::new(0, font.metrics.ascent), self.advance)?;
        Ok(())
    }

    pub fn get(&self, point: Point) -> u32 {
        self.pixels.get(&point).copied().unwrap_or(PAPER)
    }

    pub fn set(&mut self, point: Point, pixel: u32) {
        match pixel {
            PAPER => self.pixels.remove(&point),
            _ => self.pixels.insert(point, pixel),
        };
    }

    /// The pixels that can be edited: the glyph's part of a line `height` high, and whatever overhangs that.
    pub fn frame(&self, height: i32) -> Rect {
        Rect::spanning(0..self.advance.max(1), 0..height.max(1)).union(self.stored).union(self.ink())
    }

    pub fn clear(&mut self) {
        self.pixels.clear();
    }

    pub fn invert(&mut self, frame: Rect) {
        points(frame).for_each(|point| self.set(point, (255 - (self.get(point) >> 24)) * 0x0101_0101));
    }

    pub fn shift(&mut self, by: Point) {
        self.move_pixels(|point| point + by);
    }

    /// The ink turns over where it lies.
    pub fn flip_across(&mut self) {
        let ink = self.ink();
        self.move_pixels(|Point { x, y }| Point::new(ink.x + ink.right() - 1 - x, y));
    }

    pub fn flip_down(&mut self) {
        let ink = self.ink();
        self.move_pixels(|Point { x, y }| Point::new(x, ink.y + ink.bottom() - 1 - y));
    }

    /// Sets the pixels that are like the one at `start`, and joined to it by their sides.
    pub fn fill(&mut self, start: Point, pixel: u32, frame: Rect) {
        let (old, mut open) = (self.get(start), vec![start]);
        while let Some(point) = open.pop() {
            if old != pixel && frame.contains(point) && self.get(point) == old {
                self.set(point, pixel);
                open.extend([(1, 0), (-1, 0), (0, 1), (0, -1)].map(|step| point + Point::from(step)));
            }
        }
    }

    /// The rows as a packed font has them, in 32-bit words. A small glyph fills a cell of 8×8.
    pub fn words(&self, frame: Rect) -> Vec<u32> {
        let cell = Rect::new(frame.x, frame.y, frame.width.next_multiple_of(8), frame.height.max(8));
        let bits: Vec<bool> = points(cell).map(|point| self.get(point) >> 24 >= 128).collect();
        bits.chunks(32).map(|word| (0..).zip(word).map(|(bit, &is_set)| u32::from(is_set) << bit).sum()).collect()
    }

    fn ink(&self) -> Rect {
        self.pixels.keys().map(|point| Rect::new(point.x, point.y, 1, 1)).fold(Rect::default(), Rect::union)
    }

    fn move_pixels(&mut self, to: impl Fn(Point) -> Point) {
        self.pixels = self.pixels.drain().map(|(point, pixel)| (to(point), pixel)).collect();
    }
}

/// Row by row.
pub fn points(rect: Rect) -> impl Iterator<Item = Point> {
    rect.rows().flat_map(move |y| rect.columns().map(move |x| Point::new(x, y)))
}
