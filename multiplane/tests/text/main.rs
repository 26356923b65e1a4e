//! Fonts, debug text, layout, markup and styling.

#[path = "../support/mod.rs"]
mod support;

mod builtin;
mod debug;
mod fixtures;
mod font;
mod layout;
mod markup;
mod overlay;
mod styling;
