//! The time of day as text.

use std::time::SystemTime;

use jiff::Timestamp;
use jiff::fmt::strtime::BrokenDownTime;
use jiff::tz::TimeZone;

use crate::formats::Error;

/// A way to write the date and time.
#[derive(Clone, Debug)]
pub struct Clock {
    format: String,
    zone: TimeZone,
}

impl Clock {
    /// A clock in local time. The format is that of `strftime`, such as `%H:%M` or `%a %-d %b`.
    pub fn new(format: &str) -> Result<Self, Error> {
        let clock = Self { format: format.to_owned(), zone: TimeZone::system() };
        clock.write(SystemTime::UNIX_EPOCH, &mut String::new()).map(|()| clock)
    }

    /// The same clock in a time zone such as `Europe/Paris` or `UTC`.
    pub fn in_zone(self, name: &str) -> Result<Self, Error> {
        Ok(Self { zone: TimeZone::get(name).map_err(Error::invalid)?, ..self })
    }

    /// Its format.
    pub fn format(&self) -> &str {
        &self.format
    }

    /// Makes `text` what the clock reads at `now`.
    pub fn write(&self, now: SystemTime, text: &mut String) -> Result<(), Error> {
        let now = Timestamp::try_from(now).map_err(Error::invalid)?.to_zoned_datetime(self.zone.clone());
        text.clear();
        BrokenDownTime::from(&now).format(&self.format, text).map_err(Error::invalid)
    }
}
