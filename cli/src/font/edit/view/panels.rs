//! The table of glyphs, the packed words and the sample line.

use multiplane::text::TextStyle;
use multiplane::{Image, Point};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::{ACCENT, BACKGROUND, FAINT, RULE, TEXT, Target, Targets};
use crate::font::edit::command::TABLE_COLUMNS;
use crate::font::edit::drawing::PAPER;
use crate::font::edit::editor::Editor;
use crate::font::sample;

const COLUMNS: u32 = TABLE_COLUMNS as u32;
/// The room for a row's code.
const CODE_WIDTH: u16 = 6;
/// The table's width with two, and with three, columns for each character.
pub const NARROWEST: u16 = CODE_WIDTH + 2 * COLUMNS as u16 + 2;
pub const WIDEST: u16 = CODE_WIDTH + 3 * COLUMNS as u16 + 2;
const WORD_WIDTH: u16 = "0x00000000, ".len() as u16;

pub fn table(buffer: &mut Buffer, area: Rect, editor: &Editor, targets: &mut Targets) {
    let document = &editor.document;
    let count = document.characters().count();
    let room = super::panel(buffer, area, &format!("{count} glyph{}", if count == 1 { "" } else { "s" }));
    let pitch = if area.width >= WIDEST { 3 } else { 2 };
    let (row, rows) = (editor.character as u32 / COLUMNS, u32::from(room.height.max(1)));
    // The table holds still while the character is in view, so that a second click finds the same one.
    let before = editor.targets.areas.iter().find_map(|&(_, target)| match target {
        Target::Character(first) => Some(first as u32 / COLUMNS),
        _ => None,
    });
    let first_row = Some(before.unwrap_or(2)).filter(|&first| (first..first + rows).contains(&row));
    let first_row = first_row.unwrap_or(row.saturating_sub(rows / 2));
    for (y, first) in (room.y..room.bottom()).zip((first_row * COLUMNS..=char::MAX as u32).step_by(COLUMNS as usize)) {
        buffer.set_stringn(
            room.x,
            y,
            format!("{:>5}", format!("{first:04X}")),
            room.width.into(),
            Style::new().fg(FAINT),
        );
        for (column, character) in (0..).zip((first..first + COLUMNS).filter_map(char::from_u32)) {
            let cell = Rect::new(room.x + CODE_WIDTH + column * pitch, y, pitch, 1).intersection(room);
            let style = match () {
                _ if character == editor.character => Style::new().fg(BACKGROUND).bg(ACCENT).bold(),
                _ if document.is_unsaved(character) => Style::new().fg(ACCENT).bold(),
                _ => Style::new().fg(if document.has(character) { TEXT } else { RULE }),
            };
            let symbol = super::shown(character).unwrap_or_else(|| "·".into());
            if !cell.is_empty() {
                buffer.set_style(cell, style);
                buffer.set_stringn(cell.x + pitch - 2, y, symbol, (cell.width + 2 - pitch).into(), style);
            }
            targets.areas.push((cell, Target::Character(character)));
        }
    }
}

fn words_in_a_row(width: u16) -> usize {
    usize::from(width.saturating_sub(2) / WORD_WIDTH).max(1)
}

pub fn packed_rows(editor: &Editor, width: u16) -> u16 {
    editor.drawing().words(editor.frame()).len().div_ceil(words_in_a_row(width)).min(8) as u16 + 2
}

pub fn packed(buffer: &mut Buffer, area: Rect, editor: &Editor) {
    let words = editor.drawing().words(editor.frame());
    let rows = words.chunks(words_in_a_row(area.width));
    let is_cut = rows.len() + 2 > area.height.into();
    let room = super::panel(buffer, area, &format!("Packed words{}", if is_cut { ", the first few" } else { "" }));
    for (y, row) in (room.y..room.bottom()).zip(rows) {
        let row = String::from_iter(row.iter().map(|word| format!(" 0x{word:08X},")));
        buffer.set_stringn(room.x, y, row, room.width.into(), Style::new());
    }
}

/// Each cell of the terminal shows two pixels, one above the other.
pub fn sample_rows(editor: &Editor) -> u16 {
    (editor.document.metrics().height().clamp(1, 64) as u16).div_ceil(2) + 2
}

pub fn sample(buffer: &mut Buffer, area: Rect, editor: &Editor) {
    let room = super::panel(buffer, area, "Sample");
    let Ok(picture) = sample_picture(editor, room) else { return };
    for Position { x, y } in room.positions() {
        let corner = Point::new((x - room.x).into(), i32::from(y - room.y) * 2);
        let [upper, lower] = [0, 1].map(|down| picture.pixel(corner + Point::new(0, down)).unwrap_or(PAPER));
        let (symbol, fore, back) = match (upper, lower) {
            (PAPER, PAPER) => continue,
            (PAPER, _) => ("▄", lower, PAPER),
            _ if upper == lower => ("█", upper, PAPER),
            _ => ("▀", upper, lower),
        };
        let back = if back == PAPER { BACKGROUND } else { super::pixel_color(back) };
        buffer[(x, y)].set_symbol(symbol).set_fg(super::pixel_color(fore)).set_bg(back);
    }
}

/// Unless the user has typed a line, it is the glyph on show and then what the font can write.
fn sample_picture(editor: &Editor, room: Rect) -> anyhow::Result<Image> {
    let document = &editor.document;
    let text = editor.sample.clone().unwrap_or_else(|| {
        let line = sample::line(|character| document.has(character), document.characters());
        format!("{} {line}", editor.character)
    });
    let mut font = document.font_for(&text)?;
    editor.drawing().insert_into(&mut font, editor.character)?;
    let mut picture = Image::new(room.width.into(), u32::from(room.height) * 2)?;
    picture.canvas().write(&text, (1, 0), &TextStyle::new(&font));
    Ok(picture)
}
