//! Adafruit GFX headers: a stream of bits with no padding between rows, and a table of one run of
//! characters. The cursor stands on a capital's lowest row, which is one above our baseline.

use super::Charset;
use super::bits::Bits;
use super::export::Draft;
use super::source::{self, Array};
use crate::formats::Error;
use crate::text::{Font, Glyph, Metrics};
use crate::{Point, Rect, Size};

pub(super) fn read(text: &[u8], charset: Option<Charset>) -> Result<Font, Error> {
    let arrays = source::arrays(text)?;
    let declared = |types: &[&str]| {
        let found = arrays.iter().find(|array| array.heading.iter().any(|word| types.contains(word)));
        found.ok_or_else(|| Error::invalid(format_args!("the header has no {}", types[0])))
    };
    let (bitmap, table, summary) = (declared(&["uint8_t", "char"])?, declared(&["GFXglyph"])?, declared(&["GFXfont"])?);
    bitmap.check_only_numbers()?;
    table.check_only_numbers()?;
    let &[.., first @ 0..=0xffff, last @ 0..=0xffff, line_height @ 0..=0xff] = &summary.numbers[..] else {
        return Err(summary.fault("expected the first and last character and the line height"));
    };
    let (records, extra) = table.numbers.as_chunks::<6>();
    if !extra.is_empty() || (records.len() as i64) <= last - first {
        return Err(table.fault(format_args!("expected {} glyphs of six numbers each", last - first + 1)));
    }

    let mut font = Font::default();
    for (code, record) in (first as u32..=last as u32).zip(records) {
        let character = charset.unwrap_or(Charset::UNICODE).character(code);
        add(&mut font, character, *record, bitmap).map_err(|error| error.at(table.place()))?;
    }
    let ink = font.bounds();
    font.metrics = Metrics { ascent: -ink.y.min(0), descent: ink.bottom().max(0), line_height: line_height as i32 };
    font.name = summary.heading.iter().skip_while(|&&word| word != "GFXfont").nth(1).copied().unwrap_or("").into();
    Ok(font)
}

fn add(font: &mut Font, character: Option<char>, record: [i64; 6], bitmap: &Array) -> Result<(), Error> {
    let [start @ 0..=0xff_ffff, width @ 0..256, height @ 0..256, advance @ 0..256, x @ -128..128, y @ -128..128] =
        record
    else {
        return Err(Error::invalid(format_args!("a number of the glyph {record:?} is out of range")));
    };
    let size = Size::new(width as u32, height as u32);
    // The run has no gaps, so a glyph of nothing stands for a missing one.
    let Some(character) = character.filter(|_| advance > 0 || !size.is_empty()) else { return Ok(()) };
    let bytes = bitmap.numbers.get(start as usize..).unwrap_or_default();
    if (bytes.len() as u64) < size.area().div_ceil(8) {
        return Err(Error::invalid(format_args!("the glyph of U+{:04X} lies outside the bitmap", character as u32)));
    }
    let bits = Bits::from_fn(size, |point| {
        let index = point.y as usize * width as usize + point.x as usize;
        bytes[index / 8] & (0x80 >> (index % 8)) != 0
    });
    let offset = Point::new(x as i32, y as i32 - 1);
    font.insert(character, Glyph { picture: bits.picture(), offset, advance: advance as i32 })?;
    Ok(())
}

/// The library prints a byte at a time, so this writes one run of at most 256 codes.
pub(super) fn write(font: &Font, name: &str) -> Result<Draft, Error> {
    let mut printable = font.characters().map(|(character, _)| character).filter(|&character| character >= ' ');
    let first = printable.next().ok_or_else(|| Error::unsupported("the font has no character to print"))?;
    let end = if first <= 'ÿ' { 0x100 } else { first as u32 + 0x100 }.min(0x1_0000);
    let last = printable.take_while(|&character| (character as u32) < end).last().unwrap_or(first);
    if first as u32 >= end {
        return Err(Error::unsupported("Adafruit GFX holds no character past U+FFFF"));
    }

    let (mut bitmap, mut table) = (Vec::new(), String::new());
    for code in first as u32..=last as u32 {
        let glyph = char::from_u32(code).and_then(|character| font.glyph(character));
        let glyph = glyph.filter(|&glyph| fits(glyph) && bitmap.len() <= 0xffff).unwrap_or(Glyph::blank(0));
        let ink = Some(glyph.ink()).filter(|ink| !ink.is_empty()).unwrap_or_default();
        let (start, Rect { x, y, width, height }) = (bitmap.len().min(0xffff), ink);
        let comment = char::from_u32(code).map(source::character_comment).unwrap_or_default();
        table +=
            &format!("    {{{start:5}, {width:3}, {height:3}, {:3}, {x:4}, {:4}}}, {comment}\n", glyph.advance, y + 1);
        let pixels: Vec<bool> = ink.rows().flat_map(|y| ink.columns().map(move |x| glyph.pixel((x, y)) != 0)).collect();
        bitmap.extend(
            pixels.chunks(8).map(|eight| (0..).zip(eight).map(|(bit, &on)| u8::from(on) << (7 - bit)).sum::<u8>()),
        );
    }
    // C has no empty arrays.
    bitmap.resize(bitmap.len().max(1), 0);
    let row = |bytes: &[u8]| format!("   {}\n", String::from_iter(bytes.iter().map(|byte| format!(" 0x{byte:02X},"))));
    let (bitmap, name) = (String::from_iter(bitmap.chunks(16).map(row)), source::identifier(name));
    let (first, last, line_height) = (first as u32, last as u32, font.metrics.line_height.clamp(0, 255));
    Ok(Draft::new(format!(
        "// A font for Adafruit GFX. Include it after Adafruit_GFX.h, and call setFont(&{name}).\n\
         #pragma once\n\n\
         const uint8_t {name}Bitmaps[] PROGMEM = {{\n{bitmap}}};\n\n\
         const GFXglyph {name}Glyphs[] PROGMEM = {{\n{table}}};\n\n\
         const GFXfont {name} PROGMEM = {{\n    \
         (uint8_t *){name}Bitmaps, (GFXglyph *){name}Glyphs, 0x{first:02X}, 0x{last:02X}, {line_height}}};\n"
    )))
}

/// Each measure has one byte.
fn fits(glyph: Glyph) -> bool {
    let ink = glyph.ink();
    let is_near = i8::try_from(ink.x).is_ok() && i8::try_from(ink.y + 1).is_ok();
    u8::try_from(glyph.advance).is_ok() && (ink.is_empty() || (is_near && ink.width.max(ink.height) < 256))
}
