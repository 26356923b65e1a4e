//! The formats/playlist module.
