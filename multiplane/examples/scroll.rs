//! A layer of tiles, and a camera that the arrow keys move.

use std::error::Error;

use multiplane::scene::{Camera, Layer, Tile, TileLayer, Tileset};
use multiplane::screen::App;
use multiplane::text::Align;
use multiplane::{Color, Image};

/// Places in the sheet.
const EARTH: Tile = Tile::new(0);
const GRASS: Tile = Tile::new(1);
const FLOWERS: Tile = Tile::new(25);

fn main() -> Result<(), Box<dyn Error>> {
    let tileset = Tileset::sheet(&Image::decode(include_bytes!("assets/tiles.png"))?, (16, 16));
    let meadow = Layer::new(TileLayer::from_fn(tileset, (16, 16), (500, 40), |cell| {
        let surface = 7 + (cell.x / 3 % 8 - 4).abs();
        match cell.y - surface {
            -1 if cell.x % 5 == 0 => Some(FLOWERS),
            ..0 => None,
            0 => Some(GRASS),
            1.. => Some(EARTH),
        }
    })?);

    // Snapping scrolls by whole pixels, as pixel art wants.
    let mut camera = Camera::new((320, 180)).with_corner((400, 30)).with_snap(true);
    App::new("Scroll", (320, 180)).animate(move |canvas, input| {
        camera.center += input.arrows() * 150.0 * input.dt().as_secs_f64();

        canvas.clear(Color::hex(0x86c8f4));
        meadow.draw(canvas, &camera, input.time());
        canvas.text("Scroll with the arrows", (4, 4), Align::Left);
    })?;
    Ok(())
}
