//! Cells of bits as an array in C or Rust. A word holds its pixels from one end to the other, as a byte does.

mod read;
mod write;

pub use read::read;
pub use write::write;

use crate::Size;

/// What two 32-bit words hold.
const WORD_CELL: Size = Size::new(8, 8);
