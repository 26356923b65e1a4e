//! Poses, and eased moves between them.

use super::Easing;
use super::progress::Progress;
use crate::Vec2;
use crate::scene::Camera;

/// Where a camera looks, how closely and at what angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// The point of the world in the middle of the viewport.
    pub center: Vec2,
    /// The screen pixels to one of the world's.
    pub zoom: f64,
    /// Radians clockwise.
    pub rotation: f64,
}

impl Pose {
    /// The pose `share` of the way to `other`. Zoom changes by equal factors, which looks steady.
    #[must_use]
    pub fn lerp(self, other: Self, share: f64) -> Self {
        if share == 1.0 {
            return other;
        }
        Self {
            center: self.center.lerp(other.center, share),
            zoom: self.zoom * libm::pow(other.zoom / self.zoom, share),
            rotation: self.rotation + (other.rotation - self.rotation) * share,
        }
    }

    /// Puts `camera` in this pose, within its zoom limits.
    pub fn apply(self, camera: &mut Camera) {
        *camera = camera.with_center(self.center).with_zoom(self.zoom).with_rotation(self.rotation);
    }

    /// Whether a camera in this pose shows anything.
    pub(super) fn is_sound(self) -> bool {
        self.center.is_finite() && self.rotation.is_finite() && self.zoom.is_finite() && self.zoom > 0.0
    }
}

impl From<Camera> for Pose {
    fn from(Camera { center, zoom, rotation, .. }: Camera) -> Self {
        Self { center, zoom, rotation }
    }
}

/// An eased move under way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Motion {
    pub from: Pose,
    pub to: Pose,
    pub easing: Easing,
    pub progress: Progress,
}

impl Motion {
    pub fn pose(&self) -> Pose {
        if self.progress.is_done() {
            self.to
        } else {
            self.from.lerp(self.to, self.easing.apply(self.progress.share()))
        }
    }
}
