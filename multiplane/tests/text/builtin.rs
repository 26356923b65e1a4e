use std::collections::HashMap;

use multiplane::text::{FONT_5X7, FONT_8X8, Font, FontRef, PackedFont, TextStyle};
use multiplane::{Rect, Size};

use crate::fixtures::written;
use crate::support::assert_art;

#[test]
fn words_hold_rows_from_the_low_byte_and_pixels_from_the_low_bit() {
    const FONT: PackedFont = PackedFont::from_words('A', &[0x66663C3C, 0x66667E66, 0x06063C78, 0x783C0606])
        .with_ranges(&['A'..='A', 'C'..='C']);
    assert_art(
        &written("AC", &TextStyle::new(&FONT)),
        "..####.....####.
         ..####....####..
         .##..##..##.....
         .##..##..##.....
         .##..##..##.....
         .######..##.....
         .##..##...####..
         .##..##....####.",
    );
    assert!(FONT.glyph('B').is_none());
}

#[test]
fn an_alphabet_of_8x8_glyphs_is_208_bytes() {
    let font = PackedFont::new(8, 8, 'A', &[0xff; 208]);
    assert!(font.characters().eq('A'..='Z'));
    assert!(['@', '[', char::MAX].iter().all(|&outside| font.glyph(outside).is_none()));
    // It has no space, which still takes a cell.
    assert_eq!(TextStyle::new(&font).measure("A Z").bounds.size(), Size::new(24, 8));
}

#[test]
fn packed_glyphs_may_have_their_own_advances() {
    let font = PackedFont::new(2, 1, 'a', &[0b01, 0b11]).with_advances(&[2, 3]);
    assert_art(&written("aba", &TextStyle::new(&font)), "#.##.#.");
}

#[test]
fn small_fonts_cover_latin_1() {
    for font in [&FONT_8X8, &FONT_5X7] {
        assert!(font.characters().eq((' '..='~').chain('\u{a0}'..='ÿ')));
        let copy = font.to_font().unwrap();
        assert!(font.characters().all(|character| copy.glyph(character) == font.glyph(character)));
    }
}

#[test]
fn no_two_builtin_glyphs_look_alike() {
    for name in Font::BUILTIN_NAMES {
        let font = Font::builtin(name).unwrap();
        let mut seen = HashMap::new();
        for (character, id) in font.characters().filter(|&(character, _)| character != '\u{a0}') {
            let twin = seen.insert(font.get(id).unwrap().picture.to_image(), character);
            assert_eq!(twin, None, "{character} in {name}");
        }
    }
}

#[test]
fn debug_font_has_the_stated_cells() {
    let font = Font::debug();
    assert!(font.characters().map(|(character, _)| character).eq((' '..='~').chain(['\u{a0}'])));
    assert_eq!(font.metrics.line_height, 13);
    assert_eq!(FontRef::from(&font).stand_in(), font.glyph('?'));
    for (_, glyph) in font.glyphs() {
        assert_eq!((glyph.bounds(), glyph.advance), (Rect::new(0, -font.metrics.ascent, 9, 16), 8));
    }
}
