//! TrueType and OpenType: outlines baked at a size, or the bitmaps that the file has ready.

mod kerning;
mod outline;
mod strike;

use skrifa::raw::TableRecord;
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::{Characters, glyphs};
use crate::formats::{Error, Place};
use crate::text::{Font, Glyph};
use crate::{Image, Point, limits};

/// How a TrueType or OpenType font becomes pixels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bake {
    /// The pixels in an em. With `None` it is a pixel font's own size, and otherwise 16.
    pub size: Option<f64>,
    /// Whether edges are smooth. With `None` they are, unless the font's own pixels fit the size.
    pub edges: Option<Edges>,
    /// The characters to bake, if not all.
    pub characters: Option<Characters>,
}

/// What a pixel on an outline's edge becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    /// On or off.
    Hard,
    /// As opaque as it is covered.
    Smooth,
}

impl Bake {
    /// All characters, at so many pixels an em.
    pub fn at(size: f64) -> Self {
        Self { size: Some(size), ..Self::default() }
    }
}

const USUAL_SIZE: f32 = 16.0;

/// One glyph as pixels.
struct Baked {
    image: Image,
    offset: Point,
    advance: i32,
}

pub(super) fn read(file: &[u8], bake: &Bake) -> Result<Font, Error> {
    if file.starts_with(b"wOF") {
        return Err(Error::unsupported("WOFF is not read: unpack it to TTF or OTF first"));
    }
    let face =
        FontRef::from_index(file, 0).map_err(|error| Error::invalid(format_args!("the list of tables: {error}")))?;
    if face.table_directory().table_records().len() < face.table_directory().num_tables().into() {
        return Err(Error::invalid("the file is cut off in its list of tables").at(Place::Offset(file.len())));
    }
    let is_cut_off = |table: &&TableRecord| u64::from(table.offset()) + u64::from(table.length()) > file.len() as u64;
    if let Some(table) = face.table_directory().table_records().iter().find(is_cut_off) {
        let why = format!("the file is cut off in its `{}` table", table.tag());
        return Err(Error::invalid(why).at(Place::Offset(file.len())));
    }
    if bake.size.is_some_and(|size| !(1.0..=f64::from(limits::GLYPH_SIDE)).contains(&size)) {
        return Err(Error::unsupported(format_args!("a font is baked at 1 to {} pixels", limits::GLYPH_SIDE)));
    }
    let (size, mut characters) = (bake.size.map(|size| size as f32), characters(&face));
    if characters.is_empty() {
        return Err(Error::unsupported("the font has no map from Unicode to its glyphs"));
    }
    let outlines = outline::Survey::of(&face, &characters);
    characters.retain(|&(character, _)| bake.characters.as_ref().is_none_or(|wanted| wanted.contains(character)));

    let wants_outlines = outlines.is_some() && bake.edges == Some(Edges::Smooth);
    let (mut font, size) = match (strike::Strike::choose(&face, size).filter(|_| !wants_outlines), outlines) {
        (Some(strike), _) => (assemble(Font::new(strike.metrics()), &characters, |id| strike.bake(id))?, strike.size()),
        (None, Some(survey)) => {
            let size = size.or(survey.native_size).unwrap_or(USUAL_SIZE);
            let mut baker = outline::Baker::new(&face, size, bake.edges, survey);
            baker.check_total(&characters)?;
            (assemble(Font::new(baker.metrics()), &characters, |id| baker.bake(id))?, size)
        }
        (None, None) => return Err(strike::none_fits(&face)),
    };
    kerning::add(&mut font, &face, &characters, size);
    let string = |id| face.localized_strings(id).english_or_first().map(|string| string.to_string());
    font.name = string(StringId::FAMILY_NAME).unwrap_or_default();
    font.set_property("PIXEL_SIZE", size.round().to_string());
    if let Some(notice) = string(StringId::COPYRIGHT_NOTICE).filter(|notice| !notice.is_empty()) {
        font.set_property("COPYRIGHT", notice);
    }
    Ok(font)
}

fn characters(face: &FontRef) -> Vec<(char, GlyphId)> {
    let map = face.charmap();
    // A symbol font keeps its codes in the private use area.
    let plain = |code: u32| if map.is_symbol() && code >> 8 == 0xf0 { code & 0xff } else { code };
    let mappings = map.mappings().take(limits::GLYPHS).filter(|&(_, id)| id != GlyphId::NOTDEF);
    mappings.filter_map(|(code, id)| Some((char::from_u32(plain(code))?, id))).collect()
}

fn assemble(
    mut font: Font,
    characters: &[(char, GlyphId)],
    mut bake: impl FnMut(GlyphId) -> Result<Option<Baked>, Error>,
) -> Result<Font, Error> {
    // By the file's ids, which have 16 bits in any font that has glyphs for them.
    let mut places = Vec::new();
    for &(character, id) in characters {
        let Ok(index) = u16::try_from(id.to_u32()).map(usize::from) else { continue };
        places.resize(places.len().max(index + 1), None);
        if places[index].is_none()
            && let Some(Baked { image, offset, advance }) = bake(id)?
        {
            places[index] =
                Some(glyphs::with_picture(&image, |picture| font.push(Glyph { picture, offset, advance }))?);
        }
        if let Some(place) = places[index] {
            font.map(character, place);
        }
    }
    Ok(font)
}
