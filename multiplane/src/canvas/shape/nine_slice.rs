//! Panels that grow without distorting their corners.

use core::ops::Range;

use super::Pattern;
use crate::{Canvas, ImageView, Paint, Plane, Point, Rect, Sampling, Size, Sprite, Transform, Vec2};

/// How the sides and the middle of a [`NineSlice`] grow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Edges {
    /// They stretch.
    #[default]
    Stretch,
    /// They repeat, from their top-left corner.
    Repeat,
}

/// A picture cut into four corners, four sides and a middle, to draw at any size.
///
/// ```
/// # use multiplane::Image;
/// # let (mut image, frame) = (Image::new(64, 64)?, Image::new(12, 12)?);
/// # let mut canvas = image.canvas();
/// use multiplane::shape::{Edges, NineSlice};
///
/// let dialog = NineSlice::new(&frame, (4, 4, 4, 4), Edges::Stretch);
/// canvas.nine_slice(&dialog, (2, 30, 60, 32));
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct NineSlice {
    /// Row by row.
    parts: [Part; 9],
    /// The sizes of the top-left and the bottom-right corner.
    corners: [Size; 2],
}

#[derive(Clone, Debug)]
enum Part {
    Stretched(Sprite),
    Repeated(Pattern),
}

impl NineSlice {
    /// Cuts `picture` along the edges of its `middle`.
    pub fn new<'a>(picture: impl Into<ImageView<'a>>, middle: impl Into<Rect>, edges: Edges) -> Self {
        let (picture, middle) = (picture.into(), middle.into());
        let cuts = |middle: Range<i32>, length: u32| {
            let [start, end] = [middle.start, middle.end].map(|cut| cut.clamp(0, length as i32));
            [0..start, start..end, end..length as i32]
        };
        let (columns, rows) = (cuts(middle.columns(), picture.width()), cuts(middle.rows(), picture.height()));
        let cell = |index: usize| Rect::spanning(columns[index % 3].clone(), rows[index / 3].clone());
        let parts = core::array::from_fn(|index| {
            let sprite = Sprite::new(picture.crop(cell(index)));
            let grows = index % 3 == 1 || index / 3 == 1;
            if grows && edges == Edges::Repeat { Part::Repeated(Pattern::new(sprite)) } else { Part::Stretched(sprite) }
        });
        Self { parts, corners: [cell(0).size(), cell(8).size()] }
    }

    /// The panel at one size, to [draw](Canvas::draw_plane) with a paint or through a camera. If it
    /// is smaller than its corners, they are cut off where they meet.
    pub fn sized(&self, size: impl Into<Size>) -> impl Plane {
        Panel { slices: self, size: size.into() }
    }
}

impl Canvas<'_> {
    /// Draws a panel that fills `rect`.
    pub fn nine_slice(&mut self, panel: &NineSlice, rect: impl Into<Rect>) {
        let rect = rect.into();
        panel.sized(rect.size()).compose(&mut self.sub(rect));
    }
}

struct Panel<'a> {
    slices: &'a NineSlice,
    size: Size,
}

impl Plane for Panel<'_> {
    fn bounds(&self) -> Rect {
        self.size.into()
    }

    fn compose(&self, canvas: &mut Canvas) {
        let [first, last] = self.slices.corners;
        let (columns, rows) = (
            Band::three(first.width, last.width, self.size.width),
            Band::three(first.height, last.height, self.size.height),
        );
        for (index, part) in self.slices.parts.iter().enumerate() {
            let (column, row) = (&columns[index % 3], &rows[index / 3]);
            let cell = Rect::spanning(column.whole.clone(), row.whole.clone());
            let mut shown = canvas.clip(Rect::spanning(column.shown.clone(), row.shown.clone()));
            part.cover(&mut shown.sub(cell));
        }
    }
}

impl Part {
    fn cover(&self, canvas: &mut Canvas) {
        match self {
            Self::Repeated(pattern) => pattern.compose(canvas),
            Self::Stretched(sprite) if sprite.size() == canvas.size() => canvas.blit(sprite, Point::ZERO),
            Self::Stretched(sprite) => {
                // A hair too large, so that rounding never leaves the last pixel out.
                let step = Vec2::from(sprite.size()) / Vec2::from(canvas.size()) - Vec2::splat(1e-7);
                let paint = Paint::DEFAULT.with_sampling(Sampling::Nearest);
                canvas.draw(sprite, Transform::stretch(1.0 / step.x, 1.0 / step.y), paint);
            }
        }
    }
}

/// A column or a row of parts.
struct Band {
    whole: Range<i32>,
    shown: Range<i32>,
}

impl Band {
    /// The bands along a `length` whose corners are `first` and `last` long.
    fn three(first: u32, last: u32, length: u32) -> [Self; 3] {
        let (first, last, length) = (first as i32, last as i32, length.min(i32::MAX as u32) as i32);
        let (start, end) = if first + last <= length {
            (first, length - last)
        } else {
            let meeting = (i64::from(length) * i64::from(first) / i64::from(first + last)) as i32;
            (meeting, meeting)
        };
        [
            Self { whole: 0..first, shown: 0..start },
            Self { whole: start..end, shown: start..end },
            Self { whole: length - last..length, shown: end..length },
        ]
    }
}
