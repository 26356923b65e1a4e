//! Drawing the editor: the pixel grid on the left, the panels on the right, and bars above and below.

mod bars;
mod grid;
mod panels;
mod popup;

use multiplane::formats::Printable;
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Span;
use ratatui::widgets::{Block, BorderType, Widget};

use self::grid::GridPlace;
use super::editor::Editor;

// Colours of the 256, which every terminal on the far side of SSH has.
const BACKGROUND: Color = Color::Indexed(233);
const BAR: Color = Color::Indexed(236);
const TEXT: Color = Color::Indexed(252);
const FAINT: Color = Color::Indexed(244);
const RULE: Color = Color::Indexed(239);
const ACCENT: Color = Color::Indexed(214);
const BASELINE: Color = Color::Indexed(74);
const FAULT: Color = Color::Indexed(203);

/// What a click does.
#[derive(Clone, Copy)]
pub enum Target {
    Grid,
    Character(char),
    Key(KeyCode),
}

#[derive(Default)]
pub struct Targets {
    pub grid: GridPlace,
    areas: Vec<(Rect, Target)>,
}

impl Targets {
    pub fn at(&self, position: Position) -> Option<Target> {
        self.areas.iter().find(|(area, _)| area.contains(position)).map(|&(_, target)| target)
    }
}

pub fn draw(frame: &mut Frame, editor: &Editor) -> Targets {
    use Constraint::{Fill, Length};
    let (screen, mut targets) = (frame.area(), Targets::default());
    let buffer = frame.buffer_mut();
    buffer.set_style(screen, Style::new().fg(TEXT).bg(BACKGROUND));
    let key_rows = bars::rows_for_keys(screen.width);
    let [title, body, status, keys] = Layout::vertical([Length(1), Fill(1), Length(1), Length(key_rows)]).areas(screen);

    // The sample is best as wide as the screen, but the grid needs its rows more.
    let sample_rows = panels::sample_rows(editor);
    let is_tall = u32::from(body.height) >= editor.frame().height.max(10) + grid::EXTRA_ROWS + u32::from(sample_rows);
    let [body, below] = Layout::vertical([Fill(1), Length(if is_tall { sample_rows } else { 0 })]).areas(body);
    let side =
        if screen.width >= 2 * panels::WIDEST { panels::WIDEST } else { panels::NARROWEST.min(screen.width / 2) };
    let [left, right] = Layout::horizontal([Fill(1), Length(side)]).areas(body);
    let beside = if is_tall { 0 } else { sample_rows.min(right.height / 2) };
    let packed_rows = panels::packed_rows(editor, right.width).min(right.height / 3);
    let [table, packed, beside] = Layout::vertical([Fill(1), Length(packed_rows), Length(beside)]).areas(right);

    bars::title(buffer, title, editor, &mut targets);
    grid::draw(buffer, left, editor, &mut targets);
    panels::table(buffer, table, editor, &mut targets);
    panels::packed(buffer, packed, editor);
    panels::sample(buffer, if is_tall { below } else { beside }, editor);
    bars::keys(buffer, keys, &mut targets);
    let caret = bars::status(buffer, status, editor);
    if editor.dialog.is_some() {
        targets.areas.clear();
        popup::draw(buffer, screen, editor, &mut targets);
    }
    caret.inspect(|&caret| frame.set_cursor_position(caret));
    targets
}

/// Draws a titled border, and returns the room inside it.
fn panel(buffer: &mut Buffer, area: Rect, title: &str) -> Rect {
    let block = Block::bordered().border_type(BorderType::Rounded).border_style(RULE);
    let block = block.title(format!(" {} ", Printable(title)).fg(TEXT).bold());
    let inside = block.inner(area);
    block.render(area, buffer);
    inside
}

/// A character as the terminal can show it, if that takes up room and does nothing else.
fn shown(character: char) -> Option<String> {
    let text = character.to_string();
    // Terminals draw nothing for a code that Unicode has not assigned, and `escape_debug` knows those.
    let is_printable = character.is_ascii_graphic() || character.escape_debug().len() == 1;
    (is_printable && !character.is_whitespace() && Span::raw(&text).width() > 0).then_some(text)
}

/// A premultiplied pixel over a dark ground.
fn pixel_color(pixel: u32) -> Color {
    const GROUND: u32 = 48;
    let [b, g, r, a] = pixel.to_le_bytes();
    let over = |channel: u8| channel.saturating_add((GROUND * u32::from(255 - a) / 255) as u8);
    if pixel == u32::MAX { Color::Indexed(231) } else { Color::Rgb(over(r), over(g), over(b)) }
}
