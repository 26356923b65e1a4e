//! One message's turn in a zone, counted in steps.

use core::time::Duration;

use super::stage::{Progress, Subject};
use super::{Direction, Effect, Message, Motion, Transition};
use crate::text::Layout;
use crate::{Point, Rate, Rect, Size};

const STILL_HOLD: Duration = Duration::from_secs(2);
/// Centuries at any useful speed, and small enough that sums of steps cannot overflow.
const MOST_STEPS: u64 = 1 << 38;

/// The nearest number of steps to `time`.
pub(super) fn steps_of(time: Duration, speed: Rate) -> i64 {
    speed.steps_in(time.saturating_mul(2)).div_ceil(2).min(MOST_STEPS) as i64
}

/// A message in a zone. Its turn is: entry or lead-in, hold, run, hold, run back, exit. Most of
/// these take no steps for most messages.
#[derive(Clone, Debug)]
pub(super) struct Turn {
    pub message: Message,
    zone: Size,
    /// The next message scrolls right behind this one.
    pub is_followed: bool,
    /// The steps in which it scrolls in from the edge, when it follows no other.
    lead_in: i64,
    enter: i64,
    hold: i64,
    run: i64,
    end_hold: i64,
    run_back: i64,
    exit: i64,
}

/// Where a message is at one step of its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pose {
    pub step: i64,
    /// How far it has run. Negative during its lead-in.
    pub distance: i64,
    pub phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Entering(Progress),
    Showing,
    /// The progress counts down.
    Leaving(Progress),
}

impl Turn {
    /// A turn that is yet to be [planned](Self::plan).
    pub fn new(message: Message, zone: Size) -> Self {
        Self {
            message,
            zone,
            is_followed: false,
            lead_in: 0,
            enter: 0,
            hold: 0,
            run: 0,
            end_hold: 0,
            run_back: 0,
            exit: 0,
        }
    }

    fn motion(&self) -> Motion {
        let is_too_tall = |text: &Layout| text.line_count() > 1 && text.ink().height > self.zone.height;
        match self.message.style.motion {
            Motion::Auto if self.message.size().width > self.zone.width => Motion::TICKER,
            Motion::Auto if self.message.layout().is_some_and(is_too_tall) => Motion::Scroll(Direction::Up),
            Motion::Auto => Motion::Still,
            motion => motion,
        }
    }

    /// The way that it scrolls, if it does.
    pub fn direction(&self) -> Option<Direction> {
        if let Motion::Scroll(direction) = self.motion() { Some(direction) } else { None }
    }

    /// Whether `next` can scroll right behind it.
    pub fn leads(&self, next: &Self) -> bool {
        let is_unbroken = self.message.style.exit.is_cut() && next.message.style.enter.is_cut();
        is_unbroken && self.direction().is_some() && self.direction() == next.direction()
    }

    /// Whether its turn starts with it already in the zone, and no effect to bring it there.
    pub fn starts_rolling(&self) -> bool {
        self.direction().is_some() && self.lead_in == 0 && self.message.style.enter.is_cut()
    }

    /// Counts the steps of each part.
    pub fn plan(&mut self, speed: Rate, neighbours: Neighbours) {
        self.is_followed = neighbours.is_followed;
        let style = &self.message.style;
        let usual_hold =
            if self.motion() == Motion::Still { STILL_HOLD + self.message.typing_time() } else { Duration::ZERO };
        self.hold = steps_of(style.hold.unwrap_or(usual_hold), speed);
        (self.lead_in, self.run, self.end_hold, self.run_back) = (0, 0, 0, 0);
        match self.motion() {
            Motion::Auto | Motion::Still => {}
            Motion::Bounce(axis) => {
                self.run = (axis.length(self.zone) - axis.length(self.message.size())).abs();
                (self.end_hold, self.run_back) = (self.hold, self.run);
            }
            Motion::Scroll(direction) => {
                let (room, length) = (direction.axis().length(self.zone), direction.axis().length(self.message.size()));
                self.lead_in = if neighbours.follows || !style.enter.is_cut() { 0 } else { room };
                self.run = match style.exit.is_cut() {
                    true if self.is_followed => self.length_with_gap(direction),
                    true => length,
                    false => (length - room).max(0),
                };
                self.end_hold = if style.exit.is_cut() || self.run == 0 { 0 } else { self.hold };
            }
        }
        let steps = |transition: &Transition, distance, way: fn(Effect) -> Effect| {
            let subject = self.subject(transition, distance);
            let natural = transition.effects.iter().map(|&effect| subject.steps(way(effect))).max();
            natural.map_or(0, |natural| style.effect_time.map_or(natural, |time| steps_of(time, speed)))
        };
        let enter = steps(&style.enter, 0, |effect| effect);
        (self.enter, self.exit) = (enter, steps(&style.exit, self.run - self.run_back, Effect::reversed));
    }

