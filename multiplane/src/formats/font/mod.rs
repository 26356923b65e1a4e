//! The formats/font module.
