//! Maps: loading them, and frames of large ones.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use base64::prelude::*;
use fastrand::Rng;
use flate2::{Compression, write::ZlibEncoder};
use multiplane::formats::map::Map;
use multiplane::scene::{Camera, Grid, Layer, Orientation, Stagger, Tile, TileLayer, Tileset};
use multiplane::{Canvas, Flip, Image, Point, Rect, Sampling, Size, Sprite};
use serde_json::json;

use crate::scene::art;
use crate::table::Table;

const CELL: Size = Size::new(16, 16);
const TILES: u32 = 64;
const ISOMETRIC: Orientation = Orientation::Isometric { rows: 0 };
const LARGE: u32 = 4096;

pub fn rows(table: &mut Table) {
    for size in table.options.frame_sizes() {
        frames(table, size);
    }
    loading(table);
}

/// One of the tiles, at random, but always the same for one cell.
fn id_at(cell: Point) -> u32 {
    Rng::with_seed(u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32)).u32(..TILES)
}

fn tileset() -> Tileset {
    let mut rng = Rng::with_seed(1);
    (0..TILES).map(|_| Sprite::from(art::solid(&mut rng, CELL))).collect()
}

/// The cells of a square of `side` round the origin, each with its tile.
fn square(side: u32) -> (Rect, impl Iterator<Item = (Point, Tile)>) {
    let extent = Rect::new(0, 0, 0, 0).inflated(side as i32 / 2);
    let cells = extent.rows().flat_map(move |y| extent.columns().map(move |x| Point { x, y }));
    (extent, cells.map(|cell| (cell, Tile::new(id_at(cell) as usize))))
}

fn dense(grid: impl Into<Grid>, side: u32, pose: impl Fn(Tile) -> Tile) -> Layer {
    let (extent, tiles) = square(side);
    let tiles = tiles.map(|(_, tile)| Some(pose(tile))).collect();
    Layer::new(TileLayer::from_tiles(tileset(), grid, extent, tiles).expect("every cell is there"))
}

fn endless(side: u32) -> Layer {
    let mut tiles = TileLayer::endless(tileset(), CELL);
    tiles.extend(square(side).1);
    Layer::new(tiles)
}

/// Frames of `layer` as `camera` circles the origin.
fn tour(layer: Layer, camera: Camera) -> impl FnMut(&mut Canvas) {
    let mut angle = 0.0_f64;
    move |canvas| {
        angle += 0.02;
        layer.draw(canvas, &camera.with_center((angle.sin() * 150.0, angle.cos() * 150.0)), Duration::ZERO);
    }
}

fn frames(table: &mut Table, size: Size) {
    let (level, plain) = (Camera::new(size), |side| dense(CELL, side, |tile| tile));
    let turned = level.with_zoom(1.37).with_rotation(0.3);
    let mut beside_small = |name: &str, layer: &dyn Fn(u32) -> Layer, camera: Camera| {
        table.row(name, size, |race| {
            // The small map just holds every view, and shows the same frames.
            let (mut frame, mut small) = (art::solid(&mut Rng::with_seed(2), size), tour(layer(160), camera));
            race.draws(size, tour(layer(LARGE), camera)).rival("small map", move || small(&mut frame.canvas())).run()
        });
    };
    beside_small("maps/4096-map", &plain, level);
    beside_small("maps/4096-map-turned", &plain, turned);
    beside_small("maps/4096-infinite", &endless, level);

    let mut beside_fill = |name: &str, layer: &dyn Fn() -> Layer, camera: Camera| {
        table.row(name, size, |race| race.draws(size, tour(layer(), camera)).beside_fill(size).run());
    };
    let flipped = |tile: Tile| {
        let [horizontal, vertical, diagonal] = [1, 2, 4].map(|bit| tile.index() & bit != 0);
        tile.with_flip(Flip { horizontal, vertical, diagonal })
    };
    let slanted = |orientation| dense(Grid::new(CELL, orientation), 512, |tile| tile);
    beside_fill("maps/zoomed-far-out", &|| plain(LARGE), level.with_zoom(0.03));
    beside_fill("maps/zoomed-far-out-smooth", &|| plain(LARGE), level.with_zoom(0.03).with_sampling(Sampling::Smooth));
    beside_fill("maps/zoomed-far-out-flipped", &|| dense(CELL, LARGE, flipped), level.with_zoom(0.03));
    beside_fill(
        "maps/zoomed-far-out-isometric",
        &|| dense(Grid::new(CELL, ISOMETRIC), LARGE, |tile| tile),
        level.with_zoom(0.06),
    );
    beside_fill("maps/zoomed-out", &|| plain(LARGE), level.with_zoom(0.25));
    beside_fill("maps/flipped-tiles", &|| dense(CELL, 160, flipped), level);
    beside_fill("maps/isometric", &|| slanted(ISOMETRIC), level);
    beside_fill("maps/hexagonal", &|| slanted(Orientation::Staggered { stagger: Stagger::OddRows, side: 8 }), level);
}

