//! Files, terminals and windows as screens.

use std::io;

use multiplane::screen::{HalfBlocks, Playback, RawFrames, Recorder, Scaling, Screen};
use multiplane::{Canvas, Color, Image, Rate, Size, Sprite};

use crate::table::Table;

const FPS: Rate = Rate::per_second(50);
const SMALL: Size = Size::new(320, 180);
const MEDIUM: Size = Size::new(640, 360);
const FULL_HD: Size = Size::new(1920, 1080);

pub fn rows(table: &mut Table) {
    scaling(table);
    stills(table);
    animations(table);
    streams(table);
}

fn scaling(table: &mut Table) {
    let cases = [
        ("screens/window-x6", Scaling::Integer, SMALL, FULL_HD),
        ("screens/window-x3", Scaling::Integer, MEDIUM, FULL_HD),
        ("screens/window-fit", Scaling::Fit, SMALL, Size::new(1366, 768)),
    ];
    for (name, scaling, frame, window) in cases {
        table.row(name, window, |race| {
            let (frame, placement) = (Art::Tiles.frame(frame, 0), scaling.place(frame, window));
            race.draws(window, |canvas| placement.draw(canvas, frame.view())).beside_fill(window).run()
        });
    }
}

fn stills(table: &mut Table) {
    for (name, art) in [("screens/png-tiles", Art::Tiles), ("screens/png-smooth", Art::Smooth)] {
        for size in [MEDIUM, FULL_HD] {
            table.row(name, size, |race| {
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
    }
    for (name, art) in [("screens/load-png-tiles", Art::Tiles), ("screens/load-png-smooth", Art::Smooth)] {
        table.row(name, MEDIUM, |race| {
            let mut bytes = Vec::new();
            art.frame(MEDIUM, 0).view().write_png(&mut bytes).unwrap();
            race.ours(|| Image::decode(&bytes).unwrap()).beside_fill(MEDIUM).run()
        });
    }
}

fn animations(table: &mut Table) {
    let folder = tempfile::tempdir().unwrap();
    let record = |name: &str, frames: &[Image], count: usize| {
        let mut recorder = Recorder::create(folder.path().join(name), FPS).unwrap();
        let draw = |canvas: &mut Canvas, frame: u64| canvas.blit(&frames[frame as usize % frames.len()], (0, 0));
        let playback = Playback::new(frames[0].size(), FPS).frames(count as u64);
        playback.play(&mut recorder, |canvas, moment| draw(canvas, moment.frame)).unwrap();
    };
    for (name, art) in [("screens/gif-tiles", Art::Tiles), ("screens/gif-smooth", Art::Smooth)] {
        table.row(name, format!("10 of {SMALL}"), |race| {
            let frames = art.pan(SMALL);
            let rival = || {
                let (width, height) = (SMALL.width as u16, SMALL.height as u16);
                let mut encoder = gif::Encoder::new(io::sink(), width, height, &[]).unwrap();
                for mut rgba in frames.iter().map(|frame| frame.view().to_rgba8()) {
                    encoder.write_frame(&gif::Frame::from_rgba_speed(width, height, &mut rgba, 10)).unwrap();
                }
            };
            race.ours(|| record("a.gif", &frames, 10)).rival("gif", rival).run()
        });
    }
    for (name, file) in [("screens/gif-frames", "a.gif"), ("screens/apng-frames", "a.apng")] {
        table.growth(name, format!("10 of {SMALL}"), |race, times| {
            let frames = Art::Tiles.pan(SMALL);
            race.ours(|| record(file, &frames, 10 * times as usize)).run()
        });
    }
}

fn streams(table: &mut Table) {
    table.row("screens/raw", FULL_HD, |race| {
        let (frame, mut screen) = (Art::Tiles.frame(FULL_HD, 0), RawFrames::new(io::sink()));
        race.ours(|| screen.show(frame.view()).unwrap()).beside_fill(FULL_HD).run()
    });
    for size in [Size::new(96, 8), MEDIUM] {
        table.row("screens/terminal", size, |race| {
            let (frames, mut blocks) = (Art::Tiles.pan(size), HalfBlocks::default());
            let mut frames = frames.iter().cycle();
            let next = || blocks.changes(frames.next().unwrap().view(), Size::new(200, 50)).len();
            race.ours(next).beside_fill(size).run()
        });
    }
}

#[derive(Clone, Copy)]
enum Art {
    /// Pixel art: 40 tiles of 64 colours.
    Tiles,
    /// Like a photograph: gradients with a little noise.
    Smooth,
}

impl Art {
    fn pan(self, size: Size) -> Vec<Image> {
        (0..10).map(|scroll| self.frame(size, scroll)).collect()
    }

    fn frame(self, size: Size, scroll: i32) -> Image {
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
