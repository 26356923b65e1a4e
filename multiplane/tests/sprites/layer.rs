use std::time::Duration;

use multiplane::scene::Camera;
use multiplane::scene::animation::Animation;
use multiplane::scene::sprites::{Actor, ActorId, Order, SpriteLayer, Watcher};
use multiplane::{Blend, Bounds, Color, Flip, Image, Paint, Sampling, Sprite, Vec2};
use proptest::prelude::*;

use crate::ms;
use crate::support::{assert_art, assert_close, picture, seeded};

fn actor(art: &str, position: impl Into<Vec2>) -> Actor {
    Actor::new(Sprite::from(picture(art)), position)
}

fn shown(layer: &SpriteLayer, camera: Camera) -> Image {
    let mut image = Image::new(camera.viewport.width, camera.viewport.height).unwrap();
    layer.draw(&mut image.canvas(), &camera.view(1.0).unwrap(), Paint::DEFAULT, Duration::ZERO);
    image
}

#[test]
fn actors_are_drawn_by_z_then_by_the_layers_order() {
    let mut layer = SpriteLayer::default();
    let first = layer.insert(actor("m", (9, 9)));
    let low = layer.insert(actor("rr rr", (0, 1)));
    layer.remove(first);
    layer.insert(actor("bb bb", (1, 0)));
    assert_art(&shown(&layer, Camera::new((3, 3))), ".bb rbb rr.");
    layer.order = Order::ByY;
    assert_art(&shown(&layer, Camera::new((3, 3))), ".bb rrb rr.");
    assert_eq!(layer.pick((1.5, 1.5), Duration::ZERO), Some(low));
    layer.update(low, |actor| actor.z = -1);
    assert_art(&shown(&layer, Camera::new((3, 3))), ".bb rbb rr.");
    assert_eq!((layer.get(first), layer.len(), layer.bounds()), (None, 2, Some((0, 0, 3, 3).into())));
}

#[test]
fn an_actor_flips_in_its_box_and_grows_and_turns_about_its_pivot() {
    let base = Actor { pivot: Vec2::new(1.0, 0.0), flip: Flip::HORIZONTAL, ..actor("rg", (2, 2)) };
    let turned = Actor { scale: Vec2::new(2.0, 1.0), rotation: std::f64::consts::FRAC_PI_2, ..base };
    let layer: SpriteLayer = [turned].into_iter().collect();
    assert_art(&shown(&layer, Camera::new((3, 4))), ".g. .g. .r. .r.");
    assert!(layer.pick((1.5, 3.5), Duration::ZERO).is_some() && layer.pick((2.5, 3.5), Duration::ZERO).is_none());
}

#[test]
fn c1_still_actors_keep_their_distance_while_a_snapping_camera_pans() {
    let layer: SpriteLayer = [actor("r", (10.3, 0.0)), actor("r", (50.7, 0.0))].into_iter().collect();
    for step in 0..=50 {
        let image = shown(&layer, Camera::new((64, 1)).with_snap(true).with_corner((f64::from(step) * 0.1, 0.0)));
        let lit: Vec<_> = (0..64).filter(|&x| image.pixels()[x] != 0).collect();
        assert_eq!(lit[1] - lit[0], 41);
    }
}

#[test]
fn actors_at_wild_places_do_no_harm() {
    let mut layer: SpriteLayer = (0..500).map(|x| actor("r", (x * 100, 0))).collect();
    for wild in [f64::NAN, f64::INFINITY, f64::MAX, f64::MIN, 3e11] {
        layer.insert(actor("b", (wild, wild)));
        layer.insert(Actor { scale: Vec2::splat(wild), rotation: wild, ..actor(".", (0, 0)) });
    }
    layer.order = Order::ByY;
    assert_art(&shown(&layer, Camera::new((2, 1))), "r.");
    assert_art(&shown(&layer, Camera::new((2, 1)).with_corner((3e11, 3e11))), "b.");
    let mut found = 0;
    layer.for_each_in((-1.0, -1.0, 1e9, 9.0), |_, actor| found += usize::from(actor.scale == Vec2::ONE));
    assert_eq!(found, 500);
}

#[test]
fn a_watcher_tells_who_comes_and_goes() {
    let mut layer = SpriteLayer::default();
    let [a, b, c] = [0, 115, 300].map(|x| layer.insert(actor("r", (x, 0))));
    let mut watcher = Watcher::new(20.0);
    let mut look = |layer: &SpriteLayer, x: i32| {
        watcher.update(layer, Camera::new((100, 100)).with_corner((x, 0)).region());
        (watcher.entered().to_vec(), watcher.left().to_vec())
    };
    assert_eq!(look(&layer, 0), (vec![a, b], vec![]));
    assert_eq!(look(&layer, 20), (vec![], vec![]));
    assert_eq!(look(&layer, 21), (vec![], vec![a]));
    layer.remove(b);
    layer.update(c, |actor| actor.position.x = 50.0);
    let heir = layer.insert(actor("r", (115, 0)));
    assert_eq!(look(&layer, 21), (vec![c, heir], vec![]));
}

