//! X11's Portable Compiled Format: a list of tables, each in its own byte order.

use super::binary::Cursor;
use super::{Charset, bits, check, lines, xlfd};
use crate::formats::Error;
use crate::text::{Font, Glyph, GlyphId, Metrics, Property};
use crate::{Point, Rect, Size};

pub(super) const SIGNATURE: &[u8] = b"\x01fcp";

const PROPERTIES: u32 = 1;
const ACCELERATORS: u32 = 1 << 1;
const METRICS: u32 = 1 << 2;
const BITMAPS: u32 = 1 << 3;
const ENCODINGS: u32 = 1 << 5;
const GLYPH_NAMES: u32 = 1 << 7;
const BDF_ACCELERATORS: u32 = 1 << 8;

const MOST_PROPERTIES: u64 = 4096;
/// A longer name or value is cut. Many may point into one string, and each is copied.
const LONGEST_STRING: usize = 4096;
const LONGEST_GLYPH_NAME: usize = 64;

pub(super) fn read(file: &[u8], charset: Option<Charset>) -> Result<Font, Error> {
    let table = |kind, name| Table::find(file, kind, name);
    let needed = |kind, name| {
        table(kind, name)?.ok_or_else(|| Cursor::new(file, 8, "").fault(format_args!("the file has no {name}")))
    };
    let mut font = Font::default();
    if let Some(table) = table(PROPERTIES, "properties")? {
        font.properties = properties(table)?;
    }
    add_glyphs(&mut font, needed(METRICS, "metrics")?, needed(BITMAPS, "bitmaps")?)?;
    let metrics = match table(BDF_ACCELERATORS, "accelerators")?.or(table(ACCELERATORS, "accelerators")?) {
        Some(table) => heights(table)?,
        None => Metrics::new(-font.bounds().y, font.bounds().bottom()),
    };
    xlfd::describe(&mut font, metrics);
    let charset = charset.map_or_else(|| xlfd::charset(&font), Ok)?;
    map_characters(&mut font, needed(ENCODINGS, "encodings")?, charset)?;
    if let Some(table) = table(GLYPH_NAMES, "glyph names")? {
        name_glyphs(&mut font, table)?;
    }
    Ok(font)
}

struct Table<'a> {
    format: u32,
    data: Cursor<'a>,
}

impl<'a> Table<'a> {
    /// A table's stated size is ignored: in real files it runs past the end.
    fn find(file: &'a [u8], kind: u32, name: &'static str) -> Result<Option<Self>, Error> {
        let mut list = Cursor::new(file, SIGNATURE.len(), "list of tables");
        for _ in 0..list.u32()? {
            let [listed, _format, _size, offset] = [list.u32()?, list.u32()?, list.u32()?, list.u32()?];
            if listed == kind {
                let mut data = Cursor::new(file, offset as usize, name);
                let format = data.u32()?;
                data.big_endian = format & 4 != 0;
                return Ok(Some(Self { format, data }));
            }
        }
        Ok(None)
    }
}

fn properties(Table { mut data, .. }: Table) -> Result<Vec<Property>, Error> {
    let count = data.length()?;
    let mut records = data.records(count, 9)?;
    Error::check_limit("properties", count as u64, MOST_PROPERTIES)?;
    data.take(count.next_multiple_of(4) - count)?;
    let strings = strings(data)?;
    let property = |_| {
        let (name, is_text, value) = (records.length()?, records.u8()? != 0, records.u32()?);
        let value = if is_text { string(strings, value as usize) } else { value.cast_signed().to_string() };
        Ok(Property { name: string(strings, name), value })
    };
    (0..count).map(property).collect()
}

fn strings<'a>(mut data: Cursor<'a>) -> Result<&'a [u8], Error> {
    let length = data.length()?;
    data.take(length)
}

fn string(strings: &[u8], offset: usize) -> String {
    let rest = strings.get(offset..).unwrap_or_default();
    lines::string(&rest[..rest.iter().take(LONGEST_STRING).take_while(|&&byte| byte != 0).count()]).into()
}

