//! A part of a sign with a list of messages of its own.

use alloc::vec::Vec;
use core::time::Duration;

use super::message::Beat;
use super::period::Period;
use super::stage::Stage;
use super::tape::Tape;
use super::turn::{Neighbours, Phase, Pose, Turn};
use super::{Message, SPEED};
use crate::{Canvas, Color, Rate, Rect};

/// A rectangle of a sign that plays its messages in turn, over and over.
///
/// ```
/// use core::time::Duration;
/// use multiplane::sign::{Message, Motion, Zone};
/// use multiplane::text::{FONT_8X8, Layout, TextStyle};
/// use multiplane::Rate;
///
/// let ticker = |text| Message::text(Layout::new(text, &TextStyle::new(&FONT_8X8)), Motion::TICKER.into());
/// let mut zone = Zone::new((0, 0, 64, 8), [ticker("0 - 0  ")]).with_speed(Rate::per_second(20));
/// zone.replace([ticker("GOAL! 1 - 0  ")], Duration::from_secs(754));
/// ```
#[derive(Clone, Debug)]
pub struct Zone {
    area: Rect,
    speed: Rate,
    background: Color,
    turns: Vec<Turn>,
    /// The step of the round at which each turn ends.
    ends: Vec<i64>,
    /// The step at which the list took over, and how far into its round it then was.
    start: u64,
    head_start: i64,
    /// What plays before `start`: the last of the old text, then a lead-in of so many steps.
    outgoing: Option<Turn>,
    lead_in: i64,
    stage: Stage,
}

/// A step of one of the turns.
#[derive(Clone, Copy)]
struct Place {
    turn: usize,
    step: i64,
}

impl Zone {
    /// A zone that moves 30 pixels a second.
    pub fn new(area: impl Into<Rect>, messages: impl IntoIterator<Item = Message>) -> Self {
        let area = area.into();
        let zone = Self {
            area,
            speed: SPEED,
            background: Color::TRANSPARENT,
            turns: messages.into_iter().map(|message| Turn::new(message, area.size())).collect(),
            ends: Vec::new(),
            start: 0,
            head_start: 0,
            outgoing: None,
            lead_in: 0,
            stage: Stage::default(),
        };
        zone.with_speed(SPEED)
    }

    /// Sets its pixels a second.
    #[must_use]
    pub fn with_speed(mut self, speed: Rate) -> Self {
        self.speed = speed;
        self.plan();
        self.head_start = self.steps_to_first_column();
        self
    }

    /// Lights the LEDs behind its messages.
    #[must_use]
    pub fn with_background(self, background: Color) -> Self {
        Self { background, ..self }
    }

    /// Its LEDs.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// Its pixels a second.
    pub fn speed(&self) -> Rate {
        self.speed
    }

    /// Draws the LEDs that are lit at `time` over the canvas, and leaves the others.
    pub fn draw(&mut self, canvas: &mut Canvas, time: Duration) {
        let (mut canvas, beat) = (canvas.sub(self.area), Beat::new(time, self.speed));
        canvas.fill_rect(self.area.size(), self.background);
        let mut stage = core::mem::take(&mut self.stage);
        if let Some(tape) = self.tape(beat.step) {
            tape.draw(&mut canvas, beat, &mut stage);
        }
        self.stage = stage;
    }

    /// Has other messages take over from `time` on, without a jump. Text that is scrolling goes on,
    /// with the new right behind it; any other first makes its exit.
    pub fn replace(&mut self, messages: impl IntoIterator<Item = Message>, time: Duration) {
        let (step, size) = (self.speed.steps_in(time), self.area.size());
        let outgoing = match self.tape(step).and_then(|tape| tape.remainder(size, time)) {
            Some(remainder) => Some((Turn::new(remainder, size), None)),
            None => self.on_show(step).map(|(turn, step)| (turn.clone(), Some(turn.steps_to_finish(step)))),
        };
        self.turns = messages.into_iter().map(|message| Turn::new(message, size)).collect();
        self.plan();

        let rolling = self.turns.first().filter(|first| first.starts_rolling());
        self.lead_in = rolling.and_then(Turn::direction).map_or(0, |direction| direction.axis().length(size));
        let mut wait = 0;
        self.outgoing = outgoing.map(|(mut turn, steps_left)| {
            turn.is_followed = rolling.is_some_and(|first| turn.leads(first));
            wait = steps_left.unwrap_or_else(|| {
                turn.plan(self.speed, Neighbours { follows: true, is_followed: turn.is_followed });
                turn.steps()
            });
            self.lead_in = if turn.is_followed { 0 } else { self.lead_in };
            turn
        });
        (self.start, self.head_start) = (step.saturating_add_signed(wait + self.lead_in), 0);
    }

