//! What moves a camera: following, bounds, dragging, eased moves, shakes, flashes and fades.
//!
//! A [`Rig`] puts them together. Each part is a plain value that also works alone.

mod confine;
mod control;
mod easing;
mod follow;
mod listeners;
mod low_res;
mod overlay;
mod pose;
mod progress;
mod shake;

pub use confine::{Confine, Overflow};
pub use control::Rig;
pub use easing::Easing;
pub use follow::{Follow, Smoothing};
pub use listeners::{Change, ListenerId};
pub use low_res::LowRes;
pub use pose::Pose;
pub use shake::Shake;
