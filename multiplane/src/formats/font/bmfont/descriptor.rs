//! What a descriptor says, whatever its syntax. Its counts and page sizes are often wrong, and are not kept.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use crate::formats::font::{Charset, check};
use crate::formats::{Error, Place};
use crate::{Point, Rect, Size, limits};

#[derive(Default)]
pub(super) struct Descriptor {
    pub face: String,
    /// The name of a Windows charset, if the ids are not Unicode.
    pub charset: Option<String>,
    pub has_outline: bool,
    pub is_distance_field: bool,
    pub common: Option<Common>,
    pub pages: BTreeMap<u32, String>,
    pub glyphs: Vec<Placement>,
    pub kernings: Vec<Kerning>,
}

#[derive(Clone, Copy)]
pub(super) struct Common {
    pub line_height: i32,
    pub base: i32,
    /// Each channel of a page has other glyphs.
    pub packed: bool,
    pub alpha: Content,
    pub red: Content,
}

/// What a channel holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Content(pub u8);

impl Content {
    pub const GLYPH_AND_OUTLINE: Self = Self(2);
    pub const ZERO: Self = Self(3);
}

pub(super) struct Placement {
    pub id: i64,
    pub rect: Rect,
    /// From the pen at the top of the line.
    pub offset: Point,
    pub advance: i32,
    pub page: u32,
    pub channels: u8,
    pub place: Option<Place>,
}

impl Placement {
    pub fn fault(&self, why: impl fmt::Display) -> Error {
        placed(Error::invalid(why), self.place)
    }
}

pub(super) struct Kerning {
    pub pair: [i64; 2],
    pub amount: i32,
}

/// A line, an element or an object of a descriptor.
pub(super) struct Block<'a> {
    pub tag: &'a str,
    pub value: &'a dyn Fn(&str) -> Option<Cow<'a, str>>,
    pub place: Option<Place>,
}

impl Block<'_> {
    fn number<T: TryFrom<i64>>(&self, key: &str) -> Result<T, Error> {
        let text = (self.value)(key).ok_or_else(|| Error::invalid(format_args!("`{}` has no `{key}`", self.tag)))?;
        let rounded = || Some(text.trim().parse::<f64>().ok().filter(|number| number.is_finite())?.round() as i64);
        text.parse().ok().or_else(rounded).and_then(|number| T::try_from(number).ok()).ok_or_else(|| {
            Error::invalid(format_args!("`{key}={text:.40}` of `{}` is not a number in range", self.tag))
        })
    }

    fn distance(&self, key: &str) -> Result<i32, Error> {
        self.number::<i16>(key).map(i32::from)
    }

    /// Tools leave out flags, or leave them empty.
    fn flags(&self, key: &str) -> u8 {
        self.number(key).unwrap_or_else(|_| u8::from((self.value)(key).is_some_and(|value| value == "true")))
    }
}

impl Descriptor {
    pub fn add(&mut self, block: &Block) -> Result<(), Error> {
        self.take_in(block).map_err(|error| placed(error, block.place))
    }

    fn take_in(&mut self, block: &Block) -> Result<(), Error> {
        match block.tag {
            "info" => {
                self.face = (block.value)("face").unwrap_or_default().into();
                self.charset = (block.value)("charset").filter(|_| block.flags("unicode") == 0).map(String::from);
                self.has_outline = block.flags("outline") > 0;
            }
            "common" => {
                let line_height = block.distance("lineHeight")?;
                self.common = Some(Common {
                    line_height,
                    base: if (block.value)("base").is_some() { block.distance("base")? } else { line_height },
                    packed: block.flags("packed") != 0,
                    alpha: Content(block.flags("alphaChnl")),
                    red: Content(block.flags("redChnl")),
                });
            }
            "page" => {
                let file = (block.value)("file").ok_or_else(|| Error::invalid("`page` has no `file`"))?;
                self.pages.insert(block.number("id").unwrap_or(self.pages.len() as u32), file.into());
                Error::check_limit("pages", self.pages.len() as u64, limits::FONT_PAGES)?;
            }
            "char" => {
                check::glyph_count(self.glyphs.len() + 1)?;
                let size = check::glyph_size(Size::new(block.number("width")?, block.number("height")?))?;
                self.glyphs.push(Placement {
                    id: block
                        .number::<i64>("id")
                        .map(|id| if id == i64::from(u32::MAX) { super::DEFAULT_ID } else { id })?,
                    rect: Rect::at(Point::new(block.number("x")?, block.number("y")?), size),
                    offset: Point::new(block.distance("xoffset")?, block.distance("yoffset")?),
                    advance: block.distance("xadvance")?,
                    page: if (block.value)("page").is_some() { block.number("page")? } else { 0 },
                    channels: block.flags("chnl"),
                    place: block.place,
                });
            }
            "kerning" => {
                check::kerning_count(self.kernings.len() + 1)?;
                let pair = [block.number("first")?, block.number("second")?];
                self.kernings.push(Kerning { pair, amount: block.distance("amount")? });
            }
            "distanceField" => self.is_distance_field = true,
            _ => {}
        }
        Ok(())
    }

    /// Many tools say that their ids are not Unicode, and then use Unicode.
    pub fn charset(&self) -> Charset {
        let name = self.charset.as_deref().filter(|_| self.glyphs.iter().all(|glyph| glyph.id < 256));
        let known = WINDOWS_CHARSETS.iter().find(|(number, word, _)| name == Some(word) || name == Some(number));
        known.and_then(|(.., code_page)| code_page.parse().ok()).unwrap_or(Charset::UNICODE)
    }
}

/// Each charset's number in a binary descriptor, its name in the others, and its code page.
const WINDOWS_CHARSETS: [(&str, &str, &str); 9] = [
    ("0", "ANSI", "cp1252"),
    ("161", "GREEK", "cp1253"),
    ("162", "TURKISH", "cp1254"),
    ("177", "HEBREW", "cp1255"),
    ("178", "ARABIC", "cp1256"),
    ("186", "BALTIC", "cp1257"),
    ("204", "RUSSIAN", "cp1251"),
    ("238", "EASTEUROPE", "cp1250"),
    ("255", "OEM", "cp437"),
];

fn placed(error: Error, place: Option<Place>) -> Error {
    place.into_iter().fold(error, Error::at)
}
