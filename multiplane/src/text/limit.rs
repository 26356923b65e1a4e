//! The refusal of a glyph or a font that is too large.

use core::fmt;

use crate::{Size, limits};

/// A glyph or a font is past one of the [`limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LimitError {
    /// What was counted, in the plural.
    pub what: &'static str,
    /// How many there may be.
    pub limit: u64,
}

impl fmt::Display for LimitError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "too many {}: the limit is {}", self.what, self.limit)
    }
}

impl core::error::Error for LimitError {}

impl LimitError {
    pub(super) fn check(what: &'static str, count: u64, limit: u64) -> Result<(), Self> {
        if count > limit { Err(Self { what, limit }) } else { Ok(()) }
    }

    pub(super) fn check_side(size: Size) -> Result<(), Self> {
        Self::check("pixels along a glyph's side", size.width.max(size.height).into(), limits::GLYPH_SIDE.into())
    }
}
