use std::time::Duration;

use multiplane::filter::Blur;
use multiplane::scene::sprites::{Actor, Order, SpriteLayer};
use multiplane::scene::{Camera, ImageLayer, Layer, Repeat, Tile, TileLayer, Tileset};
use multiplane::shape::Shape;
use multiplane::text::{FONT_8X8, TextStyle};
use multiplane::{Align, Alpha, Color, Image, Paint, Sampling, Sprite, Transform};

use crate::allocator::allocations_in;
use crate::scenes::noisy;

#[test]
fn a_steady_frame_allocates_nothing() {
    let (sheet, hero) = (noisy(1, (64, 64), Alpha::Cutout), Sprite::from(noisy(2, (24, 24), Alpha::Translucent)));
    let tiles = TileLayer::from_fn(Tileset::sheet(&sheet, (16, 16)), (16, 16), (99, 99), |cell| {
        Some(Tile::new(cell.x as usize % 16))
    });
    let mut crowd = SpriteLayer::new(Order::ByY);
    crowd.extend((0..200).map(|index| Actor::new(hero.clone(), (index * 7, index * 13 % 900))));
    let layers = [
        Layer::new(ImageLayer::new(hero.clone(), Repeat::Both)),
        Layer::new(tiles.unwrap()).with_parallax(0.5),
        Layer::new(crowd),
    ];
    let (mut frame, mut blur) = (Image::new(480, 300).unwrap(), Blur::new(2));

    let mut frames = || {
        for (zoom, angle, sampling) in
            [(1.0, 0.0, Sampling::Nearest), (1.4, 0.3, Sampling::Smooth), (0.02, 2.0, Sampling::Nearest)]
        {
            let mut canvas = frame.canvas();
            let camera = Camera::new(canvas.size()).with_center((600, 500)).with_zoom(zoom).with_rotation(angle);
            canvas.draw_layers(&layers, &camera.with_sampling(sampling), Duration::from_secs(1));
            canvas.blit_all((0..900).map(|index| (&hero, (index % 470, index % 290))));
            canvas.draw(&sheet, Transform::rotate(angle) * Transform::scale(3.0), Paint::SMOOTH);
            canvas.stroke(Shape::circle((90, 90), 50.0), 3, Color::RED);
            canvas.text(zoom, (0, 0), Align::Left);
            canvas.write("A line that wraps", (0, 20), &TextStyle::new(&FONT_8X8).with_wrap(80));
            blur.apply(&mut canvas);
        }
    };
    assert!(allocations_in(&mut frames) > 0, "the blur makes its working memory once");
    assert_eq!(allocations_in(frames), 0);
}

#[test]
fn nor_does_one_on_several_threads() {
    let mut frame = Image::new(1024, 600).unwrap();
    let mut frames = || (0..200).for_each(|_| frame.canvas().in_parallel(|band| band.clear(Color::BLACK)));
    frames();
    assert_eq!(allocations_in(frames), 0);
}
