//! One layer as a camera sees it.

use super::Camera;
use crate::{Bounds, Paint, Rect, Sampling, Transform, Vec2};

/// Where one layer lands on the canvas, and what of it is seen. [`Camera::view`] makes it.
///
/// ```
/// # use multiplane::{Image, Paint, Sprite, scene::Camera};
/// # let (mut image, bird) = (Image::new(320, 180)?, Sprite::from(Image::new(8, 8)?));
/// # let mut canvas = image.canvas();
/// let camera = Camera::new((320, 180)).with_center((900, 90)).with_snap(true);
/// if let Some(sky) = camera.view(0.25) {
///     canvas.draw(&bird, sky.place((300.4, 20.0)), Paint::DEFAULT);
/// }
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The point on the canvas that the layer turns and zooms about.
    pivot: Vec2,
    /// The layer's point at the pivot.
    scroll: Vec2,
    scale: f64,
    /// The screen's rightward direction, in the layer.
    right: Vec2,
    viewport: Rect,
    snap: bool,
    sampling: Option<Sampling>,
}

impl View {
    pub(super) fn new(camera: &Camera, scroll: Vec2, scale: f64) -> Self {
        let Camera { viewport, snap, sampling, .. } = *camera;
        let (pivot, right) = (Bounds::from(viewport).center(), Transform::rotate(camera.rotation).x_axis);
        let view = Self { pivot, scroll, scale, right, viewport, snap, sampling };
        // Rounding the scroll at the middle, and not at the corner, keeps a followed target still in
        // a viewport of odd size. The middle then has to be on the pixel grid too.
        Self { pivot: view.snapped(pivot), scroll: view.snapped(scroll), ..view }
    }

    pub(super) fn is_drawable(&self) -> bool {
        self.scale > 0.0 && self.transform().inverse().is_some()
    }

    /// The view of the same layer moved by `offset`.
    #[must_use]
    pub fn shifted(self, offset: impl Into<Vec2>) -> Self {
        Self { scroll: self.scroll - self.snapped(offset.into()), ..self }
    }

    /// The transform from the layer to the canvas.
    pub fn transform(&self) -> Transform {
        self.place(Vec2::ZERO)
    }

    /// The transform that draws a picture with its top-left corner at `corner` of the layer, which is
    /// rounded if the camera snaps.
    #[inline]
    pub fn place(&self, corner: impl Into<Vec2>) -> Transform {
        Transform { offset: self.to_screen(self.snapped(corner.into())), ..self.turn_and_zoom() }
    }

    /// Where a point of the layer is on the canvas.
    #[inline]
    pub fn to_screen(&self, point: impl Into<Vec2>) -> Vec2 {
        self.pivot + self.turn_and_zoom().apply_to_step(point.into() - self.scroll)
    }

    /// The point of the layer at a position on the canvas.
    pub fn to_layer(&self, position: impl Into<Vec2>) -> Vec2 {
        let step = (position.into() - self.pivot) / self.scale;
        self.scroll + self.right * step.x + quarter_turn(self.right) * step.y
    }

    /// The part of the layer that the viewport shows.
    pub fn region(&self) -> Region {
        let viewport = Bounds::from(self.viewport);
        Region {
            center: self.to_layer(viewport.center()),
            half_size: viewport.size() * 0.5 / self.scale,
            right: self.right,
        }
    }

    /// The screen pixels to one of the layer's.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// The part of the canvas to draw on.
    pub fn viewport(&self) -> Rect {
        self.viewport
    }

    /// `position` at a whole layer pixel if the camera snaps, and else as it is.
    #[inline]
    pub fn snapped(&self, position: Vec2) -> Vec2 {
        if self.snap { position.snapped() } else { position }
    }

    /// `paint` with the camera's sampling, unless it has its own.
    #[inline]
    pub fn paint(&self, paint: Paint) -> Paint {
        Paint { sampling: paint.sampling.or(self.sampling), ..paint }
    }

    #[inline]
    fn turn_and_zoom(&self) -> Transform {
        let x_axis = Vec2::new(self.right.x, -self.right.y) * self.scale;
        Transform { x_axis, y_axis: quarter_turn(x_axis), offset: Vec2::ZERO }
    }
}

/// A rotated rectangle: the part of a layer that a camera sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    center: Vec2,
    half_size: Vec2,
    /// The direction of its top edge.
    right: Vec2,
}

impl Region {
    /// The middle.
    pub fn center(&self) -> Vec2 {
        self.center
    }

    /// The lengths of its own top and side.
    pub fn size(&self) -> Vec2 {
        self.half_size * 2.0
    }

    /// The corners, clockwise from the one at the screen's top left.
    pub fn corners(&self) -> [Vec2; 4] {
        let (across, down) = (self.right * self.half_size.x, quarter_turn(self.right) * self.half_size.y);
        [-across - down, across - down, across + down, down - across].map(|step| self.center + step)
    }

    /// The smallest upright box round it.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        let reach = self.turned_reach(self.half_size);
        Bounds { min: self.center - reach, max: self.center + reach }
    }

    /// The region grown by `margin` on every side, or shrunk if that is negative.
    #[must_use]
    pub fn inflated(self, margin: f64) -> Self {
        Self { half_size: self.half_size + Vec2::splat(margin), ..self }
    }

    /// Whether `point` is inside or on an edge.
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        let distance = self.distance_on_own_axes(point.into());
        distance.x <= self.half_size.x && distance.y <= self.half_size.y
    }

    /// Whether it shares more than an edge with an upright box.
    #[inline]
    pub fn overlaps(&self, bounds: impl Into<Bounds>) -> bool {
        let bounds = bounds.into();
        let distance = self.distance_on_own_axes(bounds.center());
        let reach = self.half_size + self.turned_reach(bounds.size() * 0.5);
        self.bounds().overlaps(bounds) && distance.x < reach.x && distance.y < reach.y
    }

    #[inline]
    fn distance_on_own_axes(&self, point: Vec2) -> Vec2 {
        let step = point - self.center;
        Vec2::new(step.dot(self.right), step.dot(quarter_turn(self.right))).map(f64::abs)
    }

    /// How far from its middle a box of `half_size` reaches when it is turned by the region's angle.
    #[inline]
    fn turned_reach(&self, half_size: Vec2) -> Vec2 {
        let Vec2 { x: cos, y: sin } = self.right.map(f64::abs);
        Vec2::new(cos * half_size.x + sin * half_size.y, sin * half_size.x + cos * half_size.y)
    }
}

#[inline]
fn quarter_turn(step: Vec2) -> Vec2 {
    Vec2::new(-step.y, step.x)
}
