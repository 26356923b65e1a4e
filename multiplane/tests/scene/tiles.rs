use std::f64::consts::FRAC_PI_4;
use std::time::Duration;

use multiplane::scene::{Camera, Grid, Layer, Orientation, Stagger, Tile, TileArt, TileFrame, TileLayer, Tileset};
use multiplane::{Alpha, Blend, Bounds, Color, Flip, Image, Paint, Point, Rect, Sampling, Sprite, Vec2};
use proptest::prelude::*;

use crate::scenes::{Recipe, any_recipe, solid, tidy};
use crate::support::{assert_art, assert_close, picture, seeded};
use crate::{frame, frame_at};

fn tileset(arts: &[&str]) -> Tileset {
    arts.iter().map(|art| Sprite::from(picture(art))).collect()
}

fn lone(tileset: Tileset, grid: impl Into<Grid>, cell: (i32, i32), tile: Tile) -> Layer {
    let mut tiles = TileLayer::endless(tileset, grid);
    tiles.set(cell, tile);
    Layer::new(tiles)
}

/// The pixels `area` of the layer drawn flat, and then that picture through the camera.
fn flat_then_transformed(layer: &Layer, camera: &Camera, area: Rect) -> Image {
    let flat = frame(layer, &Camera::new(area.size()).with_corner(area.corner()));
    let mut image = Image::new(camera.viewport.width, camera.viewport.height).unwrap();
    let view = camera.view(1.0).unwrap();
    image.canvas().draw(&flat, view.place(area.corner()), view.paint(Paint::DEFAULT));
    image
}

#[test]
fn c5_neighbours_in_the_atlas_never_bleed() {
    let is_middle = |at| Rect::new(16, 16, 16, 16).contains(at);
    let atlas = Image::from_fn(48, 48, |at| if is_middle(at) { Color::GREEN } else { Color::MAGENTA }).unwrap();
    let tiles = TileLayer::from_fn(Tileset::sheet(&atlas, (16, 16)), (16, 16), (60, 60), |_| Some(Tile::new(4)));
    let layer = Layer::new(tiles.unwrap());
    for zoom in [1.9392626, 1.1985223, 1.0 / 1.9392626, 1.0 / 1.1985223] {
        for sampling in [Sampling::Nearest, Sampling::Smooth] {
            let camera = Camera::new((400, 300)).with_center((480.37, 479.81)).with_zoom(zoom).with_sampling(sampling);
            assert!(frame(&layer, &camera).pixels().iter().all(|&pixel| pixel == Color::GREEN.to_pixel()));
        }
    }
}

#[test]
fn c10_a_turned_view_is_filled_to_its_corners() {
    let recipe =
        Recipe { seed: 1, grid: (16, 16).into(), class: Alpha::Opaque, ragged: false, flipped: false, fill: 100 };
    let layer = Layer::new(recipe.layer((40, 40)));
    let camera = Camera::new((300, 400)).with_center((320, 320)).with_rotation(FRAC_PI_4);
    let image = frame(&layer, &camera);
    assert_close(&image, &flat_then_transformed(&layer, &camera, Rect::new(0, 0, 640, 640)), 0);
    assert!(image.pixels().iter().all(|pixel| pixel >> 24 == 255));
}

#[test]
fn c12_a_big_tile_shows_when_its_cell_does_not() {
    let layer = lone([solid((192, 256), Color::RED)].into_iter().collect(), (64, 64), (0, 4), Tile::new(0));
    assert_art(&frame(&layer, &Camera::new((2, 2)).with_corner((191, 63))), ".. r.");
    assert_art(&frame(&layer, &Camera::new((2, 2)).with_corner((-1, 319))), ".r ..");
}

#[test]
fn c13_a_diagonal_flip_keeps_the_bottom_left_corner() {
    let tile = Tile::new(0).with_flip(Flip { diagonal: true, ..Flip::NONE });
    let layer = lone([solid((16, 32), Color::RED)].into_iter().collect(), (16, 16), (0, 2), tile);
    let covered =
        Image::from_fn(
            48,
            64,
            |at| if Rect::new(0, 32, 32, 16).contains(at) { Color::RED } else { Color::TRANSPARENT },
        );
    assert_close(&frame(&layer, &Camera::new((48, 64))), &covered.unwrap(), 0);

    let clockwise = Tile::new(0).with_flip(Flip { diagonal: true, ..Flip::HORIZONTAL });
    assert_art(
        &frame(&lone(tileset(&["rg bk mm"]), (2, 2), (0, 1), clockwise), &Camera::new((3, 4))),
        "... ... mbr mkg",
    );
}

