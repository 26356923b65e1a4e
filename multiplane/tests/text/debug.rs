use multiplane::text::{Align, Font, Picture, Rgba8Frame, TextStyle};
use multiplane::{Canvas, Color, Image, Paint, Point, SimdLevel};
use proptest::prelude::*;

use crate::fixtures::drawn;
use crate::support::{assert_art, assert_close, seeded};

/// The definition of debug text: the font's sprites, one after another.
fn blit_glyphs(canvas: &mut Canvas, font: &Font, text: &str, at: Point, align: Align, tint: Color) {
    for (y, line) in (at.y..).step_by(13).zip(text.split('\n')) {
        let back = line.chars().count() as i32 * [0, 4, 8][align as usize];
        for (x, character) in (at.x - back..).step_by(8).zip(line.chars()) {
            let Picture::Color(sprite) = font.glyph(character).or(font.glyph('?')).unwrap().picture else { panic!() };
            canvas.draw(sprite, (x, y), Paint::tint(tint));
        }
    }
}

fn noise(width: u32, height: u32, opaque: bool) -> Image {
    Image::from_fn(width, height, |at| {
        let bits = ((at.x * 977 + at.y * 7919) as u32).wrapping_mul(0x9e37_79b9);
        Color::argb(if opaque { bits | 0xff00_0000 } else { bits })
    })
    .unwrap()
}

fn any_align() -> impl Strategy<Value = Align> {
    prop::sample::select(&[Align::Left, Align::Center, Align::Right])
}

fn any_tint() -> impl Strategy<Value = Color> {
    prop_oneof![Just(Color::WHITE), any::<u32>().prop_map(Color::hex), any::<u32>().prop_map(Color::argb)]
}

/// Where two outlines overlap, debug text rounds once and sprites twice.
const ROUNDING: u8 = 1;
const LINES: &str = "[ -~\u{a0}é\t]{0,30}(\n[ -~]{0,30}){0,3}";

#[test]
fn equals_its_sprites_at_every_level() {
    let font = Font::debug();
    proptest!(seeded(200), |(text in LINES, at in (-30..170, -30..45), align in any_align(), tint in any_tint(),
                             clip in (0..20, 0..10, 100..150_u32, 20..40_u32), opaque: bool)| {
        let mut expected = noise(150, 40, opaque);
        blit_glyphs(&mut expected.canvas().clip(clip), &font, &text, at.into(), align, tint);
        for level in SimdLevel::available() {
            let mut actual = noise(150, 40, opaque);
            actual.canvas().with_simd(level).clip(clip).tinted_text(&text, at, align, tint);
            assert_close(&actual, &expected, ROUNDING);
        }
    });
}

#[test]
fn equals_the_debug_font_laid_out() {
    let font = Font::debug();
    proptest!(seeded(50), |(text in "[ -~é]{0,15}\n[ -~]{0,15}", align in any_align())| {
        let (mut quick, mut laid_out) = (noise(150, 40, true), noise(150, 40, true));
        quick.canvas().tinted_text(&text, (75, 3), align, Color::YELLOW);
        laid_out.canvas().write(&text, (75, 3), &TextStyle::new(&font).with_align(align).with_color(Color::YELLOW));
        assert_close(&quick, &laid_out, ROUNDING);
    });
}

#[test]
fn has_a_faint_outline_and_a_hard_shadow() {
    let mut image = drawn((0, 3, 9, 6), |canvas| canvas.text("-", (0, 0), Align::Left));
    image.pixels_mut().iter_mut().filter(|pixel| **pixel == 0x5400_0000).for_each(|pixel| *pixel = 0xff00_00ff);
    assert_art(
        &image,
        ".........
         .........
         bbbbbbbb.
         b######b.
         b######k.
         bbkkkkkk.",
    );
}

