//! Agreement with Tiled's own `tmxrasterizer` and `tiled --export-map`, as of version 1.8.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use multiplane::formats::map::Map;
use multiplane::{Alpha, Image};
use tempfile::TempDir;

use crate::generator::Generator;
use crate::support::corpus;
use crate::{files_in, whole};

fn run(program: &str, options: &[&str], from: &Path, to: &Path) {
    let home = TempDir::new().unwrap();
    let mut command = Command::new(program);
    command.args(options).arg(from).arg(to).env("QT_QPA_PLATFORM", "offscreen").env("HOME", home.path());
    let output = command.output().unwrap_or_else(|error| panic!("{program}: {error}"));
    assert!(output.status.success(), "{program} {from:?}: {}", String::from_utf8_lossy(&output.stderr));
}

fn rasterized(map: &Path, millis: u64) -> Image {
    let folder = TempDir::new().unwrap();
    let picture = folder.path().join("map.png");
    run("tmxrasterizer", &["--no-smoothing", "--advance-animations", &millis.to_string()], map, &picture);
    Image::load(picture).unwrap()
}

fn drawn(path: &Path, millis: u64) -> Image {
    let mut map = Map::load(path).unwrap();
    map.set_background(None);
    map.to_image(Duration::from_millis(millis)).unwrap()
}

/// The share of pixels in which a channel is off by more than `tolerance`.
fn share_apart(a: &Image, b: &Image, tolerance: u8) -> f64 {
    if a.size() != b.size() {
        return 1.0;
    }
    let apart =
        |(a, b): &(&u32, &u32)| a.to_le_bytes().iter().zip(b.to_le_bytes()).any(|(a, b)| a.abs_diff(b) > tolerance);
    a.pixels().iter().zip(b.pixels()).filter(apart).count() as f64 / a.pixels().len() as f64
}

/// A copy of a map that `tmxrasterizer` draws as we do: with templates filled in, and no shapes.
fn without_shapes(map: &Path, folder: &Path) -> PathBuf {
    let copy = folder.join("copy.tmx");
    run("tiled", &["--detach-templates", "--export-map", "tmx"], map, &copy);
    let mut text = fs::read_to_string(&copy).unwrap();
    let document = roxmltree::Document::parse(&text).unwrap();
    let shapes = document.descendants().filter(|node| node.has_tag_name("object") && !node.has_attribute("gid"));
    let ranges: Vec<_> = shapes.map(|shape| shape.range()).collect();
    ranges.into_iter().rev().for_each(|range| text.replace_range(range, ""));
    fs::write(&copy, text).unwrap();
    copy
}

/// Tiled 1.8 knows neither oblique maps nor tiles that are a part of their image.
fn corpus_maps() -> impl Iterator<Item = PathBuf> {
    let maps = files_in(&corpus("maps"), &["tmx", "json"]);
    assert!(maps.len() > 45);
    maps.into_iter().filter(|map| !map.ends_with("tiled_oblique.tmx") && !map.ends_with("forest.tmx"))
}

/// Tiled steps through a scaled or turned picture in 16.16, so a few samples fall on the other side
/// of an edge. Each map that has such objects, with the share of its pixels that may differ.
const RESAMPLED: [(&str, f64); 3] =
    [("sandbox.tmx", 1e-4), ("title.json", 2e-3), ("test_hexagonal_tile_60x60x30.tmx", 1e-5)];

/// Whether any pixel of a tile, or the paint of any layer, is translucent.
fn is_translucent(map: &Map) -> bool {
    map.tileset().iter().any(|art| art.sprite.alpha() == Alpha::Translucent)
        || map.layers().iter().any(|layer| layer.paint.tint.a < 255)
}

#[test]
#[ignore = "needs the corpus and Tiled"]
fn the_corpus_matches_tmxrasterizer() {
    let mut wrong = Vec::new();
    for path in corpus_maps() {
        let (map, folder) = (Map::load(&path).unwrap(), TempDir::new().unwrap());
        let plain = if map.objects().next().is_some() { without_shapes(&path, folder.path()) } else { path.clone() };
        let apart = share_apart(&drawn(&path, 0), &rasterized(&plain, 0), if is_translucent(&map) { 3 } else { 0 });
        if apart > RESAMPLED.iter().find(|(name, _)| path.ends_with(name)).map_or(0.0, |&(_, share)| share) {
            wrong.push((path, apart));
        }
    }
    assert_eq!(wrong, []);
}

#[test]
#[ignore = "needs the corpus and Tiled"]
fn every_json_twin_gives_the_same_bytes() {
    for path in corpus_maps() {
        let folder = TempDir::new().unwrap();
        let twin = folder.path().join("twin.tmj");
        run("tiled", &["--export-map", "json"], &path, &twin);
        assert!(whole(&Map::load(&twin).unwrap()) == whole(&Map::load(&path).unwrap()), "{path:?}");
    }
}

#[test]
#[ignore = "needs Tiled"]
fn generated_maps_match_tmxrasterizer_and_their_twins() {
    let mut wrong = Vec::new();
    for seed in 0..72 {
        let folder = TempDir::new().unwrap();
        let mut generator = Generator::new(seed, folder.path());
        let (map, twin) = (folder.path().join("map.tmx"), folder.path().join("twin.json"));
        fs::write(&map, generator.map()).unwrap();
        run("tiled", &["--export-map", "json"], &map, &twin);
        let millis = [0, 100, 101, 250, 260][seed as usize % 5];
        let ours = drawn(&map, millis);
        let apart = share_apart(&ours, &rasterized(&map, millis), if generator.is_translucent { 3 } else { 0 });
        if apart > 0.0 || drawn(&twin, millis) != ours {
            wrong.push((seed, apart, folder.keep()));
        }
    }
    assert_eq!(wrong, []);
}
