//! The formats/sprite module.