#[test]
fn aligns_lines_of_any_length() {
    let font = Font::debug();
    let text = format!("short\n{}\n{}\nend", "0123456789".repeat(131), "x".repeat(512));
    for align in [Align::Left, Align::Center, Align::Right] {
        let area = (-4200, 0, 8400, 56);
        let expected = drawn(area, |canvas| blit_glyphs(canvas, &font, &text, Point::ZERO, align, Color::WHITE));
        assert_close(&drawn(area, |canvas| canvas.text(&text, (0, 0), align)), &expected, 0);
    }
}

#[test]
fn f13_a_character_is_one_cell_and_crlf_one_break() {
    let picture =
        |text: &dyn std::fmt::Display| drawn((-60, 0, 64, 32), |canvas| canvas.text(text, (0, 0), Align::Right));
    for (text, same) in [("HelloÅ", "Hello?"), ("HelloA\u{30a}", "Hello?"), ("a😀", "a?"), ("\u{feff}a\r\nb", "a\nb")]
    {
        assert_eq!(picture(&text), picture(&same), "{text:?}");
    }
    let (before, after) = (String::from("a\r"), String::from("\nb"));
    assert_eq!(picture(&format_args!("{before}{after}")), picture(&"a\nb"));
}

#[test]
fn far_off_text_draws_nothing() {
    let (mut image, mut bytes) = (Image::new(20, 20).unwrap(), [0; 1600]);
    for at in [(i32::MIN, 0), (i32::MAX, 0), (0, i32::MIN), (0, i32::MAX)] {
        for align in [Align::Left, Align::Center, Align::Right] {
            image.canvas().text("far\noff", at, align);
            Rgba8Frame::new(&mut bytes, 20, 20).unwrap().text("far\noff", at, align);
        }
    }
    assert!(image.pixels().iter().all(|&pixel| pixel == 0) && bytes == [0; 1600]);
}

#[test]
fn rgba8_bytes_get_the_same_pixels() {
    proptest!(seeded(60), |(text in LINES, at in (-30..170, -30..45), align in any_align(), tint in any_tint(), opaque: bool)| {
        let mut expected = noise(150, 40, opaque);
        let mut bytes = expected.view().to_rgba8();
        expected.canvas().clip((0, 0, 140, 40)).tinted_text(&text, at, align, tint);
        Rgba8Frame::with_stride(&mut bytes, 140, 40, 150).unwrap().tinted_text(&text, at, align, tint);
        assert_close(&Image::from_rgba8(&bytes, 150, 40).unwrap(), &expected, 0);
    });
}

#[test]
fn rgba8_bytes_get_the_same_pixels_all_along_a_wide_frame() {
    let (mut expected, text) = (noise(4000, 16, false), "M".repeat(499));
    let mut bytes = expected.view().to_rgba8();
    expected.canvas().text(&text, (0, 0), Align::Left);
    Rgba8Frame::new(&mut bytes, 4000, 16).unwrap().text(&text, (0, 0), Align::Left);
    assert_close(&Image::from_rgba8(&bytes, 4000, 16).unwrap(), &expected, 0);
}

#[test]
fn rgba8_bytes_beside_the_ink_are_kept() {
    let ink = drawn((0, 0, 2000, 16), |canvas| canvas.text("a b".repeat(90), (0, 0), Align::Left));
    for opaque in [false, true] {
        let mut bytes = [200, 100, 50, 1].repeat(2000 * 16);
        let frame = Rgba8Frame::new(&mut bytes, 2000, 16).unwrap();
        if opaque { frame.opaque() } else { frame }.text("a b".repeat(90), (0, 0), Align::Left);
        for (&pixel, bytes) in ink.pixels().iter().zip(bytes.chunks(4)) {
            assert_eq!(pixel == 0, bytes == [200, 100, 50, 1]);
            if opaque && pixel == 0x5400_0000 {
                assert_eq!(bytes, [134, 67, 34, 255]);
            }
        }
    }
}

#[test]
fn rgba8_frame_refuses_a_short_buffer() {
    assert!(Rgba8Frame::new(&mut [0; 15], 2, 2).is_err());
    assert!(Rgba8Frame::with_stride(&mut [0; 64], 2, 2, 1).is_err());
}