#[test]
fn a_tile_can_fill_its_cell_with_or_without_its_proportions() {
    let draw = |keeps_aspect| {
        let mut art = TileArt::from(Sprite::from(picture("rg")));
        (art.fills_cell, art.keeps_aspect) = (true, keeps_aspect);
        frame(&lone([art].into_iter().collect(), (4, 4), (0, 0), Tile::new(0)), &Camera::new((4, 4)))
    };
    assert_art(&draw(false), "rrgg rrgg rrgg rrgg");
    assert_art(&draw(true), ".... rrgg rrgg ....");
}

#[test]
fn three_sixths_are_a_half_turn() {
    let grid = Grid::new((2, 2), Orientation::Staggered { stagger: Stagger::OddRows, side: 0 });
    assert_art(
        &frame(&lone(tileset(&["rg bk"]), grid, (0, 0), Tile::new(0).with_sixths(3)), &Camera::new((2, 2))),
        "kb gr",
    );
}

#[test]
fn animations_loop_as_in_tiled() {
    let mut tileset = tileset(&["r", "g", "b"]);
    let frame = |(index, millis)| TileFrame { index, duration: Duration::from_millis(millis) };
    tileset.animate(0, [(1, 150), (2, 50)].map(frame));
    tileset.animate(1, [(0, 100), (2, 0), (1, 100)].map(frame));
    let layer =
        Layer::new(TileLayer::from_fn(tileset, (1, 1), (2, 1), |cell| Some(Tile::new(cell.x as usize))).unwrap());
    for (millis, expected) in [(0, "gr"), (150, "gb"), (151, "bb"), (200, "bb"), (201, "gb"), (200_000_175, "bb")] {
        assert_art(&frame_at(&layer, &Camera::new((2, 1)), Duration::from_millis(millis)), expected);
    }
}

#[test]
fn overlapping_tiles_fade_and_blend_one_by_one() {
    let wide = [solid((2, 1), Color::rgb(100, 0, 0))].into_iter().collect::<Tileset>();
    let layer = Layer::new(TileLayer::from_fn(wide, (1, 1), (2, 1), |_| Some(Tile::new(0))).unwrap());
    let draw = |paint| frame(&layer.clone().with_paint(paint), &Camera::new((3, 1))).pixels().to_vec();
    assert_eq!(draw(Paint::opacity(0.5)), [0x8032_0000, 0xc04b_0000, 0x8032_0000]);
    assert_eq!(draw(Paint::blend(Blend::Add)), [0xff64_0000, 0xffc8_0000, 0xff64_0000]);
}

#[test]
fn tiles_change_while_running() {
    let mut layer =
        Layer::new(TileLayer::from_fn(tileset(&["r", "gg"]), (1, 1), (3, 1), |_| Some(Tile::new(0))).unwrap());
    let tiles = layer.tiles_mut().unwrap();
    tiles.set((0, 0), None);
    tiles.set((1, 0), Tile::new(99));
    tiles.set((2, 0), Tile::new(1));
    tiles.set((3, 0), Tile::new(0));
    assert_eq!(
        tiles.tiles().collect::<Vec<_>>(),
        [(Point::new(1, 0), Tile::new(99)), (Point::new(2, 0), Tile::new(1))]
    );
    assert_art(&frame(&layer, &Camera::new((5, 1))), "..gg.");
    assert_art(
        &frame(&Layer::new(layer.tiles().unwrap().clone().cropped((0, 0, 3, 1))), &Camera::new((5, 1))),
        "..g..",
    );
}

#[test]
fn a_far_view_is_right_where_cell_zero_is_out_of_reach() {
    let grid = Grid::new((16, 8), Orientation::Isometric { rows: 1 << 28 });
    let recipe = Recipe { seed: 1, grid, class: Alpha::Cutout, ragged: false, flipped: false, fill: 100 };
    let cells = Rect::new(-(1 << 27), 1 << 27, 40, 40);
    let all = cells.rows().flat_map(|y| cells.columns().map(move |x| recipe.tile(Point { x, y })));
    let tiles = TileLayer::from_tiles(recipe.tileset(), grid, cells, all.collect()).unwrap();
    let (area, layer) = (tiles.bounds(), Layer::new(tiles));
    let camera = Camera::new((64, 48)).with_center(Bounds::from(area).center()).with_zoom(0.0625);
    let seen = frame(&layer, &camera);
    assert!(seen.pixels().iter().filter(|&&pixel| pixel != 0).count() > 200);
    assert_close(&seen, &flat_then_transformed(&layer, &camera, area), 0);
}

