//! BDF, and the charsets that it shares with PCF.

use std::io::Write;

use flate2::write::GzEncoder;
use multiplane::Rect;
use multiplane::formats::font::Charset;
use multiplane::text::{Font, Metrics};

use crate::{assert_same_glyphs, rows, shape};

/// A font with these properties and glyphs.
pub fn file(properties: &str, glyphs: &[String]) -> String {
    format!(
        "STARTFONT 2.1\nFONT test\nSIZE 8 72 72\nFONTBOUNDINGBOX 4 8 0 -1\nSTARTPROPERTIES {}\n{properties}ENDPROPERTIES\nCHARS {}\n{}ENDFONT\n",
        properties.lines().count(),
        glyphs.len(),
        glyphs.concat(),
    )
}

pub fn glyph(code: i32, advance: i32, bbx: &str, rows: &str) -> String {
    let rows: String = rows.split_whitespace().flat_map(|row| [row, "\n"]).collect();
    format!("STARTCHAR c{code}\nENCODING {code}\nSWIDTH 500 0\nDWIDTH {advance} 0\nBBX {bbx}\nBITMAP\n{rows}ENDCHAR\n")
}

fn font(glyphs: &[String]) -> Font {
    Font::decode(file("", glyphs).as_bytes()).unwrap()
}

#[test]
fn f1_a_box_is_placed_by_its_offset() {
    let font = font(&[glyph(33, 4, "1 5 1 0", "80 80 80 00 80")]);
    let mark = font.glyph('!').unwrap();
    assert_eq!(rows(mark, (0, -5, 4, 5)), ".#.. .#.. .#.. .... .#..");
    assert_eq!(mark.advance, 4);
}

#[test]
fn f2_trimmed_boxes_share_a_baseline() {
    let font = font(&[glyph(65, 4, "1 7 0 0", "80 80 80 80 80 80 80"), glyph(97, 4, "1 5 0 0", "80 80 80 80 80")]);
    assert_eq!(font.glyph('A').unwrap().ink(), Rect::new(0, -7, 1, 7));
    assert_eq!(font.glyph('a').unwrap().ink(), Rect::new(0, -5, 1, 5));
}

#[test]
fn f3_untidy_files_load_whole() {
    let glyphs = [glyph(-1, 4, "1 1 0 0", "80"), glyph(65, 4, "3 2 0 0", "a0ff ff00 ff"), glyph(66, 4, "3 1 0 0", "C")];
    let text = file("COPYRIGHT Nobody at all\n\nNOTICE \"a \"\"b\"\"\"\n", &glyphs).replace("CHARS 3", "CHARS 1\n\n");
    let bytes =
        [b"STARTFONT 2.1\nCOMMENT caf\xe9\n", text.strip_prefix("STARTFONT 2.1\n").unwrap().as_bytes()].concat();
    let font = Font::decode(&bytes).unwrap();
    assert_eq!((font.len(), font.characters().count()), (3, 2));
    assert_eq!([shape(&font, 'A'), shape(&font, 'B')], ["#.# ###", "##"]);
    assert_eq!([font.property("COPYRIGHT"), font.property("NOTICE")], [Some("Nobody at all"), Some("a \"b\"")]);
    assert_eq!(font.comments, ["café"]);
}

#[test]
fn f4_a_space_with_no_box_advances() {
    assert_eq!(font(&[glyph(32, 2, "0 0 0 0", "")]).glyph(' ').unwrap().advance, 2);
}

#[test]
fn f5_a_code_page_maps_to_unicode() {
    let glyphs = [glyph(130, 4, "1 1 0 0", "80"), glyph(233, 4, "2 1 0 0", "C0")];
    let font = Font::decode(file("CHARSET_REGISTRY \"ibm\"\nCHARSET_ENCODING \"437\"\n", &glyphs).as_bytes()).unwrap();
    assert_eq!([shape(&font, 'é'), shape(&font, 'Θ')], ["#", "##"]);
}

#[test]
fn charsets_are_known_by_their_x11_names() {
    for (name, code, character) in [
        ("ISO8859-1", 0x80, '\u{80}'),
        ("ISO8859-5", 0xb6, 'Ж'),
        ("ISO8859-9", 0xf0, 'ğ'),
        ("ISO8859-11", 0xa1, 'ก'),
        ("ISO8859-15", 0xa4, '€'),
        ("ISO8859-16", 0xaa, 'Ș'),
        ("KOI8-R", 0xf6, 'Ж'),
        ("microsoft-cp1251", 0xc6, 'Ж'),
        ("IBM-CP850", 0x9b, 'ø'),
        ("cp866", 0x86, 'Ж'),
        ("cp437", 3, '♥'),
        ("JISX0201.1976-0", 0xb1, 'ｱ'),
        ("JISX0208.1983-0", 0x2422, 'あ'),
        ("GB2312.1980-0", 0x5650, '中'),
        ("KSC5601.1987-0", 0x3021, '가'),
        ("Big5.eten-0", 0xa4a4, '中'),
    ] {
        assert_eq!(name.parse::<Charset>().unwrap().character(code), Some(character), "{name}");
    }
}

#[test]
fn an_unknown_code_page_is_refused_and_a_symbol_font_is_not() {
    let read = |charset: &str| {
        let name = format!("FONT -a-b-medium-r-normal--8-80-72-72-c-40-{charset}");
        Font::decode(file("", &[glyph(200, 4, "1 1 0 0", "80")]).replace("FONT test", &name).as_bytes())
    };
    assert_eq!(read("ibm-737").unwrap_err().to_string(), "the charset `ibm-737` is not known");
    assert_eq!(shape(&read("misc-fontspecific").unwrap(), 'È'), "#");
}

#[test]
fn heights_come_from_the_properties_or_else_the_box() {
    let glyphs = [glyph(65, 4, "1 1 0 0", "80")];
    assert_eq!(font(&glyphs).metrics, Metrics::new(7, 1));
    let font = Font::decode(file("FONT_ASCENT 9\nFONT_DESCENT 3\nDEFAULT_CHAR 65\n", &glyphs).as_bytes()).unwrap();
    assert_eq!((font.metrics, font.default_glyph), (Metrics::new(9, 3), font.id('A')));
}

#[test]
fn text_reads_alike_however_it_was_saved() {
    let hex = "# note\n0041:0000000018242442427E424242420000\n".to_owned();
    for text in [file("", &[glyph(65, 4, "3 2 0 0", "A0 E0")]), hex] {
        let mut gzip = GzEncoder::new(Vec::new(), Default::default());
        gzip.write_all(text.as_bytes()).unwrap();
        let variants: [Vec<u8>; 6] = [
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.trim_end().into(),
            format!("\u{feff}{text}").into(),
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            gzip.finish().unwrap(),
        ];
        for variant in variants {
            assert_same_glyphs(&Font::decode(&variant).unwrap(), &Font::decode(text.as_bytes()).unwrap());
        }
    }
}
