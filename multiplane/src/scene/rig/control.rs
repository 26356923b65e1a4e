//! The rig itself.

use alloc::boxed::Box;
use core::time::Duration;

use super::follow::{Follower, Target};
use super::listeners::Listeners;
use super::overlay::Overlay;
use super::pose::Motion;
use super::progress::Progress;
use super::{Change, Confine, Easing, Follow, ListenerId, Pose, Shake};
use crate::scene::Camera;
use crate::{Bounds, Canvas, Color, Vec2};

/// Moves a [`Camera`]. Tell it what to do, [`update`](Self::update) it once a step, and draw
/// through its [`camera`](Self::camera).
///
/// Whatever would leave the camera at a place that is not finite, or at a zoom of 0, is ignored.
///
/// ```
/// use std::time::Duration;
/// use multiplane::scene::Camera;
/// use multiplane::scene::rig::{Follow, Rig};
///
/// let mut rig = Rig::new(Camera::new((320, 180)))
///     .with_bounds((0, 0, 2000, 600))
///     .with_follow(Follow::smooth(Duration::from_millis(120)).with_dead_zone((48, 32)));
///
/// rig.follow((900.0, 300.0));
/// rig.update(Duration::from_millis(16));
/// assert!(rig.camera().center.x > 160.0);
/// ```
#[derive(Debug)]
pub struct Rig {
    /// The camera without the shake.
    steady: Camera,
    confine: Option<Confine>,
    follow: Follow,
    target: Option<Target>,
    follower: Follower,
    motion: Option<Motion>,
    shake: Option<(Shake, Progress)>,
    /// Where the pointer last was, while it drags.
    grip: Option<Vec2>,
    flash: Overlay,
    fade: Overlay,
    listeners: Listeners,
}

impl Rig {
    /// A rig that holds `camera` still.
    pub fn new(camera: Camera) -> Self {
        Self {
            steady: camera,
            confine: None,
            follow: Follow::LOCKED,
            target: None,
            follower: Follower::default(),
            motion: None,
            shake: None,
            grip: None,
            flash: Overlay::default(),
            fade: Overlay::default(),
            listeners: Listeners::new(camera),
        }
    }

    /// Keeps the view inside `bounds`, as [`Confine::new`] does.
    #[must_use]
    pub fn with_bounds(mut self, bounds: impl Into<Bounds>) -> Self {
        self.set_confine(Some(Confine::new(bounds)));
        self
    }

    /// Sets how it follows.
    #[must_use]
    pub fn with_follow(self, follow: Follow) -> Self {
        Self { follow, ..self }
    }

    /// Changes how it follows.
    pub fn set_follow(&mut self, follow: Follow) {
        self.follow = follow;
    }

    /// Changes or lifts the bounds.
    pub fn set_confine(&mut self, confine: Option<Confine>) {
        self.confine = confine;
        self.settle(self.steady);
    }

    /// The camera to draw through, shake and all.
    pub fn camera(&self) -> Camera {
        let Some((shake, progress)) = self.shake else { return self.steady };
        let mut shaken = self.steady;
        shake.apply(&mut shaken, progress.elapsed);
        let shaken = if shake.leaves_bounds { shaken } else { self.confined(shaken) };
        if Pose::from(shaken).is_sound() { shaken } else { self.steady }
    }

    /// Where the camera is, without the shake.
    pub fn pose(&self) -> Pose {
        self.steady.into()
    }

    /// Lets `time` pass.
    pub fn update(&mut self, time: Duration) {
        let mut camera = self.steady;
        if let Some(motion) = &mut self.motion {
            motion.progress.advance(time);
            motion.pose().apply(&mut camera);
        } else if let Some(target) = self.target {
            self.follower.step(&mut camera, target, &self.follow, self.confine, time);
        }
        self.motion.take_if(|motion| motion.progress.is_done());
        self.shake.take_if(|(_, progress)| {
            progress.advance(time);
            progress.is_done()
        });
        self.flash.progress.advance(time);
        self.fade.progress.advance(time);
        self.settle(camera);
    }

    /// Changes the camera at once, within the bounds: a new viewport, a cut, a turn.
    pub fn edit(&mut self, change: impl FnOnce(&mut Camera)) {
        let mut camera = self.steady;
        change(&mut camera);
        if camera.center != self.steady.center {
            self.follower = Follower::default();
        }
        self.settle(camera);
    }

    /// Heads for `target` from now on. Call it again whenever the target moves.
    pub fn follow(&mut self, target: impl Into<Vec2>) {
        let target = target.into();
        if target.is_finite() {
            self.target = Some(Target::Point(target));
        }
    }

    /// Follows several targets, and zooms to keep `margin` world pixels round them in view. Give
    /// the camera [zoom limits](Camera::with_zoom_limits), for when they meet or part.
    pub fn frame(&mut self, targets: impl IntoIterator<Item = impl Into<Vec2>>, margin: f64) {
        let group = Bounds::around(targets.into_iter().map(Into::into).filter(|target| target.is_finite()));
        self.target = group.map(|group| Target::Group(group.inflated(margin))).or(self.target);
    }

