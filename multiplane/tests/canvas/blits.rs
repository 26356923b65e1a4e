//! Blits, clips and sheets, by example.

use multiplane::{
    Alpha, Bitmap, Blend, Canvas, Color, ColorTransform, Flip, Image, Paint, Point, Rect, SheetLayout, SimdLevel,
    SizeError, Sprite, Transform, Vec2,
};

use crate::guarded::{Against, Guarded};
use crate::random::cases;
use crate::support::{assert_art, picture};

fn numbered() -> Image {
    Image::from_pixels((0..64).map(|index| 16 * (index / 8 + 1) + index % 8 + 1).collect(), 8, 8).unwrap()
}

fn one_pixel(argb: u32) -> Image {
    Image::from_fn(1, 1, |_| Color::argb(argb)).unwrap()
}

#[test]
fn b1_clipping_moves_the_source_origin_too() {
    let mut expected = numbered();
    expected.pixels_mut()[..2].copy_from_slice(&[0x55, 0x56]);
    expected.pixels_mut()[8..10].copy_from_slice(&[0x65, 0x66]);
    let (mut within, mut across) = (numbered(), numbered());
    within.canvas().copy_within((2, 2, 4, 4), (-2, -2));
    across.canvas().draw(numbered().view().crop((2, 2, 4, 4)), (-2, -2), Paint::blend(Blend::Copy));
    assert_eq!(within.pixels(), expected.pixels());
    assert_eq!(across.pixels(), expected.pixels());
}

#[test]
fn b2_a_copy_within_one_image_acts_as_if_through_a_temporary() {
    for (from, to) in [Rect::new(0, 0, 8, 8), Rect::new(1, 2, 5, 4), Rect::new(-3, 5, 20, 20)]
        .into_iter()
        .flat_map(|from| (-1..=1).flat_map(move |y| (-1..=1).map(move |x| (from, from.corner() + Point::new(x, y)))))
    {
        let mut copied = numbered();
        copied.canvas().copy_within(from, to);
        for point in (0..64).map(|index| Point::new(index % 8, index / 8)) {
            let origin = point - to + from.corner();
            let expected = numbered().pixel(origin).filter(|_| from.contains(origin)).or(numbered().pixel(point));
            assert_eq!(copied.pixel(point), expected, "{from:?} to {to:?}, at {point:?}");
        }
    }
}

#[test]
fn b3_straight_colours_blend_to_the_known_values() {
    for (source, under, expected) in [(0x12345678, 0xffbbccdd, 0xffb2c4d5), (0x80808080, 0xff0080ff, 0xff4080bf)] {
        let (mut blitted, mut filled) = (one_pixel(under), one_pixel(under));
        blitted.canvas().blit(&one_pixel(source), (0, 0));
        filled.canvas().fill_rect((0, 0, 1, 1), Color::argb(source));
        assert_eq!([blitted.pixels(), filled.pixels()], [[expected]; 2]);
    }
}

#[test]
fn b4_a_colour_transform_acts_on_straight_colour() {
    let blue = ColorTransform { multiply: [0.0, 0.0, 1.0, 1.0], add: [0.0, 0.0, 255.0, 0.0] };
    let mut image = one_pixel(0);
    image.canvas().draw(&one_pixel(0xaabbccdd), (0, 0), Paint::DEFAULT.with_color_transform(blue));
    assert_eq!(Color::from_pixel(image.pixels()[0]), Color::argb(0xaa0000ff));
}

#[test]
fn b5_what_is_far_off_empty_or_not_a_number_draws_nothing() {
    let (before, image) = (picture("rgb bgr"), picture("### #.# ###"));
    let (sprite, empty) = (Sprite::new(&image), Image::new(0, 5).unwrap());
    for level in SimdLevel::available() {
        let mut buffer = Guarded::new(&before, 2, Against::End);
        let mut canvas = buffer.canvas().with_simd(level);
        for at in [i32::MIN, i32::MAX].into_iter().flat_map(|far| [(far, 0), (0, far), (far, far)]) {
            canvas.blit(&image, at);
            canvas.blit_all([(&sprite, at)]);
            canvas.blit_masked(&sprite, &image, at);
            canvas.stencil([(Bitmap::new(&[255], 8, 1).unwrap(), at)], Color::WHITE);
            canvas.draw(&sprite, at, Paint::SMOOTH);
            canvas.draw(&sprite, Transform::translate(at) * Transform::rotate(0.5), Paint::SMOOTH);
            canvas.fill_rect((at.0, at.1, 9, 9), Color::WHITE);
            canvas.copy_within((0, 0, 9, 9), at);
            canvas.copy_within((at.0, at.1, 9, 9), (0, 0));
            canvas.sub((at.0, at.1, 9, 9)).clear(Color::WHITE);
        }
        for paint in [Paint::DEFAULT, Paint::SMOOTH, Paint::blend(Blend::Copy)] {
            for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
                for place in [Transform::translate((bad, 0.0)), Transform::scale(bad), Transform::rotate(bad)] {
                    canvas.draw(&sprite, place, paint);
                }
            }
            canvas.draw(&sprite, Transform::stretch(0.0, 1.0), paint);
            canvas.draw(&sprite, Transform { x_axis: Vec2::ONE, y_axis: Vec2::ONE, offset: Vec2::ZERO }, paint);
            canvas.draw(&empty, Transform::rotate(0.5), paint);
            canvas.draw(&Sprite::new(&empty), (0, 0), paint);
        }
        assert_eq!(buffer.finish(), before);
    }
}

