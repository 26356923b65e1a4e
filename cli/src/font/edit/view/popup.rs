//! The boxes that lie over the editor: the help, and the questions that take one key.

use multiplane::formats::Printable;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Clear, Paragraph, Widget, Wrap};

use super::{ACCENT, BAR, TEXT, Targets, bars};
use crate::font::edit::command::{HELP, Hint, hint};
use crate::font::edit::dialog::Dialog;
use crate::font::edit::editor::Editor;

const WIDTH: u16 = 76;
const CANCEL: Hint = hint("Esc", "go back", '\x1b');

pub fn draw(buffer: &mut Buffer, screen: Rect, editor: &Editor, targets: &mut Targets) {
    let (title, lines, answers): (String, Vec<Line>, &[Hint]) = match &editor.dialog {
        Some(Dialog::Help) => {
            let line = |hint: &Hint| Line::from(vec![format!("{:<18}", hint.keys).fg(ACCENT), hint.label.into()]);
            ("Keys".into(), HELP.iter().map(line).collect(), &[])
        }
        Some(Dialog::ConfirmWrite(plan)) => (
            format!("Write {}?", editor.storage.path_of(&plan.destination).display()),
            plan.warnings.iter().map(|warning| Printable(warning).to_string().into()).collect(),
            &const { [hint("y", "write it anyway", 'y'), hint("a", "save as another file", 'a'), CANCEL] },
        ),
        Some(Dialog::ConfirmQuit) => (
            "Quit?".into(),
            vec!["The font has changes that are not saved.".into()],
            &const { [hint("s", "save and quit", 's'), hint("d", "drop them and quit", 'd'), CANCEL] },
        ),
        Some(Dialog::Prompt { .. }) | None => return,
    };
    let width = WIDTH.min(screen.width);
    let text_width = usize::from(width.saturating_sub(4));
    // Wrapping at words takes a little more room than the letters need.
    let rows = |line: &Line| {
        if line.width() <= text_width { 1 } else { line.width().div_ceil(text_width.saturating_sub(10).max(1)) }
    };
    let height = lines.iter().map(rows).sum::<usize>() as u16 + if answers.is_empty() { 2 } else { 4 };
    let area = screen.centered(Constraint::Length(width), Constraint::Length(height));
    Clear.render(area, buffer);
    buffer.set_style(area, Style::new().fg(TEXT).bg(BAR));
    let room = super::panel(buffer, area, &title);
    Paragraph::new(lines).wrap(Wrap { trim: false }).render(room.inner(Margin::new(1, 0)), buffer);
    if let Some(mut rest) = room.rows().next_back().filter(|_| !answers.is_empty()) {
        Clear.render(rest, buffer);
        buffer.set_style(rest, Style::new().fg(TEXT).bg(BAR));
        answers.iter().for_each(|answer| _ = bars::button(buffer, &mut rest, answer, targets));
    }
}
