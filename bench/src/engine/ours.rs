//! Multiplane, through its public API.

use multiplane::{Canvas, Image, Paint, Sprite};

use super::Engine;
use crate::buffer::Buffer;
use crate::options::Options;
use crate::scene::{Content, Scene};

pub struct Multiplane<'a> {
    frame: Buffer,
    options: &'a Options,
    loaded: Loaded<'a>,
}

/// A scene as a program would hold it.
struct Loaded<'a> {
    scene: &'a Scene,
    sprites: Vec<Sprite>,
}

impl<'a> Multiplane<'a> {
    pub fn new(scene: &'a Scene, options: &'a Options) -> Self {
        let sprites = scene.pictures.iter().map(Sprite::new).collect();
        Self { frame: Buffer::frame(scene.size, options), options, loaded: Loaded { scene, sprites } }
    }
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
        let (Scene { background, paint, content, .. }, sprites) = (self.scene, &self.sprites[..]);
        let sprite = |picture: u32| &sprites[picture as usize];
        if let Some(color) = background {
            canvas.clear(*color);
        }
        match content {
            Content::Batch(frames) => canvas.blit_all(frames[frame].iter().map(|it| (sprite(it.picture), it.place))),
            Content::Blits(frames) if *paint == Paint::DEFAULT => {
                frames[frame].iter().for_each(|it| canvas.blit(sprite(it.picture), it.place));
            }
            Content::Blits(frames) => {
                frames[frame].iter().for_each(|it| canvas.draw(sprite(it.picture), it.place, *paint));
            }
            Content::Transformed(frames) => {
                frames[frame].iter().for_each(|it| canvas.draw(sprite(it.picture), it.place, *paint));
            }
        }
    }
}
