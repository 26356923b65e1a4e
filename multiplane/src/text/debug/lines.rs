//! From anything that displays to placed runs of the debug font's characters, with no allocation.

use core::fmt::{self, Display, Write};
use core::mem;
use core::ops::Range;

use super::{ADVANCE, CELL, LINE_HEIGHT};
use crate::Point;
use crate::text::{Align, characters};

/// The characters held at a time: a line across a 4K frame.
const RUN: usize = 512;

/// Hands `draw` each run of printable ASCII that reaches `rows`, with its first cell's corner.
pub(super) fn for_each_run(
    text: &dyn Display,
    at: Point,
    align: Align,
    rows: Range<i32>,
    draw: &mut dyn FnMut(&[u8], Point),
) {
    let mut drawn = 0;
    let mut start = at.x;
    split(text, &mut |run| {
        let top = at.y.saturating_add(run.line.saturating_mul(LINE_HEIGHT));
        if top >= rows.end {
            return Err(fmt::Error);
        }
        if top.saturating_add_unsigned(CELL.height) > rows.start {
            if drawn == 0 {
                let is_enough = run.ends_line || align == Align::Left;
                let length = if is_enough { run.codes.len() as i32 } else { line_length(text, run.line) };
                start = at.x.saturating_add(align.start(length.saturating_mul(ADVANCE)));
            }
            draw(run.codes, Point::new(start.saturating_add(ADVANCE.saturating_mul(drawn)), top));
            drawn = if run.ends_line { 0 } else { drawn.saturating_add(run.codes.len() as i32) };
        }
        Ok(())
    });
}

/// Formats the text once more, to align a line that is too long to hold.
fn line_length(text: &dyn Display, line: i32) -> i32 {
    let mut length = 0_i32;
    split(text, &mut |run| {
        if run.line == line {
            length = length.saturating_add(run.codes.len() as i32);
        }
        if run.line > line { Err(fmt::Error) } else { Ok(()) }
    });
    length
}

struct Run<'a> {
    codes: &'a [u8],
    line: i32,
    ends_line: bool,
}

/// Hands `take` the runs of `text` until it returns an error.
fn split(text: &dyn Display, take: &mut dyn FnMut(Run) -> fmt::Result) {
    let mut splitter = Splitter { codes: [0; RUN], length: 0, line: 0, after_return: false, take };
    // Drawing never fails: an error only means that there is no more to draw.
    let _ = write!(splitter, "{text}").and_then(|()| splitter.flush(true));
}

struct Splitter<'a> {
    codes: [u8; RUN],
    length: usize,
    line: i32,
    after_return: bool,
    take: &'a mut dyn FnMut(Run) -> fmt::Result,
}

impl Splitter<'_> {
    fn flush(&mut self, ends_line: bool) -> fmt::Result {
        let run = Run { codes: &self.codes[..mem::take(&mut self.length)], line: self.line, ends_line };
        self.line = self.line.saturating_add(ends_line.into());
        (self.take)(run)
    }

    fn push(&mut self, mut codes: &[u8]) -> fmt::Result {
        while !codes.is_empty() {
            if self.length == RUN {
                self.flush(false)?;
            }
            let (now, later) = codes.split_at(codes.len().min(RUN - self.length));
            self.codes[self.length..][..now.len()].copy_from_slice(now);
            (codes, self.length, self.after_return) = (later, self.length + now.len(), false);
        }
        Ok(())
    }

    fn push_other(&mut self, character: char) -> fmt::Result {
        let after_return = mem::replace(&mut self.after_return, character == '\r');
        match character {
            '\n' if after_return => Ok(()),
            '\n' | '\r' => self.flush(true),
            '\u{a0}' => self.push(b" "),
            // A letter and its accent are one character, which the font lacks.
            _ if characters::is_accent(character) && self.length > 0 => {
                self.codes[self.length - 1] = b'?';
                Ok(())
            }
            _ if characters::is_invisible(character) => Ok(()),
            _ => self.push(b"?"),
        }
    }
}

impl Write for Splitter<'_> {
    fn write_str(&mut self, mut text: &str) -> fmt::Result {
        loop {
            let (printable, rest) =
                text.split_at(characters::count_while(text.as_bytes(), |byte| matches!(byte, b' '..=b'~')));
            self.push(printable.as_bytes())?;
            let mut rest = rest.chars();
            let Some(other) = rest.next() else { return Ok(()) };
            self.push_other(other)?;
            text = rest.as_str();
        }
    }
}
