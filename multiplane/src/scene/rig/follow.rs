//! Following a target.

use core::f64::consts::LN_2;
use core::time::Duration;

use super::Confine;
use crate::scene::Camera;
use crate::{Bounds, Transform, Vec2};

/// How fast a gap closes. It closes as much in a second at any frame rate, and never overshoots.
///
/// ```
/// use std::time::Duration;
/// use multiplane::scene::rig::Smoothing;
///
/// let smoothing = Smoothing::half_life(Duration::from_millis(100));
/// assert!((smoothing.left_after(Duration::from_millis(200)) - 0.25).abs() < 1e-12);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Smoothing {
    /// The seconds in which a gap shrinks by a factor of e.
    lag: f64,
}

impl Smoothing {
    /// Any gap closes at once.
    pub const NONE: Self = Self { lag: 0.0 };

    /// Half of the gap closes in `time`.
    pub const fn half_life(time: Duration) -> Self {
        Self { lag: time.as_secs_f64() / LN_2 }
    }

    /// This `share` of the gap, from 0 to 1, closes in each `time`.
    pub fn closing(share: f64, time: Duration) -> Self {
        Self { lag: time.as_secs_f64() / libm::log1p(-share.clamp(0.0, 1.0)).abs() }
    }

    /// The share of a gap that is left after `time`.
    pub fn left_after(self, time: Duration) -> f64 {
        if self.lag > 0.0 { libm::exp(-time.as_secs_f64() / self.lag) } else { 0.0 }
    }

    /// Where `from` is after it has chased for `time` a point that moved at `velocity` to end at `to`.
    fn chase(self, from: Vec2, to: Vec2, velocity: Vec2, time: Duration) -> Vec2 {
        let left = self.left_after(time);
        let trailing = if left < 1.0 { self.lag * (1.0 - left) - time.as_secs_f64() * left } else { 0.0 };
        to + (from - to) * left - velocity * trailing
    }
}

/// How a [`Rig`](super::Rig) follows its target. The default is locked to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Follow {
    /// The size of a box on screen in which the target moves without moving the camera.
    pub dead_zone: Vec2,
    /// Where the target is kept, in screen pixels from the middle of the viewport.
    pub offset: Vec2,
    /// The seconds, on each axis of the world, by which the camera looks ahead along the target's path.
    pub look_ahead: Vec2,
    /// The farthest that it looks ahead, in the world's pixels.
    pub look_ahead_limit: f64,
    /// How the look-ahead swings round when the target turns or stops.
    pub look_ahead_smoothing: Smoothing,
    /// How the camera catches up.
    pub smoothing: Smoothing,
}

impl Follow {
    /// The target stays in the middle.
    pub const LOCKED: Self = Self {
        dead_zone: Vec2::ZERO,
        offset: Vec2::ZERO,
        look_ahead: Vec2::ZERO,
        look_ahead_limit: f64::INFINITY,
        look_ahead_smoothing: Smoothing::half_life(Duration::from_millis(250)),
        smoothing: Smoothing::NONE,
    };

    /// The camera closes half of its gap in `half_life`.
    pub const fn smooth(half_life: Duration) -> Self {
        Self { smoothing: Smoothing::half_life(half_life), ..Self::LOCKED }
    }

    /// Sets the dead zone.
    #[must_use]
    pub fn with_dead_zone(self, size: impl Into<Vec2>) -> Self {
        Self { dead_zone: size.into(), ..self }
    }

    /// Sets the offset.
    #[must_use]
    pub fn with_offset(self, offset: impl Into<Vec2>) -> Self {
        Self { offset: offset.into(), ..self }
    }

    /// Sets the look-ahead and its limit.
    #[must_use]
    pub fn with_look_ahead(self, seconds: impl Into<Vec2>, limit: f64) -> Self {
        Self { look_ahead: seconds.into(), look_ahead_limit: limit, ..self }
    }
}

impl Default for Follow {
    fn default() -> Self {
        Self::LOCKED
    }
}

/// What is followed.
#[derive(Clone, Copy, Debug)]
pub(super) enum Target {
    Point(Vec2),
    /// A box to zoom to.
    Group(Bounds),
}

/// What following remembers from one step to the next.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Follower {
    /// The middle of the dead zone.
    focus: Option<Vec2>,
    lead: Vec2,
    target: Speedometer,
    goal: Speedometer,
}

impl Follower {
    pub fn step(
        &mut self,
        camera: &mut Camera,
        target: Target,
        follow: &Follow,
        confine: Option<Confine>,
        time: Duration,
    ) {
        let mut goal = *camera;
        let point = match target {
            Target::Point(point) => point,
            Target::Group(bounds) => {
                goal.fit(bounds);
                bounds.center()
            }
        };
        // In whole pixels, these keep the target from jittering against a camera that snaps.
        let in_world = |screen: Vec2| if camera.snap { (screen / goal.zoom).snapped() } else { screen / goal.zoom };
        let turn = Transform::rotate(camera.rotation);
        let offset = turn.apply(in_world(follow.offset));
        let focus = drag(self.focus.unwrap_or(camera.center + offset), point, in_world(follow.dead_zone * 0.5), turn);
        self.focus = Some(focus);

        let lead = self.target.measure(point, time) * follow.look_ahead;
        let lead = lead * (follow.look_ahead_limit / lead.length()).min(1.0);
        self.lead = follow.look_ahead_smoothing.chase(self.lead, lead, Vec2::ZERO, time);

        // With the goal inside the bounds, the camera eases into an edge and does not hit it.
        goal.center = focus + self.lead - offset;
        confine.inspect(|confine| confine.apply(&mut goal));
        let velocity = self.goal.measure(goal.center, time);
        camera.center = follow.smoothing.chase(camera.center, goal.center, velocity, time);
        camera.zoom = goal.zoom * libm::pow(camera.zoom / goal.zoom, follow.smoothing.left_after(time));
    }
}

/// Moves the middle of a turned box as little as will bring `point` inside it.
fn drag(middle: Vec2, point: Vec2, half_size: Vec2, turn: Transform) -> Vec2 {
    let on_own_axes = |point: Vec2| Vec2::new(point.dot(turn.x_axis), point.dot(turn.y_axis));
    let (from, towards) = (on_own_axes(middle), on_own_axes(point));
    match from.max(towards - half_size).min(towards + half_size) {
        to if to == towards => point,
        to if to == from => middle,
        to => turn.apply(to),
    }
}

/// Measures the steady velocity of a point.
#[derive(Clone, Copy, Debug, Default)]
struct Speedometer {
    position: Option<Vec2>,
    velocity: Vec2,
}

impl Speedometer {
    /// On each axis, the slower of the last two steps, or 0 if they went opposite ways. So a run
    /// counts in full, and a jump to another place not at all.
    fn measure(&mut self, position: Vec2, time: Duration) -> Vec2 {
        let before = self.velocity;
        if let Some(last) = self.position.replace(position)
            && !time.is_zero()
        {
            self.velocity = (position - last) / time.as_secs_f64();
        }
        self.velocity.max(before.min(Vec2::ZERO)).min(before.max(Vec2::ZERO))
    }
}
