use std::time::Duration;

use multiplane::scene::sprites::{Actor, SpriteLayer};
use multiplane::scene::{Camera, Content, ImageLayer, Layer, Parallax, Repeat, ZoomMode};
use multiplane::{Alpha, Blend, Color, Image, Paint, Sprite};
use proptest::prelude::*;

use crate::scenes::{any_recipe, noisy, tidy};
use crate::support::{assert_close, seeded};

fn contents() -> impl Strategy<Value = Content> {
    let sprite = |seed| Sprite::from(noisy(seed, (37, 21), Alpha::Cutout));
    prop_oneof![
        6 => tidy().prop_map(|recipe| recipe.layer((30, 30)).into()),
        1 => any_recipe().prop_map(|recipe| recipe.layer((30, 30)).into()),
        1 => (0..9_u32).prop_map(move |seed| ImageLayer::new(sprite(seed), Repeat::X).into()),
        1 => (0..9_u32).prop_map(move |seed| SpriteLayer::from_iter([Actor::new(sprite(seed), (90.3, 80.6))]).into()),
    ]
}

fn layers() -> impl Strategy<Value = Layer> {
    let paints = prop_oneof![6 => Just(Paint::DEFAULT), 1 => Just(Paint::opacity(0.6)), 1 => Just(Paint::blend(Blend::Multiply))];
    let modes = prop_oneof![5 => Just(ZoomMode::Flat), 1 => Just(ZoomMode::Depth)];
    (contents(), prop_oneof![Just(1.0), 0.0..1.5], modes, paints, (-9.0..9.0, -9.0..9.0), 0..10).prop_map(
        |(content, factor, mode, paint, offset, shown)| Layer {
            visible: shown > 0,
            ..Layer::new(content)
                .with_parallax(Parallax::new(factor).with_zoom(mode))
                .with_paint(paint)
                .with_offset(offset)
        },
    )
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_run_of_layers_gives_the_bytes_of_one_by_one_in_any_bands(
        layers in prop::collection::vec(layers(), 0..6),
        center in (0.0..300.0, 0.0..300.0),
        zoom in prop_oneof![Just(1.0), Just(3.0), 0.03..0.1, 0.1..4.0],
        angle in prop_oneof![Just(0.0), -7.0..7.0],
        snap: bool,
        band in 1..140_u32,
    ) {
        let camera = Camera::new((1, 1)).with_viewport((5, 3, 151, 110)).with_center(center).with_zoom(zoom).with_rotation(angle).with_snap(snap);
        let mut expected = Image::from_fn(160, 120, |_| Color::rgba(10, 90, 200, 180)).unwrap();
        let mut together = expected.clone();
        layers.iter().for_each(|layer| layer.draw(&mut expected.canvas(), &camera, Duration::ZERO));
        together.canvas().bands(band).for_each(|mut band| band.draw_layers(&layers, &camera, Duration::ZERO));
        assert_close(&together, &expected, 0);
    }
}
