//! Tiled and LDtk maps.

#![cfg(feature = "maps")]

#[path = "../support/mod.rs"]
mod support;

mod bad_input;
mod generator;
mod ldtk;
mod model;
mod oracle;
mod tiled;

use std::path::{Path, PathBuf};
use std::time::Duration;

use multiplane::Image;
use multiplane::formats::Error;
use multiplane::formats::map::{Loader, Map};

/// Four 2x2 tiles: red, green, blue, and one with four colours.
const SHEET: &str = "rrggbbrg rrggbbbk";
const TILESET: &str =
    r#"<tileset firstgid="1" name="four" tilewidth="2" tileheight="2"><image source="sheet.png"/></tileset>"#;

fn png(art: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    support::picture(art).view().write_png(&mut bytes).unwrap();
    bytes
}

/// A map of 2x1 cells of 2x2 pixels with [`TILESET`]. `body` starts on line 3.
fn tmx(attributes: &str, body: &str) -> String {
    format!("<map width=\"2\" height=\"1\" tilewidth=\"2\" tileheight=\"2\" {attributes}>\n{TILESET}\n{body}\n</map>")
}

fn csv_layer(attributes: &str, cells: &str) -> String {
    format!(r#"<layer width="2" height="1" {attributes}><data encoding="csv">{cells}</data></layer>"#)
}

/// Loads `text` as `map`, beside `sheet.png` and some more files.
fn try_load_with(loader: &Loader, text: &str, more: &[(&str, &[u8])]) -> Result<Map, Error> {
    loader.load_from_memory("map", &[&[("map", text.as_bytes()), ("sheet.png", &png(SHEET))], more].concat())
}

fn try_load(text: &str) -> Result<Map, Error> {
    try_load_with(&Loader::new(), text, &[])
}

#[track_caller]
fn load(text: &str) -> Map {
    try_load(text).unwrap()
}

fn whole(map: &Map) -> Image {
    map.to_image(Duration::ZERO).unwrap()
}

/// The files with one of these extensions, in and below `folder`.
fn files_in(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in std::fs::read_dir(folder).expect("the corpus").map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files.extend(files_in(&path, extensions));
        } else if path.extension().is_some_and(|own| extensions.iter().any(|wanted| own == *wanted)) {
            files.push(path);
        }
    }
    files.sort();
    files
}
