//! The frames and chunks of an Aseprite file.
//!
//! `aseprite-loader` parses the chunks. They are picked out here, so that those which no picture
//! needs are never parsed, and so that a fault has a place.

mod blend;
mod compose;
mod document;

use std::sync::Arc;
use std::time::Duration;

use aseprite_loader::binary::chunk_type::{ChunkType, parse_chunk_type};
use aseprite_loader::binary::chunks::cel::{CelChunk, parse_cel_chunk};
use aseprite_loader::binary::chunks::color_profile::{ColorProfile, parse_color_profile};
use aseprite_loader::binary::chunks::layer::parse_layer_chunk;
use aseprite_loader::binary::chunks::old_palette::parse_old_palette_chunk;
use aseprite_loader::binary::chunks::palette::parse_palette_entry;
use aseprite_loader::binary::chunks::slice::{SliceChunk, parse_slice_chunk};
use aseprite_loader::binary::chunks::tags::{self, AnimationDirection, parse_tags_chunk};
use aseprite_loader::binary::chunks::tileset::parse_tileset_chunk;
use aseprite_loader::binary::errors::ParseResult;
use aseprite_loader::binary::header::{Header, parse_header};
use aseprite_loader::binary::scalars::{dword, word};

use self::compose::compose;
use self::document::Document;
use super::draft::{Draft, Tag};
use crate::formats::{Error, Place};
use crate::scene::animation::{Direction, Slice};
use crate::{Color, Point, Rect, Size, limits};

const FRAME_MAGIC: u16 = 0xf1fa;

/// A file of which only the header has been read.
pub(in crate::formats) struct Aseprite<'a> {
    bytes: &'a [u8],
    header: Header,
    frames: &'a [u8],
}

impl<'a> Aseprite<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, Error> {
        let (frames, header) = parse_header(bytes).map_err(|_| Error::invalid("not an Aseprite file"))?;
        Ok(Self { bytes, header, frames })
    }

    /// The size of each frame.
    pub fn size(&self) -> Size {
        Size::new(self.header.width.into(), self.header.height.into())
    }

    pub(super) fn all_frames(self) -> Result<Draft, Error> {
        self.read(self.header.frames)
    }

    /// Reads no other frame. What is not drawn as the editor draws it goes to `warn`.
    #[cfg(feature = "maps")]
    pub fn first_frame(self, warn: impl FnMut(&String)) -> Result<crate::Image, Error> {
        let mut draft = self.read(self.header.frames.min(1))?;
        draft.tags.clear();
        let sheet = draft.finish(crate::Sampling::Nearest)?;
        sheet.warnings().iter().for_each(warn);
        Ok(sheet.frames()[0].to_image())
    }

    fn read(&self, count: u16) -> Result<Draft, Error> {
        Error::check_limit("pixels in one frame", self.size().area(), limits::SPRITE_FRAME_PIXELS)?;
        Error::check_limit("pixels in all frames", self.size().area() * u64::from(count), limits::SPRITE_PIXELS)?;
        let Self { bytes, header, frames: mut rest } = *self;
        let mut reader =
            Reader { file: bytes, document: Document::new(header)?, draft: Draft::new(), has_palette: false };
        if header.pixel_width != header.pixel_height && header.pixel_width.min(header.pixel_height) > 0 {
            reader.draft.warn(&format!("its {}:{} pixels are drawn square", header.pixel_width, header.pixel_height));
        }
        // A file that is cut off is refused before any of its frames costs memory.
        let mut frames = Vec::new();
        for _ in 0..count {
            let place = reader.place_of(rest);
            frames.push((place, take_block(&mut rest).map_err(|error| error.at(place))?));
        }
        frames.into_iter().try_for_each(|(place, frame)| reader.read_frame(frame).map_err(|error| error.at(place)))?;
        Ok(reader.draft)
    }
}

struct Reader<'a> {
    file: &'a [u8],
    document: Document<'a>,
    draft: Draft,
    /// Whether there was a palette chunk of the newer kind, which makes the older ones void.
    has_palette: bool,
}

impl<'a> Reader<'a> {
    fn place_of(&self, part: &[u8]) -> Place {
        Place::Offset(part.as_ptr().addr() - self.file.as_ptr().addr())
    }

    fn read_frame(&mut self, mut frame: &'a [u8]) -> Result<(), Error> {
        let mut field = || take(&mut frame, word);
        let (magic, short_count, milliseconds, _reserved) = (field()?, field()?, field()?, field()?);
        if magic != FRAME_MAGIC {
            return Err(Error::invalid("a frame should start here"));
        }
        let long_count = take(&mut frame, dword)?;
        let mut cels = Vec::new();
        for _ in 0..if long_count > 0 { long_count } else { short_count.into() } {
            let place = self.place_of(frame);
            take_block(&mut frame)
                .and_then(|chunk| self.read_chunk(chunk, &mut cels))
                .map_err(|error| error.at(place))?;
        }
        let cels = self.document.resolve(cels, self.draft.frames.len())?;
        let picture = compose(&self.document, cels, &mut self.draft)?;
        #[expect(deprecated, reason = "the oldest files have one speed for all frames")]
        let milliseconds = if milliseconds > 0 { milliseconds } else { self.document.header.speed };
        self.draft.frames.push((picture, Duration::from_millis(milliseconds.into())));
        Ok(())
    }