fn heights(Table { mut data, .. }: Table) -> Result<Metrics, Error> {
    data.take(8)?;
    let mut rows = || i16::try_from(data.u32()?.cast_signed()).map_err(|_| data.fault("the font is too high"));
    Ok(Metrics::new(rows()?.into(), rows()?.into()))
}

fn add_glyphs(font: &mut Font, mut metrics: Table, Table { format, mut data }: Table) -> Result<(), Error> {
    let compressed = metrics.format & 0x100 != 0;
    let count = if compressed { metrics.data.u16()?.into() } else { metrics.data.length()? };
    if data.length()? != count {
        return Err(data.fault("the numbers of bitmaps and of metrics differ"));
    }
    check::glyph_count(count)?;
    let mut offsets = data.records(count, 4)?;
    let lengths = [data.length()?, data.length()?, data.length()?, data.length()?];
    let bitmaps = data.take(lengths[format as usize & 3])?;
    let (padding, high_first, unit) = (1 << (format & 3), format & 8 != 0, 1 << (format >> 4 & 3));
    // Where the byte order is not the bit order, each unit's bytes lie backwards.
    let swap = if data.big_endian == high_first { 0 } else { unit - 1 };

    let mut rows = Vec::new();
    for _ in 0..count {
        let place = metrics.data.place();
        let (bounds, advance) = measures(&mut metrics.data, compressed).map_err(|error| error.at(place))?;
        let (start, stride) = (offsets.length()?, bits::stride(bounds.width));
        let pitch = stride.next_multiple_of(padding);
        let Some(stored) = bitmaps.get(start..).filter(|stored| stored.len() >= pitch * bounds.height as usize) else {
            return Err(offsets.fault("a glyph lies outside the bitmaps"));
        };
        let indices = (0..bounds.height as usize).flat_map(|y| y * pitch..y * pitch + stride);
        let bytes = indices.map(|index| stored.get(index ^ swap).copied().unwrap_or(0));
        rows.clear();
        rows.extend(bytes.map(|byte| if high_first { byte.reverse_bits() } else { byte }));
        font.push(Glyph { picture: bits::picture(&rows, bounds.size())?, offset: bounds.corner(), advance })?;
    }
    Ok(())
}

/// A glyph's box and advance.
fn measures(data: &mut Cursor, compressed: bool) -> Result<(Rect, i32), Error> {
    let mut next = || if compressed { data.u8().map(|byte| i32::from(byte) - 0x80) } else { data.i16().map(i32::from) };
    let [left, right, advance, ascent, descent] = [next()?, next()?, next()?, next()?, next()?];
    data.take(if compressed { 0 } else { 2 })?;
    let size = check::glyph_size(Size::new((right - left).max(0) as u32, (ascent + descent).max(0) as u32))?;
    Ok((Rect::at(Point::new(left, -ascent), size), advance))
}

fn map_characters(font: &mut Font, Table { mut data, .. }: Table, charset: Charset) -> Result<(), Error> {
    let (columns, rows, default_code) = (data.u16()?..=data.u16()?, data.u16()?..=data.u16()?, data.u16()?);
    if *columns.end() > 0xff || *rows.end() > 0xff {
        return Err(data.fault("the range of codes is past two bytes"));
    }
    for code in rows.flat_map(|row| columns.clone().map(move |column| row << 8 | column)) {
        let id = GlyphId(data.u16()?.into());
        if id.0 == 0xffff || font.get(id).is_none() {
            continue;
        }
        if let Some(character) = charset.character(code.into()).filter(|&character| font.id(character).is_none()) {
            font.map(character, id);
        }
        if code == default_code {
            font.default_glyph = Some(id);
        }
    }
    Ok(())
}

fn name_glyphs(font: &mut Font, Table { mut data, .. }: Table) -> Result<(), Error> {
    let count = data.length()?;
    let mut offsets = data.records(count, 4)?;
    let strings = strings(data)?;
    for id in 0..count.min(font.len()) {
        let offset = offsets.length()?;
        let within_reach = &strings[..offset.saturating_add(LONGEST_GLYPH_NAME).min(strings.len())];
        font.set_glyph_name(GlyphId(id as u32), &string(within_reach, offset));
    }
    Ok(())
}
