//! LED signs.

#![cfg(feature = "images")]

#[path = "../support/allocator.rs"]
mod allocator;
#[path = "../support/mod.rs"]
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
