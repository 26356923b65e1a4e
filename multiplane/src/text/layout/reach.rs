//! Finding the glyphs and lines that a clip shows without walking the rest.

use core::ops::Range;

/// Where the ink of an item in a list starts and ends along one axis. Once [ordered](Self::order),
/// neither falls along the list, however items overhang, so the visible ones are found by bisection.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    start: i32,
    end: i32,
}

impl Reach {
    pub fn new(range: Range<i32>) -> Self {
        if range.is_empty() {
            Self { start: i32::MAX, end: i32::MIN }
        } else {
            Self { start: range.start, end: range.end }
        }
    }

    /// Stretches each item to the earliest start after it and the latest end before it.
    pub fn order<T>(items: &mut [T], reach: fn(&mut T) -> &mut Self) {
        let (mut start, mut end) = (i32::MAX, i32::MIN);
        for reach in items.iter_mut().map(reach) {
            end = end.max(reach.end);
            reach.end = end;
        }
        for reach in items.iter_mut().rev().map(reach) {
            start = start.min(reach.start);
            reach.start = start;
        }
    }

    /// The places of the items that may reach into `window`.
    pub fn visible<T>(items: &[T], reach: impl Fn(&T) -> Self, window: Range<i32>) -> Range<usize> {
        let first = items.partition_point(|item| reach(item).end <= window.start);
        first..first + items[first..].partition_point(|item| reach(item).start < window.end)
    }
}
