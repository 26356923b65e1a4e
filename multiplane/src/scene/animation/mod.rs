//! Frames that change with time.
//!
//! An animation holds no clock and no position: ask it for the frame at a time, as often as you like.

mod frames;
mod sheet;
mod timeline;

pub use frames::Animation;
pub use sheet::{Slice, SpriteSheet};
pub use timeline::{Direction, Repeat, Timeline};
