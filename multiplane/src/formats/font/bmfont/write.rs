//! Writing a text descriptor, with its pages beside it.

use std::cmp::Reverse;
use std::fmt::Write;
use std::path::Path;

use crate::formats::Error;
use crate::formats::font::export::{Draft, OutputFile};
use crate::formats::font::format;
use crate::text::{Font, Glyph, Picture};
use crate::{Color, Image, Point, Rect, Size};

/// Every GPU takes a texture of this side.
const USUAL_SIDE: u32 = 2048;
/// Between glyphs, so that a filtered texture does not bleed.
const SPACING: u32 = 1;

/// Where a glyph's ink goes.
#[derive(Clone, Copy, Default)]
struct Spot {
    page: usize,
    corner: Point,
}

pub fn write(font: &Font, path: &Path) -> Result<Draft, Error> {
    let default = font.default_glyph.filter(|&id| !font.is_encoded(id)).map(|id| (super::DEFAULT_ID, id));
    let entries = default.into_iter().chain(font.characters().map(|(character, id)| (character as i64, id)));
    let entries: Vec<(i64, Glyph)> = entries.filter_map(|(code, id)| Some((code, font.get(id)?))).collect();
    let inks: Vec<Rect> = entries.iter().map(|(_, glyph)| glyph.ink()).collect();
    let (size, spots) = pack(&inks);
    let page_count = spots.iter().map(|spot| spot.page + 1).max().unwrap_or(1);

    let colors = if entries.iter().any(|(_, glyph)| matches!(glyph.picture, Picture::Color(_))) { 0 } else { 4 };
    let face = font.name.replace(|character: char| character == '"' || character.is_control(), "'");
    let (line_height, base) = (font.metrics.line_height, font.metrics.ascent);
    let mut text = format!(
        "info face=\"{face}\" size={} bold=0 italic=0 charset=\"\" unicode=1 stretchH=100 smooth=0 aa=1 \
         padding=0,0,0,0 spacing={SPACING},{SPACING} outline=0\n\
         common lineHeight={line_height} base={base} scaleW={} scaleH={} pages={page_count} packed=0 \
         alphaChnl=0 redChnl={colors} greenChnl={colors} blueChnl={colors}\n",
        font.metrics.height(),
        size.width,
        size.height,
    );
    let mut pages = Vec::new();
    for page in 0..page_count {
        let mut image = Image::new(size.width, size.height)?;
        for (((_, glyph), ink), spot) in entries.iter().zip(&inks).zip(&spots).filter(|(_, spot)| spot.page == page) {
            glyph.draw(&mut image.canvas(), spot.corner - ink.corner(), Color::WHITE);
        }
        // Binary descriptors need names of one length, and strict readers ask that of all.
        let digits = (page_count - 1).to_string().len();
        let name = format!("{}_{page:0digits$}.png", format::stem(path));
        text += &format!("page id={page} file=\"{name}\"\n");
        let mut bytes = Vec::new();
        image.view().write_png(&mut bytes)?;
        pages.push(OutputFile { path: path.with_file_name(name), bytes });
    }
    text += &format!("chars count={}\n", entries.len());
    for (((id, glyph), ink), Spot { page, corner: Point { x, y } }) in entries.iter().zip(&inks).zip(&spots) {
        let Rect { x: left, y: top, width, height } = if ink.is_empty() { Rect::default() } else { *ink };
        let _ = writeln!(
            text,
            "char id={} x={x} y={y} width={width} height={height} xoffset={left} yoffset={} xadvance={} page={page} chnl=15",
            *id as u32,
            top + base,
            glyph.advance,
        );
    }
    let kernings = font.kerning_pairs().filter(|(pair, _)| pair.iter().all(|&character| font.id(character).is_some()));
    if let count @ 1.. = kernings.clone().count() {
        text += &format!("kernings count={count}\n");
    }
    text.extend(
        kernings.map(|([a, b], amount)| format!("kerning first={} second={} amount={amount}\n", a as u32, b as u32)),
    );
    Ok(Draft { pages, ..Draft::new(text) })
}

/// Sets boxes on shelves, the tallest first, and returns the pages' size with each box's spot.
fn pack(boxes: &[Rect]) -> (Size, Vec<Spot>) {
    let padded = |rect: &Rect| Size::new(rect.width + SPACING, rect.height + SPACING);
    let area: u64 = boxes.iter().map(|rect| padded(rect).area()).sum();
    let largest = boxes.iter().map(|rect| rect.width.max(rect.height) + SPACING).max().unwrap_or(1);
    let side = ((area + area / 8).isqrt() as u32).min(USUAL_SIDE).max(largest).next_power_of_two();

    let mut order: Vec<usize> = (0..boxes.len()).filter(|&index| !boxes[index].is_empty()).collect();
    order.sort_by_key(|&index| Reverse(boxes[index].height));
    let mut spots = vec![Spot::default(); boxes.len()];
    let (mut page, mut x, mut top, mut bottom, mut height) = (0, 0, 0, 0, 1);
    for index in order {
        let size = padded(&boxes[index]);
        if x + size.width > side {
            (x, top) = (0, bottom);
        }
        if top + size.height > side.max(USUAL_SIDE) {
            (page, x, top, bottom) = (page + 1, 0, 0, 0);
        }
        spots[index] = Spot { page, corner: Point::new(x as i32, top as i32) };
        x += size.width;
        bottom = bottom.max(top + size.height);
        height = height.max(bottom);
    }
    (Size::new(side, height.next_power_of_two()), spots)
}
