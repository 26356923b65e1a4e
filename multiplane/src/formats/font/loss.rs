//! What a file does not hold of a font.

use std::fmt;

use super::{Characters, Format, glyphs, psf, xlfd};
use crate::Point;
use crate::text::{Font, Glyph, Picture};

/// Something of a font that a file does not hold. It displays as a clause for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// These characters do not fit, and are left out.
    LeftOut(Characters),
    /// These characters lose the pixels outside the cell.
    Clipped(Characters),
    /// These characters advance by another distance.
    Advances(Characters),
    /// Colours and anti-aliasing become pixels that are on or off.
    Shades,
    /// So many kerning pairs are left out.
    Kerning(usize),
    /// So many glyphs with no character are left out.
    Unencoded(usize),
    /// The file has no baseline, and reads back with it so many rows from the top.
    Baseline(i32),
    /// The file reads back with this line height.
    LineHeight(i32),
    /// Properties or comments are left out, and a copyright notice may be among them.
    Notes,
    /// The PSF has so many glyphs, which is more than the Linux console loads.
    PastConsoleLimit(usize),
    /// Another program's file is written anew, without its comments and arrangement.
    Rewritten,
}

/// What `written` lacks of `font`. In a format of cells, glyphs are compared by their cells.
pub(super) fn between(font: &Font, written: &Font, format: Format, cell_corner: Option<Point>) -> Vec<Loss> {
    let mut losses = glyph_losses(font, written, format, cell_corner);
    let has_both = |pair: [char; 2]| pair.iter().all(|&character| written.id(character).is_some());
    let kerning = font.kerning_pairs().filter(|&(pair, by)| has_both(pair) && written.kerning(pair[0], pair[1]) != by);
    let kerning = kerning.count();
    let unencoded = unencoded(font).saturating_sub(unencoded(written));
    let baseline = cell_corner.is_some_and(|corner| corner.y != -written.metrics.ascent);
    let notes = font.comments.len() > written.comments.len()
        || font.properties.iter().any(|it| !xlfd::is_derived(&it.name) && written.property(&it.name).is_none());
    let line_height = written.metrics.line_height;
    losses.extend(
        [
            (kerning > 0).then_some(Loss::Kerning(kerning)),
            (unencoded > 0).then_some(Loss::Unencoded(unencoded)),
            baseline.then_some(Loss::Baseline(written.metrics.ascent)),
            (line_height != font.metrics.line_height).then_some(Loss::LineHeight(line_height)),
            notes.then_some(Loss::Notes),
        ]
        .into_iter()
        .flatten(),
    );
    losses
}

fn glyph_losses(font: &Font, written: &Font, format: Format, cell_corner: Option<Point>) -> Vec<Loss> {
    let [mut left_out, mut clipped, mut advances] = <[Characters; 3]>::default();
    let mut shades = false;
    for (character, glyph) in glyphs::by_character(font) {
        let Some(kept) = written.glyph(character) else {
            left_out.push(character);
            continue;
        };
        if kept.advance != glyph.advance {
            advances.push(character);
        }
        let kept = Glyph { offset: cell_corner.unwrap_or(kept.offset), advance: glyph.advance, ..kept };
        if kept == glyph {
            continue;
        }
        let flat =
            (format.is_one_bit() && !matches!(glyph.picture, Picture::Bits(_))).then(|| glyphs::threshold(glyph));
        shades |= flat.is_some();
        if flat.is_none_or(|flat| kept != Glyph { picture: flat.picture(), ..glyph }) {
            clipped.push(character);
        }
    }
    let some = |characters: Characters| (!characters.is_empty()).then_some(characters);
    let losses =
        [some(left_out).map(Loss::LeftOut), some(clipped).map(Loss::Clipped), some(advances).map(Loss::Advances)];
    losses.into_iter().flatten().chain(shades.then_some(Loss::Shades)).collect()
}

fn unencoded(font: &Font) -> usize {
    font.glyphs().filter(|&(id, glyph)| !font.is_encoded(id) && !glyph.ink().is_empty()).count()
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let list = |characters: &Characters| format!("{} ({characters:#})", count(characters.len(), "character"));
        match self {
            Self::LeftOut(characters) => write!(f, "leaves out what does not fit: {}", list(characters)),
            Self::Clipped(characters) => write!(f, "cuts off pixels outside the cell: {}", list(characters)),
            Self::Advances(characters) => write!(f, "changes the advance of {}", list(characters)),
            Self::Shades => write!(f, "turns colours and anti-aliasing into one bit a pixel"),
            Self::Kerning(pairs) => write!(f, "leaves out {}", count(*pairs, "kerning pair")),
            Self::Unencoded(glyphs) => write!(f, "leaves out {} with no character", count(*glyphs, "glyph")),
            Self::Baseline(row) => write!(f, "has no baseline: it reads back as {row} rows from the top"),
            Self::LineHeight(height) => write!(f, "changes the line height to {height}"),
            Self::Notes => write!(f, "leaves out the font's properties and comments, with any copyright notice"),
            Self::PastConsoleLimit(glyphs) => {
                write!(f, "has {glyphs} glyphs, and the Linux console loads {} at most", psf::CONSOLE_GLYPHS)
            }
            Self::Rewritten => write!(f, "is written anew, without its own comments and arrangement"),
        }
    }
}
