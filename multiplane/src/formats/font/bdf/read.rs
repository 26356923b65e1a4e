//! Reading BDF. Its counts are often wrong, so only its keywords are trusted.

use crate::formats::font::lines::{self, Line};
use crate::formats::font::{Charset, bits, check, xlfd};
use crate::formats::{Error, Place};
use crate::text::{Font, Glyph, Metrics, Property};
use crate::{Point, Rect, Size};

pub fn read(text: &[u8], charset: Option<Charset>) -> Result<Font, Error> {
    let mut reader = Reader::default();
    let mut lines = lines::of(text).peekable();
    while let Some(line) = lines.next_if(|line| !matches!(line.keyword(), b"STARTCHAR" | b"ENDFONT")) {
        reader.header(line)?;
    }
    xlfd::describe(&mut reader.font, Metrics::new(-reader.frame.y, reader.frame.bottom()));
    let charset = charset.map_or_else(|| xlfd::charset(&reader.font), Ok)?;
    let mut ended = false;
    while let Some(line) = lines.next().filter(|_| !ended) {
        match line.keyword() {
            b"STARTCHAR" => reader.glyph(line, &mut lines, charset).map_err(|error| error.at(line.place()))?,
            b"COMMENT" => reader.comment(line)?,
            b"ENDFONT" => ended = true,
            _ => return Err(line.fault("expected STARTCHAR or ENDFONT")),
        }
    }
    let Reader { mut font, declared_glyphs, .. } = reader;
    if !ended && declared_glyphs.is_none_or(|declared| font.len() < declared) {
        return Err(Error::invalid("the file is cut off before ENDFONT").at(Place::Line(lines::all(text).count())));
    }
    font.default_glyph = font.property("DEFAULT_CHAR").and_then(|code| font.id(charset.character(code.parse().ok()?)?));
    Ok(font)
}

#[derive(Default)]
struct Reader {
    font: Font,
    /// The box and the advance of a glyph that gives none.
    frame: Rect,
    advance: Option<i32>,
    declared_glyphs: Option<usize>,
    in_properties: bool,
    rows: Vec<u8>,
}

impl Reader {
    fn header(&mut self, line: Line) -> Result<(), Error> {
        match line.keyword() {
            b"COMMENT" => self.comment(line)?,
            b"STARTPROPERTIES" => self.in_properties = true,
            b"ENDPROPERTIES" => self.in_properties = false,
            b"FONT" => self.font.set_property("FONT", unquote(&line.value())),
            b"CHARS" => self.declared_glyphs = line.numbers().ok().map(|[count]| count),
            name if self.in_properties => {
                self.font.properties.push(Property { name: lines::string(name).into(), value: unquote(&line.value()) });
            }
            b"FONTBOUNDINGBOX" => self.frame = frame(line)?,
            b"DWIDTH" => self.advance = Some(advance(line)?),
            b"SIZE" if line.value().split_whitespace().nth(3).is_some_and(|depth| depth != "1") => {
                return Err(Error::unsupported("BDF with several bits a pixel is not read").at(line.place()));
            }
            _ => {}
        }
        check::note_count(&self.font)
    }

    fn comment(&mut self, line: Line) -> Result<(), Error> {
        let text = line.text.get("COMMENT ".len()..).unwrap_or_default();
        self.font.comments.push(lines::string(text).into());
        check::note_count(&self.font)
    }

    fn glyph<'a>(
        &mut self,
        start: Line,
        lines: &mut impl Iterator<Item = Line<'a>>,
        charset: Charset,
    ) -> Result<(), Error> {
        let (mut character, mut bounds, mut width) = (None, self.frame, self.advance);
        // The rows so far, once the bitmap has begun.
        let mut rows = None;
        self.rows.clear();
        loop {
            let line = lines.next().ok_or_else(|| Error::invalid("the file is cut off in this glyph"))?;
            match (line.keyword(), &mut rows) {
                (b"ENDCHAR", _) => break,
                (b"STARTCHAR" | b"ENDFONT", _) => return Err(Error::invalid("this glyph has no ENDCHAR")),
                (b"COMMENT", _) => self.comment(line)?,
                (digits, Some(rows)) if *rows < bounds.height => {
                    let end = self.rows.len() + bits::stride(bounds.width);
                    if !bits::extend_from_hex(&mut self.rows, digits) {
                        return Err(
                            line.fault(format_args!("`{:.40}` is not a row of hex digits", lines::string(digits)))
                        );
                    }
                    self.rows.resize(end, 0);
                    *rows += 1;
                }
                (b"ENCODING", None) => character = code(line)?.and_then(|code| charset.character(code)),
                (b"DWIDTH", None) => width = Some(advance(line)?),
                (b"BBX", None) => bounds = frame(line)?,
                (b"BITMAP", None) => rows = Some(0),
                _ => {}
            }
        }
        let rows = rows.unwrap_or(0);
        if rows < bounds.height && bounds.width > 0 {
            return Err(Error::invalid(format_args!("this glyph has {rows} of its {} rows", bounds.height)));
        }
        let picture = bits::picture(&self.rows, bounds.size())?;
        let id =
            self.font.push(Glyph { picture, offset: bounds.corner(), advance: width.unwrap_or(bounds.right()) })?;
        self.font.set_glyph_name(id, &start.value());
        if let Some(character) = character.filter(|&character| self.font.id(character).is_none()) {
            self.font.map(character, id);
        }
        Ok(())
    }
}

/// A glyph with no character has a negative code.
pub(super) fn code(line: Line) -> Result<Option<u32>, Error> {
    line.numbers().map(|[code]: [i64; 1]| code.try_into().ok())
}

fn advance(line: Line) -> Result<i32, Error> {
    line.numbers().map(|[advance]: [i16; 1]| advance.into())
}

/// BDF places a box by its bottom-left corner, with y up.
pub(super) fn frame(line: Line) -> Result<Rect, Error> {
    let [width, height, left, bottom] = line.numbers::<i32, 4>()?;
    if width < 0 || height < 0 {
        return Err(line.fault("a box cannot have a negative size"));
    }
    let size = check::glyph_size(Size::new(width as u32, height as u32)).map_err(|error| error.at(line.place()))?;
    let [left, bottom] = [left, bottom].map(|offset| i16::try_from(offset).map(i32::from));
    let (left, bottom) = left.ok().zip(bottom.ok()).ok_or_else(|| line.fault("the box is too far from the pen"))?;
    Ok(Rect::at(Point::new(left, -bottom - height), size))
}

fn unquote(value: &str) -> String {
    match value.strip_prefix('"') {
        Some(rest) => rest.strip_suffix('"').unwrap_or(rest).replace("\"\"", "\""),
        None => value.into(),
    }
}
