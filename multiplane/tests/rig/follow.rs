use std::f64::consts::FRAC_PI_2;
use std::time::Duration;

use multiplane::scene::Camera;
use multiplane::scene::rig::{Follow, Rig, Smoothing};
use multiplane::scene::sprites::Actor;
use multiplane::{Color, Image, Paint, Sprite, Vec2};

use crate::{FRAME, SECOND, assert_near, camera};

fn rig_at_origin(follow: Follow) -> Rig {
    let mut rig = Rig::new(camera().with_center((0, 0))).with_follow(follow);
    rig.follow((0, 0));
    rig.update(FRAME);
    rig
}

/// The camera's centre after `path` has been followed for `seconds` at `hertz`.
fn after(follow: Follow, hertz: u32, seconds: f64, path: impl Fn(f64) -> f64) -> Vec2 {
    let mut rig = rig_at_origin(follow);
    for step in 1..=(seconds * f64::from(hertz)) as u32 {
        rig.follow((path(f64::from(step) / f64::from(hertz)), 0.0));
        rig.update(SECOND / hertz);
    }
    rig.camera().center
}

#[test]
fn c17_smoothing_does_not_depend_on_the_frame_rate() {
    let follow = Follow { smoothing: Smoothing::closing(0.1, SECOND / 60), ..Follow::LOCKED };
    for hertz in [30, 60, 144] {
        assert_near(after(follow, hertz, 0.5, |_| 500.0), (500.0 - 21.2, 0.0), 0.01);
        // A steady chase trails by the speed times the time constant, 1 / (60 ln(10/9)) s.
        assert_near(after(follow, hertz, 4.0, |time| time * 100.0), (400.0 - 15.8187, 0.0), 0.001);
    }
    let mut rig = rig_at_origin(follow);
    rig.follow((500, 0));
    rig.update(SECOND * 2);
    assert!((499.99..=500.0).contains(&rig.camera().center.x));
}

#[test]
fn c3_a_followed_target_stays_on_one_screen_pixel() {
    for (width, side, dead_zone) in [(320, 8, 0), (321, 8, 0), (320, 7, 0), (321, 7, 31)] {
        let sprite = Sprite::from(Image::from_fn(side, side, |_| Color::RED).unwrap());
        let mut hero = Actor::new(sprite, (1000.0, 4.0)).with_anchor((0.5, 0.5));
        let follow = Follow::LOCKED.with_dead_zone((dead_zone, 0));
        let mut rig = Rig::new(Camera::new((width, 9)).with_snap(true)).with_follow(follow);
        let mut frames = (0..300).map(|_| {
            hero.position.x += 0.37;
            rig.follow(hero.position);
            rig.update(FRAME);
            let mut frame = Image::new(width, 9).unwrap();
            hero.draw(&mut frame.canvas(), &rig.camera().view(1.0).unwrap(), Paint::DEFAULT, Duration::ZERO);
            frame
        });
        let first = frames.next().unwrap();
        assert_eq!(first.pixels().iter().filter(|&&pixel| pixel != 0).count() as u32, side * side);
        assert!(frames.all(|frame| frame == first), "{width} wide, a sprite of {side}");
    }
}

#[test]
fn the_dead_zone_is_a_box_on_screen() {
    let mut rig = rig_at_origin(Follow::LOCKED.with_dead_zone((100, 40)));
    let mut center_for = |target: (i32, i32), zoom, rotation| {
        rig.edit(|camera| *camera = camera.with_zoom(zoom).with_rotation(rotation));
        rig.follow(target);
        rig.update(FRAME);
        rig.camera().center
    };
    assert_eq!(center_for((50, -20), 1.0, 0.0), Vec2::ZERO);
    assert_eq!(center_for((60, 0), 1.0, 0.0), Vec2::new(10.0, 0.0));
    assert_eq!(center_for((60, 0), 2.0, 0.0), Vec2::new(35.0, 0.0));
    assert_eq!(center_for((60, 0), 2.0, FRAC_PI_2), Vec2::new(50.0, 0.0));
}

#[test]
fn the_camera_looks_ahead_of_a_run_but_not_of_a_jump_to_another_place() {
    let follow = Follow::LOCKED.with_look_ahead((0.5, 0.0), 80.0);
    for hertz in [30, 144] {
        assert_near(after(follow, hertz, 6.0, |time| time * 100.0), (650, 0), 0.01);
        assert_near(after(follow, hertz, 6.0, |time| time * -400.0), (-2480, 0), 0.01);
        assert_near(after(follow, hertz, 0.1, |_| 900.0), (900, 0), 0.0);
    }
}

#[test]
fn catching_up_skips_the_smoothing_and_keeps_the_offset() {
    let mut rig = Rig::new(camera().with_zoom(2.0));
    rig.set_follow(Follow::smooth(SECOND).with_offset((0, 30)));
    rig.follow((700, 400));
    rig.catch_up();
    rig.update(FRAME);
    assert_eq!(rig.camera().to_screen((700, 400)), Vec2::new(160.0, 120.0));
}

#[test]
fn several_targets_are_framed_within_the_zoom_limits() {
    let mut rig = Rig::new(camera().with_zoom_limits(0.1, 2.0));
    rig.frame([(0, 0), (600, 100), (300, 50)], 20.0);
    rig.update(FRAME);
    assert_eq!((rig.camera().center, rig.camera().zoom), (Vec2::new(300.0, 50.0), 0.5));
    rig.frame([(5, 5), (5, 5)], 20.0);
    rig.update(FRAME);
    assert_eq!((rig.camera().center, rig.camera().zoom), (Vec2::new(5.0, 5.0), 2.0));
}