    fn read_chunk(&mut self, mut chunk: &'a [u8], cels: &mut Vec<CelChunk<'a>>) -> Result<(), Error> {
        let chunk = &mut chunk;
        match take(chunk, parse_chunk_type)? {
            Ok(ChunkType::Cel) => cels.push(take(chunk, parse_cel_chunk)?),
            Ok(ChunkType::Layer) => self.document.add_layer(take(chunk, parse_layer_chunk)?)?,
            Ok(ChunkType::Tileset) => self.document.add_tileset(&take(chunk, parse_tileset_chunk)?, &mut self.draft)?,
            Ok(ChunkType::Palette) => self.read_palette(chunk)?,
            Ok(ChunkType::Palette0004) if !self.has_palette => self.read_old_palette(chunk, |byte| byte)?,
            Ok(ChunkType::Palette0011) if !self.has_palette => {
                self.read_old_palette(chunk, |six| six << 2 | six >> 4)?
            }
            Ok(ChunkType::Tags) => self.draft.tags.extend(take(chunk, parse_tags_chunk)?.tags.iter().map(tag)),
            Ok(ChunkType::Slice) => self.draft.slices.extend(slices(&take(chunk, parse_slice_chunk)?)),
            Ok(ChunkType::ColorProfile) => {
                if matches!(take(chunk, parse_color_profile)?.profile, ColorProfile::EmbeddedICC(_)) {
                    self.draft.warn("its colour profile is not applied");
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Entry by entry: the crate refuses a chunk of over 256, or one that changes only some.
    fn read_palette(&mut self, chunk: &mut &'a [u8]) -> Result<(), Error> {
        let mut field = || take(chunk, dword);
        let (_length, first, last, _reserved) = (field()?, field()?, field()?, [field()?, field()?]);
        for index in first..=last.min(255) {
            let color = take(chunk, parse_palette_entry)?.color;
            self.document.palette[index as usize] = Color::rgba(color.red, color.green, color.blue, color.alpha);
        }
        self.has_palette = true;
        Ok(())
    }

    fn read_old_palette(&mut self, chunk: &mut &'a [u8], widen: fn(u8) -> u8) -> Result<(), Error> {
        let mut entries = self.document.palette.iter_mut();
        for packet in take(chunk, parse_old_palette_chunk)?.packets {
            for (color, entry) in packet.colors.iter().zip(entries.by_ref().skip(packet.entries_to_skip.into())) {
                *entry = Color::rgb(widen(color.red), widen(color.green), widen(color.blue));
            }
        }
        Ok(())
    }
}

/// Parses the start of `input`, and moves past it.
fn take<'a, T>(input: &mut &'a [u8], parse: fn(&'a [u8]) -> ParseResult<'a, T>) -> Result<T, Error> {
    let (rest, value) = parse(input).map_err(|_| Error::invalid("this part of the file is cut off or damaged"))?;
    *input = rest;
    Ok(value)
}

/// The body of a frame or a chunk, whose first four bytes give its whole length.
fn take_block<'a>(input: &mut &'a [u8]) -> Result<&'a [u8], Error> {
    let length = (take(input, dword)? as usize).saturating_sub(4);
    input.split_off(..length).ok_or_else(|| Error::invalid("the file is cut off"))
}

fn tag(tag: &tags::Tag) -> Tag {
    let direction = match tag.animation_direction {
        AnimationDirection::Forward | AnimationDirection::Unknown(_) => Direction::Forward,
        AnimationDirection::Reverse => Direction::Reverse,
        AnimationDirection::PingPong => Direction::PingPong,
        AnimationDirection::PingPongReverse => Direction::PingPongReverse,
    };
    let frames = usize::from(*tag.frames.start())..=usize::from(*tag.frames.end());
    Tag { name: tag.name.to_owned(), frames, direction, passes: tag.animation_repeat }
}

fn slices(chunk: &SliceChunk) -> impl Iterator<Item = Slice> {
    let name = Arc::<str>::from(chunk.name);
    chunk.slice_keys.iter().map(move |key| Slice {
        name: name.clone(),
        frame: key.frame_number as usize,
        rect: Rect::new(key.x, key.y, key.width, key.height),
        center: key.nine_patch.map(|center| Rect::new(center.x, center.y, center.width, center.height)),
        pivot: key.pivot.map(|pivot| Point::new(pivot.x, pivot.y)),
    })
}
