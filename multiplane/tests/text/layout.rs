use multiplane::text::{Align, FONT_5X7, FONT_8X8, Font, Layout, Metrics, TextStyle, VerticalAlign};
use multiplane::{Color, Paint, Rect, Transform};
use proptest::prelude::*;

use crate::fixtures::{add, drawn, tiny, written};
use crate::support::{assert_art, assert_close, seeded};

fn pens(text: &str, style: &TextStyle) -> Vec<i32> {
    Layout::new(text, style).glyphs().map(|glyph| glyph.pen.x).collect()
}

/// The lines that `text` breaks into at so many columns of the 8x8 font.
fn lines(text: &str, columns: u32) -> Vec<String> {
    let layout = Layout::new(text, &TextStyle::new(&FONT_8X8).with_wrap(8 * columns));
    let mut lines = vec![String::new(); layout.line_count()];
    layout.glyphs().for_each(|glyph| lines[glyph.pen.y as usize / 9].push(glyph.character));
    lines
}

#[test]
fn f9_kerning_moves_the_pen() {
    let mut font = FONT_8X8.to_font().unwrap();
    font.set_kerning('A', 'V', -2);
    let style = TextStyle::new(&font);
    assert_eq!((pens("AVX", &style), style.measure("AVX").bounds.width), (vec![0, 6, 14], 22));
    assert_eq!(pens("VA\nV", &style), [0, 8, 0]);
    assert_eq!(Layout::markup("A[color=#f00]V", &style).unwrap().size().width, 14);
}

#[test]
fn f10_text_aligns_by_advance_and_measures_by_ink() {
    let mut font = Font::new(Metrics::new(1, 0));
    add(&mut font, '0', 7, "######");
    add(&mut font, '1', 7, "..#");
    add(&mut font, 'W', 7, "##########");
    let style = TextStyle::new(&font).with_align(Align::Right);
    assert_eq!([pens("10", &style), pens("11", &style)], [[-14, -7]; 2]);
    let (extent, layout) = (style.measure("1W"), Layout::new("1W", &style));
    assert_eq!((extent.bounds, extent.ink), (Rect::new(-14, 0, 14, 1), Rect::new(-12, 0, 15, 1)));
    assert_eq!((layout.bounds(), layout.ink()), (extent.bounds, extent.ink));
}

#[test]
fn f12_centered_text_lands_on_whole_pixels() {
    let font = tiny();
    let style = TextStyle::new(&font).with_align(Align::Center);
    let centered = drawn((0, 0, 15, 2), |canvas| canvas.write("LiOi", style.anchor((0, 0, 15, 2)), &style));
    assert_eq!(centered, drawn((0, 0, 15, 2), |canvas| canvas.write("LiOi", (2, 0), &TextStyle::new(&font))));
}

#[test]
fn f13_a_character_is_one_glyph_and_crlf_one_break() {
    let style = TextStyle::new(&FONT_8X8);
    for (text, glyphs) in [("HelloÅ", 6), ("HelloA\u{30a}", 6), ("😀", 1), ("\u{feff}❤\u{fe0f}", 1)] {
        assert_eq!(Layout::new(text, &style).len(), glyphs, "{text:?}");
    }
    assert_eq!(written("😀", &style), written("?", &style));
    for text in ["a\r\nb", "a\rb", "a\nb\n"] {
        assert_eq!(written(text, &style), written("a\nb", &style), "{text:?}");
    }
}

#[cfg(feature = "unicode")]
#[test]
fn f13_decomposed_text_draws_as_composed() {
    let style = TextStyle::new(&FONT_8X8);
    assert_eq!(written("A\u{30a}ngstro\u{308}m", &style), written("Ångström", &style));
}

#[cfg(feature = "unicode")]
#[test]
fn lines_break_by_the_unicode_rules() {
    assert_eq!(lines("漢字漢。字", 3), ["漢字", "漢。字"]);
    assert_eq!(lines("so, oui !", 8), ["so,", "oui !"]);
}

#[test]
fn lines_break_between_words() {
    assert_eq!(lines("the quick brown fox", 9), ["the quick", "brown fox"]);
    assert_eq!(lines("one    two  ", 4), ["one", "two"]);
    assert_eq!(lines("a well-known b", 8), ["a well-", "known b"]);
    assert_eq!(lines("go 10\u{a0}km", 6), ["go", "10\u{a0}km"]);
    assert_eq!(lines("  in\n\nout", 9), ["  in", "", "out"]);
    assert_eq!(lines("a unbreakable b", 5), ["a", "unbre", "akabl", "e b"]);
    assert_eq!(lines("ab", 0), ["a", "b"]);
}

#[test]
fn wrapping_is_greedy_and_loses_no_word() {
    proptest!(seeded(200), |(words in prop::collection::vec("[a-z]{1,8}", 1..30), columns in 8..40_usize)| {
        let mut expected: Vec<String> = Vec::new();
        for word in &words {
            match expected.last_mut().filter(|line| line.len() + 1 + word.len() <= columns) {
                Some(line) => *line += &format!(" {word}"),
                None => expected.push(word.clone()),
            }
        }
        prop_assert_eq!(lines(&words.join(" "), columns as u32), expected);
    });
}

#[test]
fn each_line_is_aligned() {
    let font = tiny();
    let style = TextStyle::new(&font).with_align(Align::Right).with_wrap(7);
    assert_art(&written("LO i", &style), "#..##. ##.##. ...... ....#. ....#.");
}

