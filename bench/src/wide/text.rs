//! Text layout and drawing.

use std::time::Duration;

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, ascii};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude as eg;
use embedded_graphics::prelude::{Drawable, RgbColor};
use embedded_graphics::text::{Baseline, Text};
use multiplane::filter::Halo;
use multiplane::text::{Align, FONT_8X8, Font, FontStyle, Glyph, Layout, PackedFont, Rgba8Frame, TextStyle};
use multiplane::{Color, Paint, Size};

use super::game::shapes::PlainFrame;
use crate::table::Table;

const FRAME: Size = Size::new(640, 360);

pub fn rows(table: &mut Table) {
    one_bit(table, "text/1-bit-6x10", &ascii::FONT_6X10);
    one_bit(table, "text/1-bit-8x13", &ascii::FONT_8X13);
    one_bit(table, "text/1-bit-10x20", &ascii::FONT_10X20);
    look_up(table);
    debug(table);
    paragraphs(table);
    markup(table);
}

/// A frame full of one of embedded-graphics' own fonts, drawn by both.
fn one_bit(table: &mut Table, workload: &str, theirs: &MonoFont) {
    table.row(workload, FRAME, |race| {
        let eg::Size { width, height } = theirs.character_size;
        let cells = repacked(theirs);
        let ours = PackedFont::new(width as u8, height as u8, ' ', &cells);
        let (text, style) = (screenful(FRAME.width / width, FRAME.height / height), TextStyle::new(&ours));
        let text_of_theirs =
            Text::with_baseline(&text, eg::Point::zero(), MonoTextStyle::new(theirs, Rgb888::WHITE), Baseline::Top);

        let (mut ours, mut frame) = (PlainFrame::new().0, PlainFrame::new());
        ours.canvas().write(&text, (0, 0), &style);
        let Ok(_) = text_of_theirs.draw(&mut frame);
        assert!(ours == frame.0, "the two draw different pictures");

        race.draws(FRAME, |canvas| canvas.write(&text, (0, 0), &style))
            .rival("embedded-graphics", || text_of_theirs.draw(&mut frame))
            .run()
    });
}

fn look_up(table: &mut Table) {
    table.growth("text/look-up-1000", "4000 glyphs", |race, times| {
        let (mut font, codes) = (Font::default(), 0x100..0x100 + 4000 * times);
        for character in codes.clone().filter_map(char::from_u32) {
            font.insert(character, Glyph::blank(8)).expect("the font is within the limits");
        }
        let mut random = fastrand::Rng::with_seed(1);
        let wanted: Vec<char> = (0..1000).filter_map(|_| char::from_u32(random.u32(codes.clone()))).collect();
        race.ours(|| {
            wanted.iter().filter_map(|&character| font.glyph(character)).map(|glyph| glyph.advance).sum::<i32>()
        })
        .run()
    });
}

fn debug(table: &mut Table) {
    table.row("text/debug-label", "6 glyphs", |race| {
        race.draws(FRAME, |canvas| canvas.text("60 fps", (639, 0), Align::Right)).run()
    });
    table.row("text/debug-rgba8", FRAME, |race| {
        let (text, mut bytes) = (screenful(FRAME.width / 8, FRAME.height / 13), vec![255; FRAME.area() as usize * 4]);
        let mut frame = Rgba8Frame::new(&mut bytes, FRAME.width, FRAME.height).expect("the buffer fits");
        race.ours(|| frame.text(&text, (0, 0), Align::Left)).beside_fill(FRAME).run()
    });
}

fn paragraphs(table: &mut Table) {
    let plain = FONT_8X8.to_font().expect("the font is small");
    let outlined = plain.styled(&FontStyle { outline: Some(Halo::outline(Color::BLACK, 1)), ..FontStyle::PLAIN });
    let outlined = outlined.expect("the font is small");
    for (workload, style) in [
        ("text/wrapped", TextStyle::new(&plain)),
        ("text/wrapped-centered", TextStyle::new(&plain).with_align(Align::Center)),
        ("text/wrapped-outlined", TextStyle::new(&outlined).with_color(Color::YELLOW)),
        ("text/wrapped-x3", TextStyle::new(&plain).with_scale(3)),
    ] {
        table.row(workload, FRAME, |race| {
            let (text, style) = (prose(540 / usize::from(style.scale).pow(2)).join(" "), style.with_wrap(FRAME.width));
            race.draws(FRAME, |canvas| canvas.write(&text, style.anchor(FRAME), &style)).beside_fill(FRAME).run()
        });
    }
    table.row("text/label", "10 glyphs", |race| {
        race.draws(FRAME, |canvas| canvas.write("SCORE 1200", (8, 8), &TextStyle::new(&FONT_8X8))).run()
    });
}

fn markup(table: &mut Table) {
    let style = TextStyle::new(&FONT_8X8).with_wrap(FRAME.width);
    table.growth("text/markup-lay-out", "540 words", |race, times| {
        let (source, mut layout) = (marked_up(540 * times as usize), Layout::default());
        race.ours(|| layout.set_markup(&source, &style)).run()
    });
    // Only a frame's worth shows, so the time should not grow.
    table.growth("text/markup-draw", "540 words", |race, times| {
        let layout = Layout::markup(&marked_up(540 * times as usize), &style).expect("the markup is sound");
        let mut time = Duration::ZERO;
        race.draws(FRAME, |canvas| {
            time += Duration::from_millis(16);
            canvas.draw_plane(&layout.at(time), (0, 0), Paint::DEFAULT);
        })
        .beside_fill(FRAME)
        .run()
    });
}

/// Seeded words of 2 to 8 letters.
fn prose(words: usize) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..words).map(|_| (0..random.usize(2..=8)).map(|_| random.lowercase()).collect()).collect()
}

/// Prose in which every fourth word has a tag.
fn marked_up(words: usize) -> String {
    let tags = ["color=#f80", "wave", "link=here", "shake"];
    let tagged = prose(words).into_iter().enumerate().map(|(index, word)| match index % 4 {
        0 => format!("[{}]{word}[/] ", tags[index / 4 % tags.len()]),
        _ => word + " ",
    });
    tagged.collect()
}

/// Lines of seeded printable ASCII.
fn screenful(columns: u32, lines: u32) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    (0..lines).map(|_| (0..columns).map(|_| random.char(' '..='~')).chain(['\n']).collect::<String>()).collect()
}

/// The printable ASCII of an embedded-graphics font, as the cells of a [`PackedFont`].
fn repacked(font: &MonoFont) -> Vec<u8> {
    let eg::Size { width, height } = font.character_size;
    let per_row = eg::OriginDimensions::size(&font.image).width / width;
    let mut cells = Vec::new();
    for index in (' '..='~').map(|character| font.glyph_mapping.index(character) as u32) {
        let (left, top) = (index % per_row * width, index / per_row * height);
        for y in top..top + height {
            let is_set =
                |x: u32| font.image.pixel(eg::Point::new((left + x) as i32, y as i32)).is_some_and(|bit| bit.is_on());
            let row = (0..width).fold(0, |row, x| row | u32::from(is_set(x)) << x);
            cells.extend(&row.to_le_bytes()[..width.div_ceil(8) as usize]);
        }
    }
    cells
}
