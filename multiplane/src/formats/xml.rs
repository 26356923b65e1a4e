//! XML, within the limits.

use super::{Error, Place};
use crate::limits;

pub(super) fn parse(text: &str) -> Result<roxmltree::Document<'_>, Error> {
    // The parser sets aside some 70 bytes for each of these before it reads any.
    if text.len() as u64 > limits::XML_ITEMS {
        let items = text.bytes().filter(|&byte| byte == b'<' || byte == b'=').count();
        Error::check_limit("XML tags and attributes", items as u64, limits::XML_ITEMS)?;
    }
    // Old files have a DOCTYPE. None has entities, with which a small file expands without limit.
    let options = roxmltree::ParsingOptions { allow_dtd: !text.contains("<!ENTITY"), ..Default::default() };
    roxmltree::Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => {
            Error::invalid("the file is cut off")
        }
        roxmltree::Error::DtdDetected => Error::unsupported("it declares XML entities"),
        _ => Error::invalid(format_args!("not well-formed XML: {error}")).at(Place::Line(error.pos().row as usize)),
    })
}
