//! What the user can ask for, and the keys that ask for it.

use multiplane::Point;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::stroke::Tool;

/// The characters in a row of the table of glyphs.
pub const TABLE_COLUMNS: i32 = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Move(Point),
    Apply,
    Cancel,
    Choose(Tool),
    ToggleEraser,
    Invert,
    Clear,
    Shift(Point),
    FlipAcross,
    FlipDown,
    Copy,
    Paste,
    Delete,
    Advance(i32),
    Baseline(i32),
    Height(i32),
    /// To the character so many codes on.
    Step(i32),
    /// To the next character that has a glyph, forwards or backwards.
    Skip(i32),
    Show(char),
    GoTo,
    Sample,
    Undo,
    Redo,
    Save,
    SaveAs,
    Export,
    Help,
    Quit,
}

/// A key, or a few, as the screen lists them. A click on one does what `key` does.
pub struct Hint {
    pub keys: &'static str,
    pub label: &'static str,
    pub key: Option<char>,
}

pub const fn hint(keys: &'static str, label: &'static str, key: char) -> Hint {
    Hint { keys, label, key: Some(key) }
}

const fn note(keys: &'static str, label: &'static str) -> Hint {
    Hint { keys, label, key: None }
}

pub const TOOLS: [Hint; 6] = [
    hint("p", "pencil", 'p'),
    hint("l", "line", 'l'),
    hint("r", "rectangle", 'r'),
    hint("R", "block", 'R'),
    hint("f", "fill", 'f'),
    hint("x", "erase", 'x'),
];

/// The keys that are always on show, as far as there is room.
pub const HINTS: [Hint; 17] = [
    hint("?", "help", '?'),
    hint("q", "quit", 'q'),
    hint("s", "save", 's'),
    hint("e", "export", 'e'),
    hint("u", "undo", 'u'),
    hint("U", "redo", 'U'),
    hint("g", "go to", 'g'),
    hint("[ ]", "glyph", ']'),
    hint("Space", "draw", ' '),
    hint("i", "invert", 'i'),
    hint("m M", "flip", 'm'),
    hint("c", "copy", 'c'),
    hint("v", "paste", 'v'),
    hint("+ -", "advance", '+'),
    hint("b B", "baseline", 'b'),
    note("Shift+←→↑↓", "shift"),
    hint("t", "sample", 't'),
];

pub const HELP: [Hint; 20] = [
    note("←→↑↓  Space", "Move the cursor; draw there, or begin and end a shape"),
    note("Mouse", "The left button draws, and the right one erases"),
    note("p l r R f", "Pencil, line, rectangle, block, fill"),
    note("x", "Make the tools erase, or draw again"),
    note("Shift+←→↑↓ HJKL", "Shift the glyph"),
    note("m  M", "Flip it left to right, or top to bottom"),
    note("i  Delete", "Invert it; clear it"),
    note("c  v", "Copy it; paste over another"),
    note("D", "Delete its character from the font"),
    note("+  -", "Widen or narrow its advance"),
    note("b  B", "Lower or raise the font's baseline"),
    note("}  {", "Add or take a row at the foot of the font's lines"),
    note("[  ]  PgUp  PgDn", "The character before or after; a row of the table"),
    note("Tab  Shift+Tab", "The next or last character that has a glyph"),
    note("g", "Go to a character, or to a code such as U+20AC"),
    note("t", "Type the sample line"),
    note("u  U", "Undo and redo; also Ctrl+Z and Ctrl+Y"),
    note("s  S", "Save, also Ctrl+S; save under another name"),
    note("e", "Export as .bdf .psf .fnt .png .hex .h .c or .rs"),
    note("q", "Quit; also Ctrl+C"),
];

impl Command {
    pub fn for_key(key: KeyEvent) -> Option<Self> {
        let step = |x, y| match key.modifiers.contains(KeyModifiers::SHIFT) {
            true => Self::Shift(Point::new(x, y)),
            false => Self::Move(Point::new(x, y)),
        };
        Some(match key.code {
            KeyCode::Char(letter) if key.modifiers.contains(KeyModifiers::CONTROL) => match letter {
                'z' => Self::Undo,
                'y' | 'r' => Self::Redo,
                's' => Self::Save,
                'c' | 'q' => Self::Quit,
                _ => return None,
            },
            KeyCode::Char(letter) => return Self::for_letter(letter),
            KeyCode::Left => step(-1, 0),
            KeyCode::Right => step(1, 0),
            KeyCode::Up => step(0, -1),
            KeyCode::Down => step(0, 1),
            KeyCode::Enter => Self::Apply,
            KeyCode::Esc => Self::Cancel,
            KeyCode::Delete => Self::Clear,
            KeyCode::PageUp => Self::Step(-TABLE_COLUMNS),
            KeyCode::PageDown => Self::Step(TABLE_COLUMNS),
            KeyCode::Tab => Self::Skip(1),
            KeyCode::BackTab => Self::Skip(-1),
            KeyCode::F(1) => Self::Help,
            _ => return None,
        })
    }

    pub fn for_letter(letter: char) -> Option<Self> {
        Some(match letter {
            ' ' => Self::Apply,
            'p' => Self::Choose(Tool::Pencil),
            'l' => Self::Choose(Tool::Line),
            'r' => Self::Choose(Tool::Rectangle),
            'R' => Self::Choose(Tool::Block),
            'f' => Self::Choose(Tool::Fill),
            'x' => Self::ToggleEraser,
            'i' => Self::Invert,
            'H' => Self::Shift(Point::new(-1, 0)),
            'J' => Self::Shift(Point::new(0, 1)),
            'K' => Self::Shift(Point::new(0, -1)),
            'L' => Self::Shift(Point::new(1, 0)),
            'm' => Self::FlipAcross,
            'M' => Self::FlipDown,
            'c' => Self::Copy,
            'v' => Self::Paste,
            'D' => Self::Delete,
            '+' | '=' => Self::Advance(1),
            '-' => Self::Advance(-1),
            'b' => Self::Baseline(1),
            'B' => Self::Baseline(-1),
            '}' => Self::Height(1),
            '{' => Self::Height(-1),
            '[' => Self::Step(-1),
            ']' => Self::Step(1),
            'g' => Self::GoTo,
            't' => Self::Sample,
            'u' => Self::Undo,
            'U' => Self::Redo,
            's' => Self::Save,
            'S' => Self::SaveAs,
            'e' => Self::Export,
            '?' => Self::Help,
            'q' => Self::Quit,
            _ => return None,
        })
    }
}
