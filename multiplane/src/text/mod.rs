//! Bitmap fonts and text.
//!
//! | To | Use |
//! |---|---|
//! | Put a line on a frame, with no set-up | [`Canvas::text`](crate::Canvas::text), [`Rgba8Frame`] |
//! | Draw a string in any font | [`Canvas::write`](crate::Canvas::write) with a [`TextStyle`] |
//! | Keep text to draw again, transform it, or mark it up | [`Layout`] |
//! | Hold, edit or restyle a font | [`Font`], [`FontStyle`] |
//! | Embed a font as a constant | [`PackedFont`], [`FONT_8X8`], [`FONT_5X7`] |

mod builtin;
mod char_map;
mod characters;
mod debug;
mod font;
mod font_ref;
mod glyph;
mod layout;
mod limit;
mod packed;
mod pool;
mod styling;

pub use builtin::{FONT_5X7, FONT_8X8};
#[cfg(feature = "fonts")]
pub(crate) use characters::Composed;
#[cfg(feature = "std")]
#[doc(hidden)]
pub use debug::trace::queue_trace;
pub use debug::{FrameGraph, Rgba8Frame};
pub use font::{Font, Property};
pub use font_ref::FontRef;
pub use glyph::{Glyph, GlyphId, Metrics, Picture};
pub use layout::{Align, Escaped, Extent, Layout, LayoutView, MarkupError, PlacedGlyph, TextStyle, VerticalAlign};
pub use limit::LimitError;
pub use packed::PackedFont;
pub use styling::FontStyle;
