//! A layer: what it holds, where it lies, and how it is painted.

use alloc::string::String;
use core::time::Duration;

use super::sprites::SpriteLayer;
use super::{Camera, ImageLayer, Parallax, TileLayer, View};
use crate::{Canvas, Paint, Rate, Vec2};

/// One sheet of a scene.
///
/// ```
/// # use multiplane::{Image, Paint, Sprite, scene::{Camera, ImageLayer, Layer, Repeat}};
/// # use std::time::Duration;
/// # let (mut frame, picture) = (Image::new(320, 180)?, Sprite::from(Image::new(64, 32)?));
/// let mist = Layer::new(ImageLayer::new(picture, Repeat::X))
///     .with_offset((0, 120))
///     .with_parallax(1.5)
///     .with_paint(Paint::opacity(0.4));
/// mist.draw(&mut frame.canvas(), &Camera::new((320, 180)), Duration::ZERO);
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Layer {
    /// What it is called, if anything.
    pub name: String,
    /// What it shows.
    pub content: Content,
    /// How it answers the camera.
    pub parallax: Parallax,
    /// Where the content's origin lies at time zero.
    pub offset: Vec2,
    /// The pixels a second that it scrolls by itself.
    pub velocity: Vec2,
    /// Its opacity, tint, blend mode and sampling.
    pub paint: Paint,
    /// Whether it is drawn.
    pub visible: bool,
}

/// What a [`Layer`] shows. It converts from each kind.
#[derive(Clone, Debug)]
pub enum Content {
    /// A grid of tiles.
    Tiles(TileLayer),
    /// One picture, which may repeat.
    Image(ImageLayer),
    /// Sprites, each with a place of its own.
    Sprites(SpriteLayer),
}

impl Layer {
    /// A visible layer that moves with the world.
    pub fn new(content: impl Into<Content>) -> Self {
        Self {
            name: String::new(),
            content: content.into(),
            parallax: Parallax::WORLD,
            offset: Vec2::ZERO,
            velocity: Vec2::ZERO,
            paint: Paint::DEFAULT,
            visible: true,
        }
    }

    /// Sets the name.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Sets the parallax: a factor, a pair of them or a whole [`Parallax`].
    #[must_use]
    pub fn with_parallax(self, parallax: impl Into<Parallax>) -> Self {
        Self { parallax: parallax.into(), ..self }
    }

    /// Sets the offset.
    #[must_use]
    pub fn with_offset(self, offset: impl Into<Vec2>) -> Self {
        Self { offset: offset.into(), ..self }
    }

    /// Sets the velocity.
    #[must_use]
    pub fn with_velocity(self, velocity: impl Into<Vec2>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// Sets the paint.
    #[must_use]
    pub fn with_paint(self, paint: Paint) -> Self {
        Self { paint, ..self }
    }

    /// Its tiles, if it is a tile layer.
    pub fn tiles(&self) -> Option<&TileLayer> {
        if let Content::Tiles(tiles) = &self.content { Some(tiles) } else { None }
    }

    /// Its tiles to change, if it is a tile layer.
    pub fn tiles_mut(&mut self) -> Option<&mut TileLayer> {
        if let Content::Tiles(tiles) = &mut self.content { Some(tiles) } else { None }
    }

    /// Its sprites, if it is a sprite layer.
    pub fn sprites(&self) -> Option<&SpriteLayer> {
        if let Content::Sprites(sprites) = &self.content { Some(sprites) } else { None }
    }

    /// Its sprites to change, if it is a sprite layer.
    pub fn sprites_mut(&mut self) -> Option<&mut SpriteLayer> {
        if let Content::Sprites(sprites) = &mut self.content { Some(sprites) } else { None }
    }

    /// What `camera` sees of the content at `time`: to turn the mouse into a cell, or to draw along
    /// with the layer. `None` if the layer is behind the camera.
    pub fn view(&self, camera: &Camera, time: Duration) -> Option<View> {
        let view = camera.view(self.parallax)?.shifted(self.offset);
        Some(view.shifted(self.velocity.map(|speed| distance(speed, time))))
    }

    /// Draws the layer as `camera` sees it at `time`, inside the camera's viewport.
    pub fn draw(&self, canvas: &mut Canvas, camera: &Camera, time: Duration) {
        if let Some(view) = self.view(camera, time).filter(|_| self.visible) {
            self.content.draw(canvas, &view, self.paint, time);
        }
    }
}

impl Content {
    /// Draws it as `view` sees it at `time`.
    pub fn draw(&self, canvas: &mut Canvas, view: &View, paint: Paint, time: Duration) {
        match self {
            Self::Tiles(tiles) => tiles.draw(canvas, view, paint, time),
            Self::Image(image) => image.draw(canvas, view, paint),
            Self::Sprites(sprites) => sprites.draw(canvas, view, paint, time),
        }
    }
}

/// How far `speed` leads in `time`, counted in integers so that steps stay even for ever.
fn distance(speed: f64, time: Duration) -> f64 {
    const STEPS_A_PIXEL: u32 = 256;
    let steps = Rate::new(speed.abs()).map_or(0, |rate| rate.steps_in(time.saturating_mul(STEPS_A_PIXEL)));
    (steps as f64 / f64::from(STEPS_A_PIXEL)).copysign(speed)
}

impl From<TileLayer> for Content {
    fn from(tiles: TileLayer) -> Self {
        Self::Tiles(tiles)
    }
}

impl From<ImageLayer> for Content {
    fn from(image: ImageLayer) -> Self {
        Self::Image(image)
    }
}

impl From<SpriteLayer> for Content {
    fn from(sprites: SpriteLayer) -> Self {
        Self::Sprites(sprites)
    }
}
