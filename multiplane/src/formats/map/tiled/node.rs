//! One view of Tiled's XML and its JSON, so that the format's rules are written once.
//!
//! An XML element and a JSON object are both a node, with attributes that read as text. JSON is
//! split up only as far as it is asked for, so a layer's millions of numbers stay one slice of the file.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use serde_json::value::RawValue;

use crate::formats::map::color::parse_color;
use crate::formats::{Error, Place, json, xml};
use crate::{Color, Vec2};

/// A parsed file.
pub(in crate::formats::map) enum Document<'a> {
    Xml(roxmltree::Document<'a>),
    Json(&'a str),
}

pub(in crate::formats::map) enum Node<'a> {
    Xml(roxmltree::Node<'a, 'a>),
    Json { file: &'a str, start: usize, members: BTreeMap<String, &'a RawValue> },
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        match text.trim_start().chars().next() {
            Some('{') => Ok(Self::Json(text)),
            Some('<') => xml::parse(text).map(Self::Xml),
            Some(_) => Err(Error::unsupported("neither XML nor JSON, so not a file of Tiled or LDtk")),
            None => Err(Error::invalid("the file is empty")),
        }
    }

    pub fn root(&self) -> Result<Node<'_>, Error> {
        match *self {
            Self::Xml(ref document) => Ok(Node::Xml(document.root_element())),
            Self::Json(file) => {
                Ok(Node::Json { file, start: 0, members: serde_json::from_str(file).map_err(json::error)? })
            }
        }
    }
}

impl<'a> Node<'a> {
    pub fn is_xml(&self) -> bool {
        matches!(self, Self::Xml(_))
    }

