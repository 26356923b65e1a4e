use multiplane::filter::{Corners, Halo};
use multiplane::{Color, Image, Point};

use crate::support::{assert_art, picture};

#[test]
fn an_outline_has_square_or_round_corners() {
    let outline = Halo::outline(Color::RED, 1);
    let square = outline.behind(&picture("#. .#")).unwrap();
    assert_eq!(square.corner, Point::new(-1, -1));
    assert_art(&square.image, "rrr. r#rr rr#r .rrr");
    assert_art(&outline.with_corners(Corners::Round).behind(&picture("#. .#")).unwrap().image, ".r.. r#r. .r#r ..r.");
    let wide = Halo::outline(Color::RED, 2).with_corners(Corners::Round);
    assert_art(&wide.alone(&picture("b")).unwrap().image, ".rrr. rrrrr rrrrr rrrrr .rrr.");
}

#[test]
fn a_shadow_falls_behind_the_picture() {
    let shadowed = Halo::shadow(Color::BLACK, (-1, 1)).behind(&picture("## .#")).unwrap();
    assert_eq!(shadowed.corner, Point::new(-1, 0));
    assert_art(&shadowed.image, ".## kk# .k.");
}

#[test]
fn a_glow_fades_out_within_its_radius() {
    let glow = Halo::glow(Color::WHITE, 6).alone(&Image::from_fn(9, 9, |_| Color::RED).unwrap()).unwrap();
    assert_eq!((glow.corner, glow.image.width()), (Point::new(-6, -6), 21));
    let alphas: Vec<u32> = (0..=8).map(|x| glow.image.pixel((x, 10)).unwrap() >> 24).collect();
    assert!(alphas.is_sorted_by(|a, b| a < b) && alphas[0] > 0 && alphas[8] == 255, "{alphas:?}");
}

#[test]
fn empty_pictures_and_wild_offsets_do_not_panic() {
    for (width, height) in [(0, 0), (0, 3), (3, 0)] {
        for radius in [0, 1, 9] {
            let patch = Halo::glow(Color::RED, radius).behind(&Image::new(width, height).unwrap()).unwrap();
            assert!(patch.image.pixels().iter().all(|&pixel| pixel == 0));
        }
    }
    assert!(Halo::shadow(Color::RED, (i32::MIN, 1 << 30)).behind(&picture("#")).is_err());
}
