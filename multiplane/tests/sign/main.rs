//! LED signs.

#![cfg(feature = "images")]

#[path = "../support/mod.rs"]
#[path = "../support/allocator.rs"]
mod allocator;
mod support;

mod effects;
mod film;
mod look;
mod memory;
mod motion;
#[cfg(feature = "playlist")]
mod playlist;
mod scroller;
mod takeover;
