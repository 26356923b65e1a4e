//! Descriptors as text, XML and JSON: three spellings of the same blocks.

use std::borrow::Cow;
use std::iter;

use serde_json::Value;

use super::descriptor::{Block, Descriptor};
use crate::formats::font::lines;
use crate::formats::{self, Error, Place};
use crate::limits;

/// The values of a line that are read. The longest, `info`, has about a dozen.
const MOST_VALUES: usize = 32;

pub(super) fn parse(file: &[u8]) -> Result<Descriptor, Error> {
    let mut descriptor = Descriptor::default();
    match file.trim_ascii_start().first() {
        Some(b'<') => xml(&lines::string(file), &mut descriptor),
        Some(b'{') => json(&lines::string(file), &mut descriptor),
        _ => text(file, &mut descriptor),
    }?;
    Ok(descriptor)
}

fn text(file: &[u8], descriptor: &mut Descriptor) -> Result<(), Error> {
    // The lines that the last `chars` or `kernings` counted, and that have not yet come.
    let mut awaited = 0_u32;
    lines::of(file).try_for_each(|line| {
        let rest = line.value();
        let mut found = Vec::with_capacity(MOST_VALUES);
        found.extend(pairs(&rest).take(MOST_VALUES));
        let value = |key: &str| found.iter().find(|&&(name, _)| name == key).map(|&(_, value)| Cow::from(value));
        awaited = match line.keyword() {
            b"chars" | b"kernings" => value("count").and_then(|count| count.parse().ok()).unwrap_or(0),
            _ => awaited.saturating_sub(1),
        };
        // Counts are often wrong and last lines often have no ending, but seldom both.
        if awaited > 0 && !matches!(line.whole.last(), Some(b'\n' | b'\r')) {
            return Err(line.fault(format_args!("the file is cut off: by its `count`, {awaited} more lines follow")));
        }
        descriptor.add(&Block { tag: &lines::string(line.keyword()), value: &value, place: Some(line.place()) })
    })
}

/// Each `key=value`. Nothing is escaped, so a quote ends a value only before a space: `letter="""`.
fn pairs(mut rest: &str) -> impl Iterator<Item = (&str, &str)> {
    iter::from_fn(move || {
        let (before, after) = split_at_first(rest, |byte| byte == b'=')?;
        let value;
        (value, rest) = match after.strip_prefix('"') {
            Some(quoted) => {
                let mut quotes = quoted.match_indices('"').map(|(at, _)| at);
                let end = quotes.find(|at| quoted[at + 1..].chars().next().is_none_or(char::is_whitespace));
                quoted.split_at(end.unwrap_or(quoted.len()))
            }
            None => split_at_first(after, |byte| byte.is_ascii_whitespace()).unwrap_or((after, "")),
        };
        Some((before.split_ascii_whitespace().next_back().unwrap_or(""), value))
    })
}

/// On words this short, it is quicker than `split_once`. The separator is ASCII.
fn split_at_first(text: &str, is_separator: impl Fn(u8) -> bool) -> Option<(&str, &str)> {
    let at = text.bytes().position(is_separator)?;
    Some((&text[..at], &text[at + 1..]))
}

fn xml(file: &str, descriptor: &mut Descriptor) -> Result<(), Error> {
    let document = formats::xml::parse(file)?;
    let (mut line, mut counted) = (1, 0);
    document.descendants().filter(roxmltree::Node::is_element).try_for_each(|element| {
        let start = element.range().start.max(counted);
        line += file[counted..start].matches('\n').count();
        counted = start;
        let value = |key: &str| element.attribute(key).map(Cow::from);
        descriptor.add(&Block { tag: element.tag_name().name(), value: &value, place: Some(Place::Line(line)) })
    })
}

fn json(file: &str, descriptor: &mut Descriptor) -> Result<(), Error> {
    // JSON becomes a tree of up to a hundred times its size, so its marks are counted first.
    let count = |marks: &[u8]| file.bytes().filter(|byte| marks.contains(byte)).count() as u64;
    Error::check_limit("blocks in a descriptor", count(b"{["), limits::DESCRIPTOR_BLOCKS)?;
    Error::check_limit("values in a descriptor", count(b","), limits::DESCRIPTOR_VALUES)?;
    let root = serde_json::from_str(file).map_err(formats::json::error)?;
    json_block("font", &root, descriptor)
}

/// Takes both the usual shape and that of XML turned into JSON, whose keys may start with `_`.
fn json_block(tag: &str, node: &Value, descriptor: &mut Descriptor) -> Result<(), Error> {
    match node {
        Value::Array(items) => {
            items.iter().try_for_each(|item| json_block(tag.trim_end_matches('s'), item, descriptor))
        }
        Value::String(file) if tag == "page" => {
            descriptor.add(&Block { tag, value: &|key| (key == "file").then(|| Cow::from(file)), place: None })
        }
        Value::Object(fields) => {
            let value = |key: &str| {
                let value = fields.get(key).or_else(|| fields.get(&format!("_{key}")))?;
                Some(value.as_str().map_or_else(|| value.to_string().into(), Cow::from))
            };
            descriptor.add(&Block { tag, value: &value, place: None })?;
            let mut children = fields.iter().filter(|(_, child)| child.is_object() || child.is_array());
            children.try_for_each(|(tag, child)| json_block(tag, child, descriptor))
        }
        _ => Ok(()),
    }
}
