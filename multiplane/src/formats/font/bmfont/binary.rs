//! Descriptors in binary, version 3.

use super::descriptor::{Common, Content, Descriptor, Kerning, Placement};
use crate::formats::Error;
use crate::formats::font::binary::Cursor;
use crate::formats::font::{check, lines};
use crate::{Point, Rect, Size};

pub(super) fn parse(file: &[u8]) -> Result<Descriptor, Error> {
    let mut data = Cursor::new(file, 3, "blocks");
    if data.u8()? != 3 {
        return Err(Error::unsupported("only version 3 of binary BMFont is read"));
    }
    let mut descriptor = Descriptor::default();
    while !data.rest().is_empty() {
        let (kind, length) = (data.u8()?, data.length()?);
        let mut block = data.records(length, 1)?;
        match kind {
            1 => info(block, &mut descriptor)?,
            2 => descriptor.common = Some(common(block)?),
            3 => {
                let names = block.rest().split(|&byte| byte == 0).filter(|name| !name.is_empty());
                descriptor.pages = (0..256).zip(names.map(|name| lines::string(name).into())).collect();
            }
            4 => {
                let count = length / 20;
                check::glyph_count(count)?;
                descriptor.glyphs = (0..count).map(|_| glyph(&mut block)).collect::<Result<_, _>>()?;
            }
            5 => {
                let count = length / 10;
                check::kerning_count(count)?;
                descriptor.kernings = (0..count).map(|_| kerning(&mut block)).collect::<Result<_, _>>()?;
            }
            _ => {}
        }
    }
    Ok(descriptor)
}

/// Tools count the bits of a flag byte from either end.
fn has_flag(flags: u8, mask: u8) -> bool {
    flags & (mask | mask.reverse_bits()) != 0
}

fn info(mut block: Cursor, descriptor: &mut Descriptor) -> Result<(), Error> {
    let fields = block.take(14)?;
    descriptor.charset = (!has_flag(fields[2], 0x02)).then(|| fields[3].to_string());
    descriptor.has_outline = fields[13] > 0;
    descriptor.face = lines::string(block.rest().split(|&byte| byte == 0).next().unwrap_or_default()).into();
    Ok(())
}

fn common(mut block: Cursor) -> Result<Common, Error> {
    let (line_height, base) = (block.i16()?.into(), block.i16()?.into());
    block.take(6)?;
    let (packed, alpha, red) = (has_flag(block.u8()?, 0x01), Content(block.u8()?), Content(block.u8()?));
    Ok(Common { line_height, base, packed, alpha, red })
}

fn glyph(block: &mut Cursor) -> Result<Placement, Error> {
    let (place, id) = (block.place(), block.u32()?.cast_signed().into());
    let corner = Point::new(block.u16()?.into(), block.u16()?.into());
    let size =
        check::glyph_size(Size::new(block.u16()?.into(), block.u16()?.into())).map_err(|error| error.at(place))?;
    Ok(Placement {
        id,
        rect: Rect::at(corner, size),
        offset: Point::new(block.i16()?.into(), block.i16()?.into()),
        advance: block.i16()?.into(),
        page: block.u8()?.into(),
        channels: block.u8()?,
        place: Some(place),
    })
}

fn kerning(block: &mut Cursor) -> Result<Kerning, Error> {
    Ok(Kerning { pair: [block.u32()?.into(), block.u32()?.into()], amount: block.i16()?.into() })
}
