//! A scene drawn with the few calls that every rival has.

use multiplane::{Alpha, Blend, Color, Image, Paint, Point, Rect, Sampling, Sprite, Transform};

use super::layers::Flats;
use super::{Engine, Ways};
use crate::buffer::Buffer;
use crate::options::Options;
use crate::scene::{Content, Placed, Scene};

/// A rival's picture, to draw or to draw on.
pub trait Surface: Sized {
    /// The choices that make one of the rival's ways.
    type Way: Copy;

    fn new(way: Self::Way, pixels: Buffer, usage: &Usage) -> Self;
    fn clear(&mut self, color: Color);
    fn blit(&mut self, source: &Self, at: Point);
    fn draw(&mut self, source: &Self, place: Transform);
    /// Completes the drawing that was put off.
    fn finish(&mut self) {}
    fn picture(&self) -> Image;
}

/// All that a surface will be used for, so that its rival can prepare once.
pub struct Usage<'a> {
    /// Whether it is drawn on.
    pub target: bool,
    /// Whether it has no transparency.
    pub opaque: bool,
    /// How it is drawn on others.
    pub paint: Paint,
    /// What fades it when it is blitted.
    pub mask: Option<&'a Image>,
}

impl Usage<'_> {
    pub const FRAME: Self = Self { target: true, opaque: false, paint: Paint::DEFAULT, mask: None };

    pub fn is_smooth(&self) -> bool {
        self.paint.sampling == Some(Sampling::Smooth)
    }

    /// Whether drawing it replaces what is below.
    pub fn replaces(&self) -> bool {
        let hides = self.opaque && self.paint.tint == Color::WHITE && self.mask.is_none();
        self.paint.blend == Blend::Copy || self.paint.blend == Blend::Over && hides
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
    let cut = (scene.paint.blend != Blend::Copy && scene.pictures.iter().any(has_margin)).then_some(Margin::Cut);
    [Margin::Kept].into_iter().chain(cut).map(|margin| replay::<S>(way, margin, scene, options)).collect()
}

/// The one way of a rival that is raced only on plain drawing.
#[cfg(feature = "rust-rivals")]
pub fn if_plain<'a, S: Surface<Way = ()> + 'static>(scene: &'a Scene, options: &'a Options) -> Ways<'a> {
    let plain = Paint { sampling: None, ..scene.paint } == Paint::DEFAULT && scene.mask.is_none();
    plain.then(|| replay::<S>((), Margin::Cut, scene, options)).into_iter().collect()
}

/// The picture of a rival that keeps its pixels as bytes.
#[cfg(feature = "rust-rivals")]
pub fn image_of_bytes(bytes: &[u8], size: multiplane::Size) -> Image {
    let pixels = bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect();
    Image::from_pixels(pixels, size.width, size.height).expect("a pixmap holds all its pixels")
}

pub fn replay<'a, S: Surface + 'a>(
    way: S::Way,
    margin: Margin,
    scene: &'a Scene,
    options: &Options,
) -> Box<dyn Engine + 'a> {
    let pictures = scene.pictures.iter().map(|picture| Picture::new(way, margin, picture, scene)).collect();
    let flats = if let Content::Tiles(map) = &scene.content { Some(Flats::new(way, map)) } else { None };
    Box::new(Replay { scene, pictures, flats, frame: S::new(way, Buffer::frame(scene.size, options), &Usage::FRAME) })
}

pub struct Picture<S> {
    surface: S,
    /// Where the surface lies in the whole picture.
    corner: Point,
}

impl<S: Surface> Picture<S> {
    fn new(way: S::Way, margin: Margin, picture: &Image, scene: &Scene) -> Self {
        let sprite = Sprite::new(picture);
        let usage = Usage {
            target: false,
            opaque: sprite.alpha() == Alpha::Opaque,
            paint: scene.paint,
            mask: scene.mask.as_ref(),
        };
        let part = if margin == Margin::Cut { sprite.ink() } else { Rect::from(picture.size()) };
        Self { surface: S::new(way, Buffer::copy_of(picture.view().crop(part)), &usage), corner: part.corner() }
    }

    pub fn blit_on(&self, target: &mut S, at: Point) {
        target.blit(&self.surface, at + self.corner);
    }
}

struct Replay<'a, S> {
    scene: &'a Scene,
    frame: S,
    flats: Option<Flats<S>>,
    pictures: Vec<Picture<S>>,
}

impl<S: Surface> Engine for Replay<'_, S> {
    fn draw(&mut self, frame: usize) {
        let (target, pictures) = (&mut self.frame, &self.pictures[..]);
        if let Some(color) = self.scene.background {
            target.clear(color);
        }
        let blit = |it: &Placed<Point>| pictures[it.picture as usize].blit_on(target, it.place);
        match &self.scene.content {
            Content::Batch(frames) | Content::Blits(frames) => frames[frame].iter().for_each(blit),
            Content::Text(pages) => pages[frame].glyphs.iter().for_each(blit),
            Content::Tiles(map) => {
                self.flats.as_mut().expect("a map has flats").draw(target, map, pictures, &map.cameras[frame]);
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
