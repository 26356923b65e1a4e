//! The ways that things move on a sign.

use crate::{Point, Rect, Size};

/// The way that something moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Toward the first column.
    Left,
    /// Toward the last column.
    Right,
    /// Toward the first row.
    Up,
    /// Toward the last row.
    Down,
}

/// A line along which something moves both ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// Left and right.
    Horizontal,
    /// Up and down.
    Vertical,
}

impl Direction {
    pub(super) fn named(name: &str) -> Option<Self> {
        match name {
            "left" => Some(Self::Left),
            "right" => Some(Self::Right),
            "up" => Some(Self::Up),
            "down" => Some(Self::Down),
            _ => None,
        }
    }

    pub(super) const fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }

    pub(super) const fn axis(self) -> Axis {
        match self {
            Self::Left | Self::Right => Axis::Horizontal,
            Self::Up | Self::Down => Axis::Vertical,
        }
    }

    /// Whether coordinates grow this way.
    pub(super) const fn is_forward(self) -> bool {
        matches!(self, Self::Right | Self::Down)
    }

    /// The coordinate at which something `length` long starts, when it is `distance` short of the
    /// edge that this direction leads to, in a space `span` long.
    pub(super) const fn short_of_edge(self, distance: i64, length: i64, span: i64) -> i64 {
        if self.is_forward() { span - distance - length } else { distance }
    }
}

impl Axis {
    pub(super) fn named(name: &str) -> Option<Self> {
        match name {
            "horizontal" => Some(Self::Horizontal),
            "vertical" => Some(Self::Vertical),
            _ => None,
        }
    }

    pub(super) const fn across(self) -> Self {
        match self {
            Self::Horizontal => Self::Vertical,
            Self::Vertical => Self::Horizontal,
        }
    }

    pub(super) const fn length(self, size: Size) -> i64 {
        match self {
            Self::Horizontal => size.width as i64,
            Self::Vertical => size.height as i64,
        }
    }

    pub(super) const fn coordinate(self, point: Point) -> i64 {
        match self {
            Self::Horizontal => point.x as i64,
            Self::Vertical => point.y as i64,
        }
    }

    /// `point` with another coordinate on this axis.
    pub(super) fn moved(self, point: Point, coordinate: i64) -> Point {
        let coordinate = coordinate.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        match self {
            Self::Horizontal => Point::new(coordinate, point.y),
            Self::Vertical => Point::new(point.x, coordinate),
        }
    }

    /// `rect` with another start and length on this axis. Its *lines* are its columns if this is
    /// horizontal, and else its rows.
    pub(super) fn lines(self, rect: Rect, start: i64, count: i64) -> Rect {
        let count = count.clamp(0, u32::MAX.into()) as u32;
        let size = match self {
            Self::Horizontal => Size::new(count, rect.height),
            Self::Vertical => Size::new(rect.width, count),
        };
        Rect::at(self.moved(rect.corner(), start), size)
    }
}
