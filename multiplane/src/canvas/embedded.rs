//! embedded-graphics.
