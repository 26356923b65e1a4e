use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use multiplane::Vec2;
use multiplane::scene::rig::{Confine, Easing, Follow, Overflow, Pose, Rig, Shake};

use crate::{FRAME, SECOND, assert_near, camera};

fn askew() -> Rig {
    Rig::new(camera().with_viewport((40, 20, 320, 180)).with_zoom_limits(0.5, 4.0).with_zoom(2.5).with_rotation(0.5))
}

#[test]
fn the_world_sticks_to_a_dragging_pointer() {
    let mut rig = askew();
    let held = rig.camera().to_world((100, 50));
    for pointer in [Some((100, 50)), Some((130, 55)), Some((90, 170)), None, Some((300, 30))] {
        rig.drag(pointer.map(Vec2::from));
    }
    assert_near(rig.camera().to_screen(held), (90, 170), 1e-9);
}

#[test]
fn zooming_and_turning_keep_the_point_under_the_pointer() {
    let mut rig = askew();
    let held = rig.camera().to_world((100, 50));
    rig.zoom_about((100, 50), 1.2);
    rig.rotate_about((100, 50), 1.0);
    assert_eq!((rig.camera().zoom, rig.camera().rotation), (3.0, 1.5));
    rig.zoom_about((100, 50), 100.0);
    assert_eq!(rig.camera().zoom, 4.0);
    assert_near(rig.camera().to_screen(held), (100, 50), 1e-9);
}

#[test]
fn zooming_out_against_the_bounds_does_not_slide() {
    let mut rig = Rig::new(camera().with_center((160, 500)));
    rig.set_confine(Some(Confine { bounds: (0, 0, 320, 1000).into(), overflow: Overflow::LimitZoom }));
    rig.zoom_about((10, 10), 0.5);
    assert_eq!(rig.camera(), camera().with_center((160, 500)));
}

#[test]
fn a_move_eases_ends_exactly_and_hands_back_to_following() {
    let mut rig = Rig::new(camera().with_center((0, 0)));
    let end = Pose { center: Vec2::new(100.0, 0.1), zoom: 16.0, rotation: 2.0 };
    rig.follow((-7, -7));
    rig.move_to(end, SECOND, Easing::In);
    rig.update(SECOND / 2);
    assert_eq!((rig.pose().center.x, rig.pose().zoom, rig.pose().rotation), (25.0, 2.0, 0.5));
    rig.update(SECOND * 9);
    assert!(rig.pose() == end && !rig.is_moving());
    rig.update(FRAME);
    assert_eq!(rig.pose().center, Vec2::new(-7.0, -7.0));
}

#[test]
fn wild_input_leaves_the_camera_as_it_was() {
    let mut rig = Rig::new(camera()).with_follow(Follow::smooth(SECOND));
    for wild in [f64::NAN, f64::INFINITY] {
        rig.pan((wild, 0.0));
        rig.zoom_about((1, 1), wild);
        rig.rotate_about((1, 1), wild);
        rig.move_to(camera().with_center((wild, 0.0)), FRAME, Easing::Out);
        rig.follow((wild, wild));
        rig.frame([(wild, 0.0)], 1.0);
        rig.shake(Shake::new(wild, SECOND));
        rig.update(Duration::ZERO);
        assert_eq!(rig.camera(), camera());
    }
    rig.zoom_about((1, 1), 0.0);
    rig.update(Duration::MAX);
    assert_eq!(rig.camera(), camera());
}

#[test]
fn listeners_hear_each_change_and_one_notice_for_many_silent_ones() {
    let (mut rig, heard) = (Rig::new(camera().with_center((0, 0))), Rc::new(RefCell::new(Vec::new())));
    let log = heard.clone();
    let id = rig.add_listener(move |change| log.borrow_mut().push((change.before.center.x, change.after.center.x)));
    rig.pan((-1, 0));
    rig.update(FRAME);
    rig.silently(|rig| {
        rig.pan((-1, 0));
        rig.silently(|rig| rig.pan((-1, 0)));
        rig.pan((-1, 0));
    });
    rig.silently(|rig| [5, -5].map(|x| rig.pan((x, 0))));
    assert!(rig.remove_listener(id) && !rig.remove_listener(id));
    rig.pan((-1, 0));
    assert_eq!(*heard.borrow(), [(0.0, 1.0), (1.0, 4.0)]);
}
