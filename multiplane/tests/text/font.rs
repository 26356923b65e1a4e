use std::collections::BTreeMap;

use multiplane::text::{Font, Glyph, GlyphId, Metrics, Picture, TextStyle};
use multiplane::{Bitmap, Rect, limits};
use proptest::prelude::*;

use crate::fixtures::{add, tiny, written};
use crate::support::{assert_art, seeded};

fn characters(font: &Font) -> String {
    font.characters().map(|(character, _)| character).collect()
}

#[test]
fn edits_agree_with_a_plain_map() {
    let character = prop::sample::select(&['\0', 'a', 'b', 'ÿ', 'Ā', '漢', '😀', char::MAX]);
    proptest!(seeded(100), |(edits in prop::collection::vec((0..4, character.clone(), character, 1..20_usize), 0..30))| {
        let (mut font, mut widths) = (Font::default(), BTreeMap::new());
        for (edit, character, other, width) in edits {
            match (edit, font.id(other)) {
                (0, _) => {
                    font.remove(character);
                    widths.remove(&character);
                }
                (1, Some(id)) => {
                    font.map(character, id);
                    widths.insert(character, widths[&other]);
                }
                _ => {
                    add(&mut font, character, 1, &"#".repeat(width));
                    widths.insert(character, width);
                }
            }
        }
        let actual = font.characters().map(|(character, id)| (character, font.get(id).unwrap().ink().width as usize));
        prop_assert_eq!(actual.collect::<Vec<_>>(), Vec::from_iter(widths));
    });
}

#[test]
fn removing_a_glyph_keeps_what_belongs_to_the_others() {
    let mut font = tiny();
    let spare = font.push(Glyph::blank(9)).unwrap();
    font.set_glyph_name(spare, "spare");
    font.set_glyph_note(spare, "SWIDTH 500 0");
    font.default_glyph = Some(spare);
    font.set_kerning('L', 'O', -1);
    font.set_kerning('L', 'i', -1);
    font.remove('i');

    let spare = GlyphId(spare.0 - 1);
    assert_eq!(
        (font.default_glyph, font.glyph_name(spare), font.glyph_note(spare)),
        (Some(spare), "spare", "SWIDTH 500 0")
    );
    assert!(!font.is_encoded(spare));
    assert!(font.kerning_pairs().eq([(['L', 'O'], -1)]));
}

#[test]
fn subsets_keep_what_is_asked() {
    let mut font = tiny();
    font.map('0', font.id('O').unwrap());
    let capitals = font.subset(char::is_uppercase);
    assert_eq!((characters(&capitals), capitals.len()), ("LO".into(), 2));

    let needed = font.subset_for("0 x");
    assert_eq!((characters(&needed), needed.len()), (" 0".into(), 3));
    assert_eq!(written("0 x", &TextStyle::new(&needed)), written("0 x", &TextStyle::new(&font)));
}

#[test]
fn merging_adds_what_is_missing_on_the_same_baseline() {
    let mut tall = Font::new(Metrics::new(3, 0));
    add(&mut tall, 'i', 2, "# . #");
    add(&mut tall, 'l', 2, "# # #");
    let mut font = tiny();
    font.merge(&tall).unwrap();
    assert_eq!(font.metrics, Metrics { ascent: 3, descent: 0, line_height: 4 });
    assert_art(&written("il", &TextStyle::new(&font)), "..#. #.#. #.#.");
}

#[test]
fn padding_bits_are_not_ink() {
    let glyph = Glyph { picture: Picture::Bits(Bitmap::new(&[0xfa, 0xf8], 3, 2).unwrap()), ..Glyph::blank(3) };
    assert_eq!(glyph.ink(), Rect::new(1, 0, 1, 1));
    let mut font = Font::default();
    font.insert('a', glyph).unwrap();
    let Picture::Bits(stored) = font.glyph('a').unwrap().picture else { panic!() };
    assert_eq!(stored.bytes(), [0b010, 0]);
}

#[test]
fn a_glyph_past_the_limits_is_refused_and_changes_nothing() {
    let (mut font, row) = (tiny(), [0; 512]);
    let wide = Picture::Bits(Bitmap::new(&row, limits::GLYPH_SIDE + 1, 1).unwrap());
    for glyph in [Glyph { picture: wide, ..Glyph::blank(1) }, Glyph::blank(i32::MIN)] {
        assert!(font.insert('i', glyph).is_err() && font.insert('x', glyph).is_err());
    }
    let before = tiny();
    assert!(font.glyphs().eq(before.glyphs()) && font.characters().eq(before.characters()));
}
