//! Multiplane and its rivals, behind one interface.

use multiplane::Image;

use crate::options::Options;
use crate::race::OURS;
use crate::scene::Scene;

mod blend2d;
mod ffi;
mod ours;
mod pixman;
mod replay;
mod sdl;

/// One way of drawing one scene.
pub trait Engine {
    /// Draws one of the scene's frames, and returns when its pixels are in memory.
    fn draw(&mut self, frame: usize);

    /// The last frame drawn.
    fn picture(&self) -> Image;
}

pub struct Entrant<'a> {
    pub name: &'static str,
    pub engine: Box<dyn Engine + 'a>,
}

/// The ways that a rival has of drawing a scene: none if it cannot.
type Ways<'a> = Vec<Box<dyn Engine + 'a>>;

struct Rival {
    name: &'static str,
    absence: fn() -> Option<&'static str>,
    ways: for<'a> fn(&'a Scene, &'a Options) -> Ways<'a>,
}

const RIVALS: &[Rival] = &[blend2d::RIVAL, pixman::RIVAL, sdl::RIVAL];

/// Multiplane, then every way of each rival that is present and wanted.
pub fn entrants<'a>(scene: &'a Scene, options: &'a Options) -> Vec<Entrant<'a>> {
    let mut entrants = vec![Entrant { name: OURS, engine: Box::new(ours::Multiplane::new(scene, options)) }];
    for rival in wanted(options).filter(|rival| (rival.absence)().is_none()) {
        entrants.extend((rival.ways)(scene, options).into_iter().map(|engine| Entrant { name: rival.name, engine }));
    }
    entrants
}

/// A sentence for each wanted rival that could not be loaded.
pub fn absences(options: &Options) -> impl Iterator<Item = String> {
    wanted(options).filter_map(|rival| Some(format!("{} is absent: {}", rival.name, (rival.absence)()?)))
}

fn wanted(options: &Options) -> impl Iterator<Item = &'static Rival> {
    RIVALS.iter().filter(|rival| options.wants_rival(rival.name))
}
