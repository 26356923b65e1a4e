//! Bitmap fonts and text.
//!
//! A [`Font`] holds any bitmap font, whatever file it came from. A [`PackedFont`] is a 1-bit font
//! that a program embeds as a constant. Whatever reads a font takes either, as a [`FontRef`].

mod char_map;
mod font;
mod font_ref;
mod glyph;
mod packed;
mod pool;

pub use font::{Font, Property};
pub use font_ref::FontRef;
pub use glyph::{Glyph, GlyphId, Metrics, Picture};
pub use packed::PackedFont;
pub use pool::LimitError;
