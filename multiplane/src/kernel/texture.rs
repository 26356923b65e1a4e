//! Pixels prepared for drawing many times.

use alloc::boxed::Box;
use alloc::vec;

use super::{Alpha, Blend, Grid, Ink, Target, blit};
use crate::{Flip, Point, Rect};

/// A picture cropped to its ink, and classified by its alpha.
#[derive(Clone, Debug)]
pub(crate) struct Texture {
    pixels: Box<[u32]>,
    /// Where the stored pixels lie in the picture.
    ink: Rect,
    stride: usize,
    alpha: Alpha,
}

impl Texture {
    /// Copies `picture`, with `forced_bits` set in every pixel.
    pub fn new(picture: Grid, forced_bits: u32) -> Self {
        let rows = || (0..picture.size().height).map(|y| picture.row(y));
        let is_ink = |pixel: &u32| pixel | forced_bits != 0;
        let ink_of = |(y, row): (i32, &[u32])| {
            Some(Rect::spanning(
                row.iter().position(is_ink)? as i32..row.iter().rposition(is_ink)? as i32 + 1,
                y..y + 1,
            ))
        };
        let ink = (0..).zip(rows()).filter_map(ink_of).fold(Rect::default(), Rect::union);
        let (width, stride) = (ink.width as usize, ink.width.next_multiple_of(8) as usize);
        let mut pixels = vec![0; stride * ink.height as usize].into_boxed_slice();
        let mut alpha = Alpha::Opaque;
        for (row, stored) in rows().skip(ink.y as usize).zip(pixels.chunks_exact_mut(stride.max(1))) {
            for (pixel, stored) in row[ink.x as usize..][..width].iter().zip(stored) {
                *stored = pixel | forced_bits;
                alpha = alpha.max(Alpha::of(*stored));
            }
        }
        Self { pixels, ink, stride, alpha }
    }

    #[inline]
    pub fn ink(&self) -> Rect {
        self.ink
    }

    /// The class of the pixels inside [`ink`](Self::ink).
    #[inline]
    pub fn alpha(&self) -> Alpha {
        self.alpha
    }

    /// The pixels inside [`ink`](Self::ink).
    #[inline]
    pub fn grid(&self) -> Grid<'_> {
        Grid::new(&self.pixels, self.ink.size(), self.stride).expect("the ink is no larger than the grid it came from")
    }

    /// The pixel at `point` of the picture; transparent outside it.
    #[inline]
    pub fn pixel(&self, point: Point) -> u32 {
        let (x, y) = (point.x.wrapping_sub(self.ink.x) as u32, point.y.wrapping_sub(self.ink.y) as u32);
        if x < self.ink.width && y < self.ink.height { self.pixels[y as usize * self.stride + x as usize] } else { 0 }
    }
}

/// A texture, and where its picture's corner goes.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub texture: &'a Texture,
    pub at: Point,
}

/// Draws each texture over the target, in order.
pub(crate) fn blit_textures(target: &mut Target, textures: &[Placed]) {
    for &Placed { texture, at } in textures {
        blit(target, texture.grid(), at + texture.ink.corner(), Flip::NONE, &Ink::plain(texture.alpha, Blend::Over));
    }
}
