//! Real files.

use std::fs;
use std::path::{Path, PathBuf};

use multiplane::formats::font::{Bake, BitLayout, Edges, FontFile, Grid, Order, ReadOptions, RowPadding};
use multiplane::text::{Font, Metrics, Picture};

use crate::{assert_same_glyphs, in_grid, main_file, rows, shape, support};

fn path(name: &str) -> PathBuf {
    support::corpus("fonts").join(name)
}

fn load(name: &str) -> Font {
    Font::load(path(name)).unwrap()
}

/// The files in a folder and those within it whose names end in one of these ways.
pub fn files(folder: impl AsRef<Path>, endings: &[&str]) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let all = entries.flat_map(|path| if path.is_dir() { files(path, endings) } else { vec![path] });
    all.filter(|path| endings.iter().any(|ending| path.to_str().unwrap().ends_with(ending))).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn every_font_loads_or_names_its_missing_page() {
    let endings = [
        ".bdf",
        ".pcf",
        ".gz",
        ".psf",
        ".psfu",
        ".fnt",
        ".json",
        ".xml",
        ".bin",
        "small.txt",
        ".hex",
        ".otb",
        ".ttf",
        ".f16",
    ];
    let missing = [
        ("small.", "small_sheet_0.png"),
        ("test0", "test0_0.png"),
        ("test1", "test1_0.png"),
        ("test2", "test2_0.png"),
        ("DejaVu-sdf", "DejaVu.png"),
    ];
    let files = files(path(""), &endings);
    assert!(files.len() >= 68, "{}", files.len());
    for file in files {
        let name = file.file_name().unwrap().to_str().unwrap();
        match missing.iter().find(|(start, _)| name.starts_with(start)) {
            Some((_, page)) => assert!(Font::load(&file).unwrap_err().to_string().contains(page), "{name}"),
            None => assert!(!shape(&Font::load(&file).unwrap(), 'A').is_empty(), "{name}"),
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_4x6_set_agrees() {
    let bdf = load("monobit/4x6.bdf");
    assert_eq!((bdf.len(), shape(&bdf, 'A').as_str()), (919, ".#. #.# ### #.# #.#"));
    let pcfs = files(path("monobit/pcf"), &[".pcf"]);
    assert_eq!(pcfs.len(), 19);
    // The others have no glyph for the null character, or more than one.
    let printable = |font: &Font| font.subset(|character| character >= ' ');
    for file in pcfs.into_iter().chain(["psfu", "otb", "ttf", "ffms.ttf"].map(|it| path(&format!("monobit/4x6.{it}"))))
    {
        let font = Font::load(&file).unwrap();
        println!("{}", file.display());
        assert_same_glyphs(&printable(&font), &printable(&bdf));
        // Some of the PCFs say that their ascent is 4.
        assert!([Metrics::new(5, 1), Metrics::new(4, 1)].contains(&font.metrics));
    }
    let ascii = |font: &Font| font.subset(|character| (' '..='~').contains(&character));
    assert_same_glyphs(&ascii(&load("monobit/4x6.psf")), &ascii(&bdf));

    let grid = Grid { order: Some(Order::Listed(bdf.characters().map(|(it, _)| it).collect())), ..Grid::new((4, 6)) };
    for (name, bits) in [
        ("4x6.png", BitLayout::default()),
        ("4x6.raw", BitLayout::default()),
        ("4x6-inverted.raw", BitLayout { inverted: true, ..BitLayout::default() }),
        ("4x6-msb-right.raw", BitLayout { padding: RowPadding::Before, ..BitLayout::default() }),
        ("4x6-bitaligned.raw", BitLayout { padding: RowPadding::None, ..BitLayout::default() }),
    ] {
        println!("{name}");
        let font = Font::load_with(path("monobit").join(name), &in_grid(Grid { bits, ..grid.clone() })).unwrap();
        assert_same_glyphs(&font, &bdf);
    }
    let (hex, dos) = (load("monobit/8x16.hex"), load("monobit/8x16.f16"));
    assert!("Az0é".chars().all(|character| hex.glyph(character) == dos.glyph(character)));
}

#[test]
#[ignore = "needs the corpus"]
fn the_6x13_set_agrees() {
    let text = load("monobit/6x13.bmf/6x13-text.fnt");
    assert_eq!((text.len(), shape(&text, 'A')), (189, shape(&load("misc-fixed/6x13.bdf"), 'A')));
    let variants = files(path("monobit/6x13.bmf"), &[".fnt"]);
    assert_eq!(variants.len(), 7);
    variants.iter().for_each(|file| assert_same_glyphs(&Font::load(file).unwrap(), &text));
}

#[test]
#[ignore = "needs the corpus"]
fn f5_spleen_in_code_page_437_is_spleen() {
    let (dos, unicode) = (load("spleen/spleen-8x16-ibm-437.bdf"), load("spleen/spleen-8x16.bdf"));
    assert!("é╬ß".chars().all(|character| dos.glyph(character).unwrap() == unicode.glyph(character).unwrap()));
}

#[test]
#[ignore = "needs the corpus"]
fn f7_hiero_output_has_all_its_glyphs() {
    assert_eq!(load("vis-ui/default.fnt").characters().count(), 310);
}

#[test]
#[ignore = "needs the corpus"]
fn f14_a_pixel_font_is_baked_at_its_own_size() {
    let (baked, bitmap) = (load("proggy/ProggyClean.ttf"), load("proggy/ProggyClean.pcf.gz"));
    assert_eq!((baked.property("PIXEL_SIZE"), baked.metrics.line_height), (Some("16"), 13));
    for character in '!'..='~' {
        assert_eq!(baked.glyph(character).unwrap().advance, 7);
        assert_eq!(shape(&baked, character), shape(&bitmap, character), "{character}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn distance_fields_are_sharp_and_coverage_stays_smooth() {
    let (descriptor, page) = (path("three-bmfont-text/DejaVu-sdf.fnt"), path("three-bmfont-text/DejaVu-sdf.png"));
    let unmarked = Font::decode_with(&fs::read(descriptor).unwrap(), &ReadOptions::default(), |_| Ok(fs::read(&page)?));
    for font in [unmarked.unwrap(), load("pixijs/Roboto-Regular.fnt"), load("three-bmfont-text/Roboto-msdf.json")] {
        let ring = font.glyph('O').unwrap();
        let ink = ring.ink();
        let middle = rows(ring, (ink.x, ink.y + ink.height as i32 / 2, ink.width, 1));
        assert_eq!(middle.split('.').filter(|run| run.starts_with('#')).count(), 2, "{font:?}: {middle}");
        assert!(matches!(ring.picture, Picture::Bits(_)) && ink.bottom().abs() < 8, "{font:?}: {ink:?}");
    }
    for name in ["bmfont_rs/anton_latin.fnt", "vis-ui/font-small.fnt", "three-bmfont-text/Lato-Regular-16.fnt"] {
        assert!(matches!(load(name).glyph('O').unwrap().picture, Picture::Coverage(_)), "{name}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn libtcods_sheets_have_their_own_order() {
    for side in [8, 16] {
        let options = ReadOptions { charset: "tcod".parse().ok(), ..in_grid(Grid::new((side, side))) };
        let font = Font::load_with(path(&format!("libtcod/dejavu{side}x{side}_gs_tc.png")), &options).unwrap();
        let [capital, small, dash] = ['O', 'o', '-'].map(|character| font.glyph(character).unwrap());
        assert!(capital.ink().height > small.ink().height && small.ink().height > dash.ink().height);
        assert!(matches!(capital.picture, Picture::Coverage(_)));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn an_unedited_file_is_saved_as_it_was() {
    for file in files(path(""), &[".bdf", ".hex", ".psf", ".psfu"]) {
        let opened = FontFile::open(&file, &ReadOptions::default()).unwrap();
        let export = opened.revise(opened.font()).unwrap();
        assert!(main_file(&export) == fs::read(&file).unwrap() && export.losses().is_empty(), "{file:?}: {export:?}");
    }
}

#[test]
#[ignore = "needs the Debian packages unifont and fonts-dejavu-core"]
fn outlines_are_baked_hard_or_smooth() {
    let bake = |path, bake| Font::load_with(path, &ReadOptions { bake, ..ReadOptions::default() }).unwrap();
    let some = Bake { characters: "ascii,U+4E00-U+4E20".parse().ok(), ..Bake::default() };
    let unifont = bake("/usr/share/fonts/opentype/unifont/unifont.otf", some.clone());
    let hex = Font::load("/usr/share/unifont/unifont.hex").unwrap();
    assert_same_glyphs(&unifont, &hex.subset(|character| unifont.id(character).is_some()));
    assert_eq!((unifont.len(), hex.metrics), (95 + 33, Metrics::new(14, 2)));

    // The font's own tables: 2048 units an em, an advance of 1401 for A, and -131 between A and V.
    let dejavu = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
    let smooth = bake(dejavu, Bake { size: Some(64.0), ..some.clone() });
    assert_eq!((smooth.glyph('A').unwrap().advance, smooth.kerning('A', 'V')), (44, -4));
    assert!(matches!(smooth.glyph('A').unwrap().picture, Picture::Coverage(_)));
    let hard = bake(dejavu, Bake { edges: Some(Edges::Hard), ..some });
    assert!(hard.glyphs().all(|(_, glyph)| matches!(glyph.picture, Picture::Bits(_))));
}
