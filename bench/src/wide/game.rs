//! Sprite layers, shapes, filters and sprite files.

pub mod shapes;

use std::time::Duration;

use fastrand::Rng;
use multiplane::filter::{Beyond, Bloom, Blur, ColorMatrix, Halo, Rgba, wave};
use multiplane::scene::Camera;
use multiplane::scene::animation::{Animation, SpriteSheet};
use multiplane::scene::rig::LowRes;
use multiplane::scene::sprites::{Actor, Order, SpriteLayer};
use multiplane::shape::{Edges, NineSlice, Pattern};
use multiplane::{Canvas, Color, Paint, Sampling, Size, Sprite, Vec2};
use serde_json::json;

use crate::scene::art;
use crate::table::Table;

const SMALL: Size = Size::new(640, 360);
const LARGE: Size = Size::new(1920, 1080);

pub fn rows(table: &mut Table) {
    for size in table.options.frame_sizes() {
        sprite_layers(table, size);
        filters(table, size);
    }
    shapes::rows(table);
    fills(table);
    loading(table);
}

fn blobs() -> Vec<Animation> {
    let mut rng = Rng::with_seed(1);
    (0..64).map(|_| Sprite::from(art::blob(&mut rng, 16)).into()).collect()
}

/// A million sprites in a square, one to 32x32 pixels, in no order. Only those within `reach` of
/// the middle are kept.
fn crowd(order: Order, reach: Vec2) -> SpriteLayer {
    let (blobs, mut rng, mut layer) = (blobs(), Rng::with_seed(2), SpriteLayer::new(order));
    let places = (0..1_000_000).map(|_| (Vec2::new(rng.f64(), rng.f64()) - Vec2::splat(0.5)) * 32_000.0);
    let near = places.zip(blobs.iter().cycle()).filter(|(at, _)| at.x.abs() < reach.x && at.y.abs() < reach.y);
    layer.extend(near.map(|(at, art)| Actor::new(art, at)));
    layer
}

/// Frames of `layer` through a camera that circles the middle.
fn tour(layer: &SpriteLayer, size: Size) -> impl FnMut(&mut Canvas) {
    let mut angle = 0.0f64;
    move |canvas| {
        angle += 0.02;
        let camera = Camera::new(size).with_center(Vec2::from(angle.sin_cos()) * 150.0).with_snap(true);
        canvas.clear(Color::BLACK);
        layer.draw(canvas, &camera.view(1.0).expect("the camera is sound"), Paint::DEFAULT, Duration::ZERO);
    }
}

fn sprite_layers(table: &mut Table, size: Size) {
    for (name, order) in [("game/million-sprites", Order::Inserted), ("game/million-sprites-by-y", Order::ByY)] {
        table.row(name, size, |race| {
            // The small layer is three views wide and high, and shows the same frames.
            let (large, small) = (crowd(order, Vec2::splat(f64::INFINITY)), crowd(order, Vec2::from(size) * 1.5));
            let (mut frame, mut draw_small) = (art::solid(&mut Rng::with_seed(3), size), tour(&small, size));
            race.draws(size, tour(&large, size)).rival("small layer", move || draw_small(&mut frame.canvas())).run()
        });
    }
    table.growth("game/moving-sprites", format!("{size}, 5000"), |race, times| {
        let (blobs, mut rng, area) = (blobs(), Rng::with_seed(4), Vec2::from(size));
        let actor = |art| Actor::new(art, Vec2::new(rng.f64(), rng.f64()) * area).with_tag(rng.u32(1..5));
        let mut layer: SpriteLayer = blobs.iter().cycle().take(5000 * times as usize).map(actor).collect();
        let view = Camera::new(size).view(1.0).expect("the camera is sound");
        let frame = move |canvas: &mut Canvas| {
            layer.update_all(|_, actor| {
                actor.position.x += f64::from(actor.tag) * 0.73 - if actor.position.x > area.x { area.x } else { 0.0 };
            });
            layer.draw(canvas, &view, Paint::DEFAULT, Duration::ZERO);
        };
        race.draws(size, frame).run()
    });
}

