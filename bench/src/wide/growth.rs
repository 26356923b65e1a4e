//! How drawing grows with the pixels, sprites, glyphs and cells of a frame.

use multiplane::{Sampling, Size};

use crate::headline::turned;
use crate::scene::{Scene, Stage, art};
use crate::table::Table;

const USUAL: Size = Size::new(640, 360);

pub fn rows(table: &mut Table) {
    let options = table.options;
    // A frame of ten times the area holds ten times as much.
    let mut on_larger_frames = |name: &str, scene: fn(Stage) -> Scene| {
        table.growth(&format!("growth/{name}"), USUAL, |race, times| {
            let [width, height] = [USUAL.width, USUAL.height].map(|side| f64::from(side) * f64::from(times).sqrt());
            race.alone(&scene(Stage::new(Size::new(width as u32, height as u32), options)))
        });
    };
    on_larger_frames("pixels", |stage| stage.backdrop(Size::new(320, 180), 0.0, Sampling::Nearest));
    on_larger_frames("sprites", |stage| stage.sprites(art::blob, 16));
    on_larger_frames("turned-sprites", |stage| stage.turned_sprites(32, Sampling::Nearest));
    on_larger_frames("glyphs", |stage| stage.text());
    on_larger_frames("cells", |stage| stage.tiles(|camera| camera));
    on_larger_frames("turned-cells", |stage| stage.tiles(turned));
    table.growth("growth/crowd", "2,700 sprites", |race, times| {
        race.alone(&Stage::new(USUAL, options).crowd(art::blob, 16, 3 * u64::from(times)))
    });
}
