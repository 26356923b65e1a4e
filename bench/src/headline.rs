//! The workloads that the headline is the mean of.

use multiplane::Sampling::{Nearest, Smooth};
use multiplane::scene::Camera;

use crate::scene::{Scene, Stage, art};
use crate::table::Table;

struct Workload(&'static str, fn(Stage) -> Scene);

const WORKLOADS: &[Workload] = &[
    Workload("cut8", |stage| stage.sprites(art::blob, 8)),
    Workload("cut16", |stage| stage.sprites(art::blob, 16)),
    Workload("cut32", |stage| stage.sprites(art::blob, 32)),
    Workload("cut64", |stage| stage.sprites(art::blob, 64)),
    Workload("soft32", |stage| stage.sprites(art::soft_disc, 32)),
    Workload("soft256", |stage| stage.sprites(art::soft_disc, 256)),
    Workload("rot32", |stage| stage.turned_sprites(32, Nearest)),
    Workload("rot32-smooth", |stage| stage.turned_sprites(32, Smooth)),
    Workload("text", |stage| stage.text()),
    Workload("tiles", |stage| stage.tiles(|camera| camera)),
    Workload("tiles-x3", |stage| stage.tiles(|camera| camera.with_zoom(3.0))),
    Workload("tiles-rot", |stage| stage.tiles(turned)),
    Workload("tiles-rot-smooth", |stage| stage.tiles(|camera| turned(camera).with_sampling(Smooth))),
];

pub fn turned(camera: Camera) -> Camera {
    camera.with_zoom(1.37).with_rotation(0.3)
}

pub fn rows(table: &mut Table) {
    let options = table.options;
    for size in options.frame_sizes() {
        for Workload(name, scene) in WORKLOADS {
            table.row(name, size, |race| race.scene(&scene(Stage::new(size, options))));
        }
    }
}
