//! Every SIMD level against the reference pipeline, on guarded buffers.

use std::f64::consts::FRAC_PI_4;
use std::time::Duration;

use multiplane::scene::{Camera, Layer, Tile, TileLayer, Tileset};
use multiplane::{
    Align, Alpha, Bitmap, Blend, Canvas, Color, Flip, Image, Paint, Plane, Point, Rect, Sampling, SimdLevel, Size,
    Sprite, Transform, Vec2,
};

use crate::guarded::{Against, Guarded};
use crate::random::{Random, cases};
use crate::reference;
use crate::support::assert_close;

/// A random canvas, and what the reference pipeline has made of it so far.
struct Trial {
    before: Image,
    expected: Image,
    clip: Rect,
    padding: usize,
    against: Against,
    tolerance: u8,
}

impl Trial {
    fn new(random: &mut Random, most: i32) -> Self {
        let size = random.size(most);
        let before = random.image(size);
        let (padding, against) = (random.pick(&[0, 0, 1, 5]), random.pick(&[Against::Start, Against::End]));
        Self { expected: before.clone(), before, clip: random.clip(size), padding, against, tolerance: 0 }
    }

    fn size(&self) -> Size {
        self.before.size()
    }

    fn expect(&mut self, source: &Image, place: impl Into<Transform>, paint: Paint) {
        self.tolerance = reference::is_approximate(&paint).into();
        reference::draw(&mut self.expected, self.clip, source, place.into(), paint);
    }

    #[track_caller]
    fn check(&self, draw: impl Fn(&mut Canvas)) {
        let mut best = None;
        for level in SimdLevel::available() {
            let mut buffer = Guarded::new(&self.before, self.padding, self.against);
            draw(&mut buffer.canvas().with_simd(level).clip(self.clip));
            let drawn = buffer.finish();
            assert_close(&drawn, &self.expected, self.tolerance);
            assert!(*best.get_or_insert_with(|| drawn.clone()) == drawn, "{level} differs from the best level");
        }
    }
}

#[test]
fn sprites_and_views_match_the_reference_under_any_transform_and_paint() {
    cases(1500, |random| {
        let mut trial = Trial::new(random, 70);
        let most = random.pick(&[10, 40, 40, 40, 150]);
        let size = random.size(most);
        let (image, place, paint) = (random.image(size), random.place(size, trial.size()), random.paint());
        trial.expect(&image, place, paint);
        let (sprite, guarded) = (Sprite::new(&image), Guarded::new(&image, trial.padding, trial.against));
        trial.check(|canvas| canvas.draw(&sprite, place, paint));
        trial.check(|canvas| canvas.draw(guarded.view(), place, paint));
    });
}

/// AVX-512 reads 4x4 pixels from a window of 4 or 8 rows and 8 columns, which these scales just fit or just miss.
#[test]
fn pictures_at_the_limits_of_a_window_match_the_reference() {
    cases(600, |random| {
        let mut trial = Trial::new(random, 90);
        let size = Size::new(random.pick(&[7, 8, 9, 40, 130]), random.pick(&[4, 7, 8, 9, 40]));
        let angle = FRAC_PI_4 * f64::from(random.int(0..8)) + random.pick(&[0.0, 0.0, 0.01, 0.3]);
        let scale = (angle.sin().abs() + angle.cos().abs()) * random.pick(&[0.49, 0.5, 0.501, 0.99, 1.0, 1.001]);
        let shape = Transform::rotate(angle) * Transform::scale(scale) * (Vec2::from(size) * -0.5);
        let place = Transform::translate(Vec2::from(trial.size()) * random.real(0.0..1.0)) * shape;
        let paint = Paint::DEFAULT.with_sampling(random.pick(&[Sampling::Nearest, Sampling::Smooth]));
        let image = random.image(size);
        trial.expect(&image, place, paint);
        let (sprite, guarded) = (Sprite::new(&image), Guarded::new(&image, trial.padding, trial.against));
        trial.check(|canvas| canvas.draw(&sprite, place, paint));
        trial.check(|canvas| canvas.draw(guarded.view(), place, paint));
    });
}