    /// The element's name, or the object's `type`.
    pub fn kind(&self) -> Cow<'a, str> {
        match self {
            Self::Xml(element) => element.tag_name().name().into(),
            Self::Json { .. } => self.text("type").unwrap_or_default(),
        }
    }

    /// `error` at this node's line.
    pub fn locate(&self, error: impl Into<Error>) -> Error {
        let (file, start) = match *self {
            Self::Xml(element) => (element.document().input_text(), element.range().start),
            Self::Json { file, start, .. } => (file, start),
        };
        error.into().at(Place::line_of(file, start))
    }

    pub fn invalid(&self, why: impl Display) -> Error {
        self.locate(Error::invalid(why))
    }

    /// Whether it has an attribute or a child of that name that is not `false`.
    pub fn has(&self, name: &str) -> bool {
        match self {
            Self::Xml(element) => element.has_attribute(name) || element.children().any(|c| c.has_tag_name(name)),
            Self::Json { members, .. } => members.get(name).is_some_and(|raw| !matches!(raw.get(), "false" | "null")),
        }
    }

    /// An attribute. A JSON value that is not a string reads as it is written.
    pub fn text(&self, name: &str) -> Option<Cow<'a, str>> {
        let json = match self {
            Self::Xml(element) => return element.attribute(name).map(Cow::from),
            Self::Json { members, .. } => members.get(name)?.get(),
        };
        match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(quoted) if quoted.contains('\\') => serde_json::from_str(json).ok().map(Cow::Owned),
            Some(plain) => Some(plain.into()),
            None => (json != "null").then_some(json.into()),
        }
    }

    /// The text inside the element, or the JSON member `name`.
    pub fn content(&self, name: &str) -> Cow<'a, str> {
        match self {
            Self::Xml(element) => {
                let mut texts = element.children().filter(roxmltree::Node::is_text).filter_map(|child| child.text());
                let first = Cow::from(texts.next().unwrap_or_default());
                texts.fold(first, |all, more| (all.into_owned() + more).into())
            }
            Self::Json { .. } => self.text(name).unwrap_or_default(),
        }
    }

    /// An attribute that `parse` reads. An empty one counts as absent.
    pub fn parsed<T>(
        &self,
        name: &str,
        expected: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let Some(text) = self.text(name).filter(|text| !text.is_empty()) else { return Ok(None) };
        let refusal = || self.invalid(format_args!("`{name}` is \"{text:.40}\", not {expected}"));
        parse(text.trim()).map(Some).ok_or_else(refusal)
    }

    pub fn whole<T: FromStr>(&self, name: &str) -> Result<Option<T>, Error> {
        self.parsed(name, "a whole number in range", |text| text.strip_suffix(".0").unwrap_or(text).parse().ok())
    }

    pub fn required<T: FromStr>(&self, name: &str) -> Result<T, Error> {
        self.whole(name)?.ok_or_else(|| self.invalid(format_args!("`{name}` is missing")))
    }

    pub fn number(&self, name: &str, default: f64) -> Result<f64, Error> {
        Ok(self.parsed(name, "a finite number", parse_finite)?.unwrap_or(default))
    }

    pub fn vector(&self, [x, y]: [&str; 2], default: Vec2) -> Result<Vec2, Error> {
        Ok(Vec2::new(self.number(x, default.x)?, self.number(y, default.y)?))
    }

    pub fn flag(&self, name: &str, default: bool) -> Result<bool, Error> {
        Ok(self.choice(name, &[("0", false), ("1", true), ("false", false), ("true", true)])?.unwrap_or(default))
    }

    pub fn color(&self, name: &str) -> Result<Option<Color>, Error> {
        self.parsed(name, "#RRGGBB or #AARRGGBB", parse_color)
    }

    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>, Error> {
        let Some(text) = self.text(name).filter(|text| !text.is_empty()) else { return Ok(None) };
        let chosen = choices.iter().find(|(word, _)| *word == text).map(|&(_, value)| Some(value));
        chosen.ok_or_else(|| {
            let words: Vec<_> = choices.iter().map(|&(word, _)| word).collect();
            self.invalid(format_args!("`{name}` is \"{text:.40}\", not one of {}", words.join(", ")))
        })
    }

    /// The child element, or the JSON object, of that name.
    pub fn child(&self, name: &str) -> Result<Option<Self>, Error> {
        match self {
            Self::Xml(element) => Ok(element.children().find(|child| child.has_tag_name(name)).map(Self::Xml)),
            Self::Json { file, members, .. } => {
                members.get(name).filter(|raw| raw.get() != "null").map(|raw| self.object(file, raw, name)).transpose()
            }
        }
    }

    /// The objects of the JSON array `key`, or else the elements at `path`, as in `animation/frame`.
    /// A `*` stands for every element.
    pub fn children(&self, path: &'a str, key: &'a str) -> Box<dyn Iterator<Item = Result<Self, Error>> + '_> {
        match self {
            Self::Xml(element) => {
                let (parent, tag) = match path.split_once('/') {
                    Some((wrapper, tag)) => (element.children().find(|child| child.has_tag_name(wrapper)), tag),
                    None => (Some(*element), path),
                };
                let elements =
                    parent.into_iter().flat_map(|parent| parent.children()).filter(roxmltree::Node::is_element);
                Box::new(elements.filter(move |child| tag == "*" || child.has_tag_name(tag)).map(Self::Xml).map(Ok))
            }
            Self::Json { file, members, .. } => {
                let items = members.get(key).map(|raw| serde_json::from_str::<Option<Vec<&RawValue>>>(raw.get()));
                match items.transpose() {
                    Ok(items) => {
                        Box::new(items.flatten().into_iter().flatten().map(move |raw| self.object(file, raw, key)))
                    }
                    Err(_) => Box::new(std::iter::once(Err(self.invalid(format_args!("`{key}` is not a list"))))),
                }
            }
        }
    }

    /// The JSON text of a member.
    pub fn json(&self, name: &str) -> Option<&'a str> {
        match self {
            Self::Xml(_) => None,
            Self::Json { members, .. } => members.get(name).map(|raw| raw.get()),
        }
    }

    fn object(&self, file: &'a str, raw: &'a RawValue, name: &str) -> Result<Self, Error> {
        let refusal = |_| self.invalid(format_args!("`{name}` holds something else where an object belongs"));
        let members = serde_json::from_str(raw.get()).map_err(refusal)?;
        Ok(Self::Json { file, start: raw.get().as_ptr().addr() - file.as_ptr().addr(), members })
    }
}

pub(super) fn parse_finite(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}
