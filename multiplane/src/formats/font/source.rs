//! Enough of C and Rust to find the arrays of numbers in a file, and to write names that compile.

use std::{fmt, mem};

use super::lines;
use crate::formats::{Error, Place};
use crate::limits;

/// A number and a comma for each byte of the largest font.
const MOST_TOKENS: u64 = limits::FONT_PIXELS / 4;

/// A declaration whose value is in braces or brackets.
#[derive(Default)]
pub(super) struct Array<'a> {
    /// The words before the `=`: its type and its name.
    pub heading: Vec<&'a str>,
    /// Its numbers, with any nesting undone.
    pub numbers: Vec<i128>,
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
        let Some((number, bytes)) = number(word, self.is_c) else {
            self.stranger.get_or_insert((word, line));
            return;
        };
        self.numbers.push(if negative { -i128::from(number) } else { number.into() });
        self.element_bytes = self.element_bytes.max(bytes);
    }
}

pub(super) fn arrays(text: &[u8]) -> Result<Vec<Array<'_>>, Error> {
    let (mut arrays, mut array) = (Vec::new(), Array::default());
    let (mut depth, mut previous) = (0_usize, "");
    let mut tokens = Tokens { rest: text, line: 1 };
    for count in 1.. {
        let Some(token) = tokens.next() else { break };
        Error::check_limit("words in a source file", count, MOST_TOKENS)?;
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
            (word, 0) => array.heading.push(word),
            ("," | "-", _) => {}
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
                rest[from..].windows(end.len()).position(|it| it == end).map_or(rest.len(), |at| from + at + end.len())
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

/// A literal's value, and the bytes of the smallest type that it seems written for.
fn number(word: &str, is_c: bool) -> Option<(u64, usize)> {
    if let [b'\'', character, b'\''] = word.as_bytes() {
        return Some(((*character).into(), 1));
    }
    let word = word.to_ascii_lowercase().replace('_', "");
    let word = word.split(['u', 'l', 'i']).next()?;
    // Arduino spells binary with a bare B.
    let prefixes = [("0x", 16), ("0b", 2), ("b", 2), ("0o", 8), ("", 10)];
    let (digits, radix) = prefixes.into_iter().find_map(|(prefix, radix)| Some((word.strip_prefix(prefix)?, radix)))?;
    let radix = if is_c && radix == 10 && digits.starts_with('0') { 8 } else { radix };
    let value = u64::from_str_radix(digits, radix).ok()?;
    let written = if matches!(radix, 2 | 16) { digits.len() * radix.ilog2() as usize } else { 0 };
    let bits = written.max((u64::BITS - value.leading_zeros()) as usize);
    Some((value, bits.div_ceil(8).next_power_of_two().min(8)))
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
