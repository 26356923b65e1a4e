//! Pixels to and from other formats.

use std::hint::black_box;

use bytemuck::{cast_slice, cast_slice_mut};
use fastrand::Rng;
use multiplane::{Image, ImageView, Size, SizeError};

use crate::engine::{self, Conversion, Format};
use crate::race::{Outcome, Race};
use crate::scene::art;
use crate::table::Table;

const SIZES: [Size; 2] = [Size::new(1920, 1080), Size::new(320, 180)];
const KINDS: [(&str, Format, bool); 4] = [
    ("rgba8", Format::Rgba8, true),
    ("rgba8-translucent", Format::Rgba8, false),
    ("rgb8", Format::Rgb8, true),
    ("rgb565", Format::Rgb565, true),
];

pub fn rows(table: &mut Table) {
    let seed = table.options.seed;
    for size in SIZES {
        for (name, format, opaque) in KINDS {
            let picture = || if opaque { art::solid } else { art::soft_ellipse }(&mut Rng::with_seed(seed), size);
            let out = Conversion { from: Format::Pixels, to: format, opaque, size };
            table.row(&format!("convert/to-{name}"), size, |race| race_out(race, &picture(), out));
            table.row(&format!("convert/from-{name}"), size, |race| {
                let mut words = vec![0; out.words(format)];
                write(picture().view(), format, &mut words).expect("the buffer was made to fit");
                race_in(race, &words, Conversion { from: format, to: Format::Pixels, ..out })
            });
        }
    }
}

fn race_out<'a>(race: Race<'a>, picture: &'a Image, conversion: Conversion) -> Outcome {
    let buffer = || vec![0; conversion.words(conversion.to)];
    let (view, mut words) = (if conversion.opaque { picture.view().opaque() } else { picture.view() }, buffer());
    let mut race = race.ours(move || write(view, conversion.to, black_box(&mut words)));
    for (name, mut convert) in engine::converters(conversion) {
        let mut words = buffer();
        race = race.rival(name, move || convert(picture.pixels(), &mut words));
    }
    race.run()
}

/// Multiplane makes a new image, so the rivals allocate theirs too.
fn race_in<'a>(race: Race<'a>, words: &'a [u32], conversion: Conversion) -> Outcome {
    let mut race = race.ours(move || read(words, conversion.from, conversion.size));
    for (name, mut convert) in engine::converters(conversion) {
        race = race.rival(name, move || {
            let mut pixels = vec![0; conversion.words(Format::Pixels)];
            convert(words, &mut pixels);
            pixels
        });
    }
    race.run()
}

fn write(picture: ImageView, format: Format, words: &mut [u32]) -> Result<(), SizeError> {
    match format {
        Format::Rgb8 => picture.write_rgb8(cast_slice_mut(words)),
        Format::Rgb565 => picture.write_rgb565(cast_slice_mut(words)),
        _ => picture.write_rgba8(cast_slice_mut(words)),
    }
}

fn read(words: &[u32], format: Format, Size { width, height }: Size) -> Result<Image, SizeError> {
    match format {
        Format::Rgb8 => Image::from_rgb8(cast_slice(words), width, height),
        Format::Rgb565 => Image::from_rgb565(cast_slice(words), width, height),
        _ => Image::from_rgba8(cast_slice(words), width, height),
    }
}
