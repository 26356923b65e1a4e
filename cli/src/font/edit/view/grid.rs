//! The pixel grid.

use multiplane::Point;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

use super::{ACCENT, BASELINE, FAINT, Target, Targets};
use crate::font::edit::drawing::{self, PAPER};
use crate::font::edit::editor::Editor;

/// The border's rows.
pub const EXTRA_ROWS: u32 = 2;
/// The columns for the rows' numbers.
const GUTTER: u16 = 4;

/// Where the pixels are on screen.
#[derive(Clone, Copy, Default)]
pub struct GridPlace {
    corner: Position,
    /// The pixels on show, which are fewer than the glyph's if it is large.
    window: multiplane::Rect,
    /// A pixel is so many rows high, and twice as many columns wide.
    zoom: u16,
}

impl GridPlace {
    pub fn pixel_at(self, position: Position) -> Point {
        let along =
            |at: u16, corner: u16, side: u16| (i32::from(at) - i32::from(corner)).div_euclid(side.max(1).into());
        let (x, y) = (along(position.x, self.corner.x, self.zoom * 2), along(position.y, self.corner.y, self.zoom));
        self.window.corner() + Point::new(x, y)
    }

    /// The view moves from `before` only as far as it must to show the cursor.
    fn new(room: Rect, frame: multiplane::Rect, cursor: Point, before: Self) -> Self {
        let (columns, rows) = (u32::from(room.width.saturating_sub(GUTTER + 1) / 2), u32::from(room.height));
        let zoom = (columns / frame.width).min(rows / frame.height).clamp(1, 4) as u16;
        let (width, height) = (frame.width.min(columns), frame.height.min(rows));
        let start = |before: i32, cursor: i32, shown: u32, all: std::ops::Range<i32>| {
            before.min(cursor).max(cursor + 1 - shown as i32).min(all.end - shown as i32).max(all.start)
        };
        let x = start(before.window.x, cursor.x, width, frame.columns());
        let y = start(before.window.y, cursor.y, height, frame.rows());
        let spare = room.width.saturating_sub(width as u16 * zoom * 2);
        let corner = Position::new(room.x + (spare / 2).max(GUTTER), room.y + (room.height - height as u16 * zoom) / 2);
        Self { corner, window: multiplane::Rect::new(x, y, width, height), zoom }
    }

    fn area_of(self, pixel: Point) -> Rect {
        let Point { x, y } = pixel - self.window.corner();
        let (width, height) = (self.zoom * 2, self.zoom);
        Rect::new(self.corner.x + x as u16 * width, self.corner.y + y as u16 * height, width, height)
    }
}

pub fn draw(buffer: &mut Buffer, area: Rect, editor: &Editor, targets: &mut Targets) {
    let (drawing, metrics, character) = (editor.drawing(), editor.document.metrics(), editor.character);
    let name = super::shown(character).map(|shown| shown + "  ").unwrap_or_default();
    let absence = if editor.document.has(character) { "" } else { "  (no glyph yet)" };
    let room = super::panel(buffer, area, &format!("{name}U+{:04X}{absence}", character as u32));
    let place = GridPlace::new(room, editor.frame(), editor.cursor, editor.targets.grid);
    let mut all = Rect { width: 0, height: 0, ..place.area_of(place.window.corner()) };

    for point in drawing::points(place.window) {
        let is_in_line = (0..drawing.advance).contains(&point.x) && (0..metrics.height()).contains(&point.y);
        let ground = match (is_in_line, point.y < metrics.ascent, (point.x + point.y) % 2 == 0) {
            (false, ..) => Color::Indexed(17),
            (true, true, is_even) => Color::Indexed(if is_even { 236 } else { 237 }),
            (true, false, is_even) => Color::Indexed(if is_even { 234 } else { 235 }),
        };
        let (pixel, cells) = (drawing.get(point), place.area_of(point));
        let ink = super::pixel_color(pixel);
        for position in cells.positions() {
            buffer[position].set_symbol(if pixel == PAPER { " " } else { "█" }).set_fg(ink).set_bg(ground);
        }
        if pixel == PAPER && place.zoom == 1 {
            buffer[cells.as_position()].set_symbol("·").set_fg(Color::Indexed(240));
        }
        if point == editor.cursor {
            cursor(buffer, cells, if pixel == PAPER { ground } else { ink });
        }
        all = all.union(cells);
    }
    for y in place.window.rows().filter(|_| !place.window.is_empty()) {
        let row = place.area_of(Point::new(place.window.x, y)).bottom() - 1;
        let color = if y == metrics.ascent - 1 {
            BASELINE
        } else if y == editor.cursor.y {
            ACCENT
        } else {
            FAINT
        };
        buffer.set_stringn(place.corner.x - GUTTER, row, format!("{y:3}"), 3, Style::new().fg(color));
        if y == metrics.ascent - 1 {
            buffer.set_string(place.corner.x - 1, row, "▁", Style::new().fg(BASELINE));
            let label = if room.right() - all.right() >= 10 { "▁ baseline" } else { "▁" };
            buffer.set_stringn(all.right(), row, label, (room.right() - all.right()).into(), Style::new().fg(BASELINE));
        }
    }
    targets.grid = place;
    targets.areas.push((all, Target::Grid));
}

/// A ring, so that the pixel shows through it.
fn cursor(buffer: &mut Buffer, cells: Rect, under: Color) {
    for position in cells.positions() {
        let (left, right) = (position.x == cells.x, position.x == cells.right() - 1);
        let (top, bottom) = (position.y == cells.y, position.y == cells.bottom() - 1);
        let symbol = match (top, bottom, left, right) {
            (true, true, true, _) => "[",
            (true, true, ..) => "]",
            (true, _, true, _) => "┏",
            (true, _, _, true) => "┓",
            (_, true, true, _) => "┗",
            (_, true, _, true) => "┛",
            (true, ..) | (_, true, ..) => "━",
            (_, _, true, _) | (.., true) => "┃",
            _ => " ",
        };
        buffer[position].set_symbol(symbol).set_style(Style::new().fg(Color::Indexed(202)).bg(under).bold());
    }
}
