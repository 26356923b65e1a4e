//! Keyboard, mouse and touch, as one fixed step sees them.
//!
//! Events wait in a queue. A step takes them in order until one would hide another, such as the
//! release of a key that went down in the same step, and leaves the rest to the next step. So no
//! press is lost or doubled, however frames and steps line up.

mod key;

use std::collections::VecDeque;
use std::time::Duration;

pub use self::key::Key;
use crate::{Rate, Rect, Size, Vec2};

const BUTTONS: u128 = Key::MouseLeft.bit() | Key::MouseRight.bit() | Key::MouseMiddle.bit();

/// Something that the player does. Positions are in the frame's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key or button goes down.
    Press(Key),
    /// A key or button comes up.
    Release(Key),
    /// A character is typed.
    Type(char),
    /// The mouse moves here, which may be outside the frame.
    Mouse(Vec2),
    /// The mouse leaves the window.
    MouseLeave,
    /// The wheel turns so many notches away from the player.
    Wheel(f64),
    /// A finger lands or moves.
    Touch {
        /// Which finger.
        id: u64,
        /// Where it is.
        position: Vec2,
    },
    /// A finger leaves.
    Lift {
        /// Which finger.
        id: u64,
    },
}

/// A finger on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// The same for as long as the finger stays down.
    pub id: u64,
    /// Where it is, in the frame's pixels.
    pub position: Vec2,
    /// Whether it landed in this step.
    pub is_new: bool,
}

/// What the player does during one step, and when that step is.
#[derive(Clone, Debug)]
pub struct Input {
    pub(super) size: Size,
    pub(super) fps: Rate,
    pub(super) frame_time: Duration,
    steps_begun: u64,
    queue: VecDeque<Event>,
    /// The fingers that are down, and the one that stands in for the mouse, as of the end of the queue.
    fingers: Vec<u64>,
    leading_finger: Option<u64>,
    held: u128,
    changed: u128,
    typed: String,
    mouse: Option<Vec2>,
    mouse_motion: Vec2,
    wheel: f64,
    touches: Vec<Touch>,
}

impl Input {
    /// Whether `key` is down. The briefest tap holds it for one step.
    pub fn held(&self, key: Key) -> bool {
        self.held & key.bit() != 0
    }

    /// Whether `key` went down in this step. Key repeat does not count.
    pub fn pressed(&self, key: Key) -> bool {
        self.changed & self.held & key.bit() != 0
    }

    /// Whether `key` came up in this step.
    pub fn released(&self, key: Key) -> bool {
        self.changed & !self.held & key.bit() != 0
    }

    /// -1, 0 or 1, as two opposite keys are held.
    pub fn axis(&self, negative: Key, positive: Key) -> f64 {
        f64::from(i8::from(self.held(positive)) - i8::from(self.held(negative)))
    }

    /// Where the arrow keys or `W A S D` point: -1, 0 or 1 on each axis, with y down.
    pub fn arrows(&self) -> Vec2 {
        let x = self.axis(Key::Left, Key::Right) + self.axis(Key::A, Key::D);
        let y = self.axis(Key::Up, Key::Down) + self.axis(Key::W, Key::S);
        Vec2::new(x, y).map(|sum| sum.clamp(-1.0, 1.0))
    }

    /// The text typed in this step, by the player's own layout, with key repeat and no control characters.
    pub fn typed(&self) -> &str {
        &self.typed
    }

    /// Where the mouse is in the frame, or `None` outside it. [`pixel`](Vec2::pixel) gives the pixel under it.
    pub fn mouse(&self) -> Option<Vec2> {
        self.mouse.filter(|mouse| Rect::from(self.size).contains(mouse.pixel()))
    }

    /// How far the mouse moved in this step, in the frame's pixels. A drag goes on outside the frame.
    pub fn mouse_motion(&self) -> Vec2 {
        self.mouse_motion
    }

    /// The notches that the wheel turned in this step, positive away from the player.
    pub fn wheel(&self) -> f64 {
        self.wheel
    }

    /// The fingers on the screen, oldest first. The first to land also works the mouse and its left button.
    pub fn touches(&self) -> &[Touch] {
        &self.touches
    }

