//! Input as text.

use std::str::FromStr;

use crate::Vec2;
use crate::formats::{Error, Place};
use crate::screen::{Event, Key};

/// Input for a [`Headless`](super::Headless) run. Each line, or each part between `;`, is a step's
/// number and an action. A line that starts with `#` is a comment.
///
/// | Action | Meaning |
/// |---|---|
/// | `press Right`, `release Right`, `tap MouseLeft` | A [`Key`], by name |
/// | `mouse 120,40` | The mouse moves to this place in the frame |
/// | `wheel -1` | The wheel turns so many notches |
/// | `touch 0 120,40`, `lift 0` | A finger, by number, lands or moves, and leaves |
/// | `type Hello` | Text is typed |
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    /// In the order of their steps.
    cues: Vec<Cue>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Cue {
    step: u64,
    event: Event,
}

impl Script {
    pub(super) fn events_at(&self, step: u64) -> impl Iterator<Item = Event> {
        let later = &self.cues[self.cues.partition_point(|cue| cue.step < step)..];
        later.iter().take_while(move |cue| cue.step == step).map(|cue| cue.event)
    }
}

impl FromStr for Script {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut cues = Vec::new();
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
        let lines = lines.flat_map(|(number, line)| line.split('\r').map(move |line| (number, line)));
        for (number, line) in lines.filter(|(_, line)| !line.trim_start().starts_with('#')) {
            for part in line.split(';').map(str::trim).filter(|part| !part.is_empty()) {
                let (step, action) = first_word(part);
                let at_line = |error: Error| error.at(Place::Line(number));
                let step = whole(step).map_err(at_line)?;
                cues.extend(events(action).map_err(at_line)?.into_iter().map(|event| Cue { step, event }));
            }
        }
        cues.sort_by_key(|cue| cue.step);
        Ok(Self { cues })
    }
}

fn events(action: &str) -> Result<Vec<Event>, Error> {
    let (verb, rest) = first_word(action);
    Ok(match verb {
        "press" => vec![Event::Press(key(rest)?)],
        "release" => vec![Event::Release(key(rest)?)],
        "tap" => vec![Event::Press(key(rest)?), Event::Release(key(rest)?)],
        "mouse" => vec![Event::Mouse(position(rest)?)],
        "wheel" => vec![Event::Wheel(finite(rest)?)],
        "touch" => {
            let (id, rest) = first_word(rest);
            vec![Event::Touch { id: whole(id)?, position: position(rest)? }]
        }
        "lift" => vec![Event::Lift { id: whole(rest)? }],
        "type" => rest.chars().map(Event::Type).collect(),
        _ => return Err(expected("press, release, tap, mouse, wheel, touch, lift or type", verb)),
    })
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

fn key(name: &str) -> Result<Key, Error> {
    Key::named(name).ok_or_else(|| expected("a key, such as A, Digit1, Space, Left or MouseLeft", name))
}

fn whole(text: &str) -> Result<u64, Error> {
    text.parse().map_err(|_| expected("a whole number", text))
}

fn finite(text: &str) -> Result<f64, Error> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(|| expected("a number", text))
}

fn position(text: &str) -> Result<Vec2, Error> {
    let (x, y) = text.split_once(',').ok_or_else(|| expected("X,Y", text))?;
    Ok(Vec2::new(finite(x)?, finite(y)?))
}

fn expected(what: &str, found: &str) -> Error {
    Error::invalid(format!("expected {what}, not `{found}`"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_ends_with_any_line_ending() {
        for text in ["# a\n1 press A", "# a\r\n1 press A", "# a\r1 press A"] {
            assert!(text.parse::<Script>().unwrap().events_at(1).eq([Event::Press(Key::A)]), "{text:?}");
        }
    }
}