#[test]
fn text_is_aligned_vertically() {
    use VerticalAlign::*;
    let top = |align| TextStyle::new(&FONT_8X8).with_vertical_align(align).measure("a\nb").bounds.rows();
    assert_eq!([Top, Baseline, Middle, Bottom].map(top), [0..17, -7..10, -8..9, -17..0]);
    assert_eq!(TextStyle::new(&FONT_8X8).with_line_height(20).measure("a\nb").bounds.height, 28);
    assert_eq!(TextStyle::new(&FONT_8X8).measure("").bounds, Rect::new(0, 0, 0, 8));
}

#[test]
fn tabs_and_spacing_move_the_pen() {
    let style = TextStyle::new(&FONT_8X8);
    assert_eq!(pens("a\tb\t\tc", &style), [0, 8, 32, 40, 64, 96]);
    assert_eq!(pens("ab\tc", &style.with_tab_width(16)), [0, 8, 16, 32]);
    let spaced = style.with_letter_spacing(2);
    assert_eq!((pens("ab\tc", &spaced), spaced.measure("ab").bounds.width), (vec![0, 10, 20, 32], 18));
}

#[test]
fn fallback_fonts_come_before_the_stand_in() {
    let (font, mut other) = (tiny(), Font::new(Metrics::new(5, 5)));
    add(&mut other, '_', 3, "##");
    add(&mut other, 'L', 9, "#");
    assert_art(&written("L_x", &TextStyle::new(&font).with_fallbacks(&[(&other).into()])), "#......#. ##.##.#..");
}

#[test]
fn scale_enlarges_pixels_but_not_the_wrap() {
    let font = tiny();
    let style = TextStyle::new(&font).with_scale(2).with_color(Color::RED);
    assert_art(&written("L", &style), "rr.... rr.... rrrr.. rrrr..");
    assert_eq!([12, 11].map(|wrap| Layout::new("LO", &style.with_wrap(wrap)).line_count()), [1, 2]);
}

#[test]
fn a_kept_layout_draws_any_part_as_it_is_written() {
    let mut overhanging = tiny();
    add(&mut overhanging, 'W', 1, &"######################### ".repeat(9));
    add(&mut overhanging, 'b', -12, "#.# .#.");
    let debug = Font::debug();
    let styles = [TextStyle::new(&overhanging), TextStyle::new(&debug), TextStyle::new(&FONT_5X7)];
    // One layout throughout, so that each text meets the glyphs of another font.
    let layout = std::cell::RefCell::new(Layout::default());
    proptest!(seeded(300), |(text in "([iLOWb \n]{0,20}[í\u{ad}\u{301}\t漢]?){0,6}", font in 0..3_usize, scale in 1..4_u8, wrap in 10..200_u32,
                             color: u32, area in (-40..60, -10..60, 1..40_u32, 1..20_u32))| {
        let style = styles[font].with_letter_spacing(wrap as i32 % 3).with_scale(scale).with_wrap(wrap).with_align(Align::Center).with_color(Color::argb(color));
        let mut layout = layout.borrow_mut();
        layout.set(&text, &style);
        let kept = drawn(area, |canvas| canvas.draw_plane(&*layout, (3, 1), Paint::DEFAULT));
        assert_close(&kept, &drawn(area, |canvas| canvas.write(&text, (3, 1), &style)), 0);
        prop_assert_eq!(layout.ink(), style.measure(&text).ink);
    });
}

#[test]
fn a_transformed_layout_equals_its_picture_transformed() {
    let style = TextStyle::new(&FONT_8X8).with_scale(2);
    let (layout, flat) = (Layout::new("Turn\nme", &style), written("Turn\nme", &style));
    let (area, place) =
        ((0, 0, 120, 120), Transform::translate((40.3, 9.6)) * Transform::rotate(0.6) * Transform::scale(1.3));
    for paint in [Paint::DEFAULT, Paint::SMOOTH] {
        let expected = drawn(area, |canvas| canvas.draw(&flat, place, paint));
        assert_close(&drawn(area, |canvas| canvas.draw_plane(&layout, place, paint)), &expected, 0);
    }
}

#[test]
fn wild_options_never_panic() {
    let wild = || prop_oneof![Just(i32::MIN), Just(i32::MAX), -9..9, any::<i32>()];
    proptest!(seeded(300), |(text in "[iLO \t\n\u{301}]{0,9}\\PC{0,4}", numbers in prop::array::uniform9(wild()), scale: u8, align in 0..12_usize)| {
        let [ascent, descent, line_height, kerning, spacing, wrap, tab, x, y] = numbers;
        let mut font = tiny();
        font.metrics = Metrics { ascent, descent, line_height };
        font.set_kerning('L', 'O', kerning);
        if tab % 2 == 0 {
            font.remove(' ');
        }
        let style = TextStyle {
            align: [Align::Left, Align::Center, Align::Right][align % 3],
            vertical_align: [VerticalAlign::Top, VerticalAlign::Baseline, VerticalAlign::Middle, VerticalAlign::Bottom][align / 3],
            tab_width: (tab % 3 == 0).then_some(tab as u32),
            ..TextStyle::new(&font).with_letter_spacing(spacing).with_wrap(wrap as u32).with_scale(scale)
        };
        let layout = Layout::new(&text, &style);
        drawn((0, 0, 16, 16), |canvas| {
            canvas.write(&text, (x, y), &style);
            canvas.draw_plane(&layout, (x, y), Paint::DEFAULT);
        });
        prop_assert_eq!(layout.bounds(), style.measure(&text).bounds);
    });
}
