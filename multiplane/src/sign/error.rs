//! The sizes and names that a sign refuses.

use core::fmt;

use crate::{Size, limits};

/// A matrix has no LEDs, or more than the [`limits`] allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatrixError(Size);

impl fmt::Display for MatrixError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "a sign has 1 to {} LEDs, and at most {} in a line, not {}",
            limits::SIGN_LEDS,
            limits::IMAGE_SIDE,
            self.0
        )
    }
}

impl core::error::Error for MatrixError {}

/// Refuses a size that no sign has.
pub fn check_matrix(size: Size) -> Result<Size, MatrixError> {
    let fits = (1..=limits::SIGN_LEDS).contains(&size.area()) && size.width.max(size.height) <= limits::IMAGE_SIDE;
    if fits { Ok(size) } else { Err(MatrixError(size)) }
}

/// A name that is not one of those expected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NameError {
    pub(super) expected: &'static str,
}

impl fmt::Display for NameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}", self.expected)
    }
}

impl core::error::Error for NameError {}