fn any_actor() -> impl Strategy<Value = Actor> {
    let art = Animation::new(Sprite::sheet(&picture("rg.#b#km bk#m.rgg #..rmb#."), (4, 3)), ms(10));
    let place = || prop_oneof![-400.0..400.0, (-200..200).prop_map(|half| f64::from(half) * 0.5)];
    ((place(), place()), 0..12, 0.2..40.0, -1..2i16).prop_map(move |(position, kind, amount, z)| {
        let plain = Actor { z, started: ms(amount as u64), ..Actor::new(&art, position).with_anchor((0.5, 1.0)) };
        match kind {
            0 => Actor { scale: Vec2::new(amount, -amount), tint: Color::WHITE.with_alpha(90), ..plain },
            1 => Actor { rotation: amount, scale: Vec2::splat(5.0), ..plain },
            2 => Actor { flip: Flip { diagonal: true, ..Flip::BOTH }, ..plain },
            3 => Actor { blend: Some(Blend::Add), ..plain },
            4 => Actor { visible: false, ..plain },
            _ => plain,
        }
    })
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_index_finds_what_a_look_at_every_actor_would(
        actors in prop::collection::vec(any_actor(), 0..900),
        changes in prop::collection::vec((any::<prop::sample::Index>(), any_actor(), 0..3), 0..200),
        (x, y, by_y, snap, smooth) in (-99.0..99.0, -99.0..99.0, any::<bool>(), any::<bool>(), any::<bool>()),
        (zoom, rotation) in prop_oneof![Just((1.0, 0.0)), (0.05..4.0, 0.0..7.0)],
    ) {
        let mut layer = SpriteLayer::new(if by_y { Order::ByY } else { Order::Inserted });
        let mut model: Vec<(ActorId, Actor)> = actors.into_iter().map(|it| (layer.insert(it.clone()), it)).collect();
        for (index, actor, kind) in changes {
            if kind == 0 || model.is_empty() {
                model.push((layer.insert(actor.clone()), actor));
            } else if kind == 1 {
                let (id, removed) = model.remove(index.index(model.len()));
                prop_assert_eq!(layer.remove(id), Some(removed));
            } else {
                let (id, old) = index.get_mut(&mut model);
                layer.update(*id, |it| it.clone_from(&actor));
                *old = actor;
            }
        }
        layer.retain(|_, actor| actor.started != ms(7));
        model.retain(|(_, actor)| actor.started != ms(7));

        let (area, mut found) = (Bounds::at((x, y), (150, 70)), Vec::new());
        layer.for_each_in(area, |id, _| found.push(id));
        found.sort();
        prop_assert_eq!(found, model.iter().filter(|it| it.1.bounds().overlaps(area)).map(|it| it.0).collect::<Vec<_>>());

        let camera = Camera::new((160, 121)).with_center((x, y)).with_zoom(zoom).with_rotation(rotation).with_snap(snap);
        let view = camera.with_sampling(if smooth { Sampling::Smooth } else { Sampling::Nearest }).view(1.0).unwrap();
        let (mut drawn, mut expected) = (Image::new(160, 121).unwrap(), Image::new(160, 121).unwrap());
        drawn.canvas().bands(50).for_each(|mut band| layer.draw(&mut band, &view, Paint::DEFAULT, ms(55)));
        model.sort_by_key(|(_, actor)| (actor.z, if by_y { (actor.position.y * 256.0) as i64 } else { 0 }));
        model.iter().for_each(|(_, actor)| actor.draw(&mut expected.canvas(), &view, Paint::DEFAULT, ms(55)));
        assert_close(&drawn, &expected, 0);
    }
}

#[test]
fn ids_and_drawing_order_outlast_the_sorting_of_a_large_layer() {
    let mut layer = SpriteLayer::default();
    let [gone, under, over] = [("m", 9), ("rr", 0), ("b", 1)].map(|(art, x)| layer.insert(actor(art, (x, 0))));
    layer.remove(gone);
    let filler = actor("g", (0, 0));
    layer.extend(
        (0..70_000).map(|index| Actor { position: (-index % 300 * 40, -50 - index / 300).into(), ..filler.clone() }),
    );
    assert!(layer.get(gone).is_none());
    assert_eq!(layer.get(over).map(|actor| actor.position.x), Some(1.0));
    assert_art(&shown(&layer, Camera::new((3, 1))), "rb.");
    layer.update(under, |actor| actor.position.x = 1.0);
    assert_art(&shown(&layer, Camera::new((3, 1))), ".br");
}
