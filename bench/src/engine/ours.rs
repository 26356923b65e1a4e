//! Multiplane, through its public API.

use std::sync::Arc;
use std::time::Duration;

use multiplane::scene::{Layer, Tile, TileLayer, Tileset};
use multiplane::shape::{Gradient, Pattern};
use multiplane::text::Align;
use multiplane::{Canvas, Image, Paint, Plane, Size, Sprite};

use super::Engine;
use crate::buffer::Buffer;
use crate::options::Options;
use crate::scene::{BACKGROUND, Content, Filling, Map, MapLayer, Scene};

pub struct Multiplane<'a> {
    frame: Buffer,
    options: &'a Options,
    loaded: Loaded<'a>,
}

/// A scene as a program would hold it.
struct Loaded<'a> {
    scene: &'a Scene,
    sprites: Vec<Sprite>,
    layers: Vec<Layer>,
}

impl<'a> Multiplane<'a> {
    pub fn new(scene: &'a Scene, options: &'a Options) -> Self {
        let sprites: Vec<Sprite> = scene.pictures.iter().map(Sprite::new).collect();
        let layers = if let Content::Tiles(map) = &scene.content { layers(map, &sprites) } else { Vec::new() };
        Self { frame: Buffer::frame(scene.size, options), options, loaded: Loaded { scene, sprites, layers } }
    }
}

fn layers(map: &Map, sprites: &[Sprite]) -> Vec<Layer> {
    let tileset: Arc<Tileset> = Arc::new(sprites.iter().cloned().collect());
    let layer = |layer: &MapLayer| {
        let tile_at = |cell| map.picture(layer, cell).map(Tile::new);
        let tiles = TileLayer::from_fn(tileset.clone(), (map.cell, map.cell), (map.side, map.side), tile_at);
        Layer::new(tiles.expect("the map is within the limits")).with_parallax(layer.parallax)
    };
    map.layers.iter().map(layer).collect()
}

impl Engine for Multiplane<'_> {
    fn draw(&mut self, frame: usize) {
        let mut canvas = self.frame.canvas().with_simd(self.options.simd_level());
        if self.options.threads > 1 {
            canvas.in_parallel(|band| self.loaded.draw(band, frame));
        } else {
            self.loaded.draw(&mut canvas, frame);
        }
    }

    fn picture(&self) -> Image {
        self.frame.to_image()
    }
}

impl Loaded<'_> {
    fn draw(&self, canvas: &mut Canvas, frame: usize) {
        let (Scene { background, paint, mask, content, .. }, sprites) = (self.scene, &self.sprites[..]);
        let sprite = |picture: u32| &sprites[picture as usize];
        if let Some(color) = background.filter(|_| !matches!(content, Content::Batch(_))) {
            canvas.clear(color);
        }
        match content {
            Content::Batch(frames) => {
                let blits = frames[frame].iter().map(|it| (sprite(it.picture), it.place));
                match *background {
                    Some(color) => canvas.clear_and_blit_all(color, blits),
                    None => canvas.blit_all(blits),
                }
            }
            Content::Blits(frames) => {
                let blits = frames[frame].iter().map(|it| (sprite(it.picture), it.place));
                match mask {
                    Some(mask) => blits.for_each(|(sprite, at)| canvas.blit_masked(sprite, mask, at)),
                    None if *paint == Paint::DEFAULT => blits.for_each(|(sprite, at)| canvas.blit(sprite, at)),
                    None => blits.for_each(|(sprite, at)| canvas.draw(sprite, at, *paint)),
                }
            }
            Content::Text(pages) => canvas.text(&pages[frame].text, pages[frame].corner, Align::Left),
            Content::Tiles(map) => canvas.draw_layers(&self.layers, &map.cameras[frame], Duration::ZERO),
            Content::Transformed(frames) => {
                frames[frame].iter().for_each(|it| canvas.draw(sprite(it.picture), it.place, *paint));
            }
        }
    }
}

pub fn filler<'a>(filling: &Filling, size: Size, options: &'a Options) -> Box<dyn Engine + 'a> {
    fn with(plane: impl Plane + Sync + 'static) -> Box<dyn Fn(&mut Canvas) + Sync> {
        Box::new(move |canvas| canvas.fill(canvas.clip_rect(), &plane))
    }
    let fill = match *filling {
        Filling::Color(color) => Box::new(move |canvas: &mut Canvas| canvas.fill_rect(size, color)),
        Filling::Linear { from, to, colors } => with(Gradient::linear(from, to, colors)),
        Filling::Radial { center, radius, colors } => with(Gradient::radial(center, radius, colors)),
        Filling::Pattern(ref picture) => with(Pattern::new(Sprite::new(picture))),
    };
    let mut frame = Buffer::frame(size, options);
    frame.canvas().clear(BACKGROUND);
    Box::new(Filler { frame, options, fill })
}

struct Filler<'a> {
    frame: Buffer,
    options: &'a Options,
    fill: Box<dyn Fn(&mut Canvas) + Sync>,
}

impl Engine for Filler<'_> {
    fn draw(&mut self, _: usize) {
        self.frame.canvas().with_simd(self.options.simd_level()).in_parallel(&self.fill);
    }

    fn picture(&self) -> Image {
        self.frame.to_image()
    }
}
