//! Keeping a view inside the world.

use crate::scene::Camera;
use crate::{Bounds, Vec2};

/// Rounding errors below this do not make a view too large.
const SLACK: f64 = 1e-9;

/// A box that all four corners of a view stay in, at any zoom and angle.
///
/// ```
/// use multiplane::scene::{Camera, rig::Confine};
///
/// let mut camera = Camera::new((320, 180)).with_center((0, 500)).with_zoom(2.0);
/// Confine::new((0, 0, 1000, 1000)).apply(&mut camera);
/// assert_eq!(camera.center.x, 80.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Confine {
    /// The part of the world that may be seen. A side may be infinitely far.
    pub bounds: Bounds,
    /// What happens to a view that is larger.
    pub overflow: Overflow,
}

/// What happens when a view is larger than its bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Overflow {
    /// The bounds are centred on each axis where they are too small.
    #[default]
    Center,
    /// The camera zooms in until the view fits, as far as its own zoom limits allow.
    LimitZoom,
}

impl Confine {
    /// Keeps to `bounds`, and centres them where they are too small.
    pub fn new(bounds: impl Into<Bounds>) -> Self {
        Self { bounds: bounds.into(), overflow: Overflow::Center }
    }

    /// Moves `camera` as little as will bring its view inside.
    pub fn apply(&self, camera: &mut Camera) {
        if self.overflow == Overflow::LimitZoom {
            // A camera that snaps may need a pixel of room to find a whole position in.
            for room in [0.0, 1.0] {
                let Bounds { min, max } = self.centers(camera);
                let excess = view_about_center(camera).size() / (self.bounds.size() - Vec2::splat(room));
                let excess = excess.x.max(excess.y);
                if (min.x > max.x + SLACK || min.y > max.y + SLACK) && excess > 1.0 && excess.is_finite() {
                    camera.set_zoom(camera.zoom * excess);
                }
            }
        }
        let (Bounds { min, max }, middle) = (self.centers(camera), self.bounds.center());
        let keep =
            |value: f64, min: f64, max: f64, middle| if min > max + SLACK { middle } else { value.max(min).min(max) };
        camera.center =
            Vec2::new(keep(camera.center.x, min.x, max.x, middle.x), keep(camera.center.y, min.y, max.y, middle.y));
    }

    /// The centres at which the view is inside. It is backward on an axis where there are none.
    fn centers(&self, camera: &Camera) -> Bounds {
        let view = view_about_center(camera);
        let (min, max) = (self.bounds.min - view.min, self.bounds.max - view.max);
        if camera.snap {
            Bounds { min: min.map(|end| libm::ceil(end - SLACK)), max: max.map(|end| libm::floor(end + SLACK)) }
        } else {
            Bounds { min, max }
        }
    }
}

/// The upright box round the view, counted from the camera's centre. A turned view is inside an
/// upright box exactly when this is.
fn view_about_center(camera: &Camera) -> Bounds {
    camera.with_center(Vec2::ZERO).region().bounds()
}