    /// Skips to the end of the move or to the target, as at the start of a level.
    pub fn catch_up(&mut self) {
        let mut camera = self.steady;
        if let Some(motion) = self.motion.take() {
            motion.to.apply(&mut camera);
        } else if let Some(target) = self.target {
            let at_once = Follow { offset: self.follow.offset, ..Follow::LOCKED };
            self.follower = Follower::default();
            self.follower.step(&mut camera, target, &at_once, self.confine, Duration::ZERO);
        }
        self.settle(camera);
    }

    /// Stops following and moving.
    pub fn stop(&mut self) {
        (self.target, self.motion, self.follower) = (None, None, Follower::default());
    }

    /// Moves to `pose` over `length`. Following waits until then.
    pub fn move_to(&mut self, pose: impl Into<Pose>, length: Duration, easing: Easing) {
        let mut end = self.steady;
        pose.into().apply(&mut end);
        let to = Pose::from(self.confined(end));
        if Pose::from(end).is_sound() {
            self.motion = Some(Motion { from: self.pose(), to, easing, progress: Progress::over(length) });
            self.follower = Follower::default();
        }
    }

    /// Whether a [move](Self::move_to) is under way.
    pub fn is_moving(&self) -> bool {
        self.motion.is_some()
    }

    /// Slides the picture by `step` screen pixels, and [stops](Self::stop) all other movement.
    pub fn pan(&mut self, step: impl Into<Vec2>) {
        let step = step.into();
        self.stop();
        self.edit(|camera| camera.center += exactly_under(camera, Vec2::ZERO) - exactly_under(camera, step));
    }

    /// Makes the world stick to a pointer. Call it every step: with the pointer's position on the
    /// canvas while its button is down, and with `None` while it is up.
    pub fn drag(&mut self, pointer: Option<Vec2>) {
        if let Some((from, to)) = core::mem::replace(&mut self.grip, pointer).zip(pointer) {
            self.pan(to - from);
        }
    }

    /// Multiplies the zoom by `factor`, and keeps what is at `position` on the canvas there.
    pub fn zoom_about(&mut self, position: impl Into<Vec2>, factor: f64) {
        self.change_about(position.into(), |camera| camera.set_zoom(camera.zoom * factor));
    }

    /// Turns the camera `radians` clockwise, and keeps what is at `position` on the canvas there.
    pub fn rotate_about(&mut self, position: impl Into<Vec2>, radians: f64) {
        self.change_about(position.into(), |camera| camera.rotation += radians);
    }

    /// Starts a shake, in place of any other.
    pub fn shake(&mut self, shake: Shake) {
        self.shake = Some((shake, Progress::over(shake.length)));
        self.settle(self.steady);
    }

    /// Covers the picture with `color`, which clears over `length`.
    pub fn flash(&mut self, color: Color, length: Duration) {
        self.flash = Overlay::new(color, Color::TRANSPARENT, length);
    }

    /// Fades the picture to `color`, which then stays. [`Color::TRANSPARENT`] fades it back in.
    pub fn fade_to(&mut self, color: Color, length: Duration) {
        self.fade = Overlay::new(self.fade.color(), color, length);
    }

    /// Whether a [fade](Self::fade_to) is under way.
    pub fn is_fading(&self) -> bool {
        !self.fade.progress.is_done()
    }

    /// Draws the flash and the fade over the viewport. Call it after drawing the world.
    pub fn draw_overlay(&self, canvas: &mut Canvas) {
        for color in [self.flash.color(), self.fade.color()].into_iter().filter(|color| color.a > 0) {
            canvas.fill_rect(self.steady.viewport, color);
        }
    }

    /// Has `listener` called after each change of the [`camera`](Self::camera).
    pub fn add_listener(&mut self, listener: impl FnMut(&Change) + 'static) -> ListenerId {
        self.listeners.add(Box::new(listener))
    }

    /// Removes a listener, and tells whether it was there.
    pub fn remove_listener(&mut self, id: ListenerId) -> bool {
        self.listeners.remove(id)
    }

    /// Runs `changes` with the listeners silent. They then get one notice for all, if anything changed.
    pub fn silently<R>(&mut self, changes: impl FnOnce(&mut Self) -> R) -> R {
        let was_silent = core::mem::replace(&mut self.listeners.is_silent, true);
        let result = changes(self);
        self.listeners.is_silent = was_silent;
        self.listeners.announce(self.camera());
        result
    }

    fn change_about(&mut self, position: Vec2, change: impl FnOnce(&mut Camera)) {
        let mut camera = self.steady;
        change(&mut camera);
        // The bounds may limit the zoom, and that must not slide the picture.
        camera.zoom = self.confined(camera).zoom;
        camera.center += exactly_under(&self.steady, position) - exactly_under(&camera, position);
        self.motion = None;
        self.edit(|steady| *steady = camera);
    }

    fn confined(&self, mut camera: Camera) -> Camera {
        self.confine.inspect(|confine| confine.apply(&mut camera));
        camera
    }

    /// Every change of the camera ends here.
    fn settle(&mut self, camera: Camera) {
        if Pose::from(camera).is_sound() {
            self.steady = self.confined(camera.with_zoom(camera.zoom));
        } else {
            self.follower = Follower::default();
        }
        self.listeners.announce(self.camera());
    }
}

/// The point of the world at a position on the canvas, with nothing snapped.
fn exactly_under(camera: &Camera, position: Vec2) -> Vec2 {
    camera.with_snap(false).to_world(position)
}
