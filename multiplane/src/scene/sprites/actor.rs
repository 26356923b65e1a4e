//! A sprite with a place in the world.

use core::time::Duration;

use crate::scene::View;
use crate::scene::animation::Animation;
use crate::{Blend, Bounds, Canvas, Color, Flip, Paint, Point, Sampling, Sprite, Transform, Vec2};

/// A sprite or an animation, and where and how it shows. Put it in a
/// [`SpriteLayer`](super::SpriteLayer), or [`draw`](Self::draw) it yourself.
///
/// ```
/// # use multiplane::{Image, Sprite};
/// # let tree = Sprite::from(Image::new(16, 32)?);
/// use multiplane::scene::sprites::Actor;
///
/// let tree = Actor::new(tree, (100, 80)).with_anchor((0.5, 1.0));
/// assert_eq!(tree.bounds(), (92, 48, 16, 32).into());
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Actor {
    /// What it shows.
    pub animation: Animation,
    /// The time at which the animation starts.
    pub started: Duration,
    /// Where its pivot is in the layer.
    pub position: Vec2,
    /// The point of the flipped picture that is at `position`, and about which it grows and turns.
    pub pivot: Vec2,
    /// Its size, as a factor an axis.
    pub scale: Vec2,
    /// Radians that it is turned clockwise.
    pub rotation: f64,
    /// Mirrors the picture within its own box.
    pub flip: Flip,
    /// Multiplies the colours. Its alpha is the opacity.
    pub tint: Color,
    /// `None` blends as the layer does.
    pub blend: Option<Blend>,
    /// Whether it is drawn. Queries find it either way.
    pub visible: bool,
    /// In a layer, a higher `z` is in front, whatever the layer's order.
    pub z: i16,
    /// Yours: a kind, or an index into your own data.
    pub tag: u32,
}

impl Actor {
    /// `art` as it is, with its top-left corner at `position`.
    pub fn new(art: impl Into<Animation>, position: impl Into<Vec2>) -> Self {
        Self {
            animation: art.into(),
            started: Duration::ZERO,
            position: position.into(),
            pivot: Vec2::ZERO,
            scale: Vec2::ONE,
            rotation: 0.0,
            flip: Flip::NONE,
            tint: Color::WHITE,
            blend: None,
            visible: true,
            z: 0,
            tag: 0,
        }
    }

    /// Sets the pivot as a share of the picture's size: (0.5, 1) is between its feet.
    ///
    /// It is rounded to a whole pixel, so that the actor steps together with a snapping camera that follows it.
    #[must_use]
    pub fn with_anchor(self, share: impl Into<Vec2>) -> Self {
        Self { pivot: (self.picture().size() * share.into()).snapped(), ..self }
    }

    /// Sets the tag.
    #[must_use]
    pub fn with_tag(self, tag: u32) -> Self {
        Self { tag, ..self }
    }

    /// Starts `animation` at the time `now`, unless it is playing already. So call it every frame.
    pub fn play(&mut self, animation: &Animation, now: Duration) {
        if self.animation != *animation {
            (self.animation, self.started) = (animation.clone(), now);
        }
    }

    /// The sprite that it shows at `time`.
    #[inline]
    pub fn frame_at(&self, time: Duration) -> &Sprite {
        self.animation.frame_at(time.saturating_sub(self.started))
    }

    /// Whether its animation has stopped by `time`.
    pub fn is_over(&self, time: Duration) -> bool {
        self.animation.is_over(time.saturating_sub(self.started))
    }

    /// The transform from the flipped picture to the layer.
    pub fn transform(&self) -> Transform {
        Transform::translate(self.corner()) * self.grow_and_turn()
    }

    /// The smallest upright box round it, in the layer.
    pub fn bounds(&self) -> Bounds {
        self.place_box(self.picture())
    }

    /// Whether it shows a pixel that is not transparent at `point` of the layer.
    pub fn is_hit(&self, point: impl Into<Vec2>, time: Duration) -> bool {
        let frame = self.frame_at(time);
        let to_frame = (self.transform() * self.flip.transform(frame.size())).inverse();
        let point = point.into();
        self.visible && point.is_finite() && to_frame.is_some_and(|back| frame.pixel(back.apply(point).pixel()) != 0)
    }

    /// Draws it as it is at `time`, with its own flip, tint and blend added to `paint`.
    pub fn draw(&self, canvas: &mut Canvas, view: &View, paint: Paint, time: Duration) {
        if self.visible {
            let paint = Paint { flip: self.flip, blend: self.blend.unwrap_or(paint.blend), ..view.paint(paint) };
            let place = view.place(self.corner()) * self.grow_and_turn();
            canvas.clip(view.viewport()).draw(self.frame_at(time), place, paint.with_tint(self.tint));
        }
    }

    /// The blit that gives the same bytes as [`draw`](Self::draw), if there is one. `view` must only
    /// move the layer, and the paint must be plain but for its `sampling`.
    #[inline]
    pub(super) fn as_blit(&self, view: &View, sampling: Option<Sampling>, time: Duration) -> Option<(&Sprite, Point)> {
        let is_plain =
            self.is_upright() && self.flip == Flip::NONE && self.tint == Color::WHITE && self.blend.is_none();
        let (frame, exact) = is_plain.then(|| (self.frame_at(time), view.place(self.corner()).offset))?;
        let nearest = exact.map(|value| f64::from((value + 0.5f64.copysign(value)) as i32));
        // Which way a half goes is left to the pipeline.
        let slack = if sampling.unwrap_or(frame.sampling()) == Sampling::Nearest { 0.499 } else { 0.0 };
        let is_near = (exact.x - nearest.x).abs() <= slack && (exact.y - nearest.y).abs() <= slack;
        is_near.then_some((frame, Point::new(nearest.x as i32, nearest.y as i32)))
    }

    /// The box that it may draw in: smooth sampling reaches half a pixel beyond a picture.
    #[inline]
    pub(super) fn reach(&self) -> Bounds {
        self.place_box(self.picture().inflated(0.5))
    }

    #[inline]
    fn picture(&self) -> Bounds {
        self.flip.apply_to_size(self.animation.size()).into()
    }

    #[inline]
    fn place_box(&self, part: Bounds) -> Bounds {
        if self.is_upright() {
            return Bounds::at(self.corner() + part.min, part.size());
        }
        self.transform().apply_to_bounds(part)
    }

    #[inline]
    fn is_upright(&self) -> bool {
        self.rotation == 0.0 && self.scale == Vec2::ONE
    }

    /// The corner before the turn, which is what snaps: a spinning actor must not wobble.
    #[inline]
    fn corner(&self) -> Vec2 {
        self.position - self.pivot * self.scale
    }

    fn grow_and_turn(&self) -> Transform {
        let grow = Transform::stretch(self.scale.x, self.scale.y);
        if self.rotation == 0.0 { grow } else { Transform::rotate(self.rotation).about(self.pivot * self.scale) * grow }
    }
}
