//! How a page holds its glyphs. Descriptors seldom say so truly, so its pixels have the last word.

use super::descriptor::{Common, Content, Descriptor, Placement};
use crate::formats::font::sheet::{self, Ink, Sheet};
use crate::{Color, Point};

/// The ink of a glyph that has one channel of a packed page.
pub(super) fn packed_ink(descriptor: &Descriptor, common: Common, glyph: &Placement) -> Option<Ink> {
    let index = [4, 2, 1, 8].iter().position(|&bit| common.packed && glyph.channels == bit)?;
    Some(if has_encoded_outline(descriptor, common) { Ink::Outlined(index) } else { Ink::Channel(index) })
}

pub(super) fn ink(sheet: &Sheet, descriptor: &Descriptor, common: Common, glyphs: &[&Placement]) -> Ink {
    let is_opaque = sheet.is_opaque();
    let is_white = || sheet.all_visible(|color| color.with_alpha(255) == Color::WHITE);
    let in_alpha = !is_opaque && (common.red == Content::ZERO || is_white() || repeats_alpha(sheet));
    if descriptor.is_distance_field || ((is_opaque || in_alpha) && has_gentle_edges(sheet, glyphs, in_alpha)) {
        let corners = glyphs.iter().filter(|glyph| !glyph.rect.is_empty()).map(|glyph| glyph.rect.corner());
        let outside: Vec<u8> = corners.filter_map(|at| Some(sheet::distance(sheet.color(at)?, in_alpha))).collect();
        let inverted = outside.iter().filter(|&&distance| distance > 127).count() * 2 > outside.len();
        return Ink::Field { in_alpha, inverted };
    }
    match () {
        _ if in_alpha => Ink::ALPHA,
        _ if !is_opaque => Ink::Own,
        _ if has_encoded_outline(descriptor, common) => Ink::Outlined(0),
        _ => match paper(sheet) {
            paper if sheet::is_grey(paper) => Ink::Brightness { paper: 0, ink: 255 },
            key => Ink::Keyed(key),
        },
    }
}

fn has_encoded_outline(descriptor: &Descriptor, common: Common) -> bool {
    descriptor.has_outline && common.alpha == Content::GLYPH_AND_OUTLINE
}

/// Every channel holds the coverage, so that taking the colours as they are would darken the edges.
fn repeats_alpha(sheet: &Sheet) -> bool {
    sheet.all_visible(|color| [color.r, color.g, color.b] == [color.a; 3])
}

/// Pages fill from the top, so their last row is mostly paper.
fn paper(sheet: &Sheet) -> Color {
    let size = sheet.size();
    sheet.commonest((0..size.width as i32).map(|x| Point::new(x, size.height as i32 - 1)))
}

/// Coverage goes from nothing to all within two pixels. A distance takes four or more.
fn has_gentle_edges(sheet: &Sheet, glyphs: &[&Placement], in_alpha: bool) -> bool {
    const STEEP: u8 = 96;
    const SAMPLE: usize = 256;
    let (mut crossings, mut steep) = (0_u64, 0_u64);
    let level = |x, y| sheet.color(Point::new(x, y)).map(|color| sheet::distance(color, in_alpha));
    for rect in glyphs.iter().take(SAMPLE).map(|glyph| glyph.rect.intersection(sheet.size().into())) {
        for (x, y) in rect.rows().flat_map(|y| rect.columns().skip(1).map(move |x| (x, y))) {
            if let Some((left, right)) = level(x - 1, y).zip(level(x, y)).filter(|&(a, b)| (a > 127) != (b > 127)) {
                crossings += 1;
                steep += u64::from(left.abs_diff(right) > STEEP);
            }
        }
    }
    crossings >= 32 && steep * 10 < crossings
}
