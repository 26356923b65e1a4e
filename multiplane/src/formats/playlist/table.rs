//! TOML values that know their line.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::formats::{Error, Place};

/// A table whose keys are taken out one by one. Any that is left over is an error.
pub(super) struct Table<'a> {
    source: &'a str,
    offset: usize,
    entries: DeTable<'a>,
    asked: Vec<&'static str>,
}

/// A value, with the key that it belongs to.
pub(super) struct Value<'a> {
    source: &'a str,
    offset: usize,
    pub key: String,
    value: DeValue<'a>,
}

impl<'a> Table<'a> {
    pub fn parse(source: &'a str) -> Result<Self, Error> {
        let entries = DeTable::parse(source).map_err(|error| {
            Error::invalid(error.message()).at(Place::line_of(source, error.span().unwrap_or_default().start))
        })?;
        Ok(Self { source, offset: 0, entries: entries.into_inner(), asked: Vec::new() })
    }

    pub fn take(&mut self, key: &'static str) -> Option<Value<'a>> {
        self.asked.push(key);
        self.entries.remove(key).map(|value| Value::new(self.source, key, value))
    }

    /// What `read` makes of the value of `key`, if it has one.
    pub fn get<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&Value<'a>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        self.take(key).as_ref().map(read).transpose()
    }

    /// Sets `field` if there is a `key`.
    pub fn set<T>(
        &mut self,
        key: &'static str,
        field: &mut T,
        read: impl FnOnce(&Value<'a>) -> Result<T, Error>,
    ) -> Result<(), Error> {
        if let Some(value) = self.get(key, read)? {
            *field = value;
        }
        Ok(())
    }

    /// Every value, for a table whose keys are the user's own.
    pub fn into_values(self) -> impl Iterator<Item = Value<'a>> {
        self.entries.into_iter().map(move |(key, value)| Value::new(self.source, key.get_ref(), value))
    }

    /// Refuses the keys that nobody asked for.
    pub fn finish(&mut self) -> Result<(), Error> {
        let Some(key) = self.entries.keys().min_by_key(|key| key.span().start) else { return Ok(()) };
        self.asked.sort_unstable();
        let why = format_args!("unknown key `{}`; the keys here are {}", key.get_ref(), self.asked.join(", "));
        Err(Error::invalid(why).at(Place::line_of(self.source, key.span().start)))
    }

    pub fn locate(&self, error: Error) -> Error {
        error.at(Place::line_of(self.source, self.offset))
    }
}

impl<'a> Value<'a> {
    fn new(source: &'a str, key: &str, value: Spanned<DeValue<'a>>) -> Self {
        Self { source, offset: value.span().start, key: key.to_owned(), value: value.into_inner() }
    }

    pub fn locate(&self, error: Error) -> Error {
        error.at(Place::line_of(self.source, self.offset))
    }

    pub fn error(&self, why: impl Display) -> Error {
        self.locate(Error::invalid(format_args!("`{}`: {why}", self.key)))
    }

    pub fn is_table(&self) -> bool {
        self.value.is_table()
    }

    pub fn into_table(self) -> Result<Table<'a>, Error> {
        match self.value {
            DeValue::Table(entries) => {
                Ok(Table { source: self.source, offset: self.offset, entries, asked: Vec::new() })
            }
            _ => Err(self.error("expected a table")),
        }
    }

    /// The items of an array. Any other value is a list of one.
    pub fn into_list(self) -> Vec<Self> {
        match self.value {
            DeValue::Array(items) => items.into_iter().map(|item| Self::new(self.source, &self.key, item)).collect(),
            _ => vec![self],
        }
    }

    pub fn text(&self) -> Result<&str, Error> {
        self.value.as_str().ok_or_else(|| self.error("expected text in quotes"))
    }

    pub fn parsed<T: FromStr<Err: Display>>(&self) -> Result<T, Error> {
        self.text()?.parse().map_err(|why| self.error(why))
    }

    /// The value that goes with the name that this is.
    pub fn one_of<T: Copy>(&self, names: &[(&str, T)]) -> Result<T, Error> {
        let found = names.iter().find(|(name, _)| Some(*name) == self.value.as_str()).map(|&(_, value)| value);
        let names = || names.iter().map(|(name, _)| format!("\"{name}\"")).collect::<Vec<_>>().join(", ");
        found.ok_or_else(|| self.error(format_args!("expected one of {}", names())))
    }

    pub fn flag(&self) -> Result<bool, Error> {
        self.value.as_bool().ok_or_else(|| self.error("expected true or false"))
    }

    pub fn whole<T: TryFrom<u64>>(&self) -> Result<T, Error> {
        let number = whole(&self.value).ok_or_else(|| self.error("expected a whole number, 0 or more"))?;
        T::try_from(number).map_err(|_| self.error("the number is too large"))
    }

    pub fn number(&self) -> Result<f64, Error> {
        let fraction = || self.value.as_float()?.as_str().parse().ok();
        whole(&self.value)
            .map(|whole| whole as f64)
            .or_else(fraction)
            .ok_or_else(|| self.error("expected a number, 0 or more"))
    }

    pub fn seconds(&self) -> Result<Duration, Error> {
        Duration::try_from_secs_f64(self.number()?).map_err(|_| self.error("expected seconds, 0 or more"))
    }

    /// Two whole numbers, such as those of `example`.
    pub fn pair(&self, example: &str) -> Result<[u32; 2], Error> {
        let number = |item: &Spanned<DeValue>| u32::try_from(whole(item.get_ref())?).ok();
        let pair = match self.value.as_array().map(|items| &items[..]) {
            Some([first, second]) => number(first).zip(number(second)),
            _ => None,
        };
        pair.map(<[u32; 2]>::from)
            .ok_or_else(|| self.error(format_args!("expected {example}, in whole numbers from 0")))
    }
}

fn whole(value: &DeValue) -> Option<u64> {
    value.as_integer().and_then(|integer| u64::from_str_radix(integer.as_str(), integer.radix()).ok())
}
