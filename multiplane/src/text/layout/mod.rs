//! From a string to glyphs in place.
//!
//! [`markup`] turns tags into spans of plain text, and [`flow`] breaks that into lines and moves the
//! pen along them, allocating nothing. Its glyphs go straight to the [`painter`] when text is
//! [`write`]n, or into a [`kept`] layout that a [`view`] hands to the painter later.

mod flow;
mod glyph_cache;
mod kept;
mod markup;
mod motion;
mod painter;
mod reach;
mod style;
mod view;
mod write;

pub use kept::{Layout, PlacedGlyph};
pub use markup::{Escaped, MarkupError};
pub use style::{Align, TextStyle, VerticalAlign};
pub use view::LayoutView;
pub use write::Extent;
