//! Parallax layers of tiles.

use std::array;

use multiplane::scene::Camera;
use multiplane::{Paint, Point, Size, Vec2};

use super::{Content, PICTURES, Scene, Stage, art};

/// The parallax factor of each layer, and the share of its cells that hold a tile.
const LAYERS: [(f64, f64); 4] = [(0.25, 1.0), (0.5, 0.6), (0.75, 0.45), (1.0, 0.3)];
/// The pictures from this one on are cut-outs.
const FIRST_CUTOUT: u32 = PICTURES * 7 / 10;

pub struct Map {
    /// The side of a cell, in pixels.
    pub cell: u32,
    /// The side of every layer, in cells. No camera sees past an edge.
    pub side: u32,
    /// From back to front. The first has no holes.
    pub layers: Vec<MapLayer>,
    pub cameras: [Camera; super::FRAMES],
}

pub struct MapLayer {
    pub parallax: f64,
    /// Indices of the scene's pictures, row after row.
    cells: Vec<Option<u8>>,
}

impl Map {
    pub fn picture(&self, layer: &MapLayer, cell: Point) -> Option<usize> {
        layer.cells[cell.y as usize * self.side as usize + cell.x as usize].map(usize::from)
    }
}

impl Stage<'_> {
    /// Four layers of tiles, seen through a snapping camera as `aim` changes it.
    pub fn tiles(mut self, aim: impl Fn(Camera) -> Camera) -> Scene {
        let (cell, rng) = (self.options.side(16), &mut self.rng);
        let picture =
            |index| if index < FIRST_CUTOUT { art::solid(rng, Size::new(cell, cell)) } else { art::blob(rng, cell) };
        let pictures = (0..PICTURES).map(picture).collect();

        let reach = Vec2::from(self.size).length() / 2.0 + 256.0;
        let start = Vec2::splat(reach / LAYERS[0].0);
        let cameras: [Camera; _] = array::from_fn(|frame| {
            let center = start + Vec2::new(29.3, 17.9) * frame as f64;
            let camera = aim(Camera::new(self.size).with_center(center).with_snap(true));
            camera.with_rotation(camera.rotation * (1.0 + 0.002 * frame as f64))
        });

        let side = (start.x + reach) as u32 / cell + 1;
        let layers = LAYERS.map(|(parallax, filled)| {
            let choice = if filled < 1.0 { PICTURES } else { FIRST_CUTOUT };
            let cells = (0..side * side).map(|_| (rng.f64() < filled).then(|| rng.u32(..choice) as u8)).collect();
            MapLayer { parallax, cells }
        });
        let content = Content::Tiles(Box::new(Map { cell, side, layers: layers.into(), cameras }));
        Scene { background: None, ..Scene::new(self.size, pictures, Paint::DEFAULT, content) }
    }
}
