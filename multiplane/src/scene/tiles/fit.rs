//! How each picture sits in a layer's cells, which decides the quickest way to draw it.

use alloc::vec;
use alloc::vec::Vec;

use super::{Tile, TileArt};
use crate::kernel::CellSet;
use crate::{Alpha, Point, Size};

/// How a tile sits in its cell. The values have a bit in each half, which [`Fits::sort`] gathers.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u64)]
pub(super) enum Fit {
    Empty = 0,
    /// One opaque picture of the cell's size, as it is.
    Solid = 1,
    /// The same with holes.
    Cutout = 1 << 32,
    /// Translucent, flipped, moved, animated or of another size.
    Other = 1 << 32 | 1,
}

/// The fit of each tile that a layer has held, by its [bits](Tile::bits). The last is for all that are not upright.
#[derive(Clone)]
pub(super) struct Fits(Vec<Fit>);

/// The cells of a run, by their fit.
pub(super) struct Sorted {
    pub solid: CellSet,
    pub cutout: CellSet,
    pub other: CellSet,
}

impl Fits {
    pub fn new(pictures: usize) -> Self {
        let mut fits = vec![Fit::Other; pictures + 2];
        fits[0] = Fit::Empty;
        Self(fits)
    }

    pub fn note(&mut self, index: usize, art: &TileArt, cell: Size) {
        if art.sprite.size() == cell && art.offset == Point::ZERO && !art.is_animated() {
            self.0[index + 1] = match art.sprite.alpha() {
                Alpha::Opaque => Fit::Solid,
                Alpha::Cutout => Fit::Cutout,
                Alpha::Translucent => Fit::Other,
            };
        }
    }

    #[inline(always)]
    pub fn of(&self, tile: Option<Tile>) -> Fit {
        self.0.len().checked_sub(1).map_or(Fit::Other, |last| self.0[last.min(Tile::bits(tile) as usize)])
    }

    /// Sorts up to 64 cells. Their fits cannot be predicted, so there is no branch on them.
    #[inline]
    pub fn sort(&self, tiles: &[Option<Tile>]) -> Sorted {
        let (mut low, mut high) = (0, 0);
        for half in tiles.chunks(32).rev() {
            let gather = |tiles: &[Option<Tile>]| tiles.iter().rfold(0, |bits, &tile| bits * 2 + self.of(tile) as u64);
            // In fours, so that each cell does not wait for the one before.
            let (fours, rest) = half.as_chunks::<4>();
            let bits = fours.iter().rfold(gather(rest), |bits, four| bits * 16 + gather(four));
            (low, high) = (low << 32 | bits & 0xffff_ffff, high << 32 | bits >> 32);
        }
        Sorted { solid: CellSet(low & !high), cutout: CellSet(high & !low), other: CellSet(low & high) }
    }
}
