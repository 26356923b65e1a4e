use multiplane::scene::{Camera, ImageLayer, Layer, Repeat};
use multiplane::{Alpha, Image, Paint, Sampling, Sprite};
use proptest::prelude::*;

use crate::frame;
use crate::scenes::noisy;
use crate::support::{assert_art, assert_close, picture, seeded};

#[test]
fn a_picture_repeats_along_the_chosen_axes() {
    let draw = |image: ImageLayer| frame(&Layer::new(image).with_offset((1, 1)), &Camera::new((4, 3)));
    let image = |repeat| ImageLayer::new(Sprite::from(picture("rg")), repeat);
    assert_art(&draw(image(Repeat::None)), ".... .rg. ....");
    assert_art(&draw(image(Repeat::X)), ".... grgr ....");
    assert_art(&draw(image(Repeat::Y)), ".rg. .rg. .rg.");
    assert_art(&draw(image(Repeat::Both)), "grgr grgr grgr");
    assert_art(&draw(image(Repeat::Both).cropped((-1, 0, 3, 5))), ".... grg. grg.");
    assert_art(&draw(ImageLayer::new(Sprite::from(Image::default()), Repeat::Both)), ".... .... ....");
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn c9_a_repeating_image_leaves_no_pixel_uncovered(
        zoom in prop_oneof![Just(3.0), Just(0.1), 0.001..9.0],
        angle in -7.0..7.0,
        center in prop_oneof![(-5e3..0.0, -5e3..0.0), (-1e12..1e12, -1e12..1e12)],
        smooth: bool,
    ) {
        let layer = Layer::new(ImageLayer::new(Sprite::from(noisy(1, (64, 64), Alpha::Opaque)), Repeat::Both));
        let sampling = if smooth { Sampling::Smooth } else { Sampling::Nearest };
        let camera = Camera::new((90, 70)).with_center(center).with_zoom(zoom).with_rotation(angle).with_sampling(sampling);
        prop_assert!(frame(&layer, &camera).pixels().iter().all(|pixel| pixel >> 24 == 255));
    }

    #[test]
    fn a_repeating_image_equals_its_copies_transformed(zoom in 0.15..4.0, angle in -7.0..7.0, side in 1..90_u32, smooth: bool) {
        let tile = noisy(2, (side, 23), Alpha::Translucent);
        let mut flat = Image::new(700, 700).unwrap();
        for y in (0..700).step_by(23) {
            (0..700).step_by(side as usize).for_each(|x| flat.canvas().blit(&tile, (x, y)));
        }
        let paint = if smooth { Paint::SMOOTH } else { Paint::DEFAULT };
        let camera = Camera::new((60, 40)).with_center((350.3, 349.1)).with_zoom(zoom).with_rotation(angle);
        let mut expected = Image::new(60, 40).unwrap();
        expected.canvas().draw(&flat, camera.transform(), paint);
        assert_close(&frame(&Layer::new(ImageLayer::new(Sprite::from(tile), Repeat::Both)).with_paint(paint), &camera), &expected, 0);
    }
}