    /// The steps of the whole turn.
    pub fn steps(&self) -> i64 {
        (self.exit_start() + self.exit).max(1)
    }

    /// Whether anything in it differs from step to step.
    pub fn moves(&self) -> bool {
        self.lead_in + self.enter + self.run + self.exit > 0 || !self.message.typing_time().is_zero()
    }

    /// Whether it does nothing but scroll.
    pub fn only_runs(&self) -> bool {
        self.is_followed && self.steps() == self.run
    }

    /// The steps from `step` until it can make way for other text without a jump.
    pub fn steps_to_finish(&self, step: i64) -> i64 {
        let is_resting = self.run == 0 && (self.enter..self.exit_start()).contains(&step);
        if !self.moves() || is_resting { self.exit } else { self.steps() - step }
    }

    fn exit_start(&self) -> i64 {
        self.lead_in + self.enter + self.hold + self.run + self.end_hold + self.run_back
    }

    pub fn pose(&self, step: i64) -> Pose {
        let run_start = self.lead_in + self.enter + self.hold;
        let back_start = run_start + self.run + self.end_hold;
        let distance = (step - self.lead_in).min(0) + (step - run_start).clamp(0, self.run)
            - (step - back_start).clamp(0, self.run_back);
        let phase = if step < self.enter {
            Phase::Entering(Progress { step, steps: self.enter })
        } else if step > self.exit_start() {
            Phase::Leaving(Progress { step: self.steps() - step, steps: self.exit })
        } else {
            Phase::Showing
        };
        Pose { step, distance, phase }
    }

    /// How far it is from its start to that of a message that follows it.
    pub fn length_with_gap(&self, direction: Direction) -> i64 {
        (direction.axis().length(self.message.size()) + i64::from(self.message.style.gap)).max(1)
    }

    /// Where the message's corner is once it has run `distance`.
    pub fn corner(&self, distance: i64) -> Point {
        let (aligned, size) = (self.message.aligned(self.zone), self.message.size());
        match self.motion() {
            Motion::Auto | Motion::Still => aligned,
            Motion::Bounce(axis) => {
                axis.moved(aligned, distance * (axis.length(self.zone) - axis.length(size)).signum())
            }
            Motion::Scroll(direction) => {
                let axis = direction.axis();
                axis.moved(aligned, direction.short_of_edge(-distance, axis.length(size), axis.length(self.zone)))
            }
        }
    }

    /// What `transition` works on when the message has run `distance`.
    pub fn subject(&self, transition: &Transition, distance: i64) -> Subject<'_> {
        let (style, zone) = (&self.message.style, Rect::from(self.zone));
        let crests = style.wave.map_or(0, |wave| wave.height.into());
        let covered = Rect::at(self.corner(distance), self.message.size()).inflated(crests);
        Subject {
            zone: self.zone,
            focus: if self.is_followed { zone } else { covered.intersection(zone) },
            glyphs: self.message.glyphs(),
            cursor: transition.effects.contains(&Effect::Cursor).then_some(&style.cursor),
        }
    }
}

/// Whether a turn is joined to those before and after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Neighbours {
    pub follows: bool,
    pub is_followed: bool,
}
