//! Drawing a run of layers in one call.

use core::time::Duration;

use super::tiles::TileSheet;
use super::{Camera, Content, Layer};
use crate::Canvas;
use crate::canvas::Sheet;

/// The most layers that are handed to the canvas at a time.
const RUN: usize = 8;

impl Canvas<'_> {
    /// Draws `layers`, from back to front, as `camera` sees them at `time`. With nearest sampling the
    /// bytes are those of a [`Layer::draw`] of each.
    ///
    /// It is faster: neighbouring layers of tiles or of a repeating picture that share a pixel grid,
    /// as they do with [snapping](Camera::snap) or without parallax, are zoomed and turned once for all.
    pub fn draw_layers(&mut self, layers: &[Layer], camera: &Camera, time: Duration) {
        let mut canvas = self.clip(camera.viewport);
        let mut layers = layers.iter().filter(|layer| layer.visible).peekable();
        while layers.peek().is_some() {
            while let Some(layer) = layers.next_if(|layer| !is_plane(layer)) {
                layer.draw(&mut canvas, camera, time);
            }
            let run: [_; RUN] =
                core::array::from_fn(|_| Flat::of(layers.next_if(|layer| is_plane(layer))?, camera, time));
            canvas.draw_sheets(run.iter().flatten().map(Flat::as_sheet));
        }
    }
}

fn is_plane(layer: &Layer) -> bool {
    match &layer.content {
        Content::Tiles(_) => true,
        Content::Image(image) => image.is_plane(),
        Content::Sprites(_) => false,
    }
}

/// A layer that is drawn as a plane, as one camera sees it at one time.
enum Flat<'a> {
    Tiles(TileSheet<'a>),
    Image(Sheet<'a>),
}

impl<'a> Flat<'a> {
    fn of(layer: &'a Layer, camera: &Camera, time: Duration) -> Option<Self> {
        let view = layer.view(camera, time)?;
        match &layer.content {
            Content::Tiles(tiles) => Some(Self::Tiles(tiles.sheet(&view, layer.paint, time))),
            Content::Image(image) => image.sheet(&view, layer.paint).map(Self::Image),
            Content::Sprites(_) => None,
        }
    }

    fn as_sheet(&self) -> Sheet<'_> {
        match self {
            Self::Tiles(tiles) => tiles.as_sheet(),
            Self::Image(image) => *image,
        }
    }
}
