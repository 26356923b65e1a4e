//! AngelCode's BMFont: a descriptor in one of four syntaxes, and pictures called pages.

mod binary;
mod descriptor;
mod page;
mod syntax;
mod write;

use std::path::Path;

pub(super) use write::write;

use self::descriptor::Descriptor;
use super::read::Pages;
use super::sheet::Sheet;
use super::{Charset, check, glyphs, lines};
use crate::formats::Error;
use crate::formats::budget::Budget;
use crate::formats::image::Decoder;
use crate::text::{Font, Glyph, Metrics};
use crate::{Point, limits};

/// The id of the glyph that stands in for missing ones.
const DEFAULT_ID: i64 = -1;

pub(super) fn read(file: &[u8], charset: Option<Charset>, pages: Pages) -> Result<Font, Error> {
    let descriptor = match file.starts_with(b"BMF") {
        true => binary::parse(file)?,
        false => syntax::parse(&lines::as_bytes(file))?,
    };
    let Descriptor { face, glyphs, kernings, .. } = &descriptor;
    let common = descriptor.common.ok_or_else(|| Error::invalid("the descriptor has no `common` block"))?;
    if glyphs.is_empty() {
        return Err(Error::invalid("the descriptor has no glyphs"));
    }
    check::font_size(glyphs.len(), glyphs.iter().map(|glyph| glyph.rect.size().area()).sum())?;
    let charset = charset.unwrap_or_else(|| descriptor.charset());
    let character = |id: i64| charset.character(id.try_into().ok()?);
    // Early distance-field tools count offsets from the baseline, so that most glyphs seem above the line.
    let above = glyphs.iter().filter(|glyph| glyph.offset.y + glyph.rect.height as i32 / 2 < 0).count();
    let origin = Point::new(0, if above * 2 > glyphs.len() { 0 } else { common.base });

    let mut font = Font::new(Metrics::new(common.base, common.line_height - common.base));
    font.name = face.clone();
    let mut page_pixels = Budget::new("pixels in a font's pages", limits::FONT_PIXELS);
    let mut by_page: Vec<_> = glyphs.iter().collect();
    by_page.sort_by_key(|glyph| glyph.page);
    for on_page in by_page.chunk_by(|a, b| a.page == b.page) {
        let name = descriptor.pages.get(&on_page[0].page);
        let name = name.ok_or_else(|| on_page[0].fault(format_args!("there is no page {}", on_page[0].page)))?;
        let sheet = Decoder::new(&pages(name)?, Path::new(name)).and_then(|decoder| {
            page_pixels.spend(decoder.size().area())?;
            Sheet::decode(decoder)
        });
        let sheet = sheet.map_err(|error| error.in_file(name))?;
        let page_ink = page::ink(&sheet, &descriptor, common, on_page);
        for glyph in on_page {
            if !glyph.rect.is_empty() && glyph.rect.intersection(sheet.size().into()).is_empty() {
                return Err(glyph.fault(format_args!(
                    "glyph {} lies outside {name}, which is {}",
                    glyph.id,
                    sheet.size()
                )));
            }
            let image = sheet.cut(glyph.rect, page::packed_ink(&descriptor, common, glyph).unwrap_or(page_ink))?;
            let (offset, advance) = (glyph.offset - origin, glyph.advance);
            let id = match character(glyph.id) {
                Some(character) => font.insert_image(character, &image, offset, advance)?,
                None => glyphs::with_picture(&image, |picture| font.push(Glyph { picture, offset, advance }))?,
            };
            if glyph.id == DEFAULT_ID {
                font.default_glyph = Some(id);
            }
        }
    }
    for kerning in kernings {
        if let [Some(left), Some(right)] = kerning.pair.map(|id| character(id).filter(|&it| font.id(it).is_some())) {
            font.set_kerning(left, right, kerning.amount);
        }
    }
    Ok(font)
}
