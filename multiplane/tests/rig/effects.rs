use multiplane::scene::rig::{Rig, Shake};
use multiplane::{Color, Image, Vec2};

use crate::{SECOND, camera};

/// How far the picture is from its place at each twentieth of a second.
fn path(mut rig: Rig, shake: Shake, steps_between: u32) -> Vec<Vec2> {
    let steady = rig.camera();
    rig.shake(shake);
    let offset = |_| {
        (0..steps_between).for_each(|_| rig.update(SECOND / 20 / steps_between));
        rig.camera().to_screen(steady.center) - steady.to_screen(steady.center)
    };
    (0..20).map(offset).collect()
}

#[test]
fn a_shake_depends_on_its_seed_and_the_time_and_dies_down() {
    let (shake, rig) = (Shake::new(10.0, SECOND), || Rig::new(camera().with_zoom(4.0)));
    let offsets = path(rig(), shake, 1);
    assert_eq!(offsets, path(rig(), shake, 5));
    assert_ne!(offsets, path(rig(), shake.with_seed(1), 1));
    assert!(offsets.iter().all(|offset| offset.x.abs().max(offset.y.abs()) <= 10.0));
    assert!(offsets.iter().any(|offset| offset.length() > 3.0));
    assert_eq!(offsets[19], Vec2::ZERO);
}

#[test]
fn a_shake_leaves_the_bounds_only_if_asked() {
    let (shake, room) = (Shake::new(10.0, SECOND), || Rig::new(camera()).with_bounds((0, 0, 320, 180)));
    assert_eq!(path(room(), shake, 1), [Vec2::ZERO; 20]);
    assert_ne!(path(room(), Shake { leaves_bounds: true, ..shake }, 1), [Vec2::ZERO; 20]);
}

#[test]
fn a_flash_clears_and_a_fade_stays() {
    let mut rig = Rig::new(camera().with_viewport((1, 0, 1, 1)));
    let after = |rig: &mut Rig, time| {
        rig.update(time);
        let mut image = Image::new(2, 1).unwrap();
        rig.draw_overlay(&mut image.canvas());
        assert_eq!(image.pixels()[0], 0);
        Color::from_pixel(image.pixels()[1])
    };
    rig.flash(Color::WHITE, SECOND);
    assert_eq!(after(&mut rig, SECOND / 2), Color::WHITE.with_alpha(128));
    assert_eq!(after(&mut rig, SECOND / 2), Color::TRANSPARENT);
    rig.fade_to(Color::RED, SECOND);
    assert_eq!((after(&mut rig, SECOND / 5), rig.is_fading()), (Color::RED.with_alpha(51), true));
    assert_eq!((after(&mut rig, SECOND * 9), rig.is_fading()), (Color::RED, false));
    rig.fade_to(Color::TRANSPARENT, SECOND);
    assert_eq!(after(&mut rig, SECOND / 5), Color::RED.with_alpha(204));
}
