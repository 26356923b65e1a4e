//! A broken font gets a message with its place and cause, and never a panic.

use std::fs;

use multiplane::formats::Cause;
use multiplane::formats::font::ReadOptions;
use multiplane::limits;
use multiplane::text::Font;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::bdf::{file, glyph};
use crate::writers::{EXTENSIONS, export};
use crate::{main_file, small_font, support};

fn message(bytes: impl AsRef<[u8]>) -> String {
    Font::decode(bytes.as_ref()).unwrap_err().to_string()
}

#[test]
fn the_message_has_the_file_the_place_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.bdf");
    fs::write(&path, file("", &[glyph(65, 4, "1 2 0 0", "80 G0")])).unwrap();
    assert_eq!(
        Font::load(&path).unwrap_err().to_string(),
        format!("{}: line 15: `G0` is not a row of hex digits", path.display())
    );
}

#[test]
fn each_format_says_where_it_broke() {
    let bdf = file("", &[glyph(65, 4, "1 2 0 0", "80")]);
    assert_eq!(message(&bdf), "line 8: this glyph has 1 of its 2 rows");
    assert_eq!(
        message(bdf.replace("BBX 1 2 0 0", "BBX 1 x")),
        "line 12: BBX needs 4 whole numbers in range, not `1 x`"
    );
    assert_eq!(message(bdf.split("BITMAP").next().unwrap()), "line 8: the file is cut off in this glyph");
    assert_eq!(message(b"\x36\x04\x00\x08\x00"), "byte 5: the file is cut off in its glyphs");
    assert_eq!(message(b"\x01fcp\x01\0\0\0"), "byte 8: the file is cut off in its list of tables");
    assert_eq!(message(b"\0\x01\0\0\0\x09\0\0\0\0\0\0cmap"), "byte 16: the file is cut off in its list of tables");
    assert_eq!(message("0041:0000000000000000\n0042:000"), "line 2: 3 digits do not make 8 rows of whole bytes");
    assert_eq!(message("info face=a\ncommon base=1"), "line 2: `common` has no `lineHeight`");
    assert_eq!(
        message("<font>\n<common lineHeight='x'/></font>"),
        "line 2: `lineHeight=x` of `common` is not a number in range"
    );
    assert_eq!(message("int a[] = {\n1, ROW(2) };"), "line 2: `ROW` is not a number");
    assert_eq!(message(b"wOF2...."), "WOFF is not read: unpack it to TTF or OTF first");
    assert_eq!(message(b""), "the file is empty");
}

#[test]
fn a_header_alone_allocates_nothing() {
    let psf = |fields: [u32; 7]| [0x864a_b572].into_iter().chain(fields).flat_map(u32::to_le_bytes).collect::<Vec<_>>();
    assert_eq!(message(psf([0, 32, 0, u32::MAX, 8, 8, 8])), "byte 32: the file is cut off in its glyphs");
    let many = "char id=65 x=0 y=0 width=2048 height=2048 xoffset=0 yoffset=0 xadvance=1\n".repeat(65);
    for huge in [
        psf([0, 32, 0, 1, 8, u32::MAX, 8]),
        file("", &[glyph(65, 4, "99999 99999 0 0", "")]).into(),
        format!("common lineHeight=1\n{many}").into(),
        format!("00:0000000000000000\n{}", "#\n".repeat(limits::GLYPHS + 1)).into(),
        format!("<font>{}</font>", "<a/>".repeat(limits::XML_ITEMS as usize)).into(),
        format!("{{\"chars\":[{}0]}}", "{},".repeat(limits::DESCRIPTOR_BLOCKS as usize)).into(),
    ] {
        assert!(matches!(Font::decode(&huge).unwrap_err().cause(), Cause::TooLarge { .. }));
    }
}

#[test]
fn a_file_that_is_cut_off_is_refused() {
    for extension in ["bdf", "bdf.gz", "psf", "png", "h", "c"] {
        let export = export(&small_font(), extension);
        let whole = main_file(&export);
        assert!(Font::decode(&whole[..whole.len() * 3 / 4]).is_err(), "{extension}");
    }
}

proptest! {
    #![proptest_config(support::seeded(256))]

    #[test]
    fn what_loads_after_damage_can_be_written(
        extension in proptest::sample::select(&EXTENSIONS[..]),
        damage in proptest::collection::vec((any::<Index>(), prop_oneof![any::<u8>(), Just(b'9'), Just(b'-')]), 1..4),
    ) {
        let export = export(&small_font(), extension);
        let mut bytes = main_file(&export).to_vec();
        damage.into_iter().for_each(|(index, byte)| *index.get_mut(&mut bytes) = byte);
        let page = |_: &str| Ok(export.files().last().unwrap().1.to_vec());
        if let Ok(font) = Font::decode_with(&bytes, &ReadOptions::default(), page) {
            prop_assert!(font.characters().next().is_none() || font.export("again.bdf", &Default::default()).is_ok());
        }
    }
}
