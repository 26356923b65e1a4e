//! Multiplane and its rivals, behind one interface.

use multiplane::{Image, Size};

use crate::options::Options;
use crate::race::OURS;
use crate::scene::{Filling, Scene};

#[cfg(not(target_family = "wasm"))]
mod blend2d;
mod conversion;
#[cfg(not(target_family = "wasm"))]
mod ffi;
#[cfg(feature = "system")]
pub mod freetype;
mod layers;
mod ours;
#[cfg(not(target_family = "wasm"))]
mod pixman;
mod replay;
#[cfg(not(target_family = "wasm"))]
mod sdl;
#[cfg(feature = "rust-rivals")]
mod tiny_skia;
#[cfg(feature = "rust-rivals")]
mod vello;

pub use conversion::{Conversion, Converter, Format};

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
    converter: fn(Conversion) -> Option<Converter>,
    filler: fn(&Filling, Size, &Options) -> Option<Box<dyn Engine>>,
    decoder: Option<Decoder>,
}

/// Decodes an image file to premultiplied pixels, and says whether it could.
type Decoder = fn(&[u8]) -> bool;

impl Rival {
    /// A rival that is always present, and only draws scenes.
    const fn new(name: &'static str, ways: for<'a> fn(&'a Scene, &'a Options) -> Ways<'a>) -> Self {
        Self { name, absence: || None, ways, converter: |_| None, filler: |_, _, _| None, decoder: None }
    }

    fn is_present(&self) -> bool {
        (self.absence)().is_none()
    }
}

const RIVALS: &[Rival] = &[
    #[cfg(not(target_family = "wasm"))]
    blend2d::RIVAL,
    #[cfg(not(target_family = "wasm"))]
    pixman::RIVAL,
    #[cfg(not(target_family = "wasm"))]
    sdl::RIVAL,
    #[cfg(feature = "rust-rivals")]
    vello::RIVAL,
    #[cfg(feature = "rust-rivals")]
    tiny_skia::RIVAL,
];

pub fn ours<'a>(scene: &'a Scene, options: &'a Options) -> Entrant<'a> {
    Entrant { name: OURS, engine: Box::new(ours::Multiplane::new(scene, options)) }
}

/// Every way of each rival that is wanted and present.
pub fn rivals<'a>(scene: &'a Scene, options: &'a Options) -> impl Iterator<Item = Entrant<'a>> {
    wanted(options)
        .filter(|rival| rival.is_present())
        .flat_map(|rival| (rival.ways)(scene, options).into_iter().map(|engine| Entrant { name: rival.name, engine }))
}

/// Multiplane, and then the rivals that can fill a frame of `size` in that way.
pub fn fillers<'a>(filling: &Filling, size: Size, options: &'a Options) -> Vec<Entrant<'a>> {
    let ours = Entrant { name: OURS, engine: ours::filler(filling, size, options) };
    let present = wanted(options).filter(|rival| rival.is_present());
    let rivals =
        present.filter_map(|rival| Some(Entrant { name: rival.name, engine: (rival.filler)(filling, size, options)? }));
    [ours].into_iter().chain(rivals).collect()
}

/// The rivals that decode image files, by name.
#[cfg_attr(not(feature = "wide"), expect(dead_code, reason = "the core reads no files"))]
pub fn decoders() -> impl Iterator<Item = (&'static str, Decoder)> {
    RIVALS.iter().filter(|rival| rival.is_present()).filter_map(|rival| Some((rival.name, rival.decoder?)))
}

/// The rivals that can make a conversion, by name.
pub fn converters(conversion: Conversion) -> impl Iterator<Item = (&'static str, Converter)> {
    let present = RIVALS.iter().filter(|rival| rival.is_present());
    present.filter_map(move |rival| Some((rival.name, (rival.converter)(conversion)?)))
}

/// A sentence for each wanted rival that could not be loaded.
pub fn absences(options: &Options) -> impl Iterator<Item = String> {
    wanted(options).filter_map(|rival| Some(format!("{} is absent: {}", rival.name, (rival.absence)()?)))
}

fn wanted(options: &Options) -> impl Iterator<Item = &'static Rival> {
    RIVALS.iter().filter(|rival| options.wants_rival(rival.name))
}