#[test]
fn batches_match_the_reference() {
    cases(120, |random| {
        let mut trial = Trial::new(random, 120);
        let image = |random: &mut Random| {
            let size = if random.one_in(2) { Size::from([random.pick(&[8, 16, 32]); 2]) } else { random.size(90) };
            random.image(size)
        };
        let images: Vec<Image> = (0..random.int(1..5)).map(|_| image(random)).collect();
        let sprites: Vec<Sprite> = images.iter().map(Sprite::new).collect();
        let mut placed = Vec::new();
        for _ in 0..random.pick(&[1, 5, 5, 140]) {
            let index = random.int(0..images.len() as i32) as usize;
            let at = random.point(images[index].size(), trial.size());
            trial.expect(&images[index], at, Paint::DEFAULT);
            placed.push((&sprites[index], at));
        }
        trial.check(|canvas| canvas.blit_all(placed.iter().copied()));
        trial.check(|canvas| placed.iter().for_each(|&(sprite, at)| canvas.blit(sprite, at)));
    });
}

#[test]
fn a_large_batch_on_a_large_canvas_equals_its_blits() {
    cases(10, |random| {
        let mut trial = Trial::new(random, 2);
        trial.before = Image::from_fn(random.pick(&[90, 400]), 1700, |at| Color::hex(at.y as u32)).unwrap();
        (trial.expected, trial.clip) = (trial.before.clone(), Rect::from(trial.size()).inflated(-3));
        let speckled =
            Image::from_fn(8, 8, |at| Color::hex(random.bits()).with_alpha(((at.x + at.y) % 3).min(1) as u8 * 255));
        let mut sprites = vec![Sprite::from(speckled.unwrap())];
        sprites.extend([(8, 8), (30, 30), (60, 40), (100, 150)].map(|size| Sprite::from(random.image(size.into()))));
        // All in a few rows, they are more than a band has room for.
        let area = Size::new(trial.size().width, random.pick(&[300, 1700]));
        let (count, kinds) = random.pick(&[(300, 5), (3000, 3), (12_000, 2)]);
        let place =
            |random: &mut Random| (&sprites[random.int(0..kinds) as usize], random.point(Size::new(20, 20), area));
        let placed: Vec<_> = (0..count).map(|_| place(random)).collect();

        let (background, mut expected) = (random.one_in(2).then(|| random.color()), trial.expected.canvas());
        let mut expected = expected.clip(trial.clip);
        background.into_iter().for_each(|color| expected.clear(color));
        placed.iter().for_each(|&(sprite, at)| expected.blit(sprite, at));
        trial.check(|canvas| match background {
            Some(color) => canvas.clear_and_blit_all(color, placed.iter().copied()),
            None => canvas.blit_all(placed.iter().copied()),
        });
    });
}

#[test]
fn a_batch_of_nothing_still_clears() {
    let mut image = Image::new(3, 2).unwrap();
    image.canvas().clear_and_blit_all(Color::RED, std::iter::empty::<(&Sprite, Point)>());
    assert_eq!(image.pixels(), [0xffff_0000; 6]);
}

#[test]
fn large_rows_that_fit_no_buffer_match_the_reference() {
    cases(12, |random| {
        let mut trial = Trial::new(random, 2);
        trial.before = random.image(Size::new(4500, 5));
        (trial.expected, trial.clip) = (trial.before.clone(), trial.size().into());
        let (zoom, turn) = (random.pick(&[0.5, 0.9, 1.5, 3.0]), random.pick(&[0.0, 0.001]));
        let image = random.image(Size::new((4500.0 / zoom) as u32, 12));
        let (place, paint) =
            (Transform::translate((-1, -5)) * Transform::rotate(turn) * Transform::scale(zoom), random.paint());
        trial.expect(&image, place, paint);
        trial.check(|canvas| canvas.draw(&image, place, paint));
    });
}

