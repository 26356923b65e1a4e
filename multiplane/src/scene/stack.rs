//! Drawing a run of layers in one call.

use core::time::Duration;

use super::{Camera, Layer};
use crate::Canvas;

impl Canvas<'_> {
    /// Draws `layers`, from back to front, as `camera` sees them at `time`. With nearest sampling the
    /// bytes are those of a [`Layer::draw`] of each.
    pub fn draw_layers(&mut self, layers: &[Layer], camera: &Camera, time: Duration) {
        for layer in layers {
            layer.draw(self, camera, time);
        }
    }
}
