//! Filters: blur, outline, drop shadow and glow.

mod blur;
mod halo;

pub use blur::Blur;
pub use halo::{Corners, Halo, Patch};
