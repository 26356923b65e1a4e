//! Descriptors as text, XML and JSON: three spellings of the same blocks.

use std::iter;

use serde_json::Value;

use super::descriptor::{Block, Descriptor};
use crate::formats::font::lines;
use crate::formats::{Error, Place};
use crate::limits;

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
        let pairs: Vec<_> = pairs(&rest).collect();
        let value = |key: &str| pairs.iter().find(|pair| pair.0 == key).map(|pair| pair.1.to_owned());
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
        let (before, after) = rest.split_once('=')?;
        let value;
        (value, rest) = match after.strip_prefix('"') {
            Some(quoted) => {
                let mut quotes = quoted.match_indices('"').map(|(at, _)| at);
                let end = quotes.find(|at| quoted[at + 1..].chars().next().is_none_or(char::is_whitespace));
                quoted.split_at(end.unwrap_or(quoted.len()))
            }
            None => after.split_once(char::is_whitespace).unwrap_or((after, "")),
        };
        Some((before.split_whitespace().next_back().unwrap_or(""), value))
    })
}

fn xml(file: &str, descriptor: &mut Descriptor) -> Result<(), Error> {
    let document = crate::formats::xml::parse(file)?;
    let (mut line, mut counted) = (1, 0);
    document.descendants().filter(roxmltree::Node::is_element).try_for_each(|element| {
        let start = element.range().start.max(counted);
        line += file[counted..start].matches('\n').count();
        counted = start;
        let value = |key: &str| element.attribute(key).map(String::from);
        descriptor.add(&Block { tag: element.tag_name().name(), value: &value, place: Some(Place::Line(line)) })
    })
}

fn json(file: &str, descriptor: &mut Descriptor) -> Result<(), Error> {
    // JSON becomes a tree of up to a hundred times its size, so its marks are counted first.
    let count = |marks: &[u8]| file.bytes().filter(|byte| marks.contains(byte)).count() as u64;
    Error::check_limit("blocks in a descriptor", count(b"{["), limits::DESCRIPTOR_BLOCKS)?;
    Error::check_limit("values in a descriptor", count(b","), limits::DESCRIPTOR_VALUES)?;
    let root = serde_json::from_str(file).map_err(|error| Error::invalid(&error).at(Place::Line(error.line())))?;
    json_block("font", &root, descriptor)
}

/// Takes both the usual shape and that of XML turned into JSON, whose keys may start with `_`.
fn json_block(tag: &str, node: &Value, descriptor: &mut Descriptor) -> Result<(), Error> {
    match node {
        Value::Array(items) => {
            items.iter().try_for_each(|item| json_block(tag.trim_end_matches('s'), item, descriptor))
        }
        Value::String(file) if tag == "page" => {
            descriptor.add(&Block { tag, value: &|key| (key == "file").then(|| file.clone()), place: None })
        }
        Value::Object(fields) => {
            let value = |key: &str| {
                let value = fields.get(key).or_else(|| fields.get(&format!("_{key}")))?;
                Some(value.as_str().map_or_else(|| value.to_string(), String::from))
            };
            descriptor.add(&Block { tag, value: &value, place: None })?;
            let mut children = fields.iter().filter(|(_, child)| child.is_object() || child.is_array());
            children.try_for_each(|(tag, child)| json_block(tag, child, descriptor))
        }
        _ => Ok(()),
    }
}
