//! The title and the tools above, and the status and the keys below.

use multiplane::formats::Printable;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::{ACCENT, BACKGROUND, BAR, FAINT, FAULT, Target, Targets};
use crate::font::edit::command::{Command, HINTS, Hint, TOOLS};
use crate::font::edit::dialog::Dialog;
use crate::font::edit::editor::{Editor, Status};

pub fn title(buffer: &mut Buffer, area: Rect, editor: &Editor, targets: &mut Targets) {
    buffer.set_style(area, Style::new().bg(BAR));
    let is_chosen = |hint: &Hint| match hint.key.and_then(Command::for_letter) {
        Some(Command::Choose(tool)) => tool == editor.tool,
        _ => editor.erases,
    };
    let mut rest = area;
    for tool in &TOOLS {
        let place = button(buffer, &mut rest, tool, targets);
        if is_chosen(tool) {
            buffer.set_style(place, Style::new().fg(BACKGROUND).bg(ACCENT));
        }
    }
    let name = editor.storage.path.file_name().unwrap_or_default().to_string_lossy();
    let state = if editor.document.is_modified() { "* " } else { "" };
    let newness = if editor.storage.is_new() { " (new) " } else { " " };
    Line::from(vec![state.fg(ACCENT), Printable(name).to_string().bold(), newness.fg(FAINT)])
        .right_aligned()
        .render(rest, buffer);
}

/// Returns where the caret goes, if the line is a prompt.
pub fn status(buffer: &mut Buffer, area: Rect, editor: &Editor) -> Option<Position> {
    let text = |text: &str| format!(" {}", Printable(text));
    if let Some(Dialog::Prompt { question, answer }) = &editor.dialog {
        let reason = if let Status::Note(note) = &editor.status { text(note) + "." } else { String::new() };
        let line = Line::from(vec![format!("{reason} {}:", question.text()).fg(ACCENT), text(answer).into()]);
        let width = line.width().min(area.width.saturating_sub(1).into()) as u16;
        // Its end stays in view.
        line.right_aligned().render(Rect { width, ..area }, buffer);
        return Some(Position::new(area.x + width, area.y));
    }
    let (metrics, cursor) = (editor.document.metrics(), editor.cursor);
    let line = match &editor.status {
        Status::Note(note) => text(note).fg(ACCENT),
        Status::Fault(fault) => text(fault).fg(FAULT).bold(),
        Status::Quiet if editor.stroke.is_some() => text("Space ends the shape, and Esc drops it").fg(FAINT),
        Status::Quiet => {
            let (advance, format) = (editor.drawing().advance, editor.storage.format());
            let format = format.map(|format| format.to_string()).unwrap_or_default();
            let heights = format!("ascent {}   descent {}", metrics.ascent, metrics.descent);
            format!(" x {}  y {}   advance {advance}   {heights}   {format}", cursor.x, cursor.y).fg(FAINT)
        }
    };
    line.render(area, buffer);
    None
}

pub fn rows_for_keys(width: u16) -> u16 {
    let (mut rows, mut used) = (1, 0);
    for wanted in HINTS.iter().map(|hint| label(hint).width() as u16) {
        (rows, used) = if used + wanted > width { (rows + 1, wanted) } else { (rows, used + wanted) };
    }
    rows.min(2)
}

pub fn keys(buffer: &mut Buffer, area: Rect, targets: &mut Targets) {
    buffer.set_style(area, Style::new().bg(BAR));
    let mut hints = HINTS.iter().peekable();
    for mut rest in area.rows() {
        while let Some(hint) = hints.next_if(|hint| label(hint).width() <= rest.width.into()) {
            button(buffer, &mut rest, hint, targets);
        }
    }
}

/// Draws a hint at the start of `rest`, which loses that room, and returns where.
pub fn button(buffer: &mut Buffer, rest: &mut Rect, hint: &Hint, targets: &mut Targets) -> Rect {
    let label = label(hint);
    let place = Rect { width: rest.width.min(label.width() as u16), ..*rest };
    label.render(place, buffer);
    let code = |key| if key == '\x1b' { KeyCode::Esc } else { KeyCode::Char(key) };
    targets.areas.extend(hint.key.map(|key| (place, Target::Key(code(key)))));
    *rest = Rect { x: place.right(), width: rest.width - place.width, ..*rest };
    place
}

fn label(hint: &Hint) -> Line<'static> {
    Line::from(vec![format!(" {}", hint.keys).fg(ACCENT).bold(), format!(" {} ", hint.label).into()])
}
