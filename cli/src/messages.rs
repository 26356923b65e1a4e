//! Messages to the user, on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use multiplane::formats::Printable;

/// Writes a message under the command's name.
pub fn tell(message: impl Display) {
    line(format_args!("multiplane: {message}"));
}

/// Writes a line with its control characters escaped. If nobody reads it, as behind `head`, the work goes on.
pub fn line(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", Printable(text));
}
