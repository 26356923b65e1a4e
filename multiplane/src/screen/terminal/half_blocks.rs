//! Frames as escape sequences.

use std::mem;

use crate::{ImageView, Size};

const UPPER_HALF: &str = "▀";
const RESET_COLORS: &[u8] = b"\x1b[0m";
const CLEAR_SCREEN: &[u8] = b"\x1b[2J";
const CLEAR_LINE: &[u8] = b"\x1b[2K";
/// A terminal that knows these shows all that lies between them at once.
const BEGIN_UPDATE: &[u8] = b"\x1b[?2026h";
const END_UPDATE: &[u8] = b"\x1b[?2026l";

/// Turns frames into what a true-colour terminal is sent: for a [`Terminal`](super::Terminal), or one
/// at the end of a socket or a serial line. A frame is shown over black, and shrunk if it does not fit.
///
/// ```
/// use multiplane::screen::HalfBlocks;
/// use multiplane::{Image, Size};
///
/// let (mut blocks, frame, cells) = (HalfBlocks::default(), Image::new(96, 8)?, Size::new(120, 30));
/// assert!(!blocks.changes(frame.view(), cells).is_empty());
/// assert!(blocks.changes(frame.view(), cells).is_empty());
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct HalfBlocks {
    cells: Vec<Cell>,
    shown: Vec<Cell>,
    /// The cells of the picture and of the terminal at the last change.
    layout: Option<[Size; 2]>,
    column_sums: Vec<[u32; 3]>,
    pen: Pen,
}

/// The `R G B` of a character's two halves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Cell {
    upper: [u8; 3],
    lower: [u8; 3],
}

impl HalfBlocks {
    /// The frame as lines of text, at most as many columns and rows as `room` has.
    pub fn lines(&mut self, frame: ImageView, room: Size) -> &[u8] {
        let used = self.fit(frame, room);
        self.pen.bytes.clear();
        for row in self.cells.chunks(used.width.max(1) as usize) {
            row.iter().for_each(|&cell| self.pen.draw(cell));
            self.pen.reset_colors();
            self.pen.bytes.push(b'\n');
        }
        &self.pen.bytes
    }

    /// What turns the last frame into this one, in the middle of a terminal with `room` columns and rows.
    pub fn changes(&mut self, frame: ImageView, room: Size) -> &[u8] {
        let used = self.fit(frame, room);
        let pen = &mut self.pen;
        pen.bytes.clear();
        let is_rearranged = self.layout.replace([used, room]) != Some([used, room]);
        if !is_rearranged && self.cells == self.shown {
            return &pen.bytes;
        }
        pen.bytes.extend(BEGIN_UPDATE);
        if is_rearranged {
            self.shown.clear();
            pen.bytes.extend(CLEAR_SCREEN);
        } else if self.shown.is_empty() {
            // Only the margins above and below are cleared, so that the picture does not flicker.
            let top = (room.height - used.height) / 2;
            for row in (0..top).chain(top + used.height..room.height) {
                pen.move_to(0, row);
                pen.bytes.extend(CLEAR_LINE);
            }
        }
        let (left, top) = ((room.width - used.width) / 2, (room.height - used.height) / 2);
        let mut cursor = None;
        for (index, &cell) in (0..).zip(&self.cells).filter(|&(i, cell)| self.shown.get(i as usize) != Some(cell)) {
            let (column, row) = (left + index % used.width, top + index / used.width);
            if cursor.replace((column + 1, row)) != Some((column, row)) {
                pen.move_to(column, row);
            }
            pen.draw(cell);
        }
        pen.reset_colors();
        pen.move_to(0, 0);
        pen.bytes.extend(END_UPDATE);
        mem::swap(&mut self.cells, &mut self.shown);
        &pen.bytes
    }

    /// Makes the next [`changes`](Self::changes) send every cell.
    pub fn forget(&mut self) {
        self.shown.clear();
    }

    /// Fills `cells` with the frame, each half the mean of the pixels under it, and returns their columns and rows.
    fn fit(&mut self, frame: ImageView, room: Size) -> Size {
        self.cells.clear();
        if frame.size().is_empty() || room.is_empty() {
            return Size::new(0, 0);
        }
        let (width, height) = (f64::from(frame.width()), f64::from(frame.height()));
        let scale = (f64::from(room.width) / width).min(f64::from(room.height) * 2.0 / height).min(1.0);
        let [columns, halves] = [width, height].map(|side| (side * scale).round().max(1.0) as usize);
        self.cells.resize(columns * halves.div_ceil(2), Cell::default());
        let share = |index: usize, parts: usize, whole: u32| {
            let edge = |index: usize| (index as u64 * u64::from(whole) / parts as u64) as usize;
            edge(index)..edge(index + 1)
        };
        for y in 0..halves {
            let rows = share(y, halves, frame.height());
            self.column_sums.clear();
            self.column_sums.resize(frame.width() as usize, [0; 3]);
            for row in frame.crop((0, rows.start as i32, frame.width(), rows.len() as u32)).rows() {
                for (sums, pixel) in self.column_sums.iter_mut().zip(row) {
                    *sums = [sums[0] + (pixel >> 16 & 0xff), sums[1] + (pixel >> 8 & 0xff), sums[2] + (pixel & 0xff)];
                }
            }
            for (x, cell) in self.cells[y / 2 * columns..][..columns].iter_mut().enumerate() {
                let sums = &self.column_sums[share(x, columns, frame.width())];
                let count = (sums.len() * rows.len()) as u64;
                let total = |channel: usize| sums.iter().map(|sums| u64::from(sums[channel])).sum::<u64>();
                let half = if y % 2 == 0 { &mut cell.upper } else { &mut cell.lower };
                *half = [0, 1, 2].map(|channel| ((total(channel) + count / 2) / count) as u8);
            }
        }
        Size::new(columns as u32, halves.div_ceil(2) as u32)
    }
}

/// The bytes so far, and the colours that they leave set.
#[derive(Clone, Debug, Default)]
struct Pen {
    bytes: Vec<u8>,
    foreground: Option<[u8; 3]>,
    background: Option<[u8; 3]>,
}

impl Pen {
    fn draw(&mut self, Cell { upper, lower }: Cell) {
        if self.background.replace(lower) != Some(lower) {
            self.command(&[48, 2, lower[0].into(), lower[1].into(), lower[2].into()], b'm');
        }
        if upper == lower {
            return self.bytes.push(b' ');
        }
        if self.foreground.replace(upper) != Some(upper) {
            self.command(&[38, 2, upper[0].into(), upper[1].into(), upper[2].into()], b'm');
        }
        self.bytes.extend(UPPER_HALF.as_bytes());
    }

    fn move_to(&mut self, column: u32, row: u32) {
        self.command(&[row + 1, column + 1], b'H');
    }

    fn reset_colors(&mut self) {
        (self.foreground, self.background) = (None, None);
        self.bytes.extend(RESET_COLORS);
    }

    fn command(&mut self, numbers: &[u32], letter: u8) {
        self.bytes.push(0x1b);
        for (index, &number) in numbers.iter().enumerate() {
            self.bytes.push(if index == 0 { b'[' } else { b';' });
            self.bytes.extend(itoa::Buffer::new().format(number).as_bytes());
        }
        self.bytes.push(letter);
    }
}
