//! The Linux console's PC Screen Font: equal cells, and then a table of each cell's characters.
//!
//! The table may also give a cell *sequences*, such as a letter and its accent. They are kept as
//! the glyph's note, with `U+FFFE` before each.

use super::binary::Cursor;
use super::bits::{self, Bits};
use super::export::Draft;
use super::{Charset, Loss, ReadOptions, cells, check, glyphs};
use crate::formats::{Error, Place};
use crate::text::{Font, Glyph, GlyphId, Metrics};
use crate::{Point, Rect, Size};

pub(super) const SIGNATURE_1: &[u8] = &[0x36, 0x04];
pub(super) const SIGNATURE_2: &[u8] = &[0x72, 0xb5, 0x4a, 0x86];
pub(super) const CONSOLE_GLYPHS: usize = 512;
const SEQUENCE: char = '\u{fffe}';

#[derive(Clone, Copy)]
struct Header {
    is_version_1: bool,
    has_table: bool,
    count: usize,
    cell: Size,
    length: usize,
}

impl Header {
    fn read(file: &[u8]) -> Result<Self, Error> {
        if file.starts_with(SIGNATURE_1) {
            let mut data = Cursor::new(file, SIGNATURE_1.len(), "header");
            let (mode, height) = (data.u8()?, data.u8()?);
            let cell = Size::new(8, height.into());
            return Ok(Self {
                is_version_1: true,
                has_table: mode & 6 != 0,
                count: 256 << (mode & 1),
                cell,
                length: 4,
            });
        }
        let mut data = Cursor::new(file, SIGNATURE_2.len() + 4, "header");
        let (length, flags, count, glyph_bytes) = (data.length()?, data.u32()?, data.length()?, data.length()?);
        let (height, width) = (data.u32()?, data.u32()?);
        let cell = check::glyph_size(Size::new(width, height)).map_err(|error| error.at(Place::Offset(24)))?;
        let header = Self { is_version_1: false, has_table: flags & 1 != 0, count, cell, length };
        if glyph_bytes != header.glyph_bytes() {
            let why = format!("a glyph of {cell} takes {} bytes, not {glyph_bytes}", header.glyph_bytes());
            return Err(Error::invalid(why).at(Place::Offset(20)));
        }
        Ok(header)
    }

    fn glyph_bytes(self) -> usize {
        bits::stride(self.cell.width) * self.cell.height as usize
    }

    fn to_bytes(self) -> Vec<u8> {
        let Self { count, cell: Size { width, height }, .. } = self;
        if self.is_version_1 {
            return [SIGNATURE_1, &[u8::from(count > 256) | u8::from(self.has_table) << 1, height as u8]].concat();
        }
        let fields = [0, 32, self.has_table.into(), count as u32, self.glyph_bytes() as u32, height, width];
        SIGNATURE_2.iter().copied().chain(fields.into_iter().flat_map(u32::to_le_bytes)).collect()
    }
}

pub(super) fn read(file: &[u8], options: &ReadOptions) -> Result<Font, Error> {
    let header = Header::read(file)?;
    if header.cell.is_empty() {
        return Err(Error::invalid(format_args!("a glyph cannot be {}", header.cell)).at(Place::Offset(0)));
    }
    let mut data = Cursor::new(file, header.length, "glyphs");
    let glyphs = data.records(header.count, header.glyph_bytes())?.rest();
    check::font_size(header.count, header.count as u64 * header.cell.area())?;
    data.part = "table of characters";
    let entries: Vec<String> = if header.has_table {
        (0..header.count).map(|_| entry(&mut data, header)).collect::<Result<_, _>>()?
    } else {
        let characters = options.grid.characters(options.charset.unwrap_or(Charset::CP437), 0, header.count);
        characters.into_iter().map(String::from_iter).collect()
    };

    let rows: Vec<u8> = glyphs.iter().map(|byte| byte.reverse_bits()).collect();
    let picture = |index: usize| bits::picture(&rows[index * header.glyph_bytes()..], header.cell);
    let ascent = cells::baseline(header.cell.height, |character| {
        Some(picture(entries.iter().position(|entry| entry.contains(character))?).ok()?.ink())
    });
    let mut font = Font::new(Metrics::new(ascent, header.cell.height as i32 - ascent));
    for index in 0..header.count {
        let (offset, advance) = (Point::new(0, -ascent), header.cell.width as i32);
        let id = font.push(Glyph { picture: picture(index)?, offset, advance })?;
        let entry = entries.get(index).map_or("", String::as_str);
        let (characters, sequences) = entry.split_at(entry.find(SEQUENCE).unwrap_or(entry.len()));
        characters.chars().for_each(|character| font.map(character, id));
        font.set_glyph_note(id, sequences);
    }
    Ok(font)
}

/// One cell's characters and sequences.
fn entry(data: &mut Cursor, header: Header) -> Result<String, Error> {
    if header.is_version_1 {
        let mut entry = String::new();
        while let unit @ ..=0xfffe = data.u16()? {
            entry.extend(char::from_u32(unit.into()));
        }
        return Ok(entry);
    }
    let (start, length) = (*data, data.rest().iter().take_while(|&&byte| byte != 0xff).count());
    let parts = data.take(length + 1)?[..length].split(|&byte| byte == 0xfe).map(str::from_utf8);
    let parts: Vec<_> =
        parts.collect::<Result<_, _>>().map_err(|_| start.fault("the table of characters is not UTF-8"))?;
    Ok(parts.join(&SEQUENCE.to_string()))
}

