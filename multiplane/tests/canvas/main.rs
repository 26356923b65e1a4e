//! The canvas, against the cases from the field and a plain reference pipeline.

#![cfg(unix)]

mod blits;
mod conversions;
mod guarded;
mod pipeline;
mod random;
mod reference;
#[path = "../support/mod.rs"]
mod support;
