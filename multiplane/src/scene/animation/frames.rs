//! Sprites on a timeline.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::time::Duration;

use super::{Direction, Repeat, Timeline};
use crate::{Image, Size, Sprite};

/// Sprites that show one after another. Clones share them, so clone freely. A single sprite
/// converts to an animation that stands still.
///
/// ```
/// # use multiplane::{Image, Sprite};
/// # let (sheet, mut image) = (Image::new(64, 16)?, Image::new(64, 64)?);
/// # let (mut canvas, time) = (image.canvas(), Duration::ZERO);
/// use std::time::Duration;
/// use multiplane::scene::animation::Animation;
///
/// let spin = Animation::new(Sprite::sheet(&sheet, (16, 16)), Duration::from_millis(80));
/// canvas.blit(spin.frame_at(time), (10, 20));
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Animation(Arc<Shared>);

#[derive(Clone, Debug)]
struct Shared {
    /// Never empty.
    frames: Vec<Arc<Sprite>>,
    timeline: Timeline,
    size: Size,
}

impl Animation {
    /// A loop of frames that all last `frame_time`.
    pub fn new(frames: impl IntoIterator<Item = impl Into<Arc<Sprite>>>, frame_time: Duration) -> Self {
        Self::timed(frames.into_iter().map(|frame| (frame, frame_time)))
    }

    /// A loop of frames, each with its duration. With none, it shows an empty sprite.
    pub fn timed(frames: impl IntoIterator<Item = (impl Into<Arc<Sprite>>, Duration)>) -> Self {
        let (mut frames, durations): (Vec<Arc<Sprite>>, Vec<_>) =
            frames.into_iter().map(|(frame, duration)| (frame.into(), duration)).unzip();
        if frames.is_empty() {
            frames.push(Arc::new(Image::default().into()));
        }
        let size = frames.iter().fold(Size::default(), |size, frame| {
            Size::new(size.width.max(frame.width()), size.height.max(frame.height()))
        });
        Self(Arc::new(Shared { frames, timeline: Timeline::new(durations), size }))
    }

    /// The same frames in another order.
    #[must_use]
    pub fn with_direction(self, direction: Direction) -> Self {
        self.retimed(|timeline| timeline.with_direction(direction))
    }

    /// The same frames, played another number of times.
    #[must_use]
    pub fn with_repeat(self, repeat: Repeat) -> Self {
        self.retimed(|timeline| timeline.with_repeat(repeat))
    }

    /// The sprite that shows `time` after the start.
    #[inline]
    pub fn frame_at(&self, time: Duration) -> &Sprite {
        match &self.0.frames[..] {
            [still] => still,
            frames => &frames[self.0.timeline.frame_at(time)],
        }
    }

    /// Whether it has stopped by `time`.
    pub fn is_over(&self, time: Duration) -> bool {
        self.0.timeline.length().is_some_and(|length| time >= length)
    }

    /// The sprites, first to last. There is at least one.
    pub fn frames(&self) -> &[Arc<Sprite>] {
        &self.0.frames
    }

    /// When each of them shows.
    pub fn timeline(&self) -> &Timeline {
        &self.0.timeline
    }

    /// The width of the widest frame and the height of the highest.
    #[inline]
    pub fn size(&self) -> Size {
        self.0.size
    }

    fn retimed(mut self, change: impl FnOnce(Timeline) -> Timeline) -> Self {
        let timeline = &mut Arc::make_mut(&mut self.0).timeline;
        *timeline = change(core::mem::take(timeline));
        self
    }
}

/// Animations are equal if they play the very same sprites at the same times.
impl PartialEq for Animation {
    fn eq(&self, other: &Self) -> bool {
        self.timeline() == other.timeline()
            && self.frames().iter().map(Arc::as_ptr).eq(other.frames().iter().map(Arc::as_ptr))
    }
}

impl From<Arc<Sprite>> for Animation {
    fn from(still: Arc<Sprite>) -> Self {
        Self::new([still], Duration::ZERO)
    }
}

impl From<Sprite> for Animation {
    fn from(still: Sprite) -> Self {
        Arc::new(still).into()
    }
}

impl From<&Self> for Animation {
    fn from(shared: &Self) -> Self {
        shared.clone()
    }
}
