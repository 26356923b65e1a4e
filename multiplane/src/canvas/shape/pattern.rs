//! Repeated fill.

use alloc::sync::Arc;

use crate::{Alpha, Canvas, Image, Plane, Point, Rect, Sampling, Size, Sprite};

/// A picture is stored at least this wide and high, so that a thin one is not drawn a column at a time.
const SMALLEST_BLOCK: u32 = 64;

/// A picture repeated without end, with one copy's corner at (0, 0).
///
/// ```
/// # use multiplane::{Image, Sprite};
/// # let (mut image, bricks) = (Image::new(64, 64)?, Sprite::from(Image::new(8, 8)?));
/// # let mut canvas = image.canvas();
/// use multiplane::shape::Pattern;
///
/// let wall = Pattern::new(bricks);
/// canvas.fill((0, 40, 64, 24), &wall);
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pattern {
    /// A whole number of copies.
    block: Arc<Sprite>,
    size: Size,
}

impl Pattern {
    /// The pattern of `picture`: a [`Sprite`], or an `Arc` of one to share.
    pub fn new(picture: impl Into<Arc<Sprite>>) -> Self {
        let block: Arc<Sprite> = picture.into();
        let size = block.size();
        let pattern = Self { block, size };
        let [width, height] =
            [size.width, size.height].map(|side| SMALLEST_BLOCK.checked_next_multiple_of(side).unwrap_or(0));
        match (Size::new(width, height) != size).then(|| Image::new(width, height)) {
            Some(Ok(mut image)) => {
                pattern.compose(&mut image.canvas());
                Self { block: Sprite::new(&image).with_sampling(pattern.sampling()).into(), size }
            }
            _ => pattern,
        }
    }

    /// The size of one copy.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The picture's [sampling](Sprite::sampling).
    pub fn sampling(&self) -> Sampling {
        self.block.sampling()
    }
}

impl Plane for Pattern {
    fn bounds(&self) -> Rect {
        if self.size.is_empty() { Rect::default() } else { Rect::EVERYTHING }
    }

    fn compose(&self, canvas: &mut Canvas) {
        let area = canvas.clip_rect().intersection(self.bounds());
        if area.is_empty() {
            return;
        }
        let Size { width, height } = self.block.size();
        let starts =
            |start: i32, length: u32, step: u32| (-start.rem_euclid(step as i32)..length as i32).step_by(step as usize);
        let corners = starts(area.y, area.height, height)
            .flat_map(|y| starts(area.x, area.width, width).map(move |x| Point { x, y }));
        canvas.sub(area).blit_all(corners.map(|corner| (&*self.block, corner)));
    }

    fn alpha(&self, _: Rect) -> Alpha {
        self.block.alpha()
    }

    fn pixel(&self, point: Point) -> u32 {
        let within = |place: i32, side: u32| place.checked_rem_euclid(side as i32).unwrap_or(0);
        self.block.pixel((within(point.x, self.size.width), within(point.y, self.size.height)))
    }
}
