//! Lines queued from anywhere in a program, to be drawn on its next frame.

use std::collections::VecDeque;
use std::fmt::{self, Write};
use std::sync::{Mutex, PoisonError};

use super::LINE_HEIGHT;
use crate::text::Align;
use crate::{Canvas, Color, Point};

/// The most lines that wait. Older ones are dropped, so a program that never draws them does not leak.
const MOST_LINES: usize = 256;
/// The most bytes of a message that are kept.
const MOST_BYTES: usize = 240;

static QUEUE: Mutex<VecDeque<Trace>> = Mutex::new(VecDeque::new());

/// Queues a line for [`Canvas::draw_traces`], after the name of its file and its line number. It
/// takes what [`format!`] does, and works from any thread.
///
/// Without debug assertions, as in a release build, it compiles to nothing, arguments included.
///
/// ```
/// # let (mut image, speed) = (multiplane::Image::new(320, 180)?, 2.5);
/// # let mut canvas = image.canvas();
/// multiplane::trace!("speed {speed:.1}");
/// canvas.draw_traces((0, 0));
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[macro_export]
macro_rules! trace {
    ($($format:tt)+) => {
        if ::core::cfg!(debug_assertions) {
            $crate::text::queue_trace(::core::file!(), ::core::line!(), ::core::format_args!($($format)+));
        }
    };
}

#[doc(hidden)]
pub fn queue_trace(path: &'static str, line: u32, message: fmt::Arguments) {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let mut trace = Trace { file, line, bytes: [0; MOST_BYTES], length: 0 };
    // Before the lock is taken, since what is being formatted may trace too. What does not fit is cut off.
    let _ = trace.write_fmt(message);
    let mut queue = QUEUE.lock().unwrap_or_else(PoisonError::into_inner);
    if queue.len() == MOST_LINES {
        queue.pop_front();
    }
    queue.push_back(trace);
}

struct Trace {
    file: &'static str,
    line: u32,
    bytes: [u8; MOST_BYTES],
    length: usize,
}

impl Trace {
    fn message(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length]).unwrap_or_default()
    }
}

impl Write for Trace {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let kept = text.floor_char_boundary(MOST_BYTES - self.length);
        self.bytes[self.length..][..kept].copy_from_slice(&text.as_bytes()[..kept]);
        self.length += kept;
        if kept == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

impl Canvas<'_> {
    /// Draws the lines that [`trace!`](crate::trace) has queued, downwards from `at`, and forgets them.
    pub fn draw_traces(&mut self, at: impl Into<Point>) {
        let mut at = at.into();
        for trace in QUEUE.lock().unwrap_or_else(PoisonError::into_inner).drain(..) {
            let Trace { file, line, .. } = trace;
            self.tinted_text(format_args!("{file}:{line}"), at, Align::Left, Color::hex(0x9fd8ff));
            let indent = file.chars().count() + line.max(1).ilog10() as usize + 3;
            for text in trace.message().split('\n') {
                self.text(format_args!("{:indent$}{text}", ""), at, Align::Left);
                at = at + Point::new(0, LINE_HEIGHT);
            }
        }
    }
}
