//! What a game draws besides sprites: lines, rectangles, ellipses and polygons, filled with a
//! colour, a gradient or a pattern; and panels that stretch.
//!
//! Shapes are crisp. A pixel is inside one if its centre is, so shapes that share an edge neither
//! overlap nor leave a gap, and no pixel of a shape is blended twice.

mod convex;
mod edge;
mod ellipse;
mod fill;
mod form;
mod gradient;
mod line;
mod mask;
mod nine_slice;
mod pattern;
mod raster;
mod runs;

pub use fill::Fill;
pub use form::Shape;
pub use gradient::Gradient;
pub use nine_slice::{Edges, NineSlice};
pub use pattern::Pattern;
