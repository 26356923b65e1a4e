//! Animations, terminals and windows as screens.

use std::io;

use multiplane::screen::{HalfBlocks, Playback, RawFrames, Recorder, Scaling, Screen};
use multiplane::{Canvas, Image, Rate, Size};

use super::images::Art;
use crate::table::Table;

const FPS: Rate = Rate::per_second(50);
const SMALL: Size = Size::new(320, 180);
const MEDIUM: Size = Size::new(640, 360);
const FULL_HD: Size = Size::new(1920, 1080);

pub fn rows(table: &mut Table) {
    scaling(table);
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
            let frames = pan(art, SMALL);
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
            let frames = pan(Art::Tiles, SMALL);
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
            let (frames, mut blocks) = (pan(Art::Tiles, size), HalfBlocks::default());
            let mut frames = frames.iter().cycle();
            let next = || blocks.changes(frames.next().unwrap().view(), Size::new(200, 50)).len();
            race.ours(next).beside_fill(size).run()
        });
    }
}

fn pan(art: Art, size: Size) -> Vec<Image> {
    (0..10).map(|scroll| art.frame(size, scroll)).collect()
}
