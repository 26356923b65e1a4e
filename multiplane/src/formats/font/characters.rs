//! Lists of characters, as runs.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::formats::Error;
use crate::text::Composed;

/// Characters in an order: the cells of a sheet, a subset, or what a font covers.
///
/// Its text form is a list with commas of characters, `U+` codes, runs of either, and the names
/// `ascii` and `latin1`. The alternate display (`{:#}`) is for people, and is cut short.
///
/// ```
/// use multiplane::formats::font::Characters;
///
/// let price: Characters = "0-9,.,U+20AC".parse()?;
/// assert!(price.contains('€'));
/// assert_eq!(price.to_string(), "U+0030-U+0039,U+002E,U+20AC");
/// # Ok::<(), multiplane::formats::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Characters(Vec<RangeInclusive<char>>);

impl Characters {
    /// All that it may take to draw `text`: its letters with and without their accents, the space,
    /// and the stand-ins for a missing character.
    pub fn for_text(text: &str) -> Self {
        let composed = Composed::new(text).map(|(_, character)| character);
        let all: BTreeSet<char> = text.chars().chain(composed).chain([' ', '?', char::REPLACEMENT_CHARACTER]).collect();
        all.into_iter().collect()
    }

    /// Adds a character at the end.
    pub fn push(&mut self, character: char) {
        match self.0.last_mut() {
            Some(run) if *run.end() as u32 + 1 == character as u32 => *run = *run.start()..=character,
            _ => self.0.push(character..=character),
        }
    }

    /// Whether a character is among them.
    pub fn contains(&self, character: char) -> bool {
        self.0.iter().any(|run| run.contains(&character))
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.0.iter().map(|run| run.size_hint().0).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The runs of consecutive characters.
    pub fn runs(&self) -> &[RangeInclusive<char>] {
        &self.0
    }

    /// Each character in turn.
    pub fn iter(&self) -> impl Iterator<Item = char> {
        self.0.iter().cloned().flatten()
    }

    /// Reads one character: itself, or its code as `U+20AC`, `0x20AC` or, from 10 up, in decimal.
    pub fn parse_one(text: &str) -> Result<char, Error> {
        let code = match text.get(..2) {
            Some("U+" | "u+" | "0x" | "0X") => u32::from_str_radix(&text[2..], 16).ok(),
            _ => text.parse::<char>().map(u32::from).or_else(|_| text.parse()).ok(),
        };
        code.and_then(char::from_u32)
            .ok_or_else(|| Error::invalid(format_args!("`{text}` is neither one character nor a code such as U+20AC")))
    }
}

impl FromIterator<char> for Characters {
    fn from_iter<I: IntoIterator<Item = char>>(characters: I) -> Self {
        let mut list = Self::default();
        characters.into_iter().for_each(|character| list.push(character));
        list
    }
}

impl FromStr for Characters {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut runs = Vec::new();
        for item in text.split(',').map(|item| if item.trim().is_empty() { item } else { item.trim() }) {
            let (first, last) = item.split_once('-').filter(|(first, _)| !first.is_empty()).unwrap_or((item, item));
            match item {
                "ascii" => runs.push(' '..='~'),
                "latin1" => runs.extend([' '..='~', '\u{a0}'..='ÿ']),
                _ => runs.push(Self::parse_one(first)?..=Self::parse_one(last)?),
            }
            if runs.last().is_some_and(RangeInclusive::is_empty) {
                return Err(Error::invalid(format_args!("the run `{item}` goes backwards")));
            }
        }
        Ok(Self(runs))
    }
}

impl fmt::Display for Characters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHORT: usize = 12;
        let for_people = f.alternate();
        for (index, run) in self.0.iter().enumerate() {
            f.write_str(if index == 0 {
                ""
            } else if for_people {
                ", "
            } else {
                ","
            })?;
            if for_people && index == SHORT {
                return write!(f, "and {} more", Self(self.0[SHORT..].to_vec()).len());
            }
            let (first, last) = (*run.start(), *run.end());
            write!(f, "U+{:04X}", first as u32)?;
            if first != last {
                write!(f, "-U+{:04X}", last as u32)?;
            } else if for_people && (first.is_alphanumeric() || first.is_ascii_graphic()) {
                write!(f, " {first}")?;
            }
        }
        Ok(())
    }
}