    /// The size of the frame.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of this step, from 0.
    pub fn step(&self) -> u64 {
        self.steps_begun.saturating_sub(1)
    }

    /// The number of this step over the steps a second.
    pub fn time(&self) -> Duration {
        self.fps.time_of(self.step())
    }

    /// The length of every step.
    pub fn dt(&self) -> Duration {
        self.fps.time_of(1)
    }

    /// How long the last frame took to update and draw. It is zero when headless.
    pub fn frame_time(&self) -> Duration {
        self.frame_time
    }

    pub(super) fn new(size: Size, fps: Rate) -> Self {
        Self {
            size,
            fps,
            frame_time: Duration::ZERO,
            steps_begun: 0,
            queue: VecDeque::new(),
            fingers: Vec::new(),
            leading_finger: None,
            held: 0,
            changed: 0,
            typed: String::new(),
            mouse: None,
            mouse_motion: Vec2::ZERO,
            wheel: 0.0,
            touches: Vec::new(),
        }
    }

    pub(super) fn send(&mut self, event: Event) {
        self.queue.push_back(event);
        match event {
            Event::Touch { id, position } if self.fingers.is_empty() => {
                self.leading_finger = Some(id);
                // A finger does not travel from where the last one left.
                self.queue.extend([Event::MouseLeave, Event::Mouse(position), Event::Press(Key::MouseLeft)]);
            }
            Event::Touch { id, position } if self.leading_finger == Some(id) => {
                self.queue.push_back(Event::Mouse(position));
            }
            Event::Lift { id } if self.leading_finger == Some(id) => {
                self.leading_finger = None;
                self.queue.push_back(Event::Release(Key::MouseLeft));
            }
            _ => {}
        }
        match event {
            Event::Touch { id, .. } if !self.fingers.contains(&id) => self.fingers.push(id),
            Event::Lift { id } => self.fingers.retain(|&finger| finger != id),
            _ => {}
        }
    }

    /// Begins the next step.
    pub(super) fn advance(&mut self) {
        self.steps_begun += 1;
        (self.changed, self.mouse_motion, self.wheel) = (0, Vec2::ZERO, 0.0);
        self.typed.clear();
        self.touches.iter_mut().for_each(|touch| touch.is_new = false);
        while let Some(&event) = self.queue.front()
            && !self.must_wait(event)
        {
            self.queue.pop_front();
            self.apply(event);
        }
    }

    fn must_wait(&self, event: Event) -> bool {
        match event {
            Event::Press(key) | Event::Release(key) if key.bit() & BUTTONS != 0 && self.mouse_motion != Vec2::ZERO => {
                // Motion is seen with the button as it was then, so a drag is as long as the hand's.
                true
            }
            Event::Press(key) => self.released(key),
            Event::Release(key) => self.pressed(key),
            // A click is seen where it was made.
            Event::Mouse(_) | Event::MouseLeave => self.changed & BUTTONS != 0,
            Event::Lift { id } => self.touches.iter().any(|touch| touch.id == id && touch.is_new),
            Event::Type(_) | Event::Wheel(_) | Event::Touch { .. } => false,
        }
    }

    fn apply(&mut self, event: Event) {
        match event {
            Event::Press(key) | Event::Release(key) => {
                if self.held(key) != matches!(event, Event::Press(_)) {
                    self.held ^= key.bit();
                    self.changed |= key.bit();
                }
            }
            Event::Type(character) => self.typed.extend(Some(character).filter(|character| !character.is_control())),
            Event::Mouse(position) => self.mouse_motion += position - self.mouse.replace(position).unwrap_or(position),
            Event::MouseLeave => self.mouse = None,
            Event::Wheel(notches) => self.wheel += notches,
            Event::Touch { id, position } => match self.touches.iter_mut().find(|touch| touch.id == id) {
                Some(touch) => touch.position = position,
                None => self.touches.push(Touch { id, position, is_new: true }),
            },
            Event::Lift { id } => self.touches.retain(|touch| touch.id != id),
        }
    }
}
