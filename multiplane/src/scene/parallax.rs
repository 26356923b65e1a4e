//! How a layer answers the camera's moves.

use crate::Vec2;

/// How a layer scrolls and zooms. It converts from a factor, and from a pair of them.
///
/// With the camera's viewport `V`, centre `c` and rotation `θ`, the layer's point `P` lands at
///
/// ```text
/// V/2 + s · R(−θ) · (scale·P − f·c − (1 − f)·o)
/// ```
///
/// where `f` is the [`factor`](Self::factor), `o` the [`Origin`] and `s` comes from the [`ZoomMode`].
///
/// ```
/// use multiplane::scene::{Parallax, ZoomMode};
///
/// let hills = Parallax::new(0.5).with_zoom(ZoomMode::Depth);
/// let clouds = Parallax::from((0.2, 1.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parallax {
    /// On each axis, 1 moves with the world, 0 does not scroll, and more than 1 is a foreground.
    pub factor: Vec2,
    /// The camera's centre at which the layer lines up with the world.
    pub origin: Origin,
    /// How the layer grows as the camera zooms.
    pub zoom: ZoomMode,
    /// The layer's size at zoom 1. LDtk shrinks far layers.
    pub scale: f64,
}

/// The camera's centre at which a layer lines up with the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Origin {
    /// Half the viewport: layers line up when the view's corner is at (0, 0) at zoom 1.
    #[default]
    HalfViewport,
    /// Half of what the viewport shows: layers line up when the view's corner is at (0, 0) at any zoom.
    ViewCorner,
    /// A point of the world, as in Tiled.
    Point(Vec2),
}

/// How a layer grows with the camera's zoom `z`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ZoomMode {
    /// By `z`, like every other layer, as through a zoom lens.
    #[default]
    Flat,
    /// By `z / (f + (1 − f)·z)`, with `f` the x factor, as if the camera travelled: near layers grow
    /// faster, the sky not at all, and a foreground ends up behind the camera.
    Depth,
    /// Not at all.
    Fixed,
}

impl Parallax {
    /// A layer that moves with the world.
    pub const WORLD: Self = Self::new(1.0);
    /// A layer that neither scrolls nor zooms.
    pub const FIXED: Self = Self::new(0.0).with_zoom(ZoomMode::Fixed);

    /// A layer that scrolls `factor` times as far as the world, on both axes.
    pub const fn new(factor: f64) -> Self {
        Self { factor: Vec2::splat(factor), origin: Origin::HalfViewport, zoom: ZoomMode::Flat, scale: 1.0 }
    }

    /// Sets the origin.
    #[must_use]
    pub const fn with_origin(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    /// Sets the zoom mode.
    #[must_use]
    pub const fn with_zoom(self, zoom: ZoomMode) -> Self {
        Self { zoom, ..self }
    }

    /// How much the layer is magnified at the camera's `zoom`. It is not a positive number for a
    /// layer behind the camera.
    pub(super) fn magnification(&self, zoom: f64) -> f64 {
        match self.zoom {
            ZoomMode::Flat => zoom,
            ZoomMode::Depth => zoom / (self.factor.x + (1.0 - self.factor.x) * zoom),
            ZoomMode::Fixed => 1.0,
        }
    }
}

impl Default for Parallax {
    fn default() -> Self {
        Self::WORLD
    }
}

impl From<f64> for Parallax {
    fn from(factor: f64) -> Self {
        Self::new(factor)
    }
}

impl From<Vec2> for Parallax {
    fn from(factor: Vec2) -> Self {
        Self { factor, ..Self::WORLD }
    }
}

impl From<(f64, f64)> for Parallax {
    fn from(factor: (f64, f64)) -> Self {
        Vec2::from(factor).into()
    }
}
