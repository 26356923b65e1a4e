//! A playlist, running.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::feed::Mailbox;
use super::{Clock, Entry, LiveText, Playlist, Template};
use crate::formats::Error;
use crate::sign::{Message, Sign, Zone};
use crate::text::Layout;
use crate::{Canvas, Size};

/// A sign that follows the clocks and the live text of its [`Playlist`].
#[derive(Debug)]
pub struct Player {
    sign: Sign,
    clocks: Vec<RunningClock>,
    feeds: Vec<OpenFeed>,
    /// Room for a clock's next reading.
    reading: String,
}

#[derive(Debug)]
struct RunningClock {
    zone: usize,
    message: usize,
    clock: Clock,
    template: Template,
    shown: String,
}

#[derive(Debug)]
struct OpenFeed {
    zone: usize,
    mailbox: Arc<Mailbox>,
    template: Template,
}

impl Player {
    /// Starts to read the playlist's feeds. A watched file must be there. If there is nothing to show
    /// but standard input, this waits for its first line.
    pub fn start(playlist: Playlist) -> Result<Self, Error> {
        let mut player = Self { sign: Sign::default(), clocks: Vec::new(), feeds: Vec::new(), reading: String::new() };
        let is_blank = playlist.zones.iter().all(|plan| plan.entries.is_empty()) && playlist.zones.len() == 1;
        for (zone, plan) in playlist.zones.into_iter().enumerate() {
            let size = plan.area.size();
            let mut messages = Vec::new();
            for entry in plan.entries {
                messages.push(match entry {
                    Entry::Fixed(message) => *message,
                    Entry::Clock(clock, template) => {
                        let mut shown = String::new();
                        // The standard library has no clock in a browser.
                        let now = SystemTime::UNIX_EPOCH + web_time::UNIX_EPOCH.elapsed().unwrap_or_default();
                        clock.write(now, &mut shown)?;
                        let message = template.message(&shown, size)?;
                        player.clocks.push(RunningClock {
                            zone,
                            message: messages.len(),
                            clock,
                            template: *template,
                            shown,
                        });
                        message
                    }
                });
            }
            if let Some(LiveText { feed, template }) = plan.live {
                let feed = OpenFeed { zone, mailbox: Mailbox::open(&feed)?, template };
                let lines = if is_blank { feed.mailbox.wait() } else { feed.mailbox.take() };
                if let Some(lines) = lines.filter(|lines| !lines.is_empty()) {
                    messages = feed.messages(lines, size).collect();
                    player.clocks.retain(|clock| clock.zone != zone);
                }
                player.feeds.push(feed);
            }
            let zone = Zone::new(plan.area, messages);
            player.sign.zones.push(zone.with_speed(plan.speed).with_background(plan.background));
        }
        Ok(player)
    }

    /// The sign as it now is.
    pub fn sign(&self) -> &Sign {
        &self.sign
    }

    /// Whether new text may yet come.
    pub fn is_live(&self) -> bool {
        self.feeds.iter().any(|feed| !feed.mailbox.is_exhausted())
    }

    /// What was wrong with live text, such as a line that is not UTF-8. That never stops the sign, and
    /// each feed tells only of its first fault.
    pub fn take_fault(&mut self) -> Option<Error> {
        self.feeds.iter().find_map(|feed| feed.mailbox.take_fault())
    }

    /// The sign's [period](Sign::period), or one second if only a clock changes.
    pub fn period(&self) -> Option<Duration> {
        self.sign.period().or((!self.clocks.is_empty()).then_some(Duration::from_secs(1)))
    }

    /// Takes in any new text, sets the clocks to `now`, and [draws](Sign::draw) the sign at `time`.
    pub fn draw(&mut self, canvas: &mut Canvas, time: Duration, now: SystemTime) {
        for feed in &self.feeds {
            if let Some(lines) = feed.mailbox.take() {
                let zone = &mut self.sign.zones[feed.zone];
                zone.replace(feed.messages(lines, zone.area().size()), time);
                self.clocks.retain(|clock| clock.zone != feed.zone);
            }
        }
        for RunningClock { zone, message, clock, template, shown } in &mut self.clocks {
            if clock.write(now, &mut self.reading).is_ok() && self.reading != *shown {
                shown.clone_from(&self.reading);
                let zone = &mut self.sign.zones[*zone];
                let size = zone.area().size();
                zone.edit(*message, time, |message| {
                    message.layout_mut().into_iter().for_each(|layout| template.lay_out_live(shown, size, layout));
                });
            }
        }
        self.sign.draw(canvas, time);
    }
}

impl OpenFeed {
    fn messages(&self, lines: VecDeque<String>, size: Size) -> impl Iterator<Item = Message> {
        lines.into_iter().map(move |line| {
            let mut layout = Layout::default();
            self.template.lay_out_live(&line, size, &mut layout);
            Message::text(layout, self.template.style.clone())
        })
    }
}
