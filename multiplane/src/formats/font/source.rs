//! Enough of C and Rust to find the arrays of numbers in a file, and to write names that compile.

use std::{fmt, mem};

use super::lines;
use crate::formats::{Error, Place};
use crate::limits;

/// A declaration whose value is in braces or brackets.
#[derive(Default)]
pub(super) struct Array<'a> {
    /// The words before the `=`: its type and its name.
    pub heading: Vec<&'a str>,
    /// Its numbers, with any nesting undone. One of 64 bits may have wrapped round.
    pub numbers: Vec<i64>,
    /// The bytes that its longest hex literal or its largest number takes.
    pub element_bytes: usize,
    /// The first word in it that is not a number, and that word's line.
    stranger: Option<(&'a str, usize)>,
    line: usize,
    /// In C a leading zero means octal.
    is_c: bool,
}

impl<'a> Array<'a> {
    /// A macro or an expression among the numbers would shift all that follow.
    pub fn check_only_numbers(&self) -> Result<(), Error> {
        self.stranger.map_or(Ok(()), |(word, line)| {
            Err(Error::invalid(format_args!("`{word:.40}` is not a number")).at(Place::Line(line)))
        })
    }

    pub fn place(&self) -> Place {
        Place::Line(self.line)
    }

    pub fn fault(&self, why: impl fmt::Display) -> Error {
        Error::invalid(why).at(self.place())
    }

    fn push(&mut self, word: &'a str, negative: bool, line: usize) {
        let Some(Literal { value, bytes }) = Literal::parse(word, self.is_c) else {
            self.stranger.get_or_insert((word, line));
            return;
        };
        self.numbers.push(if negative { value.wrapping_neg() } else { value }.cast_signed());
        self.element_bytes = self.element_bytes.max(bytes);
    }
}

pub(super) fn arrays(text: &[u8]) -> Result<Vec<Array<'_>>, Error> {
    Error::check_limit("bytes of source code", text.len() as u64, limits::SOURCE_BYTES)?;
    let (mut arrays, mut array) = (Vec::new(), Array::default());
    let (mut depth, mut previous) = (0_usize, "");
    let mut tokens = Tokens { rest: text, line: 1 };
    while let Some(token) = tokens.next() {
        match (token, depth) {
            ("&", _) => continue,
            ("{" | "[", 0) if previous == "=" => (depth, array.line, array.is_c) = (1, tokens.line, token == "{"),
            (";" | "{", 0) => array.heading.clear(),
            ("{" | "[", 1..) => depth += 1,
            ("}" | "]", 1) => {
                depth = 0;
                arrays.push(mem::take(&mut array));
                Error::check_limit("arrays", arrays.len() as u64, limits::GLYPHS as u64)?;
            }
            ("}" | "]", 2..) => depth -= 1,
            (word, 0) if word.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') => {
                array.heading.push(word);
            }
            (_, 0) | ("," | "-", _) => {}
            (word, _) => array.push(word, previous == "-", tokens.line),
        }
        previous = token;
    }
    if depth > 0 { Err(array.fault("the file is cut off in this array")) } else { Ok(arrays) }
}

/// Words and single marks, without comments, strings, attributes and the preprocessor's lines.
struct Tokens<'a> {
    rest: &'a [u8],
    line: usize,
}

impl<'a> Tokens<'a> {
    fn next(&mut self) -> Option<&'a str> {
        let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
        loop {
            let rest = self.rest;
            let through = |from: usize, end: &[u8]| {
                memchr::memmem::find(&rest[from..], end).map_or(rest.len(), |at| from + at + end.len())
            };
            let (length, is_token) = match rest {
                [] => return None,
                [b'#', b'[', ..] => (through(2, b"]"), false),
                [b'/', b'/', ..] | [b'#', ..] => {
                    (rest.iter().take_while(|byte| !b"\r\n".contains(byte)).count(), false)
                }
                [b'/', b'*', ..] => (through(2, b"*/"), false),
                [b'"', ..] => (through(1, b"\""), false),
                [b'\'', _, b'\'', ..] => (3, true),
                [first, ..] if is_word(first) => (rest.iter().take_while(|byte| is_word(byte)).count(), true),
                [first, ..] => (1, first.is_ascii_graphic()),
            };
            let token = self.rest.split_off(..length)?;
            self.line += token.iter().filter(|&&byte| byte == b'\n').count();
            if is_token && let Ok(token) = str::from_utf8(token) {
                return Some(token);
            }
        }
    }
}

/// A whole number or a character.
struct Literal {
    value: u64,
    /// The size of the smallest type that it seems written for.
    bytes: usize,
}

impl Literal {
    fn parse(word: &str, is_c: bool) -> Option<Self> {
        let is_suffix = |byte: &u8| matches!(byte.to_ascii_lowercase(), b'u' | b'l' | b'i');
        let (digits, radix) = match word.as_bytes() {
            &[b'\'', character, b'\''] => return Some(Self { value: character.into(), bytes: 1 }),
            [b'0', b'x' | b'X', digits @ ..] => (digits, 16),
            // Arduino spells binary with a bare B.
            [b'0', b'b' | b'B', digits @ ..] | [b'b' | b'B', digits @ ..] => (digits, 2),
            [b'0', b'o' | b'O', digits @ ..] => (digits, 8),
            digits @ [b'0', ..] if is_c => (digits, 8),
            digits => (digits, 10),
        };
        let (mut value, mut count) = (0_u64, 0);
        for &digit in digits.iter().take_while(|byte| !is_suffix(byte)).filter(|&&byte| byte != b'_') {
            value = value.checked_mul(radix.into())?.checked_add(char::from(digit).to_digit(radix)?.into())?;
            count += 1;
        }
        let written = if matches!(radix, 2 | 16) { count * radix.ilog2() as usize } else { 0 };
        let bits = written.max((u64::BITS - value.leading_zeros()) as usize);
        (count > 0).then(|| Self { value, bytes: bits.div_ceil(8).next_power_of_two().min(8) })
    }
}

/// The comment of a file that Multiplane wrote, after `label`, to the end of its line.
pub(super) fn labelled(text: &[u8], label: &str) -> Option<String> {
    lines::of(text).take(32).find_map(|line| Some(lines::string(line.text).split_once(label)?.1.to_owned()))
}

/// A name that C and Rust both take. Its `font` keeps it from being a keyword.
pub(super) fn identifier(name: &str) -> String {
    let words = name.split(|character: char| !character.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("_");
    match name.chars().next() {
        None => "font".into(),
        Some('0'..='9') => format!("font_{name}"),
        _ if name.to_ascii_lowercase().contains("font") => name,
        _ => format!("{name}_font"),
    }
}

/// A comment that names a character. It never ends in a backslash.
pub(super) fn character_comment(character: char) -> String {
    let shown = if character.is_ascii_graphic() { format!(" '{character}'") } else { String::new() };
    format!("// U+{:04X}{shown}", character as u32)
}
