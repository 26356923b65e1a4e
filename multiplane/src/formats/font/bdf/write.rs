//! Writing BDF, with Unicode's codes.

use crate::Rect;
use crate::formats::font::bits::{self, Bits};
use crate::formats::font::export::Draft;
use crate::formats::font::xlfd;
use crate::text::{Font, Glyph, Property};

pub fn write(font: &Font) -> Draft {
    let described = described(font);
    let field = |name| described.property(name).unwrap_or_default();
    let mut text = String::from("STARTFONT 2.1\n");
    text.extend(font.comments.iter().map(|comment| format!("COMMENT {}\n", one_line(comment))));
    let full_name = xlfd::FIELDS.map(|name| one_line(field(name)).replace(['-', '"', '*', '?', ','], " "));
    text += &format!("FONT -{}\n", full_name.join("-"));
    let points = field("POINT_SIZE").parse().map_or(1, |tenths: u32| (tenths / 10).max(1));
    text += &format!("SIZE {points} {} {}\n", field("RESOLUTION_X"), field("RESOLUTION_Y"));
    text += &format!("FONTBOUNDINGBOX {}\n", frame(font.bounds()));
    text += &format!("STARTPROPERTIES {}\n", described.properties.len());
    text.extend(described.properties.iter().map(property));
    text += "ENDPROPERTIES\n";

    let encoded = font.characters().map(|(character, id)| (Some(character), id));
    let unencoded = font.glyphs().filter(|&(id, _)| !font.is_encoded(id)).map(|(id, _)| (None, id));
    let glyphs = encoded.chain(unencoded).filter_map(|(character, id)| Some((character, id, font.get(id)?)));
    text += &format!("CHARS {}\n", glyphs.clone().count());
    for (character, id, glyph) in glyphs {
        let name = match (font.glyph_name(id), character) {
            ("", Some(character)) => name_for(character),
            ("", None) => format!("glyph{}", id.0),
            (name, _) => one_line(name),
        };
        text += &format!("STARTCHAR {name}\nENCODING {}\n", character.map_or(-1, |character| character as i32));
        text += &(widths(glyph, em(font)) + &shape(glyph));
    }
    Draft::new(text + "ENDFONT\n")
}

/// A font of no glyphs with the properties to write: the font's own, and all that X11 needs.
fn described(font: &Font) -> Font {
    let mut described = Font::default();
    described.properties = font.properties.clone();
    described.properties.retain(|property| !["FONT", "DEFAULT_CHAR", xlfd::LINE_HEIGHT].contains(&&*property.name));
    let advances: Vec<i64> = font.glyphs().map(|(_, glyph)| glyph.advance.into()).collect();
    let (pixels, tenths) = (em(font).to_string(), (em(font) * 10).to_string());
    let usual = ["Misc", &font.name, "Medium", "R", "Normal", "", &pixels, &tenths, "72", "72"];
    for (name, usual) in xlfd::FIELDS.into_iter().zip(usual) {
        described.set_property(name, xlfd::field(font, name).unwrap_or(usual));
    }
    let is_monospaced = advances.iter().all(|&advance| advance == advances[0]);
    let spacing = font.property("SPACING").filter(|_| is_monospaced);
    described.set_property("SPACING", spacing.unwrap_or(if is_monospaced { "M" } else { "P" }));
    described.set_property("AVERAGE_WIDTH", (advances.iter().sum::<i64>() * 10 / advances.len() as i64).to_string());
    described.set_property("CHARSET_REGISTRY", "ISO10646");
    described.set_property("CHARSET_ENCODING", "1");
    described.set_property("FONT_ASCENT", font.metrics.ascent.to_string());
    described.set_property("FONT_DESCENT", font.metrics.descent.to_string());
    if font.metrics.line_height != font.metrics.height() {
        described.set_property(xlfd::LINE_HEIGHT, font.metrics.line_height.to_string());
    }
    if let Some((character, _)) = font.characters().find(|&(_, id)| Some(id) == font.default_glyph) {
        described.set_property("DEFAULT_CHAR", (character as u32).to_string());
    }
    described
}

fn property(Property { name, value }: &Property) -> String {
    let name = one_line(name).replace(' ', "_");
    let is_text = ["_NAME", "_ENCODING", "_REGISTRY", "_VERSION", "FOUNDRY"].iter().any(|end| name.ends_with(end));
    match value.parse::<i32>() {
        Ok(number) if !is_text => format!("{name} {number}\n"),
        _ => format!("{name} \"{}\"\n", one_line(value).replace('"', "\"\"")),
    }
}

fn one_line(text: &str) -> String {
    text.replace(['\n', '\r', '\0'], " ")
}

/// The pixels in an em.
pub(super) fn em(font: &Font) -> i32 {
    let declared = xlfd::field(font, "PIXEL_SIZE").and_then(|size| size.parse::<i16>().ok());
    declared.map_or(font.metrics.height(), i32::from).clamp(1, i16::MAX.into())
}

pub(super) fn name_for(character: char) -> String {
    format!("{}{:04X}", if character > '\u{ffff}' { "u" } else { "uni" }, character as u32)
}

pub(super) fn frame(bounds: Rect) -> String {
    format!("{} {} {} {}", bounds.width, bounds.height, bounds.x, -bounds.bottom())
}

pub(super) fn widths(glyph: Glyph, em: i32) -> String {
    format!("SWIDTH {} 0\nDWIDTH {} 0\n", (glyph.advance * 1000 + em / 2) / em, glyph.advance)
}

/// A glyph's lines from its box to its end.
pub(super) fn shape(glyph: Glyph) -> String {
    let bounds = Some(glyph.bounds()).filter(|bounds| !bounds.is_empty()).unwrap_or_default();
    let mut text = format!("BBX {}\nBITMAP\n", frame(bounds));
    for row in Bits::of(glyph, bounds).high_first().chunks(bits::stride(bounds.width).max(1)) {
        bits::push_hex(&mut text, row);
        text.push('\n');
    }
    text + "ENDCHAR\n"
}
