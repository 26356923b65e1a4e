//! Flashes and fades.

use core::time::Duration;

use super::progress::Progress;
use crate::Color;

/// A colour over the picture, on its way to another.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Overlay {
    from: Color,
    to: Color,
    pub progress: Progress,
}

impl Overlay {
    pub fn new(from: Color, to: Color, length: Duration) -> Self {
        // A transparent end takes the other's hue, or a white flash would pass through grey.
        let with_hue = |end: Color, other: Color| if end.a == 0 { other.with_alpha(0) } else { end };
        Self { from: with_hue(from, to), to: with_hue(to, from), progress: Progress::over(length) }
    }

    pub fn color(&self) -> Color {
        self.from.lerp(self.to, self.progress.share())
    }
}