pub(super) fn write(font: &Font) -> Result<Draft, Error> {
    let frame = cells::monospaced_frame(font).unwrap_or_else(|| cells::roomy_frame(font));
    let fitting = font.glyphs().filter(|&(_, glyph)| cells::fits(glyph, frame)).map(|(id, _)| id);

    // Many programs index by ASCII and never read the table, and the console needs 256 cells or more.
    let mut slots = vec![None; 256];
    for character in ' '..='~' {
        let id = font.id(character).filter(|&id| font.get(id).is_some_and(|glyph| cells::fits(glyph, frame)));
        slots[character as usize] = id.filter(|&id| !slots.contains(&Some(id)));
    }
    let placed = slots.clone();
    let mut others = fitting.filter(|&id| !placed[..128].contains(&Some(id)));
    let is_free = |index: usize| !(0x20..0x7f).contains(&index);
    (0..256).filter(|&index| is_free(index)).for_each(|index| slots[index] = others.next());
    slots.extend(others.map(Some));
    slots.resize(slots.len().max(if slots.len() > 256 { CONSOLE_GLYPHS } else { 0 }), None);

    let cell = check::glyph_size(frame.size())?;
    let header = Header { is_version_1: false, has_table: true, count: slots.len(), cell, length: 32 };
    encode(font, header, frame, &slots, CONSOLE_GLYPHS)
}

/// Keeps the version, the cell and each glyph's place. `old` is what `file` reads as.
pub(super) fn revise(file: &[u8], old: &Font, new: &Font) -> Result<Draft, Error> {
    let (mut header, new) = (Header::read(file)?, glyphs::one_bit(new)?);
    let frame = Rect::at(Point::new(0, -new.metrics.ascent), header.cell);
    let mut font = old.clone();
    for (id, glyph) in old.glyphs() {
        font.replace(id, Glyph { offset: frame.corner(), ..glyph })?;
    }
    for (character, id) in old.characters().filter(|&(character, _)| new.id(character).is_none()) {
        font.unmap(character);
        if !font.is_encoded(id) {
            font.replace(id, Glyph::blank(0))?;
        }
    }
    for (character, glyph) in glyphs::by_character(&new) {
        if font.glyph(character) == Some(glyph) {
            continue;
        }
        let own = font.unmap(character).filter(|&id| !font.is_encoded(id));
        let spare = || font.glyphs().find(|&(id, it)| !font.is_encoded(id) && it.ink().is_empty()).map(|(id, _)| id);
        let id = match own.or_else(spare) {
            Some(id) => font.replace(id, glyph).map(|()| id)?,
            None => font.push(glyph)?,
        };
        font.map(character, id);
    }

    let mut slots: Vec<_> = font.glyphs().map(|(id, _)| Some(id)).collect();
    if (header.count + 1..CONSOLE_GLYPHS).contains(&slots.len()) {
        slots.resize(CONSOLE_GLYPHS, None);
    }
    let most = if header.count > CONSOLE_GLYPHS { usize::MAX } else { CONSOLE_GLYPHS };
    header.count = slots.len();
    header.has_table |= !font.characters().eq(old.characters());
    header.is_version_1 &= slots.len() <= CONSOLE_GLYPHS && font.characters().all(|(it, _)| it < SEQUENCE);
    Ok(Draft { is_revision: true, ..encode(&font, header, frame, &slots, most)? })
}

fn encode(font: &Font, header: Header, frame: Rect, slots: &[Option<GlyphId>], most: usize) -> Result<Draft, Error> {
    check::font_size(slots.len(), slots.len() as u64 * frame.size().area())?;
    let mut file = header.to_bytes();
    for slot in slots {
        file.extend(Bits::of(slot.and_then(|id| font.get(id)).unwrap_or(Glyph::blank(0)), frame).high_first());
    }
    let mut entries = vec![String::new(); font.len()];
    font.characters().filter(|&(it, _)| it != SEQUENCE).for_each(|(it, id)| entries[id.0 as usize].push(it));
    for slot in slots.iter().filter(|_| header.has_table) {
        let sequences = slot.map(|id| font.glyph_note(id)).filter(|note| note.starts_with(SEQUENCE));
        let entry = [slot.map_or("", |id| &entries[id.0 as usize]), sequences.unwrap_or("")].concat();
        if header.is_version_1 {
            file.extend(entry.encode_utf16().chain([0xffff]).flat_map(u16::to_le_bytes));
        } else {
            file.extend(entry.split(SEQUENCE).map(str::as_bytes).collect::<Vec<_>>().join(&0xfe));
            file.push(0xff);
        }
    }
    let losses = Vec::from_iter((slots.len() > most).then_some(Loss::PastConsoleLimit(slots.len())));
    Ok(Draft { cell_corner: Some(frame.corner()), losses, ..Draft::new(file) })
}
