//! The camera.

use super::{Origin, Parallax, Region, View};
use crate::{Bounds, Rect, Sampling, Size, Transform, Vec2};

/// Where the world is seen from. It is a plain value: set its fields, or let a [rig](super::rig) do so.
///
/// ```
/// use multiplane::{Vec2, scene::Camera};
///
/// let camera = Camera::new((640, 360)).with_center((1000, 500)).with_zoom(2.0);
/// assert_eq!(camera.to_screen((1010, 500)), Vec2::new(340.0, 180.0));
/// assert_eq!(camera.to_world((0, 0)), Vec2::new(840.0, 410.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The part of the canvas that it draws on.
    pub viewport: Rect,
    /// The point of the world in the middle of the viewport.
    pub center: Vec2,
    /// The screen pixels to one of the world's.
    pub zoom: f64,
    /// What [`set_zoom`](Self::set_zoom), and all that zooms through it, keeps to.
    pub zoom_limits: ZoomLimits,
    /// Radians that the camera is turned clockwise. The world turns the other way.
    pub rotation: f64,
    /// Whether each layer's scroll and each sprite's corner is rounded to a whole layer pixel.
    pub snap: bool,
    /// How layers are sampled when their paint does not say. `None` leaves it to each sprite, and
    /// is nearest for tiles and images.
    pub sampling: Option<Sampling>,
}

/// The least and the most zoom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ZoomLimits {
    /// The farthest out.
    pub min: f64,
    /// The farthest in.
    pub max: f64,
}

impl ZoomLimits {
    /// Any zoom.
    pub const NONE: Self = Self { min: 0.0, max: f64::INFINITY };

    /// The nearest zoom to `zoom` that is allowed.
    pub const fn clamp(self, zoom: f64) -> f64 {
        zoom.max(self.min).min(self.max)
    }
}

impl Camera {
    /// A camera for a whole canvas of `size`, which shows the world from (0, 0) as it is.
    pub fn new(size: impl Into<Size>) -> Self {
        let size = size.into();
        Self {
            viewport: size.into(),
            center: Vec2::from(size) * 0.5,
            zoom: 1.0,
            zoom_limits: ZoomLimits::NONE,
            rotation: 0.0,
            snap: false,
            sampling: None,
        }
    }

    /// Draws on a part of the canvas, for a split screen or a minimap. The centre stays.
    #[must_use]
    pub fn with_viewport(self, viewport: impl Into<Rect>) -> Self {
        Self { viewport: viewport.into(), ..self }
    }

    /// Sets the centre.
    #[must_use]
    pub fn with_center(self, center: impl Into<Vec2>) -> Self {
        Self { center: center.into(), ..self }
    }

    /// Moves as [`set_corner`](Self::set_corner) does.
    #[must_use]
    pub fn with_corner(mut self, corner: impl Into<Vec2>) -> Self {
        self.set_corner(corner);
        self
    }

    /// Zooms as [`set_zoom`](Self::set_zoom) does.
    #[must_use]
    pub fn with_zoom(mut self, zoom: f64) -> Self {
        self.set_zoom(zoom);
        self
    }

    /// Sets the zoom limits, and keeps to them.
    #[must_use]
    pub fn with_zoom_limits(self, min: f64, max: f64) -> Self {
        Self { zoom_limits: ZoomLimits { min, max }, ..self }.with_zoom(self.zoom)
    }

    /// Sets the rotation.
    #[must_use]
    pub fn with_rotation(self, rotation: f64) -> Self {
        Self { rotation, ..self }
    }

    /// Turns pixel snapping on or off.
    #[must_use]
    pub fn with_snap(self, snap: bool) -> Self {
        Self { snap, ..self }
    }

    /// Sets the sampling.
    #[must_use]
    pub fn with_sampling(self, sampling: Sampling) -> Self {
        Self { sampling: Some(sampling), ..self }
    }

    /// Zooms about the centre, within the limits.
    pub fn set_zoom(&mut self, zoom: f64) {
        self.zoom = self.zoom_limits.clamp(zoom);
    }

    /// The point of the world at the viewport's top-left corner.
    pub fn corner(&self) -> Vec2 {
        self.center - self.corner_to_center()
    }

    /// Moves so that `corner` is at the viewport's top-left corner, at the present zoom and rotation.
    pub fn set_corner(&mut self, corner: impl Into<Vec2>) {
        self.center = corner.into() + self.corner_to_center();
    }

    /// Moves to the middle of `bounds`.
    pub fn center_on(&mut self, bounds: impl Into<Bounds>) {
        self.center = bounds.into().center();
    }

    /// Moves to the middle of `bounds`, and zooms to just show all of it, as far as the limits allow.
    pub fn fit(&mut self, bounds: impl Into<Bounds>) {
        let bounds = bounds.into();
        let room = Vec2::from(self.viewport.size()) / Transform::rotate(-self.rotation).apply_to_bounds(bounds).size();
        self.center_on(bounds);
        let zoom = room.x.min(room.y);
        if zoom.is_finite() && zoom > 0.0 {
            self.set_zoom(zoom);
        }
    }

    /// What the camera sees of a layer, or `None` if the layer is behind it or a number is not finite.
    pub fn view(&self, parallax: impl Into<Parallax>) -> Option<View> {
        let view = self.project(&parallax.into());
        (self.zoom > 0.0 && view.is_drawable()).then_some(view)
    }

    /// The transform from the world to the canvas.
    pub fn transform(&self) -> Transform {
        self.project(&Parallax::WORLD).transform()
    }

    /// Where a point of the world is on the canvas.
    pub fn to_screen(&self, point: impl Into<Vec2>) -> Vec2 {
        self.project(&Parallax::WORLD).to_screen(point)
    }

    /// The point of the world at a position on the canvas.
    pub fn to_world(&self, position: impl Into<Vec2>) -> Vec2 {
        self.project(&Parallax::WORLD).to_layer(position)
    }

    /// The part of the world that the viewport shows.
    pub fn region(&self) -> Region {
        self.project(&Parallax::WORLD).region()
    }

    fn half_viewport(&self) -> Vec2 {
        Vec2::from(self.viewport.size()) * 0.5
    }

    fn corner_to_center(&self) -> Vec2 {
        Transform::rotate(self.rotation).apply(self.half_viewport() / self.zoom)
    }

    fn project(&self, parallax: &Parallax) -> View {
        let origin = match parallax.origin {
            Origin::HalfViewport => self.half_viewport(),
            Origin::ViewCorner => self.half_viewport() / self.zoom,
            Origin::Point(point) => point,
        };
        let scroll = (parallax.factor * self.center + (Vec2::ONE - parallax.factor) * origin) / parallax.scale;
        View::new(self, scroll, parallax.magnification(self.zoom) * parallax.scale)
    }
}
