//! Text that arrives while a sign runs.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use crate::formats::Error;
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
    /// When to hand the lines over, and the latest to which more lines can put that off.
    due: Option<(Instant, Instant)>,
    has_ended: bool,
}

impl Mailbox {
    /// Starts a thread that reads until the mailbox is dropped.
    pub fn open(feed: &Feed) -> Result<Arc<Self>, Error> {
        let mailbox = Arc::new(Self::default());
        let (thread, owner) = (thread::Builder::new().name("feed".into()), Arc::downgrade(&mailbox));
        match feed.clone() {
            Feed::Stdin => thread.spawn(move || follow(io::stdin().lock(), &owner))?,
            Feed::File(path) => {
                let text = read(&path).map_err(|error| error.in_file(&path))?;
                mailbox.lock().replace(&text);
                thread.spawn(move || watch(&path, text, &owner))?
            }
        };
        Ok(mailbox)
    }

    /// The new lines, if it is time for them.
    pub fn take(&self) -> Option<VecDeque<String>> {
        let mut mail = self.lock();
        mail.due.take_if(|(due, _)| *due <= Instant::now())?;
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

    pub fn is_exhausted(&self) -> bool {
        matches!(*self.lock(), Mail { due: None, has_ended: true, .. })
    }

    fn lock(&self) -> MutexGuard<'_, Mail> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Mail {
    fn replace(&mut self, text: &[u8]) {
        let now = Instant::now();
        *self = Self { due: Some((now, now)), ..Self::default() };
        self.push_lines(text);
    }

    fn append(&mut self, line: &[u8]) {
        let now = Instant::now();
        let latest = self.due.map_or(now + INTERVAL, |(_, latest)| latest);
        self.due = Some((latest.min(now + PAUSE), latest));
        self.push_lines(line);
    }

    fn push_lines(&mut self, text: &[u8]) {
        String::from_utf8_lossy(text)
            .trim_start_matches('\u{feff}')
            .split(['\r', '\n'])
            .for_each(|line| self.push(line));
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
    loop {
        let bytes = match input.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            bytes => bytes.unwrap_or_default(),
        };
        let (length, has_ended) = (bytes.len(), bytes.is_empty());
        text.reserve(decoder.max_utf8_buffer_length(length).unwrap_or_default());
        let _ = decoder.decode_to_string(bytes, &mut text, has_ended);
        input.consume(length);

        let is_whole = has_ended || text.len() >= limits::MESSAGE_BYTES;
        let end = if is_whole { text.len() } else { text.rfind('\n').map_or(0, |last| last + 1) };
        let Some(mailbox) = owner.upgrade() else { return };
        if end > 0 {
            mailbox.lock().append(text.drain(..end).as_str().as_bytes());
        }
        if has_ended {
            return mailbox.lock().has_ended = true;
        }
    }
}

/// Reads the file over and over: unlike change events, that works on network drives and in `/sys`.
fn watch(path: &Path, mut shown: Vec<u8>, owner: &Weak<Mailbox>) {
    while owner.strong_count() > 0 {
        thread::sleep(INTERVAL);
        let Some(text) = read(path).ok().filter(|text| *text != shown) else { continue };
        thread::sleep(PAUSE);
        if let Some(mailbox) = owner.upgrade().filter(|_| read(path).is_ok_and(|again| again == text)) {
            mailbox.lock().replace(&text);
            shown = text;
        }
    }
}

/// The file's text as UTF-8.
fn read(path: &Path) -> Result<Vec<u8>, Error> {
    if !path.metadata()?.is_file() {
        return Err(Error::unsupported("only a regular file can be watched; a pipe goes to standard input"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(limits::MESSAGE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Error::check_limit("bytes", bytes.len() as u64, limits::MESSAGE_BYTES as u64)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.as_bytes().to_owned())
}
