//! What the properties of an X11 font say, in BDF and PCF alike.

use super::Charset;
use crate::formats::Error;
use crate::text::{Font, Metrics};

/// The fields of a full X11 font name, in order.
pub(super) const FIELDS: [&str; 14] = [
    "FOUNDRY",
    "FAMILY_NAME",
    "WEIGHT_NAME",
    "SLANT",
    "SETWIDTH_NAME",
    "ADD_STYLE_NAME",
    "PIXEL_SIZE",
    "POINT_SIZE",
    "RESOLUTION_X",
    "RESOLUTION_Y",
    "SPACING",
    "AVERAGE_WIDTH",
    "CHARSET_REGISTRY",
    "CHARSET_ENCODING",
];

/// X11 has no gap between lines, so this is a private property, which other readers pass over.
pub(super) const LINE_HEIGHT: &str = "_LINE_HEIGHT";

/// Whether a property only names or measures the font, so that a writer can make it again.
pub(super) fn is_derived(name: &str) -> bool {
    FIELDS.contains(&name) || ["FONT", "FONT_ASCENT", "FONT_DESCENT", "DEFAULT_CHAR", LINE_HEIGHT].contains(&name)
}

/// A property, or else that field of the font's full name.
pub(super) fn field<'a>(font: &'a Font, name: &str) -> Option<&'a str> {
    font.property(name).or_else(|| {
        let fields: Vec<_> = font.property("FONT")?.strip_prefix('-')?.split('-').collect();
        let index = FIELDS.iter().position(|&field| field == name)?;
        (fields.len() == FIELDS.len()).then(|| fields[index])
    })
}

/// Fonts of symbols make up a charset's name, and their codes stand for themselves. To read a
/// standard charset that way would put the wrong letters on screen, so one that is not known is refused.
pub(super) fn charset(font: &Font) -> Result<Charset, Error> {
    let [registry, encoding] = ["CHARSET_REGISTRY", "CHARSET_ENCODING"].map(|name| field(font, name).unwrap_or(""));
    let name = format!("{registry}-{encoding}");
    let is_standard = ["ibm", "dos", "cp", "jis", "cns", "gb", "ks"].iter().any(|prefix| {
        registry.to_ascii_lowercase().starts_with(prefix) && !encoding.eq_ignore_ascii_case("fontspecific")
    });
    match name.parse().or_else(|error| registry.parse().map_err(|_| error)) {
        Err(_) if !is_standard => Ok(Charset::UNICODE),
        known => known,
    }
}

/// Sets the name and the metrics from the properties. `otherwise` has the metrics that they lack.
pub(super) fn describe(font: &mut Font, otherwise: Metrics) {
    let rows = |name| font.property(name)?.parse::<i16>().ok().map(i32::from);
    let [ascent, descent, line_height] = ["FONT_ASCENT", "FONT_DESCENT", LINE_HEIGHT].map(rows);
    font.metrics = Metrics::new(ascent.unwrap_or(otherwise.ascent), descent.unwrap_or(otherwise.descent));
    font.metrics.line_height = line_height.unwrap_or(font.metrics.line_height);
    font.name = field(font, "FAMILY_NAME").or(font.property("FONT")).unwrap_or_default().into();
}
