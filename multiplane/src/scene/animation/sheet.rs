//! The frames of a character, and its animations by name.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::{Index, RangeBounds};

use super::Animation;
use crate::{Point, Rect, Sprite};

/// Frames, and the animations that are tagged among them. With the `sprites` feature it loads from
/// an Aseprite file or from Aseprite's JSON export.
///
/// ```
/// # use multiplane::{Image, Sprite};
/// # let image = Image::new(96, 16)?;
/// use std::time::Duration;
/// use multiplane::scene::animation::{Animation, SpriteSheet};
///
/// let mut hero = SpriteSheet::new(Animation::new(Sprite::sheet(&image, (16, 16)), Duration::from_millis(100)));
/// hero.insert("run", hero.clip(2..6).unwrap());
/// assert_eq!(hero["run"].frames().len(), 4);
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct SpriteSheet {
    whole: Animation,
    tags: BTreeMap<String, Animation>,
    pub(crate) slices: Vec<Slice>,
    pub(crate) warnings: Vec<String>,
}

/// A named box in a sheet's frames: a hit box, or a panel to stretch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slice {
    /// Its name.
    pub name: Arc<str>,
    /// The frame from which on it holds, until a later slice of the same name.
    pub frame: usize,
    /// Where it lies.
    pub rect: Rect,
    /// The middle of its nine parts, from its own corner.
    pub center: Option<Rect>,
    /// Its pivot, from its own corner.
    pub pivot: Option<Point>,
}

impl SpriteSheet {
    /// A sheet of these frames and durations, with no tags yet.
    pub fn new(whole: Animation) -> Self {
        Self { whole, tags: BTreeMap::new(), slices: Vec::new(), warnings: Vec::new() }
    }

    /// All the frames as one animation.
    pub fn whole(&self) -> &Animation {
        &self.whole
    }

    /// All the frames. There is at least one.
    pub fn frames(&self) -> &[Arc<Sprite>] {
        self.whole.frames()
    }

    /// A loop of some of the frames, or `None` if the range is empty or goes past the last.
    pub fn clip(&self, frames: impl RangeBounds<usize>) -> Option<Animation> {
        let frames = (frames.start_bound().cloned(), frames.end_bound().cloned());
        let sprites = self.frames().get(frames).filter(|sprites| !sprites.is_empty())?;
        let first = self.frames().element_offset(&sprites[0])?;
        let timed =
            (first..).zip(sprites).map(|(index, sprite)| (sprite.clone(), self.whole.timeline().duration_of(index)));
        Some(Animation::timed(timed))
    }

    /// Gives an animation a name, in place of any that had it.
    pub fn insert(&mut self, tag: impl Into<String>, animation: Animation) {
        self.tags.insert(tag.into(), animation);
    }

    /// The animation of that name. Indexing gives it too, and panics if there is none.
    pub fn get(&self, tag: &str) -> Option<&Animation> {
        self.tags.get(tag)
    }

    /// The animations and their names, in the order of the names.
    pub fn tags(&self) -> impl ExactSizeIterator<Item = (&str, &Animation)> {
        self.tags.iter().map(|(tag, animation)| (tag.as_str(), animation))
    }

    /// The slice of that name as it is in `frame`.
    pub fn slice(&self, name: &str, frame: usize) -> Option<&Slice> {
        self.slices.iter().filter(|slice| *slice.name == *name && slice.frame <= frame).max_by_key(|slice| slice.frame)
    }

    /// Every slice.
    pub fn slices(&self) -> &[Slice] {
        &self.slices
    }

    /// What its file holds that is not drawn as the editor draws it, a sentence each.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl Index<&str> for SpriteSheet {
    type Output = Animation;

    #[track_caller]
    fn index(&self, tag: &str) -> &Animation {
        match self.get(tag) {
            Some(animation) => animation,
            None => panic!("the sheet has no tag {tag:?}, only {:?}", self.tags.keys()),
        }
    }
}
