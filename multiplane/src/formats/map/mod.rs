//! The formats/map module.
