//! Loading, baking and saving fonts.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use multiplane::formats::font::{Bake, ReadOptions, WriteOptions};
use multiplane::text::Font;

use crate::engine::freetype::{FreeType, Job};
use crate::race::{Outcome, Race};
use crate::table::Table;

/// Where Debian puts them. The row of a font that is not installed is left out.
const REAL_FONTS: [(&str, &str); 5] = [
    ("fonts/load-unifont", "/usr/share/unifont/unifont.hex"),
    ("fonts/load-pcf-gz", "/usr/share/fonts/X11/misc/6x13.pcf.gz"),
    ("fonts/load-pcf-gz-cjk", "/usr/share/fonts/X11/misc/18x18ko.pcf.gz"),
    ("fonts/load-psf-gz", "/usr/share/consolefonts/Uni2-Fixed16.psf.gz"),
    ("fonts/bake-whole-ttf", DEJAVU),
];
const DEJAVU: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
const GLYPHS: u32 = 5000;

pub fn rows(table: &mut Table) {
    for (workload, path) in REAL_FONTS {
        if let Ok(file) = fs::metadata(path) {
            let size = format!("{} kB", file.len() / 1000);
            table.row(workload, size, |race| race_loading(race, &[path.into()]));
        }
    }
    if Path::new(DEJAVU).exists() {
        let bake = Bake { characters: "latin1".parse().ok(), ..Bake::at(32.0) };
        let options = ReadOptions { bake, ..ReadOptions::default() };
        table.row("fonts/bake-latin1", "32 px", |race| {
            race.ours(|| Font::load_with(DEJAVU, &options).expect("a sound font")).run()
        });
    }

    for extension in ["bdf", "psf", "fnt", "hex", "h", "png", "c"] {
        table.row(&format!("fonts/export-small-{extension}"), "95 glyphs", |race| {
            let (font, path) = (noise(95), format!("noise.{extension}"));
            race.ours(|| font.export(&path, &WriteOptions::default()).expect("a font that can be written")).run()
        });
    }

    let size = format!("{GLYPHS} glyphs");
    for extension in ["hex", "bdf", "fnt"] {
        table.growth(&format!("fonts/load-{extension}"), &size, |race, times| {
            let folder = tempfile::tempdir().expect("a temporary folder");
            let path = folder.path().join("noise").with_extension(extension);
            noise(GLYPHS * times).save(&path).expect("a font that can be written");
            race.ours(|| Font::load(&path).expect("a sound font")).run()
        });
        table.growth(&format!("fonts/export-{extension}"), &size, |race, times| {
            let (font, path) = (noise(GLYPHS * times), format!("noise.{extension}"));
            race.ours(|| font.export(&path, &WriteOptions::default()).expect("a font that can be written")).run()
        });
    }
}

/// FreeType takes part if it reads all the files.
pub fn race_loading<'a>(race: Race<'a>, paths: &'a [PathBuf]) -> Outcome {
    let load = |path: &PathBuf| Font::load(path).expect("a sound font");
    let race = race.ours(move || paths.iter().map(load).for_each(drop));
    let jobs: Vec<Job> = paths.iter().map(|path| Job::like(&load(path), path)).collect();
    match FreeType::new() {
        Some(rival) if jobs.iter().all(|job| rival.render_all(job)) => {
            race.rival("freetype", move || jobs.iter().all(|job| rival.render_all(job))).run()
        }
        _ => race.run(),
    }
}

/// A font of random 16×16 glyphs.
fn noise(glyphs: u32) -> Font {
    Font::decode(noise_hex(glyphs).as_bytes()).expect("a sound font")
}

pub fn noise_hex(glyphs: u32) -> String {
    let (mut random, mut hex) = (fastrand::Rng::with_seed(1), String::new());
    for code in 0x20..0x20 + glyphs {
        writeln!(hex, "{code:04X}:{:032X}{:032X}", random.u128(..), random.u128(..)).expect("a string takes any text");
    }
    hex
}
