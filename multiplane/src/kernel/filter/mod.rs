//! The loops of the filters. They are plain Rust on whole numbers, which the compiler vectorises
//! for each level, so every level gives the same bytes.

mod blur;

pub(crate) use blur::{blur_columns, blur_rows};
