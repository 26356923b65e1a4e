//! What each effect does to a picture.
//!
//! Nearly all of them only choose, for each column or row, which line of the message shows there.
//! Only entries are written: an exit is the [reversed](Effect::reversed) entry, played backward.

use core::mem;

use super::{Axis, Cursor, Direction, Effect};
use crate::noise::scramble;
use crate::{Canvas, Color, Image, ImageView, Paint, Point, Rect, Size, Sprite};

/// The lines in one slat of the blinds.
const SLAT: i64 = 8;
/// How many lines a slice flies in each step.
const SLICE_SPEED: i64 = 8;
/// The steps of the effects that cover no distance.
const TIMED_STEPS: i64 = 24;
const STEPS_A_GLYPH: i64 = 4;

/// How far an entry has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Progress {
    pub step: i64,
    pub steps: i64,
}

impl Progress {
    /// The same share of `total`, rounded down.
    pub fn of(self, total: i64) -> i64 {
        (i128::from(total) * i128::from(self.step) / i128::from(self.steps.max(1))) as i64
    }
}

/// What an effect works on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Subject<'a> {
    pub zone: Size,
    /// The part of the zone that the message covers.
    pub focus: Rect,
    pub glyphs: usize,
    pub cursor: Option<&'a Cursor>,
}

impl Subject<'_> {
    /// The steps in which `effect` moves one line a step.
    pub fn steps(&self, effect: Effect) -> i64 {
        let lines = |axis: Axis| axis.length(self.focus.size());
        let bar = i64::from(self.cursor.is_some());
        match effect {
            Effect::Scroll(direction) => self.distance_from_outside(direction),
            Effect::Mesh(direction) => {
                self.distance_from_outside(direction).max(self.distance_from_outside(direction.opposite()))
            }
            Effect::Wipe(direction) => lines(direction.axis()) + self.icon_length(direction.axis()).unwrap_or(bar),
            Effect::Blinds(_) => SLAT + bar,
            Effect::Open(axis) | Effect::Close(axis) => (lines(axis) + 1) / 2 + bar,
            Effect::Scan(direction) | Effect::Sweep(direction) | Effect::Grow(direction) => lines(direction.axis()),
            Effect::Slice(direction) => lines(direction.axis()) + self.slice_flight(direction),
            Effect::Dissolve | Effect::Checker | Effect::Fade => TIMED_STEPS,
            Effect::Typewriter => self.glyphs as i64 * STEPS_A_GLYPH,
            Effect::Cursor => 0,
        }
    }

    /// How far the message has to move in `direction` to get from just outside the zone to its place.
    fn distance_from_outside(&self, direction: Direction) -> i64 {
        let axis = direction.axis();
        let (start, length) = (axis.coordinate(self.focus.corner()), axis.length(self.focus.size()));
        if direction.is_forward() { start + length } else { axis.length(self.zone) - start }
    }

    fn slice_flight(&self, direction: Direction) -> i64 {
        (self.distance_from_outside(direction) + SLICE_SPEED - 1) / SLICE_SPEED
    }

    fn icon_length(&self, axis: Axis) -> Option<i64> {
        match self.cursor {
            Some(Cursor::Icon(icon)) => Some(axis.length(icon.size())),
            _ => None,
        }
    }
}

/// Two pictures of a zone's size, kept for reuse. Each effect redraws one from the other.
#[derive(Clone, Debug, Default)]
pub(super) struct Stage {
    front: Image,
    back: Image,
}

impl Stage {
    /// Makes sure that no later frame has to allocate.
    pub fn reserve(&mut self, size: Size) {
        if self.front.size() != size {
            self.front = Image::new(size.width, size.height).unwrap_or_default();
            self.back = self.front.clone();
        }
    }

    /// A transparent canvas to draw the message on.
    pub fn begin(&mut self) -> Canvas<'_> {
        let mut canvas = self.front.canvas();
        canvas.clear(Color::TRANSPARENT);
        canvas
    }

    pub fn apply(&mut self, effect: Effect, progress: Progress, subject: Subject) {
        let (steps, done) = (subject.steps(effect), progress.of(subject.steps(effect)));
        if done < steps && effect != Effect::Typewriter {
            mem::swap(&mut self.front, &mut self.back);
            self.front.canvas().clear(Color::TRANSPARENT);
            Pass { from: self.back.view(), to: self.front.canvas(), subject, steps, done }.draw(effect, progress);
        }
    }

    pub fn picture(&self) -> &Image {
        &self.front
    }
}

/// One effect, `done` of its `steps` into an entry.
struct Pass<'a> {
    from: ImageView<'a>,
    to: Canvas<'a>,
    subject: Subject<'a>,
    steps: i64,
    done: i64,
}

