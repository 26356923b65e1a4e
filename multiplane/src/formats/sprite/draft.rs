//! What both formats hold, on its way to a sheet.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::formats::budget::Budget;
use crate::formats::{Error, Printable};
use crate::scene::animation::{Animation, Direction, Repeat, Slice, SpriteSheet};
use crate::{Sampling, Sprite, limits};

pub(super) struct Tag {
    pub name: String,
    pub frames: RangeInclusive<usize>,
    pub direction: Direction,
    /// 0 is without end.
    pub passes: u16,
}

pub(super) struct Draft {
    pub frames: Vec<(Sprite, Duration)>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    warnings: Vec<String>,
    pixels: Budget,
}

impl Draft {
    pub fn new() -> Self {
        let pixels = Budget::new("pixels in all frames and cels", limits::SPRITE_PIXELS);
        Self { frames: Vec::new(), tags: Vec::new(), slices: Vec::new(), warnings: Vec::new(), pixels }
    }

    /// Counts a picture of so many pixels against the limits. Call it before making one.
    pub fn spend(&mut self, pixels: u64) -> Result<(), Error> {
        Error::check_limit("pixels in one frame or cel", pixels, limits::SPRITE_FRAME_PIXELS)?;
        // Even the smallest takes as long to set up as this many pixels take to decode.
        self.pixels.spend(pixels.max(1024))
    }

    pub fn warn(&mut self, warning: &str) {
        self.warnings.push(Printable(warning).to_string());
    }

    pub fn finish(mut self, sampling: Sampling) -> Result<SpriteSheet, Error> {
        let count = self.frames.len();
        if count == 0 {
            return Err(Error::invalid("it has no frames"));
        }
        let tagged = self.tags.iter().map(|tag| tag.frames.size_hint().0.min(count) as u64).sum();
        Error::check_limit("frames in all tags", tagged, limits::SPRITE_FRAMES as u64 * 64)?;
        let frames = self.frames.drain(..).map(|(sprite, duration)| (sprite.with_sampling(sampling), duration));
        let mut sheet = SpriteSheet::new(Animation::timed(frames));
        for Tag { name, frames, direction, passes } in std::mem::take(&mut self.tags) {
            let Some(animation) = sheet.clip(frames.clone()) else {
                return Err(Error::invalid(format!("the tag {name:?} names frames {frames:?}, and there are {count}")));
            };
            if sheet.get(&name).is_some() {
                self.warn(&format!("more than one tag is named {name:?}; the first is kept"));
            } else {
                let repeat = if passes == 0 { Repeat::Forever } else { Repeat::Times(passes) };
                sheet.insert(name, animation.with_direction(direction).with_repeat(repeat));
            }
        }
        self.warnings.sort();
        self.warnings.dedup();
        (sheet.slices, sheet.warnings) = (self.slices, self.warnings);
        Ok(sheet)
    }
}
