//! Places and sizes. x points right, y points down, and angles are radians, clockwise on screen.
//!
//! Whole pixels are [`Point`], [`Size`] and [`Rect`]; everything a camera touches is `f64`:
//! [`Vec2`], [`Bounds`] and [`Transform`]. All of them convert from tuples.

mod pixel;
mod transform;
mod vector;

pub use pixel::{Point, Rect, Size};
pub use transform::{Flip, Transform};
pub use vector::{Bounds, Vec2};
