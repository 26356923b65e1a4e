//! BMFont's syntaxes, and what its pages' pixels mean.

use std::fs;
use std::io::Cursor;

use image::{ImageFormat, Rgba, RgbaImage};
use multiplane::formats::font::ReadOptions;
use multiplane::text::{Font, Picture};

use crate::{assert_same_glyphs, shape};

/// A PNG of these straight pixels, in rows of `width`.
pub fn png(width: u32, pixels: &[[u8; 4]]) -> Vec<u8> {
    let image = RgbaImage::from_fn(width, pixels.len() as u32 / width, |x, y| Rgba(pixels[(y * width + x) as usize]));
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

const WHITE: [u8; 4] = [255; 4];
const CLEAR: [u8; 4] = [0; 4];
const BLACK: [u8; 4] = [0, 0, 0, 255];

/// `A` is the whole of a page of 3×1.
fn descriptor(common: &str, channels: u8) -> String {
    format!(
        "info face=x size=1\ncommon lineHeight=3 base=2 {common}\npage id=0 file=\"page.png\"\n\
         char id=65 x=0 y=0 width=3 height=1 xoffset=0 yoffset=0 xadvance=4 page=0 chnl={channels}\n"
    )
}

fn read(descriptor: impl AsRef<[u8]>, page: &[u8]) -> Font {
    Font::decode_with(descriptor.as_ref(), &ReadOptions::default(), |_| Ok(page.to_vec())).unwrap()
}

fn pixels(common: &str, channels: u8, page: [[u8; 4]; 3]) -> [u32; 3] {
    let font = read(descriptor(common, channels), &png(3, &page));
    [0, 1, 2].map(|x| font.glyph('A').unwrap().pixel((x, -2)))
}

#[test]
fn f6_untidy_descriptors_load_whole() {
    let text = "info face=\"Two Words\"   size=-8 charset= unicode=\"\" spacing=-2,-2\r\n\
        common lineHeight=3 base=2\r\npage id=0 file=page.png\r\nchars count=9\r\n\
        char id=32   letter=\" \" x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=2 chnl=0\r\n\
        char id=34 letter=\"\"\" x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=3 chnl=0\r\n\
        char letter=\"=\" id=61 x=0 y=0 width=3 height=1 xoffset=0 yoffset=0 xadvance=4 chnl=0\r\n";
    let page = png(3, &[WHITE, CLEAR, WHITE]);
    let kerned =
        format!("{text}kernings count=-1\nkerning first=34 second=61 amount=-1\nkerning first=34 second=99 amount=2");
    for (font, pairs) in [(read(text, &page), vec![]), (read(kerned, &page), vec![(['"', '='], -1)])] {
        assert_eq!(font.name, "Two Words");
        assert_eq!([' ', '"', '='].map(|character| font.glyph(character).unwrap().advance), [2, 3, 4]);
        assert_eq!(shape(&font, '='), "#.#");
        assert_eq!(font.kerning_pairs().collect::<Vec<_>>(), pairs);
    }
}

#[test]
fn f7_ids_past_255_are_unicode_whatever_the_flag_says() {
    let text = descriptor("", 0).replace("size=1", "charset=\"ANSI\" unicode=0");
    let page = png(3, &[WHITE; 3]);
    assert!(read(text.replace("id=65", "id=968"), &page).glyph('ψ').is_some());
    assert!(read(text.replace("id=65", "id=128"), &page).glyph('€').is_some());
}

#[test]
fn f8_brightness_is_coverage_and_a_baked_outline_stays() {
    assert_eq!(pixels("", 15, [BLACK, [128, 128, 128, 255], WHITE]), [0, 0x8080_8080, u32::MAX]);
    assert_eq!(pixels("", 15, [CLEAR, BLACK, WHITE]), [0, 0xff00_0000, u32::MAX]);
}

#[test]
fn a_shape_in_alpha_alone_is_white() {
    assert_eq!(pixels("redChnl=3", 15, [CLEAR, [0, 0, 0, 128], BLACK]), [0, 0x8080_8080, u32::MAX]);
    assert_eq!(pixels("", 15, [CLEAR, [128; 4], WHITE]), [0, 0x8080_8080, u32::MAX]);
}

#[test]
fn a_packed_page_has_a_glyph_in_each_channel() {
    let page = [[255, 0, 0, 0], [0, 255, 0, 0], [0, 0, 255, 255]];
    let lit = [4, 2, 1, 8].map(|channel| pixels("packed=1", channel, page).map(|pixel| pixel == u32::MAX));
    assert_eq!(lit, [[true, false, false], [false, true, false], [false, false, true], [false, false, true]]);
}

#[test]
fn a_distance_field_is_thresholded_though_it_does_not_say_so() {
    let level = |x: i32| (255 - (2 * x - 15).abs() * 16) as u8;
    let page: Vec<_> = (0..16 * 16).map(|index| [255, 255, 255, level(index % 16)]).collect();
    let font = read(descriptor("", 15).replace("width=3 height=1", "width=16 height=16"), &png(16, &page));
    assert!(matches!(font.glyph('A').unwrap().picture, Picture::Bits(_)));
    assert_eq!(font.glyph('A').unwrap().ink().columns(), 4..12);
}

#[test]
fn every_syntax_gives_the_same_font() {
    let page = png(3, &[WHITE, CLEAR, WHITE]);
    let fields = r#""id":65,"x":0,"y":0,"width":"3","height":1,"xoffset":0,"yoffset":0.2,"xadvance":3.9"#;
    let json = format!(r#"{{"pages":["p"],"common":{{"lineHeight":3,"base":2}},"chars":[{{{fields}}}]}}"#);
    let from_xml = format!(
        r#"{{"font":{{"pages":{{"page":{{"_id":"0","_file":"p"}}}},"common":{{"_lineHeight":"3","_base":"2"}},"chars":{{"char":[{{{fields}}}]}}}}}}"#
    );
    let xml = r#"<?xml version="1.0"?><font><common lineHeight="3" base="2"/><pages><page id="0" file="p"/></pages>
        <chars><char id="65" x="0" y="0" width="3" height="1" xoffset="0" yoffset="0" xadvance="4"/></chars></font>"#;
    let binary = b"BMF\x03\x02\x0f\0\0\0\x03\0\x02\0\x03\0\x01\0\x01\0\0\0\0\0\0\x03\x02\0\0\0p\0\
        \x04\x14\0\0\0A\0\0\0\0\0\0\0\x03\0\x01\0\0\0\0\0\x04\0\0\x0f";
    for other in [json.as_bytes(), from_xml.as_bytes(), xml.as_bytes(), binary] {
        assert_same_glyphs(&read(other, &page), &read(descriptor("", 15), &page));
    }
}

#[test]
fn a_page_is_found_beside_the_descriptor_or_named_in_the_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Café Font.FNT");
    fs::write(&path, descriptor("", 15).replace("page.png", "Pages\\ONE.png")).unwrap();
    let message = Font::load(&path).unwrap_err().to_string();
    assert!(message.contains("Café Font.FNT") && message.contains("ONE.png"), "{message}");
    fs::create_dir(folder.path().join("pages")).unwrap();
    fs::write(folder.path().join("pages/one.png"), png(3, &[WHITE, CLEAR, WHITE])).unwrap();
    assert_eq!(shape(&Font::load(&path).unwrap(), 'A'), "#.#");
}

#[test]
fn a_text_descriptor_that_stops_within_a_line_is_cut_off() {
    let counted = |count: u32| descriptor("", 15).replace("char id", &format!("chars count={count}\nchar id"));
    let message = Font::decode(counted(3).trim_end().as_bytes()).unwrap_err().to_string();
    assert_eq!(message, "line 5: the file is cut off: by its `count`, 2 more lines follow");
    assert!(read(counted(1).trim_end(), &png(3, &[WHITE; 3])).glyph('A').is_some());
}