fn samplings() -> impl Strategy<Value = Sampling> {
    prop_oneof![Just(Sampling::Nearest), Just(Sampling::Smooth)]
}

/// Cameras on a layer of about 200 pixels square, from so far out that each pixel is looked up to close in.
fn cameras() -> impl Strategy<Value = Camera> {
    let zooms = prop_oneof![Just(1.0), Just(3.0), 0.02..0.2, 0.2..4.0];
    ((0.0..200.0, 0.0..200.0), zooms, prop_oneof![Just(0.0), -7.0..7.0], samplings(), any::<bool>()).prop_map(
        |(center, zoom, angle, sampling, snap)| {
            Camera::new((83, 61))
                .with_center(center)
                .with_zoom(zoom)
                .with_rotation(angle)
                .with_sampling(sampling)
                .with_snap(snap)
        },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn c6_tiles_equal_the_flat_layer_transformed(recipe in prop_oneof![tidy(), any_recipe()], camera in cameras(), opacity in prop_oneof![Just(1.0), Just(0.5)]) {
        let tiles = recipe.layer((18, 18));
        let area = tiles.bounds().inflated(2);
        let layer = Layer::new(tiles).with_paint(Paint::opacity(opacity));
        assert_close(&frame(&layer, &camera), &flat_then_transformed(&layer, &camera, area), 0);
    }

    #[test]
    fn the_same_holds_from_far_away(
        recipe in prop_oneof![tidy(), any_recipe()],
        (zoom, angle, sampling) in (0.04..0.07, -1.0..1.0, samplings()),
        opacity in prop_oneof![Just(1.0), Just(0.5)],
    ) {
        let cells = Rect::new(-21, -19, 40, 40);
        let all = cells.rows().flat_map(|y| cells.columns().map(move |x| recipe.tile(Point { x, y })));
        let tiles = TileLayer::from_tiles(recipe.tileset(), recipe.grid, cells, all.collect()).unwrap();
        let area = tiles.bounds();
        let layer = Layer::new(tiles.cropped(area.inflated(-30))).with_paint(Paint::opacity(opacity));
        let camera = Camera::new((64, 48)).with_center((0, 0)).with_zoom(zoom).with_rotation(angle).with_sampling(sampling);
        assert_close(&frame(&layer, &camera), &flat_then_transformed(&layer, &camera, area), 0);
    }

    #[test]
    fn c6_the_same_holds_a_million_pixels_out(recipe in tidy(), camera in cameras(), sign in prop_oneof![Just(1), Just(-1)]) {
        let first = recipe.grid.cell_at(Vec2::splat(f64::from(sign) * 1e6));
        let mut tiles = TileLayer::endless(recipe.tileset(), recipe.grid);
        (0..18 * 18).map(|index| first + Point::new(index % 18, index / 18)).for_each(|cell| tiles.set(cell, recipe.tile(cell)));
        let area = tiles.bounds().inflated(2);
        let camera = camera.with_center(camera.center + recipe.grid.cell_rect(first).corner().into());
        let layer = Layer::new(tiles).with_paint(Paint::opacity(0.5));
        assert_close(&frame(&layer, &camera), &flat_then_transformed(&layer, &camera, area), 0);
    }

    #[test]
    fn wild_grids_and_cameras_never_panic(
        recipe in any_recipe(),
        cell in prop_oneof![Just((0, 0)), Just((1, 1)), Just((u32::MAX, 7)), any::<(u32, u32)>()],
        far in prop_oneof![Just(0), Just(i32::MIN), Just(i32::MAX), any::<i32>()],
        zoom in prop_oneof![Just(1.0), Just(1e-9), Just(1e9), 1e-4..1e-2],
    ) {
        let mut tiles = TileLayer::endless(recipe.tileset(), Grid { cell: cell.into(), ..recipe.grid });
        tiles.extend([(0, 0), (far, far), (far, 3)].map(|cell| (Point::from(cell), Tile::new(1).with_sixths(far as u32))));
        prop_assert!(tiles.get((0, 0)).is_some());
        let middle = Bounds::from(tiles.grid().cell_rect((far, far))).center();
        tiles.grid().cell_at(middle);
        frame(&Layer::new(tiles), &Camera::new((9, 9)).with_center(middle).with_zoom(zoom));
    }
}
