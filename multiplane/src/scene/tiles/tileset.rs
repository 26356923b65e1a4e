//! The pictures that tiles stand for.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::f64::consts::FRAC_PI_3;
use core::time::Duration;

use super::Tile;
use crate::scene::animation::{Animation, Timeline};
use crate::{Blend, ImageView, Paint, Point, SheetLayout, Size, Sprite, Transform, Vec2};

/// A list of pictures for tile layers, which share it through an `Arc`. It also collects from sprites.
///
/// ```
/// # use multiplane::{Image, scene::{TileFrame, Tileset}};
/// # use std::time::Duration;
/// # let sheet = Image::new(64, 64)?;
/// let mut tileset = Tileset::sheet(&sheet, (16, 16));
/// let duration = Duration::from_millis(200);
/// tileset.animate(4, [4, 5, 6].map(|index| TileFrame { index, duration }));
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Tileset {
    arts: Vec<TileArt>,
}

/// One picture of a [`Tileset`], and how it sits in a cell.
#[derive(Clone, Debug)]
pub struct TileArt {
    /// The picture. Its bottom-left corner goes on the cell's, so a big one grows up and to the right.
    pub sprite: Sprite,
    /// Moves the picture. It is scaled with it, but not flipped.
    pub offset: Point,
    /// Whether a layer scales it to the size of its cells.
    pub fills_cell: bool,
    /// Whether it keeps its proportions when it is scaled, and is centred.
    pub keeps_aspect: bool,
    cycle: Option<Box<Cycle>>,
}

/// The pictures that an animated tile shows, and when.
#[derive(Clone, Debug)]
struct Cycle {
    indices: Vec<usize>,
    timeline: Timeline,
}

/// One step of an animated tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileFrame {
    /// The picture that shows.
    pub index: usize,
    /// For how long. Zero stops the animation there.
    pub duration: Duration,
}

impl Tileset {
    /// How late tiles change, so that a frame still shows at the instant when its time is up.
    pub(crate) const LAG: Duration = Duration::from_nanos(1);

    /// The cells of a sprite sheet, row by row. A plain cell size will do as the `layout`.
    pub fn sheet<'a>(picture: impl Into<ImageView<'a>>, layout: impl Into<SheetLayout>) -> Self {
        Sprite::sheet(picture, layout).into_iter().collect()
    }

    /// Adds a picture, such as a [`Sprite`], and returns the tile that shows it.
    pub fn push(&mut self, art: impl Into<TileArt>) -> Tile {
        self.arts.push(art.into());
        Tile::new(self.arts.len() - 1)
    }

    /// Makes the picture at `index` loop through others. As in Tiled, a frame still shows at the
    /// instant when its time is up. Indices that the tileset lacks are left out.
    pub fn animate(&mut self, index: usize, frames: impl IntoIterator<Item = TileFrame>) {
        let (indices, durations): (Vec<_>, Vec<_>) = (frames.into_iter())
            .filter(|frame| frame.index < self.len())
            .map(|frame| (frame.index, if frame.duration.is_zero() { Duration::MAX } else { frame.duration }))
            .unzip();
        if let Some(art) = self.arts.get_mut(index) {
            art.cycle = (!indices.is_empty()).then(|| Box::new(Cycle { indices, timeline: Timeline::new(durations) }));
        }
    }

    /// The number of pictures.
    pub fn len(&self) -> usize {
        self.arts.len()
    }

    /// Whether there are no pictures.
    pub fn is_empty(&self) -> bool {
        self.arts.is_empty()
    }

    /// The pictures, by index.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &TileArt> {
        self.arts.iter()
    }

    /// The same tiles with each sprite changed: recoloured for the night, say.
    #[must_use]
    pub fn map_sprites(self, mut change: impl FnMut(Sprite) -> Sprite) -> Self {
        self.arts.into_iter().map(|art| TileArt { sprite: change(art.sprite), ..art }).collect()
    }

    /// The picture that `tile` stands for, whatever its animation.
    #[inline]
    pub fn get(&self, tile: Tile) -> Option<&TileArt> {
        self.arts.get(tile.index())
    }

    #[inline]
    pub(super) fn arts(&self) -> &[TileArt] {
        &self.arts
    }

    /// A copy of the picture or animation that `tile` stands for, to give to an actor. As in a layer,
    /// each frame is scaled to the size of the tile's own picture.
    pub fn animation(&self, tile: Tile) -> Option<Animation> {
        let art = self.get(tile)?;
        let Some(cycle) = &art.cycle else { return Some(art.sprite.clone().into()) };
        let mut copies = BTreeMap::new();
        let frames = cycle.indices.iter().map(|&index| {
            Arc::clone(copies.entry(index).or_insert_with(|| Arc::new(scaled(&self.arts[index].sprite, &art.sprite))))
        });
        Some(Animation::timed(frames.zip(cycle.timeline.durations())))
    }

    /// The picture that shows for `art`, one of this tileset's, at `time`.
    #[inline]
    pub(super) fn showing<'a>(&'a self, art: &'a TileArt, time: Duration) -> &'a TileArt {
        let Some(cycle) = &art.cycle else { return art };
        &self.arts[cycle.indices[cycle.timeline.frame_at(time.saturating_sub(Self::LAG))]]
    }

    /// Every picture that ever shows for `art`, one of this tileset's.
    pub(crate) fn phases<'a>(&'a self, art: &'a TileArt) -> impl Iterator<Item = &'a TileArt> {
        let frames = art.cycle.iter().flat_map(|cycle| &cycle.indices).map(|&index| &self.arts[index]);
        art.cycle.is_none().then_some(art).into_iter().chain(frames)
    }
}

