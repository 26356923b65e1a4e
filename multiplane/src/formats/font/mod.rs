//! Font files, in and out.
//!
//! Every reader makes the one [`Font`], and every writer takes it. A file is recognised by its
//! content, gzipped or not. What a writer loses is not its own claim: its output is read back and
//! compared with the font.
//!
//! ```no_run
//! use multiplane::text::Font;
//!
//! let font = Font::load("ter-u16n.pcf.gz")?;
//! for loss in font.subset(|character| character.is_ascii()).save("terminus.psf")? {
//!     eprintln!("{loss}");
//! }
//! # Ok::<(), multiplane::formats::Error>(())
//! ```

mod bdf;
mod binary;
mod bits;
mod bmfont;
mod cells;
mod characters;
mod charset;
mod check;
mod export;
mod file;
mod format;
mod gfx;
mod glyphs;
mod hex;
mod lines;
mod loss;
mod opentype;
mod pcf;
mod psf;
mod read;
mod sheet;
mod source;
mod xlfd;

pub use cells::{BitLayout, BitOrder, Grid, Order, RowPadding};
pub use characters::Characters;
pub use charset::Charset;
pub use export::{Export, WriteOptions};
pub use file::FontFile;
pub use format::Format;
pub use loss::Loss;
pub use opentype::{Bake, Edges};
pub use read::ReadOptions;

use super::Cause;
#[cfg(doc)]
use crate::text::Font;
use crate::text::LimitError;

impl From<LimitError> for Cause {
    fn from(LimitError { what, limit }: LimitError) -> Self {
        Self::TooLarge { what, limit }
    }
}
