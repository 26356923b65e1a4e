//! The screen module.

#[cfg(feature = "panels")]
pub mod panel;