#[test]
fn b5_wild_geometry_stays_inside_the_clip() {
    const WILD: [f64; 12] = [0.0, 1.0, 0.5, 1e-300, 1e-9, 3e-6, 1e-3, 127.0, 65536.0, 2147483648.0, 1e12, 1e300];
    cases(4000, |random| {
        let mut wild =
            || Vec2::new(random.pick(&WILD) * random.pick(&[1.0, -1.0]), random.pick(&WILD) * random.real(-1.0..1.0));
        let place = Transform { x_axis: wild(), y_axis: wild(), offset: wild() };
        let most = random.pick(&[9, 9, 99]);
        let size = random.size(most);
        let source = Guarded::new(&random.image(size), 0, random.pick(&[Against::Start, Against::End]));
        let mut buffer = Guarded::new(&Image::new(24, 6).unwrap(), 0, Against::End);
        let origin = [(); 2].map(|()| random.pick(&[0, 0, 0, 70_000, i32::MIN, i32::MAX - 9]));
        buffer.canvas().clip((1, 1, 23, 5)).scrolled(origin).draw(source.view(), place, random.paint());
        let drawn = buffer.finish();
        assert!(
            drawn
                .view()
                .rows()
                .enumerate()
                .all(|(y, row)| row[..if y == 0 { 24 } else { 1 }].iter().all(|&pixel| pixel == 0))
        );
    });
}

#[test]
fn flips_keep_the_top_left_corner() {
    let sprite = Sprite::from(picture("rg. b.."));
    let quarter_turn = Flip { diagonal: true, ..Flip::HORIZONTAL };
    for (flip, expected) in [
        (Flip::HORIZONTAL, ".gr ..b ..."),
        (Flip::VERTICAL, "b.. rg. ..."),
        (Flip::BOTH, "..b .gr ..."),
        (quarter_turn, "br. .g. ..."),
    ] {
        let mut image = Image::new(3, 3).unwrap();
        image.canvas().draw(&sprite, (0, 0), Paint::flip(flip));
        assert_art(&image, expected);
    }
}

#[test]
fn a_sub_canvas_moves_the_origin_and_a_clip_does_not() {
    let mut image = Image::new(5, 2).unwrap();
    image.canvas().sub((1, 0, 2, 1)).blit(&picture("rgb rgb"), (0, 0));
    image.canvas().clip((1, 1, 3, 1)).blit(&picture("rgb rgb"), (0, 0));
    image.canvas().scrolled((-100, 50)).blit(&picture("# m"), (-96, 50));
    assert_art(&image, ".rg.# .gb.m");
}

#[test]
fn a_colour_key_cuts_out_one_colour() {
    assert_art(&picture("rmg mmb").with_color_key(Color::MAGENTA), "r.g ..b");
}

#[test]
fn a_sheet_has_its_margin_once_and_spacing_between_cells() {
    let layout = SheetLayout { cell: (2, 1).into(), margin: 1, spacing: 1 };
    let cells = Sprite::sheet(&picture("mmmmmm mrgmb. mmmmmm m..m#k"), layout);
    assert_eq!(cells.iter().map(Sprite::to_image).collect::<Vec<_>>(), ["rg", "b.", "..", "#k"].map(picture));
}

#[test]
fn a_buffer_that_does_not_fit_is_refused() {
    let size = (4, 2).into();
    assert_eq!(Canvas::new(&mut [0; 7], 4, 2).unwrap_err(), SizeError::BufferTooShort { length: 7, size });
    assert_eq!(
        Canvas::with_stride(&mut [0; 8], 4, 2, 3).unwrap_err(),
        SizeError::StrideTooShort { stride: 3, width: 4 }
    );
    assert!(Canvas::with_stride(&mut [0; 8], 4, 2, usize::MAX).is_err());
    assert!(Canvas::with_stride(&mut [0; 10], 4, 2, 6).is_ok());
    assert_eq!(Image::new(60_000, 60_000).unwrap_err(), SizeError::TooLarge((60_000, 60_000).into()));
}

#[test]
fn a_sprite_knows_its_ink_and_its_alpha() {
    cases(300, |random| {
        let size = random.size(40);
        let image = random.image(size);
        let points = |rect: Rect| rect.rows().flat_map(move |y| rect.columns().map(move |x| Point { x, y }));
        let inked = points(size.into()).filter(|&point| image.pixel(point) != Some(0));
        let ink = inked.map(|point| Rect::new(point.x, point.y, 1, 1)).fold(Rect::default(), Rect::union);
        let alpha = image.pixels().iter().map(|&pixel| Alpha::of(pixel)).fold(Alpha::Opaque, Alpha::max);
        let [sprite, opaque] = [image.view(), image.view().opaque()].map(Sprite::new);
        assert_eq!((sprite.ink(), sprite.alpha()), (ink, alpha));
        assert_eq!((opaque.ink(), opaque.alpha()), (size.into(), Alpha::Opaque));
    });
}
