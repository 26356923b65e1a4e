use std::time::Duration;

use multiplane::scene::rig::LowRes;
use multiplane::scene::sprites::{Actor, SpriteLayer};
use multiplane::scene::{Camera, ImageLayer, Layer, Repeat};
use multiplane::{Canvas, Color, Image, Rect, Sampling, Sprite};

use crate::support::{assert_close, picture};

fn ground() -> Layer {
    let art = Image::from_fn(37, 23, |at| Color::rgb(at.x as u8 * 6, at.y as u8 * 11, 90)).unwrap();
    Layer::new(ImageLayer::new(Sprite::from(art), Repeat::Both))
}

fn world() -> [Layer; 2] {
    let actor = |index: i32| Actor {
        rotation: f64::from(index % 3),
        ..Actor::new(
            Sprite::from(picture("rgb# #.kr bbgm")),
            (f64::from(index * 37 % 331) + 0.3, f64::from(index * 7 % 190)),
        )
    };
    [ground(), Layer::new((0..200).map(actor).collect::<SpriteLayer>())]
}

fn frame(width: u32, height: u32, draw: impl FnOnce(&mut Canvas)) -> Image {
    let mut image = Image::new(width, height).unwrap();
    draw(&mut image.canvas());
    image
}

#[test]
fn c4_a_low_resolution_scene_scrolls_by_output_pixels() {
    let (world, mut low_res) = (world(), LowRes::default());
    let mut shown_from = |x: f64| {
        let camera = Camera::new((1280, 720)).with_zoom(4.0).with_corner((x, 0.0));
        frame(1280, 720, |it| low_res.draw(it, &camera, |it, camera| it.draw_layers(&world, camera, Duration::ZERO)))
    };
    let small = frame(324, 180, |it| it.draw_layers(&world, &Camera::new((324, 180)).with_snap(true), Duration::ZERO));
    for shift in 0..6 {
        let enlarged =
            Image::from_fn(1280, 720, |at| Color::from_pixel(small.pixel(((at.x + shift) / 4, at.y / 4)).unwrap()));
        assert_close(&shown_from(f64::from(shift) * 0.25), &enlarged.unwrap(), 0);
    }
}

#[test]
fn a_low_resolution_scene_fills_its_viewport_under_any_camera() {
    let (ground, mut low_res, viewport) = (ground(), LowRes::default(), Rect::new(7, 5, 91, 60));
    for (zoom, rotation) in [(3.0, 0.0), (2.7, 0.8), (1.01, 2.4), (40.0, 0.1), (0.3, 1.0)] {
        for sampling in [Sampling::Nearest, Sampling::Smooth] {
            let camera = Camera::new((0, 0)).with_viewport(viewport).with_center((-13.49, 1e6 + 0.5));
            let camera = camera.with_zoom(zoom).with_rotation(rotation).with_sampling(sampling);
            let image =
                frame(110, 70, |it| low_res.draw(it, &camera, |it, camera| ground.draw(it, camera, Duration::ZERO)));
            let alphas =
                (0..).zip(image.pixels()).map(|(i, pixel)| (viewport.contains((i % 110, i / 110)), pixel >> 24));
            assert!(alphas.into_iter().all(|pair| matches!(pair, (true, 255) | (false, 0))), "zoom {zoom}");
        }
    }
}

#[test]
fn each_viewport_shows_what_its_camera_would_on_a_canvas_of_its_own() {
    let world = world();
    let views = [((0, 0, 80, 90), 1.0), ((82, 0, 78, 90), 2.0), ((120, 4, 36, 20), 0.125)];
    let camera = |viewport: Rect, zoom| Camera::new(viewport.size()).with_center((150, 90)).with_zoom(zoom);
    let (mut shared, mut pasted) = (Image::new(160, 90).unwrap(), Image::new(160, 90).unwrap());
    for (viewport, zoom) in views.map(|(viewport, zoom)| (Rect::from(viewport), zoom)) {
        shared.canvas().draw_layers(&world, &camera(viewport, zoom).with_viewport(viewport), Duration::ZERO);
        pasted.canvas().sub(viewport).draw_layers(&world, &camera(viewport, zoom), Duration::ZERO);
    }
    assert_close(&shared, &pasted, 0);
}
