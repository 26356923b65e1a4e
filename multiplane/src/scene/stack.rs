//! Drawing a run of layers in one call.

use core::time::Duration;

use super::{Camera, Layer};
use crate::Canvas;

/// The most tile layers that are handed to the canvas at a time.
const RUN: usize = 8;

impl Canvas<'_> {
    /// Draws `layers`, from back to front, as `camera` sees them at `time`. With nearest sampling the
    /// bytes are those of a [`Layer::draw`] of each.
    ///
    /// It is faster: neighbouring tile layers that share a pixel grid, as they do with
    /// [snapping](Camera::snap) or without parallax, are zoomed and turned once for all.
    pub fn draw_layers(&mut self, layers: &[Layer], camera: &Camera, time: Duration) {
        let mut canvas = self.clip(camera.viewport);
        let mut layers = layers.iter().filter(|layer| layer.visible).peekable();
        while layers.peek().is_some() {
            while let Some(layer) = layers.next_if(|layer| layer.tiles().is_none()) {
                layer.draw(&mut canvas, camera, time);
            }
            let run: [_; RUN] = core::array::from_fn(|_| {
                let layer = layers.next_if(|layer| layer.tiles().is_some())?;
                Some(layer.tiles()?.sheet(&layer.view(camera, time)?, layer.paint, time))
            });
            canvas.draw_sheets(run.iter().flatten().map(|tiles| tiles.as_sheet()));
        }
    }
}