#[test]
fn rows_of_tiles_match_the_reference() {
    cases(60, |random| {
        let mut trial = Trial::new(random, 90);
        let cell = if random.one_in(3) { random.size(20) } else { Size::from([random.pick(&[1, 8, 16, 16]); 2]) };
        let images = [(); 6].map(|()| random.image(cell));
        let (cells, corner) = (
            Size::new(100 / cell.width, (100 / cell.height).min(6)),
            Point::new(random.int(-9..20), random.int(-9..20)),
        );
        let tile_at = |at: Point| {
            let index = random.int(0..8) as usize;
            let flip = if random.one_in(4) { random.paint().flip } else { Flip::NONE };
            let flip = Flip { diagonal: flip.diagonal && cell.width == cell.height, ..flip };
            let place = Point::new(at.x * cell.width as i32, at.y * cell.height as i32) - corner;
            trial.expect(images.get(index)?, place, Paint::flip(flip));
            Some(Tile::new(index).with_flip(flip))
        };
        let layer = Layer::new(
            TileLayer::from_fn(Tileset::from_iter(images.iter().map(Sprite::new)), cell, cells, tile_at).unwrap(),
        );
        trial.check(|canvas| layer.draw(canvas, &Camera::new(trial.size()).with_corner(corner), Duration::ZERO));
    });
}

#[test]
fn debug_text_that_is_cut_off_is_part_of_the_whole() {
    cases(100, |random| {
        let mut trial = Trial::new(random, 40);
        let at = random.point(Size::new(40, 26), trial.size());
        let tint = if random.one_in(2) { Color::YELLOW } else { random.color() };
        let write = |canvas: &mut Canvas| canvas.tinted_text("W_j|M\n$gM@/", at, Align::Left, tint);
        let mut roomy = Image::new(200, 200).unwrap();
        roomy.canvas().draw(&trial.before, (80, 80), Paint::blend(Blend::Copy));
        write(&mut roomy.canvas().scrolled((-80, -80)));
        trial.expect(&roomy, (-80, -80), Paint::blend(Blend::Copy));
        trial.check(write);
    });
}

struct Flat(Sprite);

impl Plane for Flat {
    fn bounds(&self) -> Rect {
        self.0.size().into()
    }

    fn compose(&self, canvas: &mut Canvas) {
        canvas.blit(&self.0, Point::ZERO);
    }

    fn alpha(&self, area: Rect) -> Alpha {
        self.0.alpha().max(if self.bounds().encloses(area) { Alpha::Opaque } else { Alpha::Cutout })
    }
}

#[test]
fn a_plane_of_many_pieces_matches_its_flat_picture() {
    cases(80, |random| {
        let mut trial = Trial::new(random, 300);
        let size = random.size(500);
        let (image, place) = (random.image(size), random.place(size, trial.size()));
        let paint = random.paint().with_flip(Flip::NONE);
        trial.expect(&image, place, paint);
        let plane = Flat(Sprite::new(&image));
        trial.check(|canvas| canvas.draw_plane(&plane, place, paint));
    });
}

#[test]
fn bands_and_threads_give_the_bytes_of_the_whole() {
    cases(30, |random| {
        let mut trial = Trial::new(random, 700);
        let size = random.size(200);
        let (image, place, paint) = (random.image(size), random.place(size, trial.size()), random.paint());
        trial.expect(&image, place, paint);
        let height = random.int(1..40) as u32;
        trial.check(|canvas| canvas.bands(height).for_each(|mut band| band.draw(&image, place, paint)));
        trial.check(|canvas| canvas.in_parallel(|band| band.draw(&image, place, paint)));
    });
}

#[test]
fn fills_match_the_reference() {
    cases(300, |random| {
        let mut trial = Trial::new(random, 50);
        let (size, color, blend) = (random.size(80), random.color(), random.pick(&Blend::ALL));
        let at = random.point(size, trial.size());
        trial.expect(&Image::from_fn(size.width, size.height, |_| color).unwrap(), at, Paint::blend(blend));
        trial.check(|canvas| canvas.blend_rect(Rect::at(at, size), color, blend));
    });
}

#[test]
fn masked_blits_match_the_reference() {
    cases(200, |random| {
        let mut trial = Trial::new(random, 50);
        let [image, mask] = [(); 2].map(|()| {
            let size = random.size(50);
            random.image(size)
        });
        let at = random.point(image.size(), trial.size());
        let fade =
            |point| reference::times(image.pixel(point).unwrap(), (mask.pixel(point).unwrap_or(0) >> 24) * 0x0101_0101);
        let faded = Image::from_fn(image.width(), image.height(), |point| Color::from_pixel(fade(point))).unwrap();
        trial.expect(&faded, at, Paint::DEFAULT);
        let (sprite, mask) = (Sprite::new(&image), Guarded::new(&mask, 0, trial.against));
        trial.check(|canvas| canvas.blit_masked(&sprite, mask.view(), at));
    });
}

