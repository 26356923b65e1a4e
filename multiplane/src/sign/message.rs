//! What a zone shows.

use alloc::boxed::Box;
use core::time::Duration;

use super::period::Period;
use super::turn::steps_of;
use super::{Style, Wave};
use crate::text::{Align, Layout, VerticalAlign};
use crate::{Canvas, Paint, Point, Rate, Size, Sprite};

/// Text or a picture, and how it plays.
#[derive(Clone, Debug)]
pub struct Message {
    content: Content,
    /// How it plays.
    pub style: Style,
}

#[derive(Clone, Debug)]
enum Content {
    Text(Box<Layout>),
    Picture(Sprite),
}

/// The time, and the steps that a zone has taken by then.
#[derive(Clone, Copy, Debug)]
pub(super) struct Beat {
    pub time: Duration,
    pub speed: Rate,
    pub step: u64,
}

impl Beat {
    pub fn new(time: Duration, speed: Rate) -> Self {
        Self { time, speed, step: speed.steps_in(time) }
    }
}

impl Message {
    /// Laid-out text, in any fonts and colours, with any icons.
    pub fn text(layout: Layout, style: Style) -> Self {
        Self { content: Content::Text(layout.into()), style }
    }

    /// A picture.
    pub fn picture(picture: Sprite, style: Style) -> Self {
        Self { content: Content::Picture(picture), style }
    }

    /// Its text, unless it is a picture.
    pub fn layout(&self) -> Option<&Layout> {
        match &self.content {
            Content::Text(layout) => Some(layout),
            Content::Picture(_) => None,
        }
    }

    /// Its text, to change, unless it is a picture.
    pub fn layout_mut(&mut self) -> Option<&mut Layout> {
        match &mut self.content {
            Content::Text(layout) => Some(layout),
            Content::Picture(_) => None,
        }
    }

    /// Its width and height; text is measured by its advances.
    pub fn size(&self) -> Size {
        match &self.content {
            Content::Text(layout) => layout.size(),
            Content::Picture(picture) => picture.size(),
        }
    }

    pub(super) fn glyphs(&self) -> usize {
        self.layout().map_or(1, Layout::len)
    }

    /// How long its markup takes to type it.
    pub(super) fn typing_time(&self) -> Duration {
        self.layout().map_or(Duration::ZERO, Layout::typing_time)
    }

    /// Where its corner is when it is aligned in a zone.
    pub(super) fn aligned(&self, zone: Size) -> Point {
        let place =
            |room: u32, length: u32, halves: i64| ((i64::from(room) - i64::from(length)) * halves).div_euclid(2) as i32;
        let across = match self.style.align {
            Align::Left => 0,
            Align::Center => 1,
            Align::Right => 2,
        };
        let down = match self.style.vertical_align {
            VerticalAlign::Top => 0,
            VerticalAlign::Middle => 1,
            VerticalAlign::Baseline | VerticalAlign::Bottom => 2,
        };
        Point::new(place(zone.width, self.size().width, across), place(zone.height, self.size().height, down))
    }

    /// The periods of all that moves in it, wherever it is.
    pub(super) fn periods(&self, speed: Rate) -> impl Iterator<Item = Period> {
        let markup = self.layout().and_then(Layout::period).filter(|_| self.typing_time().is_zero()).map(Period::of);
        let steps = self.blink_steps(speed).into_iter().chain(self.style.wave.map(|wave| wave.length.into()));
        steps.map(move |steps| Period::of_steps(steps, speed)).chain(markup)
    }

    /// Draws its first `glyphs` with its corner at `at`, blinking and waving.
    pub(super) fn draw(&self, canvas: &mut Canvas, at: Point, glyphs: usize, beat: Beat) {
        if self.blink_steps(beat.speed).is_some_and(|steps| beat.step % steps as u64 * 2 >= steps as u64) {
            return;
        }
        match self.style.wave {
            Some(wave) => self.draw_waving(canvas, at, glyphs, beat, wave),
            None => self.draw_steady(canvas, at, glyphs, beat.time),
        }
    }

    pub(super) fn draw_steady(&self, canvas: &mut Canvas, at: Point, glyphs: usize, time: Duration) {
        match &self.content {
            Content::Text(layout) => {
                canvas.draw_plane(&layout.at(time).first(glyphs), at - layout.bounds().corner(), Paint::DEFAULT);
            }
            Content::Picture(picture) if glyphs > 0 => canvas.blit(picture, at),
            Content::Picture(_) => {}
        }
    }

    /// Draws each run of columns that the wave moves alike under a clip of its own.
    fn draw_waving(&self, canvas: &mut Canvas, at: Point, glyphs: usize, beat: Beat, wave: Wave) {
        let clip = canvas.clip_rect();
        // A glyph's ink may reach a little past the advances.
        let (width, overhang) = (self.size().width, self.size().height);
        let left = at.x.saturating_sub_unsigned(overhang).max(clip.x);
        let right = at.x.saturating_add_unsigned(width).saturating_add_unsigned(overhang).min(clip.right());
        let mut columns = (left..right).map(|x| (x, wave.sag(x, beat.step))).peekable();
        while let Some((x, sag)) = columns.next() {
            let run = 1 + core::iter::from_fn(|| columns.next_if(|&(_, next)| next == sag)).count() as u32;
            let mut canvas = canvas.clip((x, clip.y, run, clip.height));
            self.draw_steady(&mut canvas, at + Point::new(0, sag), glyphs, beat.time);
        }
    }

    fn blink_steps(&self, speed: Rate) -> Option<i64> {
        self.style.blink.map(|period| steps_of(period, speed).max(2))
    }
}
