//! Parsers for the values that options take. What they refuse is bad usage.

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
