//! A rival's best way with tile layers: compose what is seen of them flat, and transform that once.

use multiplane::scene::{Camera, Region, View};
use multiplane::{Color, Paint, Point, Rect, Size, Transform, Vec2};

use super::replay::{Picture, Surface, Usage};
use crate::buffer::Buffer;
use crate::scene::{Map, MapLayer};

/// The pixels that a filter may read beyond what is seen.
const MARGIN: f64 = 2.0;

/// The surfaces that layers are composed on.
pub struct Flats<S> {
    /// For the first layer, and those that share its pixel grid.
    opaque: S,
    /// For each other layer in turn.
    sparse: S,
}

impl<S: Surface> Flats<S> {
    pub fn new(way: S::Way, map: &Map) -> Self {
        let seen = map.cameras.iter().map(|camera| camera.region().bounds().size()).fold(Vec2::ZERO, Vec2::max);
        let [width, height] = [seen.x, seen.y].map(|side| (side + 2.0 * MARGIN) as u32 + 3);
        let paint = Paint { sampling: map.cameras[0].sampling, ..Paint::DEFAULT };
        // Rows of whole cache lines.
        let pixels = || Buffer::tight(Size::new(width.next_multiple_of(16), height));
        let flat = |opaque| S::new(way, pixels(), &Usage { target: true, opaque, paint, mask: None });
        Self { opaque: flat(true), sparse: flat(false) }
    }

    pub fn draw(&mut self, frame: &mut S, map: &Map, tiles: &[Picture<S>], camera: &Camera) {
        let view = |layer: &MapLayer| camera.view(layer.parallax).expect("flat zoom hides no layer");
        if camera.snap && camera.transform().is_translation() {
            for layer in &map.layers {
                compose(frame, map, layer, tiles, view(layer).region(), view(layer).to_layer((0, 0)).pixel());
            }
            return;
        }
        // Snapped layers all share one pixel grid.
        for (index, run) in map.layers.chunks(if camera.snap { map.layers.len() } else { 1 }).enumerate() {
            let flat = if index == 0 { &mut self.opaque } else { &mut self.sparse };
            if index > 0 {
                flat.clear(Color::TRANSPARENT);
            }
            let first = view(&run[0]);
            let corner = needed(&first).bounds().pixels().corner();
            for layer in run {
                let shift = (view(layer).region().center() - first.region().center()).snapped().pixel();
                compose(flat, map, layer, tiles, needed(&view(layer)), corner + shift);
            }
            flat.finish();
            frame.draw(flat, first.transform() * Transform::translate(corner));
            frame.finish();
        }
    }
}

fn needed(view: &View) -> Region {
    view.region().inflated(MARGIN)
}

/// Blits the tiles that touch `region`, with the layer's pixel `corner` at the target's (0, 0).
fn compose<S: Surface>(
    target: &mut S,
    map: &Map,
    layer: &MapLayer,
    tiles: &[Picture<S>],
    region: Region,
    corner: Point,
) {
    let (area, side) = (region.bounds().pixels(), map.cell as i32);
    let columns = area.x / side..=(area.right() - 1) / side;
    for y in area.y / side..=(area.bottom() - 1) / side {
        let seen = |x: &i32| region.overlaps(Rect::new(x * side, y * side, map.cell, map.cell));
        let Some((first, last)) = columns.clone().find(seen).zip(columns.clone().rfind(seen)) else { continue };
        for x in first..last + 1 {
            if let Some(picture) = map.picture(layer, Point::new(x, y)) {
                tiles[picture].blit_on(target, Point::new(x * side - corner.x, y * side - corner.y));
            }
        }
    }
}
