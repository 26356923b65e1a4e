//! Loading real files: those under `MULTIPLANE_CORPUS`, all of one kind in a row.

use std::path::{Path, PathBuf};
use std::{env, fs};

use multiplane::Image;
use multiplane::formats::map::Map;
use multiplane::scene::animation::SpriteSheet;
use multiplane::text::Font;
use walkdir::WalkDir;

use super::fonts::race_loading;
use crate::engine;
use crate::engine::freetype::{FreeType, Job};
use crate::race::{Outcome, Race};
use crate::table::Table;

pub fn rows(table: &mut Table) {
    let Some(folder) = env::var_os("MULTIPLANE_CORPUS") else {
        return table.skip("corpus/", "MULTIPLANE_CORPUS is not set");
    };
    let all: Vec<PathBuf> =
        WalkDir::new(folder).sort_by_file_name().into_iter().flatten().map(|it| it.into_path()).collect();
    // `takes` leaves out the files that are broken on purpose, and those that a rival cannot read.
    let mut row = |extension: &str,
                   takes: &dyn Fn(&Path) -> bool,
                   run: &dyn for<'a> Fn(Race<'a>, &'a [PathBuf]) -> Outcome| {
        let workload = format!("corpus/{extension}");
        let is_wanted = |path: &&PathBuf| path.extension().is_some_and(|it| it == extension) && takes(path);
        if table.options.wants_workload(&workload) {
            let paths: Vec<PathBuf> = all.iter().filter(is_wanted).cloned().collect();
            let bytes: u64 = paths.iter().flat_map(fs::metadata).map(|file| file.len()).sum();
            if !paths.is_empty() {
                table.row(&workload, format!("{} files, {} kB", paths.len(), bytes / 1000), |race| run(race, &paths));
            }
        }
    };

    let (is_map, is_sheet) = (|path: &Path| Map::load(path).is_ok(), |path: &Path| SpriteSheet::load(path).is_ok());
    row("tmx", &|path| is_map(path) && loads_with_tiled(path), &|race, paths| {
        race.ours(each(paths, is_map)).rival("tiled", each(paths, loads_with_tiled)).run()
    });
    row("ldtk", &is_map, &|race, paths| race.ours(each(paths, is_map)).run());
    row("aseprite", &is_sheet, &|race, paths| race.ours(each(paths, is_sheet)).run());

    let is_image = |path: &Path| Image::load(path).is_ok();
    let decodes = |path: &Path, decode: fn(&[u8]) -> bool| fs::read(path).is_ok_and(|file| decode(&file));
    row(
        "png",
        &|path| is_image(path) && engine::decoders().all(|(_, decode)| decodes(path, decode)),
        &|race, paths| {
            let mut race = race.ours(each(paths, is_image));
            for (name, decode) in engine::decoders() {
                race = race.rival(name, each(paths, move |path| decodes(path, decode)));
            }
            race.run()
        },
    );

    let (is_font, freetype) = (|path: &Path| Font::load(path).is_ok(), FreeType::new());
    let both_read = |path: &Path| {
        Font::load(path).is_ok_and(|font| freetype.iter().all(|rival| rival.render_all(&Job::like(&font, path))))
    };
    for extension in ["bdf", "pcf", "otb", "ttf"] {
        row(extension, &both_read, &race_loading);
    }
    for extension in ["fnt", "psf", "hex"] {
        row(extension, &is_font, &race_loading);
    }
}

fn each(paths: &[PathBuf], loads: impl Fn(&Path) -> bool) -> impl FnMut() {
    move || assert!(paths.iter().all(|path| loads(path)))
}

/// The `tiled` crate leaves a map's pictures to its user. They are decoded as Multiplane's are, but not cut into tiles.
fn loads_with_tiled(path: &Path) -> bool {
    let Ok(map) = tiled::Loader::new().load_tmx_map(path) else { return false };
    let mut pictures: Vec<PathBuf> = Vec::new();
    for tileset in map.tilesets() {
        pictures.extend(tileset.image.iter().map(|image| image.source.clone()));
        pictures.extend(tileset.tiles().filter_map(|(_, tile)| Some(tile.image.as_ref()?.source.clone())));
    }
    pictures.extend(map.layers().filter_map(|layer| Some(layer.as_image_layer()?.image.as_ref()?.source.clone())));
    pictures.sort();
    pictures.dedup();
    pictures.iter().all(|picture| Image::load(picture).is_ok())
}
