//! What is written reads back, and what cannot be held is told.

use multiplane::formats::font::{BitOrder, Characters, Export, Loss, WriteOptions};
use multiplane::text::{FONT_8X8, Font, Glyph, Metrics};
use multiplane::{Color, Image, Point};
use proptest::prelude::*;

use crate::{assert_same_glyphs, draw, main_file, read_back, rows, shape, small_font, support};

pub const EXTENSIONS: [&str; 8] = ["bdf", "psf", "fnt", "png", "hex", "h", "c", "rs"];

pub fn export(font: &Font, extension: &str) -> Export {
    font.export(format!("font.{extension}"), &WriteOptions::default()).unwrap()
}

fn list(text: &str) -> Characters {
    text.chars().collect()
}

#[test]
fn a_plain_font_survives_every_format() {
    for extension in ["bdf", "BDF.gz", "psf", "psfu.gz", "fnt", "png", "h", "c", "rs"] {
        let export = export(&small_font(), extension);
        assert_eq!(export.losses(), [], "{extension}");
        assert_same_glyphs(&read_back(&export), &small_font());
    }
}

#[test]
fn hex_is_unifonts() {
    let export = export(&small_font().subset(|character| character == 'L'), "hex");
    assert_eq!(main_file(&export), b"004C:80808080E00000000000000000000000\n");
    assert_eq!(export.losses(), [Loss::Advances(list("L")), Loss::LineHeight(16)]);
}

#[test]
fn words_are_those_of_a_packed_font() {
    let mut font = Font::new(Metrics::new(8, 0));
    draw(&mut font, 'A', "..####.. ..####.. .##..##. .##..##. .##..##. .######. .##..##. .##..##.", 8);
    for (bit_order, words) in
        [(BitOrder::LowFirst, "0x66663C3C, 0x66667E66,"), (BitOrder::HighFirst, "0x3C3C6666, 0x667E6666,")]
    {
        let export = font.export("a.rs", &WriteOptions { words: true, bit_order, format: None }).unwrap();
        assert!(str::from_utf8(main_file(&export)).unwrap().contains(words));
        assert_eq!(export.losses(), []);
    }
}

#[test]
fn a_to_z_is_208_bytes() {
    let export = export(&FONT_8X8.to_font().unwrap().subset(|character| character.is_ascii_uppercase()), "rs");
    assert!(str::from_utf8(main_file(&export)).unwrap().contains("[u8; 208]"));
}

#[test]
fn f15_wide_glyphs_do_not_widen_a_psf() {
    let mut font = Font::new(Metrics::new(11, 2));
    ('A'..='Z').for_each(|letter| draw(&mut font, letter, "#...# #####", 6));
    "中文".chars().for_each(|wide| draw(&mut font, wide, "###########", 12));
    let export = export(&font, "psf");
    assert_eq!(main_file(&export)[24..32], [13, 0, 0, 0, 6, 0, 0, 0]);
    assert_eq!(export.losses(), [Loss::LeftOut(list("中文"))]);
    assert_eq!(export.losses()[0].to_string(), "leaves out what does not fit: 2 characters (U+4E2D 中, U+6587 文)");
}

#[test]
fn a_psf_has_ascii_at_its_codes() {
    let export = export(&small_font(), "psf");
    assert_eq!(main_file(&export)[32 + 6 * usize::from(b'L')..][..6], [0x80, 0x80, 0x80, 0x80, 0xe0, 0]);
}

#[test]
fn each_kind_of_loss_is_told() {
    let mut font = small_font();
    draw(&mut font, 'o', "kkk k#k kkk", 4);
    draw(&mut font, '|', "# # # # # #", 4);
    font.set_kerning('L', 'H', -1);
    font.set_property("COPYRIGHT", "Nobody");
    font.metrics.line_height = 7;
    font.push(small_font().glyph('H').unwrap()).unwrap();
    assert_eq!(export(&font, "bdf").losses(), [Loss::Shades, Loss::Kerning(1)]);
    assert_eq!(export(&font, "fnt").losses(), [Loss::Unencoded(1), Loss::Notes]);
    let psf = export(&font, "psf");
    assert_eq!(
        psf.losses(),
        [Loss::Clipped(list("|")), Loss::Shades, Loss::Kerning(1), Loss::LineHeight(6), Loss::Notes]
    );
    assert_eq!(shape(&read_back(&psf), 'o'), "#");
}

#[test]
fn a_large_font_takes_several_pages() {
    let mut font = Font::new(Metrics::new(1100, 0));
    let block = Image::from_fn(1100, 1100, |at| if at.x == at.y { Color::WHITE } else { Color::TRANSPARENT }).unwrap();
    "ab".chars().for_each(|character| _ = font.insert_image(character, &block, Point::new(0, -1100), 1100).unwrap());
    let export = export(&font, "fnt");
    let names: Vec<_> = export.files().map(|(path, _)| path.to_str().unwrap()).collect();
    assert_eq!((names, export.losses()), (vec!["font.fnt", "font_0.png", "font_1.png"], &[][..]));
}

#[test]
fn a_fonts_name_stays_text_and_names_no_file() {
    let mut font = small_font();
    font.name = "../x\" y=\"*/\nENDFONT".into();
    for extension in EXTENSIONS {
        let export = export(&font, extension);
        assert!(export.files().all(|(path, _)| path.to_str().unwrap().starts_with("font")));
        assert_eq!(shape(&read_back(&export), 'L'), shape(&font, 'L'));
    }
}

fn any_font() -> impl Strategy<Value = Font> {
    let glyph = (proptest::char::range(' ', '\u{17f}'), 0..12_u32, 0..12_u32, -3..4, -12..2, 0..14, any::<u128>());
    proptest::collection::vec(glyph, 1..12).prop_map(|glyphs| {
        let mut font = Font::new(Metrics::new(9, 3));
        font.insert(' ', Glyph::blank(5)).unwrap();
        for (character, width, height, x, y, advance, bits) in glyphs {
            let color = |at: Point| if bits >> (at.y * 11 + at.x) & 1 == 1 { Color::WHITE } else { Color::TRANSPARENT };
            font.insert_image(character, &Image::from_fn(width, height, color).unwrap(), Point::new(x, y), advance)
                .unwrap();
        }
        font
    })
}

proptest! {
    #![proptest_config(support::seeded(48))]

    #[test]
    fn formats_with_boxes_or_a_description_hold_any_one_bit_font(font in any_font()) {
        for extension in ["bdf", "fnt", "c", "rs"] {
            assert_same_glyphs(&read_back(&export(&font, extension)), &font);
        }
    }

    #[test]
    fn a_character_that_no_loss_names_is_intact(font in any_font()) {
        for extension in EXTENSIONS {
            let export = export(&font, extension);
            let written = read_back(&export);
            let is_named = |character| export.losses().iter().any(|loss| {
                matches!(loss, Loss::LeftOut(list) | Loss::Clipped(list) | Loss::Advances(list) if list.contains(character))
            });
            for (character, _) in font.characters().filter(|&(character, _)| !is_named(character)) {
                let [before, after] = [&font, &written].map(|font| font.glyph(character).unwrap());
                prop_assert_eq!((rows(before, before.ink()), before.advance), (rows(after, after.ink()), after.advance));
            }
        }
    }
}
