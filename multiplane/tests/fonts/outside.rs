//! Against readers that we did not write: FreeType, `bmfont_rs`, and the C and Rust compilers.

use std::fs;
use std::path::Path;
use std::process::Command;

use multiplane::formats::font::{Charset, FontFile, ReadOptions, WriteOptions};
use multiplane::text::{FONT_8X8, Font, Glyph};
use multiplane::{Image, Point};
use tempfile::TempDir;

use crate::corpus::files;
use crate::writers::export;
use crate::{draw, main_file, shape, small_font, support};

const X11_FONTS: &str = "/usr/share/fonts/X11/misc";

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// A program built from one C file, in a folder with whatever else it includes.
struct Program(TempDir);

impl Program {
    fn build(folder: TempDir, source: &str, flags: &str) -> Self {
        fs::write(folder.path().join("main.c"), source).unwrap();
        let strict = ["-std=c11", "-O1", "-Wall", "-Wextra", "-Werror", "main.c"];
        output(Command::new("cc").current_dir(&folder).args(strict).args(flags.split_whitespace()));
        Self(folder)
    }

    fn freetype() -> Self {
        let flags = output(Command::new("pkg-config").args(["--cflags", "--libs", "freetype2"]));
        Self::build(tempfile::tempdir().unwrap(), include_str!("freetype.c"), &flags)
    }

    fn run(&self, argument: impl AsRef<Path>) -> String {
        output(Command::new(self.0.path().join("a.out")).arg(argument.as_ref()))
    }
}

/// The lines that `freetype.c` prints.
fn listing(font: &Font) -> String {
    let line = |character: char, glyph: Glyph| {
        let ink = glyph.ink();
        let points = ink.rows().flat_map(|y| ink.columns().map(move |x| (x, y))).filter(|&at| glyph.pixel(at) != 0);
        format!(
            "{} {}{}\n",
            character as u32,
            glyph.advance,
            String::from_iter(points.map(|(x, y)| format!(" {x},{y}")))
        )
    };
    font.characters().map(|(character, id)| line(character, font.get(id).unwrap())).collect()
}

#[track_caller]
fn assert_same_lines(theirs: &str, ours: &str, file: &Path) {
    theirs.lines().zip(ours.lines()).for_each(|(theirs, ours)| assert_eq!(theirs, ours, "{file:?}"));
    assert_eq!(theirs.lines().count(), ours.lines().count(), "{file:?}");
}

#[test]
#[ignore = "needs a C compiler and the Debian packages libfreetype-dev and xfonts-base"]
fn debians_pcf_fonts_draw_what_freetype_draws() {
    let (freetype, fonts) = (Program::freetype(), files(X11_FONTS, &[".pcf.gz"]));
    assert!(fonts.len() > 400);
    // FreeType gives a font's own codes, not Unicode's.
    let own_codes = ReadOptions { charset: Some(Charset::UNICODE), ..ReadOptions::default() };
    for file in fonts {
        let theirs = freetype.run(&file);
        let is_character = |line: &&str| char::from_u32(line.split(' ').next().unwrap().parse().unwrap()).is_some();
        let theirs = theirs.lines().filter(is_character).collect::<Vec<_>>().join("\n");
        assert_same_lines(&theirs, &listing(&Font::load_with(&file, &own_codes).unwrap()), &file);
        assert!(Font::load(&file).unwrap().characters().next().is_some());
    }
}

#[test]
#[ignore = "needs the Debian package xfonts-base"]
fn debians_legacy_charsets_agree_with_their_unicode_source() {
    let unicode = Font::load(Path::new(X11_FONTS).join("6x13.pcf.gz")).unwrap();
    let mut parts = files(X11_FONTS, &[".pcf.gz"]);
    parts.retain(|file| file.file_name().unwrap().to_str().unwrap().starts_with("6x13-"));
    assert!(parts.len() >= 14);
    for file in parts {
        let font = Font::load(&file).unwrap();
        let upper: Vec<char> = font.characters().map(|(it, _)| it).filter(|&it| it >= '\u{a0}').collect();
        assert!(upper.len() > 50 && upper.iter().all(|&it| font.glyph(it) == unicode.glyph(it)), "{file:?}");
    }
}

#[test]
#[ignore = "needs the Debian package console-setup-linux"]
fn debians_psf_fonts_load_and_are_saved_as_they_were() {
    let fonts = files("/usr/share/consolefonts", &[".psf.gz"]);
    assert!(fonts.len() > 400);
    for path in fonts {
        let file = FontFile::open(&path, &ReadOptions::default()).unwrap();
        let font = file.font();
        assert!(!shape(font, 'A').is_empty() && shape(font, ' ').is_empty(), "{path:?}");
        assert_eq!(file.revise(font).unwrap().losses(), [], "{path:?}");
    }
}

