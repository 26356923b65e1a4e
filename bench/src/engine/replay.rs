//! A scene drawn with the few calls that every rival has.

use multiplane::{Alpha, Color, Image, Paint, Point, Rect, Sampling, Sprite, Transform};

use super::{Engine, Ways};
use crate::buffer::Buffer;
use crate::options::Options;
use crate::scene::{Content, Scene};

/// A rival's picture, to draw or to draw on.
pub trait Surface: Sized {
    /// The choices that make one of the rival's ways.
    type Way: Copy;

    fn new(way: Self::Way, pixels: Buffer, usage: Usage) -> Self;
    fn clear(&mut self, color: Color);
    fn blit(&mut self, source: &Self, at: Point);
    fn draw(&mut self, source: &Self, place: Transform);
    /// Completes the drawing that was put off.
    fn finish(&mut self) {}
    fn picture(&self) -> Image;
}

/// All that a surface will be used for, so that its rival can prepare once.
#[derive(Clone, Copy)]
pub struct Usage {
    /// Whether it is drawn on.
    pub target: bool,
    /// Whether it has no transparency.
    pub opaque: bool,
    /// How it is drawn on others.
    pub paint: Paint,
}

impl Usage {
    pub const FRAME: Self = Self { target: true, opaque: false, paint: Paint::DEFAULT };

    pub fn is_smooth(&self) -> bool {
        self.paint.sampling == Some(Sampling::Smooth)
    }
}

/// Whether a sprite keeps its transparent margin. Cutting it saves pixels, but leaves odd widths.
#[derive(Clone, Copy, PartialEq)]
pub enum Margin {
    Kept,
    Cut,
}

/// The scene drawn in one `way`, with and without the sprites' margins if they have any.
pub fn with_either_margin<'a, S: Surface + 'a>(way: S::Way, scene: &'a Scene, options: &Options) -> Ways<'a> {
    let has_margin = |picture: &Image| Sprite::new(picture).ink().size() != picture.size();
    let cut = scene.pictures.iter().any(has_margin).then_some(Margin::Cut);
    [Margin::Kept].into_iter().chain(cut).map(|margin| replay::<S>(way, margin, scene, options)).collect()
}

pub fn replay<'a, S: Surface + 'a>(
    way: S::Way,
    margin: Margin,
    scene: &'a Scene,
    options: &Options,
) -> Box<dyn Engine + 'a> {
    let pictures = scene.pictures.iter().map(|picture| Picture::new(way, margin, picture, scene.paint)).collect();
    Box::new(Replay { scene, pictures, frame: S::new(way, Buffer::frame(scene.size, options), Usage::FRAME) })
}

struct Picture<S> {
    surface: S,
    /// Where the surface lies in the whole picture.
    corner: Point,
}

impl<S: Surface> Picture<S> {
    fn new(way: S::Way, margin: Margin, picture: &Image, paint: Paint) -> Self {
        let sprite = Sprite::new(picture);
        let usage = Usage { target: false, opaque: sprite.alpha() == Alpha::Opaque, paint };
        let part = if margin == Margin::Cut { sprite.ink() } else { Rect::from(picture.size()) };
        Self { surface: S::new(way, Buffer::copy_of(picture.view().crop(part)), usage), corner: part.corner() }
    }

    fn blit_on(&self, target: &mut S, at: Point) {
        target.blit(&self.surface, at + self.corner);
    }
}

struct Replay<'a, S> {
    scene: &'a Scene,
    frame: S,
    pictures: Vec<Picture<S>>,
}

impl<S: Surface> Engine for Replay<'_, S> {
    fn draw(&mut self, frame: usize) {
        let (target, pictures) = (&mut self.frame, &self.pictures[..]);
        if let Some(color) = self.scene.background {
            target.clear(color);
        }
        match &self.scene.content {
            Content::Batch(frames) | Content::Blits(frames) => {
                frames[frame].iter().for_each(|it| pictures[it.picture as usize].blit_on(target, it.place));
            }
            Content::Transformed(frames) => frames[frame].iter().for_each(|it| {
                let Picture { surface, corner } = &pictures[it.picture as usize];
                target.draw(surface, it.place * Transform::translate(*corner));
            }),
        }
        target.finish();
    }

    fn picture(&self) -> Image {
        self.frame.picture()
    }
}
