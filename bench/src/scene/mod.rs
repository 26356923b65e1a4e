//! What the engines draw, as plain data that belongs to none of them.

use std::array;
use std::f64::consts::TAU;

use fastrand::Rng;
use multiplane::{Color, Flip, Image, Paint, Point, Sampling, Size, Transform, Vec2};

use crate::options::Options;

pub mod art;
mod map;
mod text;

pub use map::{Map, MapLayer};

/// The different frames of a scene, which are drawn in a cycle.
pub const FRAMES: usize = 8;
pub const BACKGROUND: Color = Color::hex(0x304860);
/// The different sprites of a scene.
const PICTURES: u32 = 64;

pub struct Scene {
    pub size: Size,
    /// What each frame is cleared to first.
    pub background: Option<Color>,
    pub pictures: Vec<Image>,
    pub paint: Paint,
    /// What each of the [blits](Content::Blits) is faded by.
    pub mask: Option<Image>,
    pub content: Content,
}

impl Scene {
    fn new(size: Size, pictures: Vec<Image>, paint: Paint, content: Content) -> Self {
        Self { size, background: Some(BACKGROUND), pictures, paint, mask: None, content }
    }
}

pub enum Content {
    /// Pictures at whole pixels, which an engine may draw as one batch.
    Batch(Frames<Point>),
    /// Pictures at whole pixels, with a call for each.
    Blits(Frames<Point>),
    Transformed(Frames<Transform>),
    Text(Box<[text::Page; FRAMES]>),
    Tiles(Box<Map>),
}

/// What a whole frame is filled with. A gradient's colours are evenly spaced.
pub enum Filling {
    Color(Color),
    Linear { from: Vec2, to: Vec2, colors: &'static [Color] },
    Radial { center: Vec2, radius: f64, colors: &'static [Color] },
    Pattern(Image),
}

pub type Frames<Place> = Box<[Vec<Placed<Place>>; FRAMES]>;

#[derive(Clone, Copy)]
pub struct Placed<Place> {
    /// An index of the scene's pictures.
    pub picture: u32,
    pub place: Place,
}

/// Makes seeded scenes for one frame size.
pub struct Stage<'a> {
    size: Size,
    options: &'a Options,
    rng: Rng,
}

impl<'a> Stage<'a> {
    pub fn new(size: Size, options: &'a Options) -> Self {
        Self { size, options, rng: Rng::with_seed(options.seed) }
    }

    /// Sprites whose boxes cover the frame three times.
    pub fn sprites(self, art: art::Art, side: u32) -> Scene {
        self.crowd(art, side, 3)
    }

    /// Sprites whose boxes cover the frame `cover` times.
    pub fn crowd(mut self, art: art::Art, side: u32, cover: u64) -> Scene {
        let side = self.options.side(side);
        let frames = self.scatter(side, cover, |_, corner| corner);
        self.scene(art, side, Paint::DEFAULT, Content::Batch(frames))
    }

    /// Cut-outs that cover the frame twice, each at its own angle and scale.
    pub fn turned_sprites(mut self, side: u32, sampling: Sampling) -> Scene {
        let side = self.options.side(side);
        let frames = self.scatter(side, 2, |rng, corner| {
            let turn = Transform::rotate(rng.f64() * TAU) * Transform::scale(0.75 + rng.f64() / 2.0);
            Transform::translate(corner) * turn.about(Vec2::splat(f64::from(side) / 2.0))
        });
        self.scene(art::blob, side, Paint::DEFAULT.with_sampling(sampling), Content::Transformed(frames))
    }

    /// As [`sprites`](Self::sprites), but with a call and a paint for each.
    pub fn painted_sprites(mut self, art: art::Art, side: u32, paint: Paint) -> Scene {
        let side = self.options.side(side);
        let frames = self.scatter(side, 3, |_, corner| corner);
        self.scene(art, side, paint, Content::Blits(frames))
    }

    /// Mirrored cut-outs that cover the frame three times.
    pub fn flipped_sprites(mut self, side: u32, flip: Flip) -> Scene {
        let side = self.options.side(side);
        let mirror = flip.transform(Size::new(side, side));
        let frames = self.scatter(side, 3, |_, corner| Transform::translate(corner) * mirror);
        self.scene(art::blob, side, Paint::DEFAULT, Content::Transformed(frames))
    }

    /// One cut-out, on a frame that is not cleared.
    pub fn lone_sprite(mut self, side: u32) -> Scene {
        let side = self.options.side(side);
        let mut frames = self.scatter(side, 1, |_, corner| corner);
        frames.iter_mut().for_each(|sprites| sprites.truncate(1));
        Scene { background: None, ..self.scene(art::blob, side, Paint::DEFAULT, Content::Blits(frames)) }
    }

    /// An opaque picture of `size`, scaled to the frame's width and turned about its middle.
    pub fn backdrop(mut self, size: Size, angle: f64, sampling: Sampling) -> Scene {
        let turn = Transform::rotate(angle).about(Vec2::from(self.size) * 0.5);
        let place = turn * Transform::scale(f64::from(self.size.width) / f64::from(size.width));
        let content = Content::Transformed(Box::new(array::from_fn(|_| vec![Placed { picture: 0, place }])));
        let (pictures, paint) = (vec![art::solid(&mut self.rng, size)], Paint::DEFAULT.with_sampling(sampling));
        Scene { background: None, ..Scene::new(self.size, pictures, paint, content) }
    }

    /// Opaque squares that cover the frame three times, each drawn through one soft disc.
    pub fn masked_sprites(mut self, side: u32) -> Scene {
        let mask = Some(art::soft_disc(&mut self.rng, self.options.side(side)));
        Scene { mask, ..self.painted_sprites(|rng, side| art::solid(rng, Size::new(side, side)), side, Paint::DEFAULT) }
    }

    /// Squares whose middles are anywhere in the frame, so that some are clipped.
    fn scatter<P>(&mut self, side: u32, cover: u64, place: impl Fn(&mut Rng, Point) -> P) -> Frames<P> {
        let count = (self.size.area() * cover).div_ceil(u64::from(side * side));
        let mut placed = || {
            let [x, y] = [self.size.width, self.size.height].map(|end| self.rng.u32(..end) as i32 - side as i32 / 2);
            Placed { picture: self.rng.u32(..PICTURES), place: place(&mut self.rng, Point::new(x, y)) }
        };
        Box::new(array::from_fn(|_| (0..count).map(|_| placed()).collect()))
    }

    fn scene(mut self, art: art::Art, side: u32, paint: Paint, content: Content) -> Scene {
        let pictures = (0..PICTURES).map(|_| art(&mut self.rng, side)).collect();
        Scene::new(self.size, pictures, paint, content)
    }
}