/// `frame` at the size of `model`.
fn scaled(frame: &Sprite, model: &Sprite) -> Sprite {
    if frame.size() == model.size() {
        return frame.clone();
    }
    let scale = Vec2::from(model.size()) / Vec2::from(frame.size());
    let mut image = model.to_image();
    image.canvas().draw(frame, Transform::stretch(scale.x, scale.y), Paint::blend(Blend::Copy));
    image.into()
}

impl<A: Into<TileArt>> FromIterator<A> for Tileset {
    fn from_iter<I: IntoIterator<Item = A>>(arts: I) -> Self {
        Self { arts: arts.into_iter().map(Into::into).collect() }
    }
}

impl TileArt {
    pub(super) fn is_animated(&self) -> bool {
        self.cycle.is_some()
    }

    /// How long its animation takes to repeat, if it has one that does.
    pub fn period(&self) -> Option<Duration> {
        self.cycle.as_ref().map(|cycle| cycle.timeline.period()).filter(|&period| period != Duration::MAX)
    }

    /// The transform that draws the sprite as `tile`, in a box of `size` whose bottom-left corner is
    /// the origin.
    pub fn transform(&self, tile: Tile, size: Vec2) -> Transform {
        let (scale, flip) = (self.scale_in(size), tile.flip());
        let corner_to_middle = if flip.diagonal { Vec2::new(size.y, -size.x) } else { Vec2::new(size.x, -size.y) };
        let mut turn = flip.transform(Size::default());
        if tile.sixths() != 0 {
            turn = Transform::rotate(f64::from(tile.sixths()) * FRAC_PI_3) * turn;
        }
        Transform::translate(corner_to_middle * 0.5 + Vec2::from(self.offset) * scale)
            * turn
            * Transform::stretch(scale.x, scale.y)
            * Transform::translate(Vec2::from(self.sprite.size()) * -0.5)
    }

    /// How much the sprite is scaled in a box of `size`.
    pub(crate) fn scale_in(&self, size: Vec2) -> Vec2 {
        let scale = size / Vec2::from(self.sprite.size());
        if self.keeps_aspect { Vec2::splat(scale.x.min(scale.y)) } else { scale }
    }

    /// The size of the box that it, and each frame of its animation, is drawn in.
    #[inline]
    pub(super) fn size_in(&self, cell: Size) -> Size {
        if self.fills_cell { cell } else { self.sprite.size() }
    }
}

impl From<Sprite> for TileArt {
    fn from(sprite: Sprite) -> Self {
        Self { sprite, offset: Point::ZERO, fills_cell: false, keeps_aspect: false, cycle: None }
    }
}
