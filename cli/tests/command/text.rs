//! `multiplane text`.

use std::collections::HashSet;
use std::fs;

use assert_cmd::Command;
use multiplane::text::{Align, FONT_5X7, FONT_8X8, TextStyle};
use multiplane::{Canvas, Color, Image};
use tempfile::TempDir;

use crate::MULTIPLANE;

fn command(folder: &TempDir, args: &[&str]) -> Command {
    let mut command = Command::new(MULTIPLANE);
    command.current_dir(folder).arg("text").args(args);
    command
}

fn picture_in(folder: &TempDir, args: &[&str], input: &str) -> Image {
    command(folder, args).args(["-o", "out.png"]).write_stdin(input).assert().success();
    Image::load(folder.path().join("out.png")).unwrap()
}

fn picture(args: &[&str]) -> Image {
    picture_in(&TempDir::new().unwrap(), args, "")
}

fn drawn(width: u32, height: u32, draw: impl FnOnce(&mut Canvas)) -> Image {
    let mut image = Image::new(width, height).unwrap();
    draw(&mut image.canvas());
    image
}

#[test]
fn draws_debug_text_in_a_picture_that_fits() {
    assert_eq!(picture(&["[a]\nfps_"]), drawn(33, 29, |canvas| canvas.text("[a]\nfps_", (0, 0), Align::Left)));
    assert_eq!(picture(&[""]), drawn(1, 16, |_| {}));
}

#[test]
fn places_and_colors_text() {
    let args =
        ["60 fps", "--size", "64x20", "--at", "63,-2", "--align", "right", "--color", "red", "--background", "#00f"];
    let expected = drawn(64, 20, |canvas| {
        canvas.clear(Color::BLUE);
        canvas.tinted_text("60 fps", (63, -2), Align::Right, Color::RED);
    });
    assert_eq!(picture(&args), expected);
}

#[test]
fn aligns_within_the_picture() {
    let args = ["ab", "--font", "5x7", "--size", "40x21", "--align", "center", "--valign", "bottom", "--scale", "2"];
    let style = TextStyle::new(&FONT_5X7).with_scale(2);
    assert_eq!(picture(&args), drawn(40, 21, |canvas| canvas.write("ab", (8, 7), &style)));
}

#[test]
fn wraps_text_from_standard_input() {
    let actual =
        picture_in(&TempDir::new().unwrap(), &["-", "--font", "8x8", "--wrap", "40"], "\u{feff}one two\r\né\r\n");
    assert_eq!(actual, drawn(24, 26, |canvas| canvas.write("one\ntwo\né", (0, 0), &TextStyle::new(&FONT_8X8))));
}

#[test]
fn an_outline_and_its_shadow_fit_in_the_picture() {
    for size in [&[][..], &["--size", "9x10"]] {
        let image = picture(&[&["|", "--font", "5x7", "--outline", "red", "--shadow", "blue"], size].concat());
        let column = |x: i32| [0, 1, 8, 9].map(|y| Color::from_pixel(image.pixel((x, y)).unwrap()));
        assert_eq!(column(2), [Color::RED, Color::WHITE, Color::RED, Color::BLUE]);
    }
}

#[test]
fn reads_a_font_file_and_falls_back() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("box.hex"), format!("6F22:{}\n", "FF".repeat(16))).unwrap();
    let image = picture_in(&folder, &["漢.", "--font", "box.hex", "--fallback", "5x7"], "");
    let lit = image.pixels().iter().filter(|&&pixel| pixel == u32::MAX).count();
    assert_eq!((image.width(), lit), (8 + 6, 8 * 16 + 4));
}

#[test]
#[ignore = "needs fonts-dejavu-core"]
fn a_large_size_bakes_only_the_letters_of_the_text() {
    let font = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
    let [apart, composed] = ["e\u{301}", "é"].map(|text| picture(&[text, "--font", font, "--font-size", "400"]));
    assert!(composed.height() > 400 && apart == composed);
}

#[test]
fn markup_names_fonts_and_icons_and_a_still_shows_it_typed() {
    let folder = TempDir::new().unwrap();
    drawn(3, 8, |canvas| canvas.clear(Color::GREEN)).save(folder.path().join("gem.png")).unwrap();
    let args = ["[type][icon=gem][font=5x7][color=red]a", "--markup", "--font", "8x8", "--icon", "gem=gem.png"];
    let expected = drawn(10, 8, |canvas| {
        canvas.fill_rect((0, 0, 3, 8), Color::GREEN);
        canvas.write("a", (4, 0), &TextStyle::new(&FONT_5X7).with_color(Color::RED));
    });
    assert_eq!(picture_in(&folder, &args, ""), expected);
}

#[test]
fn markup_that_moves_makes_one_loop() {
    let args = ["[wave]wavy", "--markup", "--size", "40x24", "--fps", "10", "-o", "-"];
    let bytes = command(&TempDir::new().unwrap(), &args).output().unwrap().stdout;
    let frames = bytes.chunks(40 * 24 * 4);
    assert_eq!((frames.len(), frames.collect::<HashSet<_>>().len()), (10, 10));
}

#[test]
fn faults_are_named_and_leave_the_output_alone() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("out.png"), "precious").unwrap();
    for (args, status, message) in [
        (&["a [blink]", "--markup"][..], 1, "`[blink]` at character 3"),
        (&["a", "--font", "gone.bdf"], 1, "gone.bdf"),
        (&[&"wide".repeat(99), "--scale", "255"], 1, "too large"),
        (&["a", "--scale", "0"], 2, "--scale"),
        (&["a", "--color", "nocolor"], 2, "--color"),
    ] {
        let output = command(&folder, args).args(["-o", "out.png"]).assert().code(status).get_output().clone();
        assert!(String::from_utf8_lossy(&output.stderr).contains(message), "{output:?}");
        assert_eq!(fs::read(folder.path().join("out.png")).unwrap(), b"precious");
    }
}

#[test]
fn standard_input_may_be_utf16_but_not_latin1() {
    let folder = TempDir::new().unwrap();
    let run = |input: Vec<u8>| command(&folder, &["-", "-o", "-"]).write_stdin(input).assert();
    let expected = picture(&["Café"]).view().to_rgba8();
    run("\u{feff}Café".encode_utf16().flat_map(u16::to_le_bytes).collect()).stdout(expected);
    run(b"One\nCaf\xe9".into())
        .code(1)
        .stderr("multiplane: standard input: line 2: this is not UTF-8; save the text as UTF-8\n");
}
