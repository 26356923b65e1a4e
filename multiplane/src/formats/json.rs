//! What the readers of JSON share.

use super::{Error, Place};

/// The parser's error, with its line as the place.
pub(super) fn error(error: serde_json::Error) -> Error {
    let place = Place::Line(error.line());
    if error.is_eof() {
        return Error::invalid("the file is cut off").at(place);
    }
    let message = error.to_string();
    Error::invalid(message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause)).at(place)
}
