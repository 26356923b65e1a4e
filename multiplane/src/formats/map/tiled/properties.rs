//! Custom properties.

use super::Node;
use crate::formats::Error;
use crate::formats::map::{Properties, Value};
use crate::{Color, limits};

/// The class of a map, layer, tile or object, which Tiled has also called its type.
pub(super) fn class(node: &Node) -> Option<String> {
    node.text("class").or_else(|| node.text("type")).filter(|class| !class.is_empty()).map(String::from)
}

pub(super) fn read(owner: &Node) -> Result<Properties, Error> {
    members(owner, 0)
}

fn members(owner: &Node, depth: usize) -> Result<Properties, Error> {
    // Before version 1.2, the JSON had plain values by name.
    if owner.json("properties").is_some_and(|json| json.starts_with('{')) {
        return untyped(owner, "properties");
    }
    let member = |node: Node| Ok((node.text("name").unwrap_or_default().into_owned(), value(&node, depth)?));
    owner.children("properties/property", "properties").map(|node| member(node?)).collect()
}

/// The members of a JSON object, which carry no types.
fn untyped(owner: &Node, name: &str) -> Result<Properties, Error> {
    let json = serde_json::from_str(owner.json(name).unwrap_or("{}")).map_err(|error| owner.invalid(error))?;
    Ok(if let Some(Value::Class(members)) = Value::from_json(json) { members } else { Properties::new() })
}

fn value(node: &Node, depth: usize) -> Result<Value, Error> {
    Error::check_limit("nested properties", depth as u64, limits::NESTING as u64).map_err(|e| node.locate(e))?;
    let text = || node.text("value").unwrap_or_else(|| node.content("value")).into_owned();
    Ok(match node.text("type").as_deref().unwrap_or_default() {
        "bool" => Value::Bool(node.flag("value", false)?),
        "int" => Value::Int(node.whole("value")?.unwrap_or(0)),
        "float" => Value::Float(node.parsed("value", "a number", |text| text.parse().ok())?.unwrap_or(0.0)),
        "color" => Value::Color(node.color("value")?.unwrap_or(Color::TRANSPARENT)),
        "file" => Value::File(text()),
        "object" => Value::Object(text()),
        "class" if node.is_xml() => Value::Class(members(node, depth + 1)?),
        "class" => Value::Class(untyped(node, "value")?),
        "list" => {
            let items = node.children("item", "value").map(|item| value(&item?, depth + 1));
            Value::List(items.collect::<Result<_, _>>()?)
        }
        _ => Value::Text(text()),
    })
}
