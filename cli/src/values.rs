//! Parsers for the values that options take. What they refuse is bad usage.

use std::path::PathBuf;
use std::time::Duration;

use multiplane::{Point, Rate, Size, Vec2};

/// A finite number.
pub fn number(text: &str) -> Result<f64, String> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(|| "expected a finite number".into())
}

/// A finite number above 0.
pub fn positive(text: &str) -> Result<f64, String> {
    Some(number(text)?).filter(|&number| number > 0.0).ok_or_else(|| "expected a number above 0".into())
}

/// Degrees, as radians.
pub fn angle(text: &str) -> Result<f64, String> {
    number(text).map(f64::to_radians)
}

/// Seconds, 0 or more.
pub fn seconds(text: &str) -> Result<Duration, String> {
    Duration::try_from_secs_f64(number(text)?).map_err(|_| "expected a number of seconds, 0 or more".into())
}

/// So many a second.
pub fn rate(text: &str) -> Result<Rate, String> {
    Rate::new(number(text)?).ok_or_else(|| "expected a rate from 0.001 to 4000000 a second".into())
}

/// A number from 0 to 1.
pub fn share(text: &str) -> Result<f64, String> {
    Some(number(text)?).filter(|share| (0.0..=1.0).contains(share)).ok_or_else(|| "expected 0 to 1".into())
}

/// From 0 to 100, as a share of 1.
pub fn percent(text: &str) -> Result<f64, String> {
    let share = number(text.strip_suffix('%').unwrap_or(text))? / 100.0;
    Some(share).filter(|share| (0.0..=1.0).contains(share)).ok_or_else(|| "expected 0 to 100".into())
}

/// `WxH`, both above 0.
pub fn size(text: &str) -> Result<Size, String> {
    let side = |side: &str| side.trim().parse().ok().filter(|&side| side > 0);
    text.split_once(['x', 'X'])
        .and_then(|(width, height)| Some(Size::new(side(width)?, side(height)?)))
        .ok_or_else(|| "expected WxH, both above 0, such as 640x360".into())
}

/// `X,Y`.
pub fn position(text: &str) -> Result<Vec2, String> {
    let (x, y) = text.split_once(',').ok_or("expected X,Y, such as 120,-40")?;
    Ok(Vec2::new(number(x)?, number(y)?))
}

/// `X,Y`, at the nearest whole pixel.
pub fn point(text: &str) -> Result<Point, String> {
    position(text).map(|position| position.snapped().pixel())
}

/// A file, and what markup calls it.
#[derive(Clone)]
pub struct NamedFile {
    pub name: String,
    pub file: PathBuf,
}

/// `NAME=FILE`.
pub fn named_file(text: &str) -> Result<NamedFile, String> {
    let (name, file) = text.split_once('=').ok_or("expected NAME=FILE, such as coin=coin.png")?;
    Ok(NamedFile { name: name.into(), file: file.into() })
}
