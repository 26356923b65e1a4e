//! Saving a change into the file that a font came from.

use std::fs;

use multiplane::formats::font::{Export, FontFile, Loss, ReadOptions};
use multiplane::text::Font;

use crate::bdf::{file, glyph};
use crate::writers::{EXTENSIONS, export};
use crate::{draw, main_file, read_back, shape, small_font};

fn revised(name: &str, bytes: &[u8], edit: impl FnOnce(&mut Font)) -> Export {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    let file = FontFile::open(folder.path().join(name), &ReadOptions::default()).unwrap();
    let mut font = file.font().clone();
    edit(&mut font);
    file.revise(&font).unwrap()
}

fn text(export: &Export) -> &str {
    str::from_utf8(main_file(export)).unwrap()
}

#[test]
fn a_bdf_changes_only_where_it_was_edited() {
    let glyphs = [glyph(65, 4, "1 1 0 0", "80ff"), glyph(-1, 4, "1 1 0 0", "80"), glyph(67, 4, "1 1 0 0", "80")];
    let before =
        file("OWNER no one\n", &glyphs).replace("ENCODING 67\n", "ENCODING 67\nCOMMENT kept\n").replace('\n', "\r\n");
    assert_eq!(text(&revised("a.bdf", before.as_bytes(), |_| {})), before);

    let export = revised("a.bdf", before.as_bytes(), |font| draw(font, 'C', "##", 4));
    assert_eq!(
        text(&export),
        before
            .replace("1 1 0 0\r\nBITMAP\r\n80\r\nENDCHAR\r\nENDFONT", "2 1 0 0\r\nBITMAP\r\nC0\r\nENDCHAR\r\nENDFONT")
    );
    assert_eq!(export.losses(), []);
}

#[test]
fn a_bdf_takes_new_glyphs_in_its_own_charset() {
    let properties = "CHARSET_REGISTRY \"ibm\"\nCHARSET_ENCODING \"437\"\n";
    let before = file(properties, &[glyph(65, 4, "1 1 0 0", "80"), glyph(200, 4, "1 1 0 0", "80")]);
    let export = revised("a.bdf", before.as_bytes(), |font| {
        "éü€".chars().for_each(|character| draw(font, character, "#####", 6));
        font.remove('A');
    });
    let lines =
        text(&export).lines().filter(|line| ["ENCODING", "CHARS ", "FONTBOUND"].iter().any(|it| line.starts_with(it)));
    assert_eq!(
        lines.collect::<Vec<_>>(),
        ["FONTBOUNDINGBOX 5 8 0 -1", "CHARS 3", "ENCODING 129", "ENCODING 130", "ENCODING 200"]
    );
    assert_eq!(export.losses(), [Loss::LeftOut("€".parse().unwrap())]);
}

#[test]
fn a_hex_file_changes_only_where_it_was_edited() {
    let before = "# mine\n00041:ff818181818181ff\n00043:0000000000000001\n00044:00000000000000ab";
    let export = revised("a.hex", before.as_bytes(), |font| {
        "BE".chars().for_each(|character| draw(font, character, "#", 8));
        font.remove('C');
    });
    let after =
        "# mine\n00041:ff818181818181ff\n00042:0000000000000080\n00044:00000000000000ab\n00045:0000000000000080\n";
    assert_eq!((text(&export), export.losses()), (after, &[][..]));
}

#[test]
fn a_psf_keeps_its_version_and_parts_a_shared_glyph() {
    let table =
        (0..256).flat_map(|slot| if slot == 65 { vec![65, 0x391, 0xfffe, 65, 0x301, 0xffff] } else { vec![0xffff] });
    let glyphs = (0..256).map(|slot| if slot == 65 { 0xc0 } else { 0 });
    let before: Vec<u8> = [0x36, 4, 2, 1].into_iter().chain(glyphs).chain(table.flat_map(u16::to_le_bytes)).collect();
    assert_eq!(main_file(&revised("a.psf", &before, |_| {})), before);

    let export = revised("a.psf", &before, |font| draw(font, '\u{391}', "###", 8));
    assert_eq!((&main_file(&export)[..4], main_file(&export)[4 + 65], export.losses()), (&before[..4], 0xc0, &[][..]));
    assert_eq!(['A', '\u{391}'].map(|character| shape(&read_back(&export), character)), ["##", "###"]);
}

#[test]
fn our_own_files_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for extension in EXTENSIONS {
        let path = folder.path().join("font").with_extension(extension);
        small_font().save(&path).unwrap();
        let file = FontFile::open(&path, &ReadOptions::default()).unwrap();
        let mut font = file.font().clone();
        draw(&mut font, 'L', "##", file.font().glyph('L').unwrap().advance);
        let export = file.revise(&font).unwrap();
        assert_eq!(export.losses(), [], "{extension}");
        export.save().unwrap();
        assert_eq!(shape(&Font::load(&path).unwrap(), 'L'), "##");
    }
}

#[test]
fn anothers_source_file_is_not_rewritten_silently() {
    let header = [b"// Copyright nobody\n", main_file(&export(&small_font(), "h"))].concat();
    assert_eq!(revised("font.h", &header, |_| {}).losses(), [Loss::Rewritten]);
}