    /// Changes one message where it is, as a clock does. Whatever is on show at `time` goes on from
    /// the same step of its turn.
    pub fn edit(&mut self, index: usize, time: Duration, change: impl FnOnce(&mut Message)) {
        let played = self.speed.steps_in(time).checked_sub(self.start);
        let place = played.and_then(|played| self.place(played));
        let Some(turn) = self.turns.get_mut(index) else { return };
        change(&mut turn.message);
        self.plan();
        if let Some((played, Place { turn, step })) = played.zip(place) {
            let wanted = self.ends[turn] - (self.turns[turn].steps() - step).max(1);
            self.head_start = wanted - (played % self.round() as u64) as i64;
        }
    }

    /// The periods of all that moves in it.
    pub(super) fn periods(&self) -> impl Iterator<Item = Period> {
        let changes = self.turns.len() > 1 || self.turns.iter().any(Turn::moves);
        let round = changes.then(|| Period::of_steps(self.round(), self.speed));
        self.turns.iter().flat_map(|turn| turn.message.periods(self.speed)).chain(round)
    }

    fn plan(&mut self) {
        let count = self.turns.len();
        self.ends.clear();
        for index in 0..count {
            let [before, turn, after] = [count - 1, 0, 1].map(|ahead| &self.turns[(index + ahead) % count]);
            let neighbours = Neighbours { follows: before.leads(turn), is_followed: turn.leads(after) };
            let turn = &mut self.turns[index];
            turn.plan(self.speed, neighbours);
            if !(turn.message.style.enter.is_cut() && turn.message.style.exit.is_cut()) {
                self.stage.reserve(self.area.size());
            }
            self.ends.push(self.ends.last().unwrap_or(&0).saturating_add(turn.steps()));
        }
    }

    /// The steps in which every message has had its turn.
    fn round(&self) -> i64 {
        self.ends.last().copied().unwrap_or(0)
    }

    /// An endless tape starts with the start of its text on the zone's first line, whichever way it runs.
    fn steps_to_first_column(&self) -> i64 {
        let Some(first) = self.turns.first().filter(|_| self.turns.iter().all(Turn::only_runs)) else { return 0 };
        first.direction().map_or(0, |direction| -direction.axis().coordinate(first.corner(0)))
    }

    /// Where the list is once it has played so many steps.
    fn place(&self, played: u64) -> Option<Place> {
        let round = self.round();
        let step = (played.checked_rem(round as u64)? as i64 + self.head_start).rem_euclid(round);
        let turn = self.ends.partition_point(|&end| end <= step);
        Some(Place { turn, step: step - (self.ends[turn] - self.turns[turn].steps()) })
    }

    /// The turn that plays at `step`, and its own step, unless that is a lead-in after a takeover.
    fn on_show(&self, step: u64) -> Option<(&Turn, i64)> {
        match step.checked_sub(self.start) {
            Some(played) => self.place(played).map(|place| (&self.turns[place.turn], place.step)),
            None => {
                let steps_left = self.steps_to_start(step) - self.lead_in;
                self.outgoing.as_ref().filter(|_| steps_left > 0).map(|turn| (turn, (turn.steps() - steps_left).max(0)))
            }
        }
    }

    fn tape(&self, step: u64) -> Option<Tape<'_>> {
        let turns = &self.turns[..];
        let Some((head, own_step)) = self.on_show(step) else {
            let pose = Pose { step: 0, distance: -self.steps_to_start(step), phase: Phase::Showing };
            return turns.first().filter(|first| first.starts_rolling()).map(|head| Tape {
                head,
                pose,
                turns,
                next: 1,
            });
        };
        let next = turns.element_offset(head).map_or(0, |index| index + 1);
        Some(Tape { head, pose: head.pose(own_step), turns, next })
    }

    fn steps_to_start(&self, step: u64) -> i64 {
        i64::try_from(self.start.saturating_sub(step)).unwrap_or(i64::MAX)
    }
}