fn filters(table: &mut Table, size: Size) {
    let source = art::solid(&mut Rng::with_seed(5), size);
    let mut row = |name: &str, draw: &mut dyn FnMut(&mut Canvas)| {
        table.row(&format!("game/{name}"), size, |race| race.draws(size, draw).beside_fill(size).run());
    };
    row("shade-plasma", &mut |canvas| {
        canvas.shade(|x, y, _| {
            let level = wave(x / 90.0) + wave((x + y) / 140.0) + wave((x * x + y * y).sqrt() / 60.0);
            Rgba::rgb(0.5 + level * 0.2, 0.5 - level * 0.2, level)
        });
    });
    row("color-matrix", &mut |canvas| canvas.recolor(ColorMatrix::SEPIA));
    let swaps: Vec<_> = (0..8).map(|level| (Color::rgb(level, 0, 0), Color::rgb(0, level, 0))).collect();
    row("swap-8-colors", &mut |canvas| canvas.swap_colors(&swaps));
    for (name, sampling) in [("distort", Sampling::Nearest), ("distort-smooth", Sampling::Smooth)] {
        row(name, &mut |canvas| {
            canvas
                .distort(&source, sampling, Beyond::Clamp, |x, y| (x + 4.0 * wave(y / 50.0), y + 4.0 * wave(x / 70.0)));
        });
    }
    let mut bloom = Bloom::new(12);
    row("bloom-12", &mut |canvas| bloom.apply(canvas));
    for radius in [6, 60] {
        table.row(&format!("game/blur-{radius}"), size, |race| {
            let mut blur = Blur::new(radius);
            let race = race.draws(size, move |canvas| blur.apply(canvas)).beside_fill(size);
            #[cfg(feature = "libblur")]
            let race = race.rival("libblur", blur_with_libblur(source.clone(), radius));
            race.run()
        });
    }
}

/// Its fastest blur that is near a Gaussian.
#[cfg(feature = "libblur")]
fn blur_with_libblur(mut image: multiplane::Image, radius: u8) -> impl FnMut() {
    use libblur::{AnisotropicRadius, BlurImageMut, EdgeMode, FastBlurChannels, ThreadingPolicy};
    let (Size { width, height }, radius) = (image.size(), AnisotropicRadius::new(radius.into()));
    let threads = ThreadingPolicy::Fixed(rayon::current_num_threads().try_into().expect("there is a thread"));
    move || {
        let bytes = bytemuck::cast_slice_mut(image.pixels_mut());
        let mut image = BlurImageMut::borrow(bytes, width, height, FastBlurChannels::Channels4);
        libblur::fast_gaussian(&mut image, radius, threads, EdgeMode::Clamp.as_2d()).expect("a sound image");
    }
}

fn fills(table: &mut Table) {
    let mut row = |name: &str, size: Size, draw: &mut dyn FnMut(&mut Canvas)| {
        table.row(&format!("game/{name}"), size, |race| race.draws(size, draw).beside_fill(size).run());
    };
    let tile = art::solid(&mut Rng::with_seed(7), Size::new(24, 24));
    let (pattern, panel) = (Pattern::new(Sprite::new(&tile)), NineSlice::new(&tile, (8, 8, 8, 8), Edges::Stretch));
    row("nine-slice", SMALL, &mut |canvas| canvas.nine_slice(&panel, SMALL));
    let (mut low_res, mut camera) = (LowRes::default(), Camera::new(LARGE).with_zoom(6.0));
    row("low-res-x6", LARGE, &mut |canvas| {
        camera.center.x += 0.37;
        low_res.draw(canvas, &camera, |canvas, _| canvas.fill(canvas.size(), &pattern));
    });
}

fn loading(table: &mut Table) {
    table.row("game/glow-8", "64x64", |race| {
        let blob = art::blob(&mut Rng::with_seed(8), 64);
        race.ours(move || Halo::glow(Color::YELLOW, 8).behind(&blob)).run()
    });
    table.growth("game/json-sheet", "100 frames", |race, times| {
        let image = art::solid(&mut Rng::with_seed(9), Size::new(3200, 32 * times));
        let frame = |index| json!({ "frame": { "x": index % 100 * 32, "y": index / 100 * 32, "w": 32, "h": 32 } });
        let json = json!({ "frames": (0..100 * times).map(frame).collect::<Vec<_>>() }).to_string();
        race.ours(move || SpriteSheet::from_json(json.as_bytes(), &image).expect("the sheet is sound")).run()
    });
}