#[test]
#[ignore = "needs the corpus, a C compiler and the Debian package libfreetype-dev"]
fn freetype_reads_our_bdf() {
    let freetype = Program::freetype();
    let path = freetype.0.path().join("ours.bdf");
    for name in [
        "misc-fixed/tom-thumb.bdf",
        "spleen/spleen-8x16-ibm-437.bdf",
        "proggy/WebbySmall.pcf.gz",
        "proggy/ProggyClean.ttf",
        "unscii/unscii-16.hex",
        "console-setup/Uni2-Fixed16.psf.gz",
        "monobit/6x13.bmf/6x13-xml.fnt",
    ] {
        let font = Font::load(support::corpus("fonts").join(name)).unwrap();
        font.save(&path).unwrap();
        assert_same_lines(&freetype.run(&path), &listing(&font), Path::new(name));
    }
}

#[test]
fn bmfont_rs_reads_our_bmfont() {
    let mut font = small_font();
    draw(&mut font, '♥', "r.r rrr .k.", 5);
    font.set_kerning('L', 'H', -1);
    let export = export(&font, "fnt");
    let theirs = bmfont_rs::text::from_bytes(main_file(&export)).unwrap();
    theirs.validate_references().unwrap();
    let (path, page) = export.files().last().unwrap();
    let page = Image::decode(page).unwrap();
    assert_eq!((&theirs.pages[..], theirs.chars.len()), (&[path.display().to_string()][..], 5));
    assert_eq!((u32::from(theirs.common.scale_w), u32::from(theirs.common.scale_h)), (page.width(), page.height()));
    assert_eq!(theirs.kernings, [bmfont_rs::Kerning { first: 76, second: 72, amount: -1 }]);

    let mut rebuilt = Font::default();
    for it in &theirs.chars {
        let image = page.view().crop((it.x.into(), it.y.into(), it.width.into(), it.height.into())).to_image();
        let offset = Point::new(it.xoffset.into(), i32::from(it.yoffset) - i32::from(theirs.common.base));
        rebuilt.insert_image(char::from_u32(it.id).unwrap(), &image, offset, it.xadvance.into()).unwrap();
    }
    crate::assert_same_glyphs(&rebuilt, &font);
}

/// ASCII, with its `\`, `*`, `/` and `?`, under a name that would end a comment.
fn awkward_font() -> Font {
    let mut font = FONT_8X8.to_font().unwrap().subset(|character| character.is_ascii());
    font.name = "*/".into();
    font
}

#[test]
#[ignore = "needs a C compiler"]
fn f16_a_c_array_compiles_with_every_glyph() {
    for (words, bit) in [(false, "cells_font[i / 8] >> i % 8"), (true, "cells_font[i / 32] >> i % 32")] {
        let folder = tempfile::tempdir().unwrap();
        let options = WriteOptions { words, ..WriteOptions::default() };
        awkward_font().export(folder.path().join("cells.c"), &options).unwrap().save().unwrap();
        let source = format!(
            r#"#include <stdio.h>
            #include "cells.c"
            int main(void) {{
                for (int i = 0; i < (int)sizeof cells_font * 8; i++) {{
                    if (i % 64 == 0) printf("%u %d", cells_font_ranges[0][0] + i / 64, CELLS_FONT_ADVANCE);
                    if ({bit} & 1) printf(" %d,%d", i % 8, i % 64 / 8 - CELLS_FONT_BASELINE);
                    if (i % 64 == 63) printf("\n");
                }}
            }}"#
        );
        assert_eq!(Program::build(folder, &source, "").run(""), listing(&awkward_font()));
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn f16_an_adafruit_header_compiles_with_every_glyph() {
    let folder = tempfile::tempdir().unwrap();
    awkward_font().save(folder.path().join("8 by 8.h")).unwrap();
    let source = r#"#include <stdint.h>
        #include <stdio.h>
        #define PROGMEM
        typedef struct { uint16_t start; uint8_t width, height, advance; int8_t x, y; } GFXglyph;
        typedef struct { uint8_t *bitmap; GFXglyph *glyph; uint16_t first, last; uint8_t line_height; } GFXfont;
        #include "8 by 8.h"
        int main(void) {
            GFXfont font = font_8_by_8;
            for (int code = font.first; code <= font.last; code++) {
                GFXglyph glyph = font.glyph[code - font.first];
                printf("%d %d", code, glyph.advance);
                for (int i = 0; i < glyph.width * glyph.height; i++)
                    if (font.bitmap[glyph.start + i / 8] << i % 8 & 0x80)
                        printf(" %d,%d", glyph.x + i % glyph.width, glyph.y + i / glyph.width - 1);
                printf("\n");
            }
        }"#;
    assert_eq!(Program::build(folder, source, "").run(""), listing(&awkward_font()));
}

#[test]
#[ignore = "needs rustc on the path"]
fn a_rust_array_compiles_with_every_glyph() {
    let folder = tempfile::tempdir().unwrap();
    awkward_font().save(folder.path().join("font.rs")).unwrap();
    let source = r#"include!("font.rs"); fn main() { print!("{FONT_RANGES:?} {FONT:?}") }"#;
    fs::write(folder.path().join("main.rs"), source).unwrap();
    output(Command::new("rustc").current_dir(&folder).args(["--edition=2024", "-Dwarnings", "main.rs"]));
    let expected = format!("[' '..='~'] {:?}", &FONT_8X8.bytes()[..95 * 8]);
    assert_eq!(output(&mut Command::new(folder.path().join("main"))), expected);
}
