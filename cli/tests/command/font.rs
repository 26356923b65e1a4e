//! `multiplane font info`, `convert` and `bake`.

use std::fs;

use assert_cmd::Command;
use multiplane::text::{FONT_8X8, Font};
use multiplane::{Color, Image};
use tempfile::TempDir;

use crate::MULTIPLANE;

struct Run {
    status: i32,
    out: String,
    messages: String,
}

fn font(folder: &TempDir, arguments: &str) -> Run {
    let mut command = Command::new(MULTIPLANE);
    let output = command.current_dir(folder).arg("font").args(arguments.split(' ')).output().unwrap();
    let [out, messages] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, messages }
}

fn load(folder: &TempDir, name: &str) -> Font {
    Font::load(folder.path().join(name)).unwrap()
}

fn characters(font: &Font) -> String {
    font.characters().map(|(character, _)| character).collect()
}

#[test]
fn info_gives_metrics_coverage_and_a_specimen() {
    let folder = tempfile::tempdir().unwrap();
    let run = font(&folder, "info 8x8 -o specimen.png");
    for fact in ["Ascent       7\n", "Advance      8\n", "Coverage     U+0020-U+007E, U+00A0-U+00FF\n"] {
        assert!(run.out.contains(fact), "{}", run.out);
    }
    assert!(Image::load(folder.path().join("specimen.png")).unwrap().pixels().contains(&u32::MAX));
}

#[test]
fn info_does_not_pass_on_a_fonts_escape_codes() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.hex"), "# \x1b[2J\n0041:0000000000000001\n").unwrap();
    assert!(font(&folder, "info a.hex --all").out.contains("Comment      \\u{1b}[2J\n"));
}

#[test]
fn convert_subsets_and_merges() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(font(&folder, "convert 8x8 digits.bdf --subset 0-2").messages, "");
    let run = font(&folder, "convert digits.bdf both.bdf --merge 5x7 --subset 1-4 --subset-text é€");
    assert_eq!((run.status, run.messages.as_str()), (0, "multiplane: digits.bdf does not have U+20AC\n"));
    let both = load(&folder, "both.bdf");
    assert_eq!(characters(&both), "1234é");
    assert_eq!(['2', '3'].map(|digit| both.glyph(digit).unwrap().advance), [8, 6]);
}

#[test]
fn convert_tells_what_is_lost_and_never_loses_it_from_the_only_copy() {
    let folder = tempfile::tempdir().unwrap();
    let run = font(&folder, "convert 8x8 a.psf");
    assert_eq!((run.status, run.messages.as_str()), (0, "multiplane: a.psf changes the line height to 8\n"));
    assert_eq!(font(&folder, "convert 8x8 b.psf --strict").status, 1);
    assert!(!folder.path().join("b.psf").exists());

    let commented = "# mine\n0041:0000000000000001\n";
    fs::write(folder.path().join("a.hex"), commented).unwrap();
    assert_eq!(font(&folder, "convert a.hex ./a.hex").status, 1);
    assert_eq!(font(&folder, "convert 8x8 a.hex --merge a.hex").status, 1);
    assert_eq!(fs::read_to_string(folder.path().join("a.hex")).unwrap(), commented);
}

#[test]
fn a_sheet_that_lost_its_description_needs_only_its_cell() {
    let folder = tempfile::tempdir().unwrap();
    let sheet = folder.path().join("sheet.png");
    font(&folder, "convert 8x8 sheet.png");
    Image::load(&sheet).unwrap().save(&sheet).unwrap();
    let run = font(&folder, "convert sheet.png a.bdf");
    assert!(run.status == 1 && run.messages.ends_with("give the size of its cells with --cell WxH\n"));
    font(&folder, "convert sheet.png a.bdf --cell 8x8");
    assert_eq!(load(&folder, "a.bdf").glyph('é'), FONT_8X8.glyph('é'));
}

#[test]
fn bake_styles_any_font() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(font(&folder, "bake 5x7 a.fnt --color red --outline blue --shadow lime --subset I").status, 0);
    let baked = load(&folder, "a.fnt");
    let glyph = baked.glyph('I').unwrap();
    let pixels = glyph.picture.to_image();
    assert!([Color::RED, Color::BLUE, Color::GREEN].iter().all(|color| pixels.pixels().contains(&color.to_pixel())));
    assert_eq!(glyph.advance, 7);
}

#[test]
fn bad_usage_is_2_and_bad_input_is_1() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in
        ["convert 8x8 a.ttf", "convert 8x8 a.bdf --words", "convert 8x8 a.c --subset Z-A", "bake 8x8 a.fnt --size 0"]
    {
        assert_eq!(font(&folder, arguments).status, 2, "{arguments}");
    }
    for arguments in ["info absent.bdf", "convert 8x8 absent/a.bdf", "convert 8x8 a.bdf --subset 中", "edit new.bdf"] {
        assert_eq!(font(&folder, arguments).status, 1, "{arguments}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn the_page_of_a_font_that_is_read_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    font(&folder, "convert 8x8 a.fnt");
    fs::copy(folder.path().join("a.fnt"), folder.path().join("b.txt")).unwrap();
    let page = || fs::read(folder.path().join("a_0.png")).unwrap();
    let before = page();
    for arguments in
        ["convert a.fnt a_0.png", "bake b.txt a.fnt --bold", "convert 5x7 a.fnt --merge b.txt", "info a.fnt -o a_0.png"]
    {
        let run = font(&folder, arguments);
        assert!(run.status == 1 && run.messages.contains("a_0.png") && page() == before, "{arguments}");
    }
    assert_eq!(font(&folder, "convert a.fnt a.fnt --subset A").status, 0);
}