impl Pass<'_> {
    fn draw(mut self, effect: Effect, progress: Progress) {
        let Self { done, steps, subject, .. } = self;
        let (to_go, whole) = (steps - done, Rect::from(subject.zone));
        let lines = |axis: Axis| axis.length(subject.focus.size());
        let from_middle = |axis: Axis| move |line: i64| (2 * line + 1 - lines(axis)).abs() / 2;
        let onward = |axis: Axis| if axis == Axis::Horizontal { Direction::Right } else { Direction::Down };
        let behind = |direction: Direction| {
            direction.axis().moved(Point::ZERO, if direction.is_forward() { -to_go } else { to_go })
        };
        match effect {
            Effect::Scroll(direction) => self.to.blit(self.from, behind(direction)),
            Effect::Mesh(direction) => {
                let across = direction.axis().across();
                for line in 0..across.length(subject.zone) {
                    let strip = across.lines(whole, line, 1);
                    let shift = behind(if line % 2 == 0 { direction } else { direction.opposite() });
                    self.to.blit(self.from.crop(strip), strip.corner() + shift);
                }
            }
            Effect::Wipe(direction) => match subject.cursor {
                Some(Cursor::Icon(icon)) => self.wipe_behind(icon, direction),
                _ => self.reveal(direction, |line| line),
            },
            Effect::Blinds(direction) => self.reveal(direction, |line| line % SLAT),
            Effect::Open(axis) => self.reveal(onward(axis), from_middle(axis)),
            Effect::Close(axis) => self.reveal(onward(axis), |line| (lines(axis) - 1) / 2 - from_middle(axis)(line)),
            Effect::Scan(direction) => self.rearrange(direction, |line| (line == done).then_some(line)),
            Effect::Sweep(direction) => self.rearrange(direction, |line| (line != done).then_some(line)),
            Effect::Grow(direction) => {
                self.rearrange(direction, |line| (0..done).contains(&line).then(|| (2 * line + 1) * steps / (2 * done)))
            }
            Effect::Slice(direction) => {
                // Lines land from the far end, and those still to come trail behind, spread out.
                let landing = done - subject.slice_flight(direction);
                self.rearrange(direction.opposite(), |line| match line - landing {
                    ..=0 => Some(line),
                    trail => (trail % SLICE_SPEED == 0).then_some(landing + trail / SLICE_SPEED),
                });
            }
            Effect::Dissolve => self.reveal_pixels(progress.of(256), |x, y| scramble(x | y << 16) >> 24),
            Effect::Checker => self.reveal_pixels(progress.of(3), |x, y| (x ^ y) & 1),
            Effect::Fade => self.to.draw(self.from, Point::ZERO, Paint::opacity(progress.of(255) as f64 / 255.0)),
            Effect::Typewriter | Effect::Cursor => self.to.blit(self.from, Point::ZERO),
        }
    }

    /// Shows each line from the step that `due` gives it, with the cursor on it for a step first.
    fn reveal(&mut self, direction: Direction, due: impl Fn(i64) -> i64) {
        let (focus, axis) = (self.subject.focus, direction.axis());
        let edge = self.done - i64::from(self.subject.cursor.is_some());
        let lines = 0..axis.length(focus.size());
        self.rearrange(direction, |line| (lines.contains(&line) && due(line) < edge).then_some(line));
        if let Some(&Cursor::Bar(color)) = self.subject.cursor {
            for line in lines.filter(|&line| due(line) == edge) {
                self.to.fill_rect(axis.lines(focus, self.coordinate(direction, line), 1), color);
            }
        }
    }

    fn wipe_behind(&mut self, icon: &Sprite, direction: Direction) {
        let (focus, axis) = (self.subject.focus, direction.axis());
        let (tail, head) = (self.done - axis.length(icon.size()), self.done - 1);
        self.rearrange(direction, |line| (line < tail).then_some(line));
        let start = self.coordinate(direction, tail).min(self.coordinate(direction, head));
        let margin = (axis.across().length(focus.size()) - axis.across().length(icon.size())) / 2;
        let corner = axis.moved(focus.corner() + axis.across().moved(Point::ZERO, margin), start);
        self.to.blit(icon, corner);
    }

    /// The coordinate of a line, where lines count in `direction` from the start of the focus.
    fn coordinate(&self, direction: Direction, line: i64) -> i64 {
        let (focus, axis) = (self.subject.focus, direction.axis());
        axis.coordinate(focus.corner()) + direction.opposite().short_of_edge(line, 1, axis.length(focus.size()))
    }

    /// The inverse of [`Self::coordinate`].
    fn line(&self, direction: Direction, coordinate: i64) -> i64 {
        let (focus, axis) = (self.subject.focus, direction.axis());
        direction.opposite().short_of_edge(coordinate - axis.coordinate(focus.corner()), 1, axis.length(focus.size()))
    }

    /// Shows on each line of the zone the line that `source` gives, if any. Neighbours that stay
    /// neighbours are drawn together.
    fn rearrange(&mut self, direction: Direction, source: impl Fn(i64) -> Option<i64>) {
        let (axis, whole) = (direction.axis(), Rect::from(self.subject.zone));
        let end = axis.length(whole.size());
        let mut start = 0;
        while start < end {
            let shift_at = |to: i64| {
                let from = self.coordinate(direction, source(self.line(direction, to))?);
                (0..end).contains(&from).then_some(from - to)
            };
            let shift = shift_at(start);
            let count = 1 + (start + 1..end).take_while(|&to| shift_at(to) == shift).count() as i64;
            if let Some(shift) = shift {
                self.to.blit(self.from.crop(axis.lines(whole, start + shift, count)), axis.moved(Point::ZERO, start));
            }
            start += count;
        }
    }

    /// Shows the pixels that are `due` before `now`.
    fn reveal_pixels(&mut self, now: i64, due: impl Fn(u32, u32) -> u32) {
        for (y, (to, from)) in (0..).zip(self.to.rows_mut().zip(self.from.rows())) {
            for (x, (to, &from)) in (0..).zip(to.iter_mut().zip(from)) {
                *to = if due(x, y) < now as u32 { from } else { 0 };
            }
        }
    }
}
