//! What one cell holds.

use core::fmt;
use core::num::NonZeroU32;

use crate::Flip;

const HORIZONTAL: u32 = 1 << 31;
const VERTICAL: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;
const SIXTHS_SHIFT: u32 = 27;
/// The bits that hold the index plus one.
const NUMBER: u32 = (1 << SIXTHS_SHIFT) - 1;

/// An index into a [`Tileset`](super::Tileset), and how that picture is flipped. An `Option<Tile>`
/// takes four bytes.
///
/// ```
/// use multiplane::{Flip, scene::Tile};
///
/// let tile = Tile::new(7).with_flip(Flip::HORIZONTAL);
/// assert_eq!((tile.index(), tile.flip()), (7, Flip::HORIZONTAL));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tile(NonZeroU32);

impl Tile {
    /// The picture at `index`, as it is. An index that the tileset lacks draws nothing.
    #[inline]
    pub const fn new(index: usize) -> Self {
        let index = if index < NUMBER as usize { index as u32 } else { NUMBER - 1 };
        Self(NonZeroU32::MIN.saturating_add(index))
    }

    /// Sets the flip. The picture keeps its bottom-left corner.
    #[must_use]
    #[inline]
    pub const fn with_flip(self, flip: Flip) -> Self {
        let bits =
            flip.horizontal as u32 * HORIZONTAL + flip.vertical as u32 * VERTICAL + flip.diagonal as u32 * DIAGONAL;
        self.with_bits(HORIZONTAL | VERTICAL | DIAGONAL, bits)
    }

    /// Turns the flipped picture clockwise about its middle by 0 to 3 times 60°, for a hexagonal grid.
    /// With [`Flip::BOTH`], a half turn, that makes all six.
    #[must_use]
    #[inline]
    pub const fn with_sixths(self, sixths: u32) -> Self {
        self.with_bits(3 << SIXTHS_SHIFT, (sixths % 4) << SIXTHS_SHIFT)
    }

    /// The place of its picture in the tileset.
    #[inline]
    pub const fn index(self) -> usize {
        (self.0.get() & NUMBER) as usize - 1
    }

    /// How the picture is flipped.
    #[inline]
    pub const fn flip(self) -> Flip {
        let bits = self.0.get();
        Flip { horizontal: bits & HORIZONTAL != 0, vertical: bits & VERTICAL != 0, diagonal: bits & DIAGONAL != 0 }
    }

    /// The sixths of a turn that the picture is turned by.
    #[inline]
    pub const fn sixths(self) -> u32 {
        self.pose() & 3
    }

    /// Its flip and turn as one number, below 32.
    #[inline]
    pub(super) const fn pose(self) -> u32 {
        self.0.get() >> SIXTHS_SHIFT
    }

    /// 0 for no tile, and one more than the index for an upright one. Any other is above all those.
    #[inline(always)]
    pub(super) fn bits(tile: Option<Self>) -> u32 {
        tile.map_or(0, |tile| tile.0.get())
    }

    /// Whether it is neither flipped nor turned.
    #[inline]
    pub(super) const fn is_upright(self) -> bool {
        self.pose() == 0
    }

    #[inline]
    const fn with_bits(self, mask: u32, bits: u32) -> Self {
        Self(NonZeroU32::new(self.0.get() & !mask | bits).expect("the index bits are never all 0"))
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tuple = f.debug_tuple("Tile");
        tuple.field(&self.index());
        if !self.is_upright() {
            tuple.field(&self.flip()).field(&self.sixths());
        }
        tuple.finish()
    }
}
