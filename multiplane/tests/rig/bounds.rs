use multiplane::scene::Camera;
use multiplane::scene::rig::{Confine, Easing, Follow, Overflow, Rig, Shake};
use multiplane::{Bounds, Transform, Vec2};
use proptest::prelude::*;

use crate::support::seeded;
use crate::{FRAME, SECOND, camera};

fn center_when_following(rig: &mut Rig, target: (f64, f64)) -> Vec2 {
    rig.follow(target);
    rig.update(FRAME);
    rig.camera().center
}

#[test]
fn c15_bounds_hold_the_view_at_any_zoom() {
    for (zoom, least, most) in [(2.0, 80.0, 920.0), (0.5, 320.0, 680.0)] {
        let mut rig = Rig::new(camera().with_zoom(zoom)).with_bounds((0, 0, 1000, 1000));
        let centers = [-5000.0, 500.0, 5000.0].map(|x| center_when_following(&mut rig, (x, 500.0)).x);
        assert_eq!(centers, [least, 500.0, most]);
    }
}

#[test]
fn c16_a_narrow_world_is_centred_and_the_other_axis_follows() {
    let mut rig = Rig::new(camera()).with_bounds((0, 0, 200, 1000));
    assert_eq!(center_when_following(&mut rig, (0.0, 300.0)), Vec2::new(100.0, 300.0));
    assert_eq!(center_when_following(&mut rig, (190.0, 700.0)), Vec2::new(100.0, 700.0));
}

#[test]
fn the_zoom_is_limited_only_as_far_as_needed() {
    for (width, snap, zoom) in [(200, false, 1.6), (200, true, 1.6), (320, true, 1.0), (900, false, 1.0)] {
        let mut camera = camera().with_snap(snap);
        Confine { bounds: (0, 0, width, 1000).into(), overflow: Overflow::LimitZoom }.apply(&mut camera);
        assert_eq!(camera.zoom, zoom);
    }
}

#[test]
fn a_side_may_be_infinitely_far() {
    let ground = Bounds { min: Vec2::splat(f64::NEG_INFINITY), max: Vec2::new(f64::INFINITY, 0.0) };
    let mut rig = Rig::new(camera()).with_bounds(ground);
    assert_eq!(center_when_following(&mut rig, (-1e9, 50.0)), Vec2::new(-1e9, -90.0));
}

fn corners(camera: Camera) -> [Vec2; 4] {
    Bounds::from(camera.viewport).corners().map(|corner| camera.to_world(corner))
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn no_corner_of_a_bounded_view_leaves_the_bounds(
        size in (1..700u32, 1..500u32),
        (zoom, rotation, snap, limits_zoom) in (0.1..8.0, -7.0..7.0, any::<bool>(), any::<bool>()),
        bounds in (-500.0..500.0, -500.0..500.0, 50.0..3000.0, 50.0..3000.0),
        target in (-4000.0..4000.0, -4000.0..4000.0),
        action in 0..5,
    ) {
        let bounds = Bounds::from(bounds);
        let start = Camera::new(size).with_zoom(zoom).with_rotation(rotation).with_snap(snap);
        let mut rig = Rig::new(start).with_follow(Follow::smooth(FRAME));
        rig.set_confine(Some(Confine { bounds, overflow: if limits_zoom { Overflow::LimitZoom } else { Overflow::Center } }));
        match action {
            0 => rig.follow(target),
            1 => rig.pan(target),
            2 => rig.zoom_about(target, 0.6),
            3 => rig.move_to(start.with_center(target).with_rotation(1.0).with_zoom(0.7), FRAME * 3, Easing::InOut),
            _ => rig.shake(Shake::new(80.0, SECOND).with_roll(0.3)),
        }
        for _ in 0..5 {
            let camera = rig.camera();
            let extent = Transform::rotate(camera.rotation).apply_to_bounds(camera.viewport).size() / camera.zoom;
            let room = bounds.size() - extent - Vec2::splat(f64::from(u8::from(snap)));
            if limits_zoom || (room.x >= 0.0 && room.y >= 0.0) {
                prop_assert!(corners(camera).iter().all(|&corner| bounds.inflated(1e-6).contains(corner)), "{camera:?}");
            }
            rig.update(FRAME);
        }
    }
}
