//! What is in a zone at one step: a message, and those that scroll behind it.

use core::iter;
use core::time::Duration;

use super::message::Beat;
use super::stage::Stage;
use super::turn::{Phase, Pose, Turn};
use super::{Direction, Effect, Message, Motion, Style, Transition};
use crate::{Canvas, Image, ImageView, Point, Rect, Size, Sprite};

/// New text waits for the old to end, but for no more than this many pixels or the zone's length.
const SHORTEST_WAIT: i64 = 64;

#[derive(Clone, Copy)]
pub(super) struct Tape<'a> {
    pub head: &'a Turn,
    pub pose: Pose,
    /// The zone's turns, which go round and round, and the one that comes after the head.
    pub turns: &'a [Turn],
    pub next: usize,
}

impl<'a> Tape<'a> {
    /// Draws it on a canvas of the zone's size.
    pub fn draw(self, canvas: &mut Canvas, beat: Beat, stage: &mut Stage) {
        let style = &self.head.message.style;
        let (transition, progress, way): (_, _, fn(Effect) -> Effect) = match self.pose.phase {
            Phase::Showing => return self.draw_messages(canvas, usize::MAX, beat),
            Phase::Entering(progress) => (&style.enter, progress, |effect| effect),
            Phase::Leaving(progress) => (&style.exit, progress, Effect::reversed),
        };
        let subject = self.head.subject(transition, self.pose.distance);
        let is_typed = transition.effects.contains(&Effect::Typewriter);
        let glyphs = if is_typed { progress.of(subject.glyphs as i64) as usize } else { usize::MAX };
        self.draw_messages(&mut stage.begin(), glyphs, beat);
        transition.effects.iter().for_each(|&effect| stage.apply(way(effect), progress, subject));
        canvas.blit(stage.picture(), Point::ZERO);
    }

    fn draw_messages(self, canvas: &mut Canvas, glyphs: usize, beat: Beat) {
        let reach = self.head.direction().map_or(0, |direction| direction.axis().length(canvas.size()));
        for (turn, distance) in self.within(reach) {
            // Markup that types starts afresh with each turn, unless the text scrolls by.
            let is_typed = turn.direction().is_none() && !turn.message.typing_time().is_zero();
            let beat = if is_typed { Beat { time: beat.speed.time_of(self.pose.step as u64), ..beat } } else { beat };
            turn.message.draw(canvas, turn.corner(distance), glyphs, beat);
        }
    }

    /// The head and its followers, each with how far it has run, as long as they start within
    /// `reach` of the edge that they leave by.
    fn within(self, reach: i64) -> impl Iterator<Item = (&'a Turn, i64)> {
        let mut followers = self.turns[self.next..].iter().chain(self.turns.iter().cycle());
        iter::successors(Some((self.head, self.pose.distance)), move |&(turn, distance)| {
            let distance = distance - turn.length_with_gap(turn.direction().filter(|_| turn.is_followed)?);
            Some((followers.next().filter(|_| -distance < reach)?, distance))
        })
    }

    /// A picture of what is scrolling through the zone, and of what has to follow for it to end
    /// well: the rest of the message that is coming in or, if that is long, of a word in it.
    pub fn remainder(self, zone: Size, time: Duration) -> Option<Message> {
        let direction = self.head.direction().filter(|_| self.pose.phase == Phase::Showing)?;
        let (axis, room) = (direction.axis(), direction.axis().length(zone));
        let reach = room + room.max(SHORTEST_WAIT);
        let stretch = |length| axis.lines(zone.into(), direction.short_of_edge(0, length, room), length);
        let whole = stretch(reach);
        let mut image = Image::new(whole.width, whole.height).ok()?;
        let mut end = 0;
        for (turn, distance) in self.within(room) {
            turn.message.draw_steady(
                &mut image.canvas().scrolled(whole.corner()),
                turn.corner(distance),
                usize::MAX,
                time,
            );
            end = turn.length_with_gap(direction) - distance;
        }
        let (length, gap) = if end <= reach {
            (end.max(room), 0)
        } else {
            (end_of_widest_blank(image.view(), direction, room), self.head.message.style.gap)
        };
        let picture = Sprite::new(image.view().crop(stretch(length).translated(Point::ZERO - whole.corner())));
        let (enter, exit, motion) = (Transition::default(), Transition::default(), Motion::Scroll(direction));
        let style = Style { motion, enter, exit, hold: None, gap, ..self.head.message.style.clone() };
        Some(Message::picture(picture, style))
    }
}

/// Where the first of the widest runs of blank lines after `start` ends, counted from the edge that
/// `direction` leads to.
fn end_of_widest_blank(picture: ImageView, direction: Direction, start: i64) -> i64 {
    let (axis, whole) = (direction.axis(), Rect::from(picture.size()));
    let length = axis.length(whole.size());
    let (mut run, mut widest, mut end) = (0, 0, length);
    for line in start..length {
        let pixels = picture.crop(axis.lines(whole, direction.short_of_edge(line, 1, length), 1));
        run = if pixels.rows().flatten().all(|&pixel| pixel == 0) { run + 1 } else { 0 };
        if run > widest {
            (widest, end) = (run, line + 1);
        }
    }
    end
}
