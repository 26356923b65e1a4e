//! Eased moves.

use core::time::Duration;

use crate::Vec2;
use crate::scene::Camera;

/// How a move gathers and loses speed.
#[derive(Clone, Copy, Debug, Default)]
pub enum Easing {
    /// One speed all the way.
    Linear,
    /// Starts slowly.
    In,
    /// Ends slowly.
    Out,
    /// Starts and ends slowly.
    #[default]
    InOut,
    /// Your own curve, from (0, 0) to (1, 1). It may overshoot between them.
    Custom(fn(f64) -> f64),
}

impl Easing {
    /// The share of the way that is done when this share of the time is, from 0 to 1.
    pub fn apply(self, time: f64) -> f64 {
        let time = time.clamp(0.0, 1.0);
        match self {
            Self::Linear => time,
            Self::In => time * time,
            Self::Out => time * (2.0 - time),
            Self::InOut => time * time * (3.0 - 2.0 * time),
            Self::Custom(curve) => curve(time),
        }
    }
}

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

/// How far something that takes a set time has come.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Progress {
    pub elapsed: Duration,
    length: Duration,
}

impl Progress {
    pub fn over(length: Duration) -> Self {
        Self { elapsed: Duration::ZERO, length }
    }

    pub fn advance(&mut self, time: Duration) {
        self.elapsed = self.elapsed.saturating_add(time);
    }

    pub fn is_done(self) -> bool {
        self.elapsed >= self.length
    }

    /// From 0 to 1.
    pub fn share(self) -> f64 {
        if self.is_done() { 1.0 } else { self.elapsed.div_duration_f64(self.length) }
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