fn gids(size: Size) -> impl Iterator<Item = u32> {
    let extent = Rect::from(size);
    extent.rows().flat_map(move |y| extent.columns().map(move |x| 1 + id_at(Point { x, y })))
}

fn tmx(Size { width, height }: Size, data: &str) -> String {
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="{TILES}">
        <image source="tiles.png" width="128" height="128"/></tileset>
        <layer width="{width}" height="{height}">{data}</layer></map>"#
    )
}

fn zlib_tmx(size: Size) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(2));
    let words: Vec<u8> = gids(size).flat_map(u32::to_le_bytes).collect();
    let packed = encoder.write_all(&words).and_then(|()| encoder.finish()).expect("memory takes any write");
    tmx(size, &format!(r#"<data encoding="base64" compression="zlib">{}</data>"#, BASE64_STANDARD.encode(packed)))
}

pub fn csv_tmx(size: Size) -> String {
    let numbers: Vec<_> = gids(size).map(|gid| gid.to_string()).collect();
    tmx(size, &format!(r#"<data encoding="csv">{}</data>"#, numbers.join(",")))
}

fn tmj(size: Size) -> String {
    let Size { width, height } = size;
    let tileset = json!({"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "tiles.png"});
    let layer = json!({"type": "tilelayer", "width": width, "height": height, "data": gids(size).collect::<Vec<_>>()});
    json!({"width": width, "height": height, "tilewidth": 16, "tileheight": 16, "tilesets": [tileset], "layers": [layer]})
        .to_string()
}

/// The picture that the maps' files name.
pub fn tiles_png() -> Vec<u8> {
    let mut png = Vec::new();
    super::images::Art::Tiles.frame(Size::new(128, 128), 0).view().write_png(&mut png).expect("memory takes any write");
    png
}

/// A job that loads the map in `text`.
fn load(text: String) -> impl FnMut() -> Map {
    let png = tiles_png();
    move || Map::from_memory("map", &[("map", text.as_bytes()), ("tiles.png", &png)]).expect("the map is sound")
}

/// The same for the `tiled` crate, which leaves the tiles' picture to its user.
fn load_with_tiled(text: String) -> impl FnMut() -> (tiled::Map, Image) {
    let png = tiles_png();
    move || {
        let mut loader = tiled::Loader::with_reader(|_: &Path| io::Result::Ok(text.as_bytes()));
        (loader.load_tmx_map("map").expect("the map is sound"), Image::decode(&png).expect("the picture is sound"))
    }
}

fn loading(table: &mut Table) {
    for (name, text, side) in
        [("zlib", zlib_tmx as fn(Size) -> String, LARGE), ("zlib", zlib_tmx, 256), ("csv", csv_tmx, 256)]
    {
        let size = Size::new(side, side);
        table.row(&format!("maps/load-{name}"), format!("{size} cells"), |race| {
            let text = text(size);
            race.ours(load(text.clone())).rival("tiled", load_with_tiled(text)).run()
        });
    }
    for (name, text) in [("growth/load-csv", csv_tmx as fn(Size) -> String), ("growth/load-json", tmj)] {
        table.growth(name, "256x256 cells", |race, times| race.ours(load(text(Size::new(256, 256 * times)))).run());
    }
}