#[test]
fn stencils_match_the_reference() {
    cases(300, |random| {
        let mut trial = Trial::new(random, 50);
        let (size, color) = (random.size(30), random.color());
        let stride = size.width.div_ceil(8) as i32;
        let bytes: Vec<u8> = (0..stride * size.height as i32).map(|_| random.bits() as u8).collect();
        let ink = |Point { x, y }| {
            if bytes[(y * stride + x / 8) as usize] >> (x % 8) & 1 == 1 { color } else { Color::TRANSPARENT }
        };
        let at = random.point(size, trial.size());
        trial.expect(&Image::from_fn(size.width, size.height, ink).unwrap(), at, Paint::DEFAULT);
        trial.check(|canvas| canvas.stencil([(Bitmap::new(&bytes, size.width, size.height).unwrap(), at)], color));
    });
}

#[test]
fn over_is_exact_for_every_alpha_and_destination() {
    let source = Image::from_fn(256, 256, |at| Color::rgba(255, 128, 0, at.y as u8)).unwrap();
    let before = Image::from_fn(256, 256, |at| Color::rgb(at.x as u8, at.x as u8, at.x as u8)).unwrap();
    let mut trial = Trial {
        expected: before.clone(),
        clip: before.size().into(),
        before,
        padding: 0,
        against: Against::End,
        tolerance: 0,
    };
    trial.expect(&source, Point::ZERO, Paint::DEFAULT);
    trial.check(|canvas| canvas.blit(&Sprite::new(&source), Point::ZERO));
}

#[test]
fn a_tint_is_exact_for_every_factor_and_value() {
    let grey = |level: i32| Color::rgb(level as u8, level as u8, level as u8);
    let (ramp, mut tinted) = (Image::from_fn(256, 1, |at| grey(at.x)).unwrap(), Image::new(256, 256).unwrap());
    (0..256).for_each(|y| tinted.canvas().draw(&ramp, (0, y), Paint::tint(grey(y))));
    assert_close(&tinted, &Image::from_fn(256, 256, |at| grey((at.x * at.y + 127) / 255)).unwrap(), 0);
}

#[test]
fn the_top_byte_of_an_opaque_buffer_reads_as_255() {
    cases(200, |random| {
        let size = random.size(40);
        let noise = |random: &mut Random| {
            Image::from_pixels((0..size.area()).map(|_| random.bits()).collect(), size.width, size.height).unwrap()
        };
        let (mut junk, translucent, junk_source) = (noise(random), random.image(size), noise(random));
        let source = if random.one_in(2) { translucent.view() } else { junk_source.view().opaque() };
        let (place, paint) = (random.place(size, size), random.paint());
        let mut expected = junk.view().opaque().to_image();
        reference::draw(&mut expected, size.into(), &source.to_image(), place, paint);
        junk.canvas().opaque().draw(source, place, paint);
        let [drawn, expected] = [junk, expected].map(|image| image.view().opaque().to_image());
        assert_close(&drawn, &expected, reference::is_approximate(&paint).into());
    });
}

#[test]
fn samples_on_a_pixel_edge_fall_as_in_exact_arithmetic() {
    let columns = Image::from_fn(2000, 1, |at| Color::hex(at.x as u32)).unwrap();
    for (numerator, denominator) in [(3, 2), (3, 1), (7, 2), (11, 10), (2, 3), (1, 2)] {
        let mut drawn = Image::new(1000, 1).unwrap();
        let zoom = Transform::stretch(f64::from(numerator) / f64::from(denominator), 1.0);
        drawn.canvas().draw(&columns, zoom, Paint::DEFAULT.with_sampling(Sampling::Nearest));
        let exact =
            Image::from_fn(1000, 1, |at| Color::hex((2 * at.x as u32 + 1) * denominator / (2 * numerator))).unwrap();
        assert_close(&drawn, &exact, 0);
    }
}
