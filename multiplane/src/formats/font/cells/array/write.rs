//! Writing an array, with the tables and the measures that a program needs beside it.

use super::WORD_CELL;
use crate::Rect;
use crate::formats::Error;
use crate::formats::font::bits::{self, Bits};
use crate::formats::font::cells::grid::LABEL;
use crate::formats::font::export::Draft;
use crate::formats::font::{BitOrder, Characters, Format, Grid, WriteOptions, cells, check, glyphs, source};
use crate::text::Font;

pub fn write(font: &Font, name: &str, format: Format, options: &WriteOptions) -> Result<Draft, Error> {
    let frame = if options.words { word_frame(font)? } else { cells::roomy_frame(font) };
    let glyphs =
        glyphs::by_character(font).filter(|&(_, glyph)| cells::fits(glyph, frame) && (0..256).contains(&glyph.advance));
    let characters: Characters = glyphs.clone().map(|(character, _)| character).collect();
    check::font_size(characters.len(), characters.len() as u64 * check::glyph_size(frame.size())?.area())?;
    let mut grid = Grid::of(font, frame, &characters);
    grid.bits.order = Some(options.bit_order);

    let mut rows = String::new();
    for (character, glyph) in glyphs.clone() {
        rows += &format!(
            "    {} {}\n",
            literals(Bits::of(glyph, frame), options).join(" "),
            source::character_comment(character)
        );
    }
    let advances =
        (grid.advances.len() > 1).then(|| glyphs.map(|(_, glyph)| glyph.advance.to_string()).collect::<Vec<_>>());
    let advances =
        advances.map(|all| String::from_iter(all.chunks(24).map(|row| format!("    {},\n", row.join(", ")))));
    let (unit, per_glyph) = match options.words {
        true => ("32-bit words", 2),
        false => ("bytes", bits::stride(frame.width) * frame.height as usize),
    };
    let end = if options.bit_order == BitOrder::LowFirst { "low" } else { "high" };
    let mut text = format!(
        "// {}: {} glyphs of {}x{}, {per_glyph} {unit} each, with the first pixel in the {end} bit.\n// {LABEL} {}\n\n",
        source::identifier(name),
        characters.len(),
        frame.width,
        frame.height,
        grid.description(),
    );
    let listing = Listing { name: source::identifier(name), characters, frame, per_glyph, rows, advances };
    text += &if format == Format::CArray { listing.c(font, options) } else { listing.rust(font, options) };
    Ok(Draft { cell_corner: Some(frame.corner()), ..Draft::new(text) })
}

fn word_frame(font: &Font) -> Result<Rect, Error> {
    let frame = cells::monospaced_frame(font).unwrap_or_else(|| cells::roomy_frame(font));
    if frame.width.max(frame.height) > WORD_CELL.width {
        return Err(Error::unsupported(format_args!(
            "two words hold 8x8 pixels, and this font's cell is {}",
            frame.size()
        )));
    }
    Ok(Rect::at(frame.corner(), WORD_CELL))
}

fn literals(cell: Bits, options: &WriteOptions) -> Vec<String> {
    let (bytes, word): (_, fn([u8; 4]) -> u32) = match options.bit_order {
        BitOrder::LowFirst => (cell.bytes, u32::from_le_bytes),
        BitOrder::HighFirst => (cell.high_first(), u32::from_be_bytes),
    };
    match options.words {
        true => bytes.as_chunks().0.iter().map(|&four| format!("0x{:08X},", word(four))).collect(),
        false => bytes.iter().map(|byte| format!("0x{byte:02X},")).collect(),
    }
}

/// What both languages declare.
struct Listing {
    name: String,
    characters: Characters,
    frame: Rect,
    per_glyph: usize,
    rows: String,
    /// Only for a proportional font.
    advances: Option<String>,
}

impl Listing {
    fn c(self, font: &Font, options: &WriteOptions) -> String {
        let Self { name, characters, frame, per_glyph, rows, advances } = self;
        let (upper, count) = (name.to_ascii_uppercase(), characters.len());
        let measures = [
            ("WIDTH", frame.width as i32),
            ("HEIGHT", frame.height as i32),
            ("BASELINE", -frame.y),
            ("ADVANCE", cells::usual_advance(font)),
            ("LINE_HEIGHT", font.metrics.line_height),
        ];
        let mut text = String::from("#include <stdint.h>\n\n");
        text.extend(measures.map(|(measure, value)| format!("#define {upper}_{measure} {value}\n")));
        let element = if options.words { "uint32_t" } else { "uint8_t" };
        text += &format!("\nconst {element} {name}[{}] = {{\n{rows}}};\n", count * per_glyph);
        text += "\n// The first and last character of each run of glyphs.\n";
        text += &format!("const uint32_t {name}_ranges[{}][2] = {{\n", characters.runs().len());
        let runs = characters.runs().iter();
        text.extend(runs.map(|run| format!("    {{0x{:04X}, 0x{:04X}}},\n", *run.start() as u32, *run.end() as u32)));
        text += "};\n";
        text.extend(advances.map(|advances| format!("\nconst uint8_t {name}_advances[{count}] = {{\n{advances}}};\n")));
        text
    }

    fn rust(self, font: &Font, options: &WriteOptions) -> String {
        let Self { name, characters, frame, per_glyph, rows, advances } = self;
        let (name, count) = (name.to_ascii_uppercase(), characters.len());
        let mut text = String::new();
        if options.bit_order == BitOrder::LowFirst {
            let cells = match options.words {
                true => format!("from_words(' ', &{name})"),
                false => format!("new({}, {}, ' ', &{name})", frame.width, frame.height),
            };
            let advance = match advances {
                Some(_) => format!("with_advances(&{name}_ADVANCES)"),
                None => format!("with_advance({})", cells::usual_advance(font)),
            };
            text += &format!("// To draw it: multiplane::text::PackedFont::{cells}\n");
            text += &format!("//     .with_ranges(&{name}_RANGES).{advance}\n");
            text += &format!("//     .with_ascent({}).with_line_height({})\n", -frame.y, font.metrics.line_height);
        }
        let element = if options.words { "u32" } else { "u8" };
        text += &format!("#[rustfmt::skip]\npub static {name}: [{element}; {}] = [\n{rows}];\n", count * per_glyph);
        let runs = characters.runs();
        text += &format!("\npub static {name}_RANGES: [core::ops::RangeInclusive<char>; {}] = [\n", runs.len());
        text.extend(
            runs.iter()
                .map(|run| format!("    '{}'..='{}',\n", run.start().escape_unicode(), run.end().escape_unicode())),
        );
        text += "];\n";
        text.extend(
            advances.map(|advances| format!("\npub static {name}_ADVANCES: [u8; {count}] = [\n{advances}];\n")),
        );
        text
    }
}
