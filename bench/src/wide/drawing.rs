//! Drawing beyond the headline set: single calls, paints, masks, flips, scaling and fills.

use fastrand::Rng;
use multiplane::{Blend, Color, Flip, Paint, Sampling, Size, Vec2};

use crate::headline::turned;
use crate::scene::{Filling, Scene, Stage, art};
use crate::table::Table;

const SMALL: Size = Size::new(640, 360);
const LARGE: Size = Size::new(1920, 1080);

pub fn rows(table: &mut Table) {
    let options = table.options;
    let mut row = |name: &str, size: Size, scene: &dyn Fn(Stage) -> Scene| {
        table.row(&format!("drawing/{name}"), size, |race| race.scene(&scene(Stage::new(size, options))));
    };
    row("lone-blit8", SMALL, &|stage| stage.lone_sprite(8));
    row("lone-blit32", SMALL, &|stage| stage.lone_sprite(32));
    for size in options.frame_sizes() {
        row("blit8", size, &|stage| stage.painted_sprites(art::blob, 8, Paint::DEFAULT));
        row("blit32", size, &|stage| stage.painted_sprites(art::blob, 32, Paint::DEFAULT));
        row("tint32", size, &|stage| stage.painted_sprites(art::blob, 32, Paint::tint(Color::hex(0xffa040))));
        row("fade32", size, &|stage| stage.painted_sprites(art::blob, 32, Paint::opacity(0.6)));
        row("add32", size, &|stage| stage.painted_sprites(art::soft_disc, 32, Paint::blend(Blend::Add)));
        row("mask64", size, &|stage| stage.masked_sprites(64));
        row("tiles-rot-free", size, &|stage| stage.tiles(|camera| turned(camera).with_snap(false)));
    }
    for blend in Blend::ALL.into_iter().filter(|&blend| blend != Blend::Over) {
        row(&format!("blend-{blend:?}").to_lowercase(), SMALL, &|stage| {
            stage.painted_sprites(art::soft_disc, 64, Paint::blend(blend))
        });
    }
    let diagonal = Flip { diagonal: true, ..Flip::NONE };
    for (name, flip) in [("horizontal", Flip::HORIZONTAL), ("vertical", Flip::VERTICAL), ("diagonal", diagonal)] {
        row(&format!("flip-{name}"), SMALL, &|stage| stage.flipped_sprites(32, flip));
    }
    for (suffix, sampling) in [("", Sampling::Nearest), ("-smooth", Sampling::Smooth)] {
        for side in [8, 128] {
            row(&format!("rot{side}{suffix}"), SMALL, &|stage| stage.turned_sprites(side, sampling));
        }
        for (verb, angle, picture) in [
            ("scale", 0.0, Size::new(320, 180)),
            ("scale", 0.0, Size::new(3200, 1800)),
            ("scale", 0.0, Size::new(4800, 2700)),
            ("turn", 0.4, LARGE),
        ] {
            row(&format!("{verb}-{picture}{suffix}"), LARGE, &|stage| stage.backdrop(picture, angle, sampling));
        }
    }

    for size in options.frame_sizes() {
        for (name, filling) in fillings(size) {
            table.row(&format!("drawing/{name}"), size, |race| race.filling(&filling, size));
        }
        table.row("drawing/scroll", size, |race| {
            race.draws(size, |canvas| canvas.copy_within(size, (-1, -1))).beside_fill(size).run()
        });
    }
}

fn fillings(size: Size) -> [(&'static str, Filling); 6] {
    const SOLID: &[Color] = &[Color::RED, Color::YELLOW, Color::BLUE];
    const FADING: &[Color] = &[Color::BLACK, Color::TRANSPARENT];
    let (from, corner) = (Vec2::ZERO, Vec2::from(size));
    [
        ("translucent-fill", Filling::Color(Color::RED.faded(0.5))),
        ("gradient-down", Filling::Linear { from, to: Vec2::new(0.0, corner.y), colors: SOLID }),
        ("gradient-slanted", Filling::Linear { from, to: corner, colors: SOLID }),
        ("gradient-fading", Filling::Linear { from, to: Vec2::new(corner.x, 0.0), colors: FADING }),
        ("gradient-radial", Filling::Radial { center: corner * 0.4, radius: corner.x / 2.0, colors: SOLID }),
        ("pattern", Filling::Pattern(art::solid(&mut Rng::with_seed(7), Size::new(24, 24)))),
    ]
}
