//! Tags in brackets, read into plain text and spans.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display, Write};
use core::ops::Range;

use super::TextStyle;
use super::flow::{Look, Span};
use crate::text::LimitError;
use crate::{Color, Rate, limits};

/// What stands in the text for an icon. A line may break on either side of it.
const ICON: char = '\u{fffc}';
const TYPING: Rate = Rate::per_second(20);

/// Markup that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MarkupError {
    /// How many characters come before the tag.
    pub position: usize,
    /// The tag, or its start if it is long.
    pub tag: String,
    /// What is wrong with it.
    pub cause: &'static str,
}

impl fmt::Display for MarkupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` at character {}: {}", self.tag, self.position + 1, self.cause)
    }
}

impl core::error::Error for MarkupError {}

/// Displays its contents so that markup shows them as they are. Wrap a player's name in it.
///
/// ```
/// use multiplane::text::Escaped;
///
/// assert_eq!(format!("[wave]{}[/wave]", Escaped("[x]")), "[wave][[x][/wave]");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Escaped<T>(pub T);

impl<T: Display> Display for Escaped<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        struct Doubler<'a, 'f>(&'a mut fmt::Formatter<'f>);
        impl Write for Doubler<'_, '_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                text.split_inclusive('[')
                    .try_for_each(|part| write!(self.0, "{part}{}", if part.ends_with('[') { "[" } else { "" }))
            }
        }
        write!(Doubler(f), "{}", self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tag {
    Color,
    Font,
    Icon,
    Link,
    Wave,
    Shake,
    Type,
}

impl Tag {
    fn named(name: &str) -> Result<Self, &'static str> {
        const NAMES: [(&str, Tag); 7] = [
            ("color", Tag::Color),
            ("font", Tag::Font),
            ("icon", Tag::Icon),
            ("link", Tag::Link),
            ("wave", Tag::Wave),
            ("shake", Tag::Shake),
            ("type", Tag::Type),
        ];
        let known = NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
        known
            .map(|&(_, tag)| tag)
            .ok_or("the tags are color, font, icon, link, wave, shake and type; `[[` is a bracket")
    }
}

/// Markup taken apart. It keeps its memory from one reading to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Markup {
    pub text: String,
    pub spans: Vec<Span>,
    /// Where each link's target is in `targets`.
    links: Vec<Range<usize>>,
    targets: String,
    /// Each open tag, and the look from before it.
    open: Vec<(Tag, Look)>,
    look: Look,
}

impl Markup {
    pub fn read(&mut self, source: &str, style: &TextStyle) -> Result<(), MarkupError> {
        self.text.clear();
        self.spans.clear();
        self.links.clear();
        self.targets.clear();
        self.open.clear();
        self.look = Look::default();

        let mut rest = source;
        while let Some(bracket) = rest.find('[') {
            self.text.push_str(&rest[..bracket]);
            rest = &rest[bracket..];
            if let Some(after) = rest.strip_prefix("[[") {
                self.text.push('[');
                rest = after;
                continue;
            }
            let tag = rest.split_inclusive(']').next().unwrap_or(rest);
            self.apply(tag, style).map_err(|cause| MarkupError {
                position: source[..source.len() - rest.len()].chars().count(),
                tag: tag.chars().take(40).collect(),
                cause,
            })?;
            rest = &rest[tag.len()..];
        }
        self.text.push_str(rest);
        self.end_span(self.look);
        Ok(())
    }

    pub fn target(&self, link: usize) -> &str {
        &self.targets[self.links[link].clone()]
    }

    fn end_span(&mut self, look: Look) {
        if self.text.len() > self.spans.last().map_or(0, |span| span.end) {
            self.spans.push(Span { end: self.text.len(), look });
        }
    }

    fn apply(&mut self, tag: &str, style: &TextStyle) -> Result<(), &'static str> {
        let inside = tag[1..].strip_suffix(']').ok_or("it has no `]`; `[[` is a bracket")?;
        self.end_span(self.look);
        if let Some(name) = inside.strip_prefix('/') {
            let (innermost, before) = self.open.pop().ok_or("no tag is open")?;
            self.look = before;
            let matches = name.is_empty() || Tag::named(name)? == innermost;
            return if matches { Ok(()) } else { Err("the tag that opened last must close first") };
        }
        let (name, value) = inside.split_once('=').unwrap_or((inside, ""));
        let (tag, value, mut look) = (Tag::named(name)?, value.trim(), self.look);
        let font = look.font.map_or(style.font, |place| style.fonts[place].1);
        let pixels = |share_of_ascent: i32| match value {
            "" => Ok((font.metrics().ascent / share_of_ascent).clamp(1, 255) as u8),
            _ => value.parse().map_err(|_| "expected a number of pixels from 0 to 255"),
        };
        match tag {
            Tag::Color => look.color = Some(color(value).ok_or("expected a colour, such as #f80")?),
            Tag::Font => look.font = Some(place_of(value, style.fonts).ok_or("no font has that name")?),
            Tag::Wave => look.motion.wave = pixels(5)?,
            Tag::Shake => look.motion.shake = pixels(12)?,
            Tag::Type if value.is_empty() => look.typing = Some(TYPING),
            Tag::Type => {
                look.typing = Some(value.parse().ok().and_then(Rate::new).ok_or("expected characters a second")?);
            }
            Tag::Link => {
                look.link = Some(self.links.len());
                self.links.push(self.targets.len()..self.targets.len() + value.len());
                self.targets.push_str(value);
            }
            Tag::Icon => {
                let icon = place_of(value, style.icons).ok_or("no icon has that name")?;
                LimitError::check_side(style.icons[icon].1.size()).map_err(|_| "the icon is too large for a glyph")?;
                self.text.push(ICON);
                self.end_span(Look { icon: Some(icon), ..look });
                return Ok(());
            }
        }
        if self.open.len() == limits::NESTING {
            return Err("too many tags are open");
        }
        self.open.push((tag, core::mem::replace(&mut self.look, look)));
        Ok(())
    }
}

fn place_of<T>(name: &str, named: &[(&str, T)]) -> Option<usize> {
    named.iter().position(|(known, _)| *known == name)
}

#[cfg(feature = "css-colors")]
fn color(css: &str) -> Option<Color> {
    css.parse().ok()
}

/// `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`.
#[cfg(not(feature = "css-colors"))]
fn color(css: &str) -> Option<Color> {
    let digits = css.strip_prefix('#').filter(|digits| matches!(digits.len(), 3 | 4 | 6 | 8))?.as_bytes();
    let mut channels = [255; 4];
    for (channel, digits) in channels.iter_mut().zip(digits.chunks(if digits.len() < 6 { 1 } else { 2 })) {
        let digit = |index: usize| char::from(digits[index]).to_digit(16);
        *channel = (digit(0)? * 16 + digit(digits.len() - 1)?) as u8;
    }
    Some(channels.into())
}
