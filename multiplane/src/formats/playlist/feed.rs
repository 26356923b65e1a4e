//! Text that arrives while a sign runs.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use crate::formats::{Cause, Error, text};
use crate::limits;

/// Lines that come closer together than this belong together, and a file that stays the same for
/// this long is not half written.
const PAUSE: Duration = Duration::from_millis(40);
/// How often a file is read, and the longest that a line waits for a pause.
const INTERVAL: Duration = Duration::from_millis(200);

/// Where a zone's live text comes from. Each line is a message, and new ones replace the old.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Feed {
    /// Standard input. Lines that arrive together play in turn. At its end the last ones stay.
    Stdin,
    /// A file, each time that it changes. While it is missing, its last lines stay.
    File(PathBuf),
}

/// The lines that a thread has read and the sign has not yet taken.
#[derive(Debug, Default)]
pub(super) struct Mailbox(Mutex<Mail>);

#[derive(Debug, Default)]
struct Mail {
    lines: VecDeque<String>,
    bytes: usize,
    due: Option<Due>,
    has_ended: bool,
    fault: Option<Error>,
    has_had_fault: bool,
}

/// When to hand lines over.
#[derive(Clone, Copy, Debug)]
struct Due {
    time: Instant,
    /// The time to which more lines can put that off.
    latest: Instant,
}

impl Mailbox {
    /// Starts a thread that reads until the mailbox is dropped.
    pub fn open(feed: &Feed) -> Result<Arc<Self>, Error> {
        let mailbox = Arc::new(Self::default());
        let (thread, owner) = (thread::Builder::new().name("feed".into()), Arc::downgrade(&mailbox));
        match feed.clone() {
            Feed::Stdin => thread.spawn(move || follow(io::stdin().lock(), &owner))?,
            Feed::File(path) => {
                let text = read(&path)?;
                mailbox.lock().replace(&text);
                thread.spawn(move || watch(&path, text, &owner))?
            }
        };
        Ok(mailbox)
    }

    /// The new lines, if it is time for them.
    pub fn take(&self) -> Option<VecDeque<String>> {
        let mut mail = self.lock();
        mail.due.take_if(|due| due.time <= Instant::now())?;
        mail.bytes = 0;
        Some(std::mem::take(&mut mail.lines))
    }

    /// Waits for new lines, or for the end of the input.
    pub fn wait(&self) -> Option<VecDeque<String>> {
        loop {
            match self.take() {
                None if !self.is_exhausted() => thread::sleep(PAUSE / 4),
                lines => return lines,
            }
        }
    }

    pub fn take_fault(&self) -> Option<Error> {
        self.lock().fault.take()
    }

    pub fn is_exhausted(&self) -> bool {
        matches!(*self.lock(), Mail { due: None, has_ended: true, .. })
    }

    fn lock(&self) -> MutexGuard<'_, Mail> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Mail {
    fn report(&mut self, fault: Error) {
        if !self.has_had_fault {
            (self.fault, self.has_had_fault) = (Some(fault), true);
        }
    }

    fn replace(&mut self, text: &str) {
        let now = Instant::now();
        self.lines.clear();
        (self.bytes, self.due) = (0, Some(Due { time: now, latest: now }));
        self.push_lines(text);
    }

    fn append(&mut self, line: &str) {
        let now = Instant::now();
        let latest = self.due.map_or(now + INTERVAL, |due| due.latest);
        self.due = Some(Due { time: latest.min(now + PAUSE), latest });
        self.push_lines(line);
    }

    fn push_lines(&mut self, text: &str) {
        text.trim_start_matches('\u{feff}').split(['\r', '\n']).for_each(|line| self.push(line));
    }

    /// The oldest lines make room for the newest.
    fn push(&mut self, line: &str) {
        let line = &line[..line.floor_char_boundary(limits::MESSAGE_BYTES)];
        if !line.trim().is_empty() {
            self.bytes += line.len();
            self.lines.push_back(line.to_owned());
        }
        while self.bytes > limits::MESSAGE_BYTES || self.lines.len() > limits::LIVE_LINES {
            self.bytes -= self.lines.pop_front().map_or(0, |oldest| oldest.len());
        }
    }
}

/// Reads UTF-8, or UTF-16 after its byte order mark, and posts each line once it is whole.
fn follow(mut input: impl BufRead, owner: &Weak<Mailbox>) {
    let (mut decoder, mut text) = (encoding_rs::UTF_8.new_decoder(), String::new());
    let mut line = 1;
    loop {
        let bytes = match input.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            bytes => bytes.unwrap_or_default(),
        };
        let (length, has_ended) = (bytes.len(), bytes.is_empty());
        text.reserve(decoder.max_utf8_buffer_length(length).unwrap_or_default());
        let (.., is_garbled) = decoder.decode_to_string(bytes, &mut text, has_ended);
        input.consume(length);

        let is_whole = has_ended || text.len() >= limits::MESSAGE_BYTES;
        let end = if is_whole { text.len() } else { text.rfind('\n').map_or(0, |last| last + 1) };
        let Some(mailbox) = owner.upgrade() else { return };
        if is_garbled {
            mailbox.lock().report(text::not_utf8(&text, line).in_file("standard input"));
        }
        if end > 0 {
            line += text[..end].matches('\n').count();
            mailbox.lock().append(text.drain(..end).as_str());
        }
        if has_ended {
            return mailbox.lock().has_ended = true;
        }
    }
}

/// Reads the file over and over: unlike change events, that works on network drives and in `/sys`.
fn watch(path: &Path, mut shown: String, owner: &Weak<Mailbox>) {
    while owner.strong_count() > 0 {
        thread::sleep(INTERVAL);
        let first = read(path).ok();
        if first.as_ref() == Some(&shown) {
            continue;
        }
        thread::sleep(PAUSE);
        let Some(mailbox) = owner.upgrade() else { return };
        match read(path) {
            Ok(text) if first.as_ref() == Some(&text) => {
                mailbox.lock().replace(&text);
                shown = text;
            }
            Err(fault) if first.is_none() && !matches!(fault.cause(), Cause::Io(_)) => mailbox.lock().report(fault),
            // It is half written, or away while it is replaced.
            _ => {}
        }
    }
}

/// The text of a file that is to be watched.
pub(super) fn read(path: &Path) -> Result<String, Error> {
    let read = || {
        if !path.metadata()?.is_file() {
            return Err(Error::unsupported("only a regular file can be watched; a pipe goes to standard input"));
        }
        text::read_message(File::open(path)?)
    };
    read().map_err(|error| error.in_file(path))
}
