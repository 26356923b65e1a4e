//! Image files, in and out.

use std::io::{self, Cursor};

use image::{ImageFormat, RgbImage};
use multiplane::{Color, Image, Size, Sprite};

use crate::engine;
use crate::table::Table;

pub fn rows(table: &mut Table) {
    for size in table.options.frame_sizes() {
        for (name, art) in [("tiles", Art::Tiles), ("smooth", Art::Smooth)] {
            table.row(&format!("images/save-png-{name}"), size, |race| {
                let frame = art.frame(size, 0);
                let rgba = frame.view().to_rgba8();
                let rival = || {
                    let mut encoder = png::Encoder::new(io::sink(), size.width, size.height);
                    encoder.set_color(png::ColorType::Rgba);
                    encoder.write_header().unwrap().write_image_data(&rgba).unwrap();
                };
                race.ours(|| frame.view().write_png(io::sink()).unwrap()).rival("png", rival).run()
            });
        }
        let files = [
            ("png-tiles", Art::Tiles, ImageFormat::Png),
            ("png-smooth", Art::Smooth, ImageFormat::Png),
            ("jpeg", Art::Smooth, ImageFormat::Jpeg),
            ("gif", Art::Tiles, ImageFormat::Gif),
            ("bmp", Art::Tiles, ImageFormat::Bmp),
        ];
        for (name, art, format) in files {
            table.row(&format!("images/load-{name}"), size, |race| {
                let file = encode(&art.frame(size, 0), format);
                let mut race = race.ours(|| Image::decode(&file).unwrap()).beside_fill(size);
                for (name, decode) in engine::decoders().filter(|(_, decode)| decode(&file)) {
                    race = race.rival(name, {
                        let file = &file;
                        move || decode(file)
                    });
                }
                race.run()
            });
        }
    }
}

fn encode(picture: &Image, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    if format == ImageFormat::Png {
        picture.view().write_png(&mut file).unwrap();
    } else {
        let mut rgb = RgbImage::new(picture.width(), picture.height());
        picture.view().write_rgb8(&mut rgb).unwrap();
        rgb.write_to(&mut file, format).unwrap();
    }
    file.into_inner()
}

#[derive(Clone, Copy)]
pub enum Art {
    /// Pixel art: 40 tiles of 64 colours.
    Tiles,
    /// Like a photograph: gradients with a little noise.
    Smooth,
}

impl Art {
    pub fn frame(self, size: Size, scroll: i32) -> Image {
        let mut random = fastrand::Rng::with_seed(7);
        match self {
            Self::Smooth => {
                let mut channel = |phase: i32| (120.0 + 100.0 * (phase as f32 / 90.0).sin()) as u8 + random.u8(..4);
                let mut color = |x: i32, y: i32| Color::rgb(channel(x), channel(y), channel(x + y));
                Image::from_fn(size.width, size.height, |at| color(at.x + scroll, at.y)).unwrap()
            }
            Self::Tiles => {
                let palette: Vec<_> = (0..64).map(|_| Color::hex(random.u32(..))).collect();
                let mut tile = |first: usize| Image::from_fn(16, 16, |_| palette[first + random.usize(..4)]).unwrap();
                let tiles: Vec<_> = (0..40).map(|index| Sprite::from(tile(index * 3 / 2))).collect();
                let mut frame = Image::new(size.width, size.height).unwrap();
                for y in (0..size.height as i32).step_by(16) {
                    for x in (0..size.width as i32 + 16).step_by(16) {
                        frame.canvas().blit(&tiles[random.usize(..tiles.len())], (x - scroll, y));
                    }
                }
                frame
            }
        }
    }
}
