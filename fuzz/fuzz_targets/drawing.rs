//! The drawing calls with wild geometry: no panic, nothing outside the clip, and one result at every level.

#![no_main]

use std::sync::LazyLock;
use std::time::Duration;

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use multiplane::filter::Blur;
use multiplane::scene::{Camera, Grid, ImageLayer, Layer, Orientation, Repeat, Tile, TileLayer, Tileset};
use multiplane::shape::Shape;
use multiplane::{
    Align, Blend, Canvas, Color, Flip, Image, Paint, Point, Rect, Sampling, SimdLevel, Sprite, Transform, Vec2,
};

const CLIP: Rect = Rect::new(2, 1, 45, 20);

/// Opaque in the top rows, a cut-out in the middle ones and translucent below.
static PICTURE: LazyLock<Image> = LazyLock::new(|| {
    let alpha = |Point { x, y }| [255, 255 * i32::from((x + y) % 3 > 0), x * y][y as usize / 16] as u8;
    Image::from_fn(64, 48, |at| Color::hex((at.x * 77 + at.y * 7001) as u32).with_alpha(alpha(at))).unwrap()
});
static LAYERS: LazyLock<[Layer; 5]> = LazyLock::new(|| {
    let tiles = |side: u32, orientation| {
        let grid = Grid::new((side, side), orientation);
        let flip = |cell: Point| Flip { diagonal: cell.x % 5 == 0, horizontal: cell.y % 5 == 0, ..Flip::NONE };
        let tile_at = |cell: Point| Some(Tile::new((cell.x * 7 + cell.y) as usize % 40).with_flip(flip(cell)));
        Layer::new(TileLayer::from_fn(Tileset::sheet(&*PICTURE, (side, side)), grid, (9, 9), tile_at).unwrap())
    };
    [
        Layer::new(ImageLayer::new(Sprite::new(&*PICTURE), Repeat::X)),
        tiles(8, Orientation::Orthogonal),
        tiles(16, Orientation::Orthogonal),
        tiles(11, Orientation::Orthogonal).with_parallax(0.5),
        tiles(12, Orientation::Isometric { rows: 9 }),
    ]
});

/// Mostly on the canvas, and otherwise anything.
fn number(input: &mut Unstructured) -> Result<f64> {
    Ok(if input.arbitrary()? { input.arbitrary()? } else { f64::from(input.arbitrary::<i16>()?) / 256.0 })
}

fn vector(input: &mut Unstructured) -> Result<Vec2> {
    Ok(Vec2::new(number(input)?, number(input)?))
}

fn draw(canvas: &mut Canvas, input: &mut Unstructured) -> Result<()> {
    let call = input.int_in_range(0..=11)?;
    let flip = Flip { horizontal: input.arbitrary()?, vertical: input.arbitrary()?, diagonal: input.arbitrary()? };
    let sampling = *input.choose(&[Sampling::Nearest, Sampling::Smooth])?;
    let tint = *input.choose(&[Color::WHITE, Color::WHITE, Color::RED.with_alpha(99)])?;
    let paint = Paint::blend(*input.choose(&Blend::ALL)?).with_tint(tint).with_flip(flip).with_sampling(sampling);
    let points = [vector(input)?, vector(input)?, vector(input)?];
    let [a, b, c] = points;
    let (place, rect) =
        (Transform { x_axis: a, y_axis: b, offset: c }, Rect::new(a.x as i32, a.y as i32, b.x as u32, b.y as u32));
    let [x, y, width, height] = input.arbitrary::<[u8; 4]>()?.map(|byte| byte % 65);
    let view = PICTURE.view().crop((i32::from(x), i32::from(y), u32::from(width), u32::from(height)));
    let sprite = Sprite::new(view);
    match call {
        0 => canvas.draw(&sprite, place, paint),
        1 => canvas.draw(view, place, paint),
        2 => canvas.draw(&sprite, a, paint),
        3 => canvas.blit_all(points.map(|at| (&sprite, at.pixel()))),
        4 => canvas.copy_within(rect, c.pixel()),
        5 => canvas.sub(rect).tinted_text("Wild\njumps", c.pixel(), Align::Right, tint),
        6 => canvas.scrolled(c.pixel()).blend_rect(rect, Color::RED, paint.blend),
        7 => canvas.fill(Shape::ellipse(c, a).transformed(Transform::rotate(b.x)), Color::BLUE),
        8 => canvas.stroke(Shape::polygon(&points), input.arbitrary()?, Color::BLUE),
        9 => canvas.line(a.pixel(), b.pixel(), Color::WHITE),
        10 => {
            canvas.blit(view, Point::ZERO);
            Blur::new(input.arbitrary()?).apply(&mut canvas.clip(rect));
        }
        _ => {
            let camera =
                Camera::new(canvas.size()).with_center(c).with_zoom(a.x).with_rotation(a.y).with_snap(flip.vertical);
            canvas.draw_layers(&*LAYERS, &Camera { sampling: Some(sampling), ..camera }, Duration::ZERO);
        }
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut pictures = SimdLevel::available().map(|level| {
        let mut image = Image::new(50, 22).unwrap();
        let _ = draw(&mut image.canvas().with_simd(level).clip(CLIP), &mut Unstructured::new(bytes));
        image
    });
    let mut best = pictures.next().unwrap();
    assert!(pictures.all(|picture| picture == best));
    best.canvas().clip(CLIP).clear(Color::TRANSPARENT);
    assert!(best.pixels().iter().all(|&pixel| pixel == 0));
});
