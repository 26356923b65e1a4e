//! The one error of every reader and writer: which file, where in it, and why.

use std::fmt::{self, Write};
use std::path::{Path, PathBuf};
use std::{error, io};

/// A file could not be read or written. It displays as `level.tmx: line 12: the cause`.
#[derive(Debug)]
pub struct Error {
    file: Option<PathBuf>,
    place: Option<Place>,
    cause: Cause,
}

/// A place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// A line of text, counted from 1.
    Line(usize),
    /// A byte, counted from 0.
    Offset(usize),
}

impl Place {
    /// The line of `text` that holds the byte at `offset`.
    pub fn line_of(text: &str, offset: usize) -> Self {
        Self::Line(1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count())
    }
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The system refused to read or write it.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It breaks its format's rules, or is cut off.
    #[error("{0}")]
    Invalid(String),
    /// It is sound, but uses something that Multiplane does not handle.
    #[error("{0}")]
    Unsupported(String),
    /// It may be a font of equal cells, but neither it nor the options give their size.
    #[error("{0}")]
    NoCellSize(String),
    /// It is past one of the [`limits`](crate::limits).
    #[error("too many {what}: the limit is {limit}")]
    TooLarge {
        /// What was counted, in the plural.
        what: &'static str,
        /// The most that is allowed.
        limit: u64,
    },
    /// A picture in it has an impossible size.
    #[error(transparent)]
    Size(#[from] crate::SizeError),
    /// Another file that it names is at fault.
    #[error(transparent)]
    Reference(Box<Error>),
}

impl Error {
    /// A file that breaks its format's rules.
    pub fn invalid(why: impl fmt::Display) -> Self {
        Cause::Invalid(why.to_string()).into()
    }

    /// A file that uses something Multiplane does not handle.
    pub fn unsupported(what: impl fmt::Display) -> Self {
        Cause::Unsupported(what.to_string()).into()
    }

    /// Refuses a `count` of `what` that is over `limit`.
    pub fn check_limit(what: &'static str, count: u64, limit: u64) -> Result<(), Self> {
        if count > limit { Err(Cause::TooLarge { what, limit }.into()) } else { Ok(()) }
    }

    /// Adds the place. An error that already names a file becomes the cause of one at this place.
    #[must_use]
    pub fn at(self, place: Place) -> Self {
        let error = self.seen_from_outside();
        Self { place: error.place.or(Some(place)), ..error }
    }

    /// Adds the file. An error that already names another becomes the cause of one in this file.
    #[must_use]
    pub fn in_file(self, path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        if self.file() == Some(path) {
            return self;
        }
        Self { file: Some(path.to_owned()), ..self.seen_from_outside() }
    }

    /// The file at fault, unless the input came from memory.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The place in the file, if the fault has one.
    pub fn place(&self) -> Option<Place> {
        self.place
    }

    /// What is wrong.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }

    fn seen_from_outside(self) -> Self {
        if self.file.is_some() { Cause::Reference(Box::new(self)).into() } else { self }
    }
}

impl<C: Into<Cause>> From<C> for Error {
    fn from(cause: C) -> Self {
        Self { file: None, place: None, cause: cause.into() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", Printable(file.display()))?;
        }
        match self.place {
            Some(Place::Line(line)) => write!(f, "line {line}: ")?,
            Some(Place::Offset(offset)) => write!(f, "byte {offset}: ")?,
            None => {}
        }
        Printable(&self.cause).fmt(f)
    }
}

impl error::Error for Error {}

/// Keeps the message, and the kind of an error that came from the system.
impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        match error.cause() {
            Cause::Io(cause) => Self::new(cause.kind(), error),
            _ => Self::new(io::ErrorKind::InvalidData, error),
        }
    }
}

/// Displays text from a file with its control characters escaped, so that a terminal shows them
/// and does not obey them.
#[derive(Clone, Copy, Debug)]
pub struct Printable<T>(pub T);

impl<T: fmt::Display> fmt::Display for Printable<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .to_string()
            .chars()
            .try_for_each(|c| if c.is_control() { c.escape_default().fmt(f) } else { f.write_char(c) })
    }
}
