//! Pictures prepared for drawing, and the sheets that they are cut from.

use alloc::vec::Vec;
use core::fmt;

use super::{Alpha, Image, ImageView, Sampling};
use crate::kernel::Texture;
use crate::{Point, Rect, Size};

/// A picture prepared once so that it draws fast: cropped to its ink and classified by its alpha.
///
/// ```
/// use multiplane::{Alpha, Color, Image, Sprite};
///
/// let mut image = Image::new(16, 16)?;
/// image.canvas().fill_rect((4, 4, 8, 8), Color::RED);
/// let sprite = Sprite::new(&image);
/// assert_eq!((sprite.ink(), sprite.alpha()), ((4, 4, 8, 8).into(), Alpha::Cutout));
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[derive(Clone)]
pub struct Sprite {
    pub(super) texture: Texture,
    size: Size,
    sampling: Sampling,
}

impl Sprite {
    /// A copy of `picture`: an image, or a [part](ImageView::crop) of one.
    pub fn new<'a>(picture: impl Into<ImageView<'a>>) -> Self {
        let picture = picture.into();
        Self {
            texture: Texture::new(picture.grid, picture.forced_bits()),
            size: picture.size(),
            sampling: Sampling::Nearest,
        }
    }

    /// The cells of a sprite sheet, row by row. A plain cell size will do as the `layout`.
    ///
    /// ```
    /// # use multiplane::{Image, Sprite};
    /// # let image = Image::new(64, 32)?;
    /// assert_eq!(Sprite::sheet(&image, (16, 16)).len(), 8);
    /// # Ok::<(), multiplane::SizeError>(())
    /// ```
    pub fn sheet<'a>(picture: impl Into<ImageView<'a>>, layout: impl Into<SheetLayout>) -> Vec<Self> {
        let picture = picture.into();
        layout.into().cells(picture.size()).map(|cell| Self::new(picture.crop(cell))).collect()
    }

    /// The sprite as the part from `corner` on of a transparent one of `size`, which must hold it.
    #[cfg(feature = "sprites")]
    pub(crate) fn framed(self, corner: Point, size: Size) -> Self {
        let corner = if self.ink().is_empty() { Point::ZERO } else { corner };
        Self { texture: self.texture.moved(corner), size, ..self }
    }

    /// Sets how the sprite is sampled when a paint does not say.
    #[must_use]
    pub fn with_sampling(self, sampling: Sampling) -> Self {
        Self { sampling, ..self }
    }

    /// How the sprite is sampled when a paint does not say.
    pub fn sampling(&self) -> Sampling {
        self.sampling
    }

    /// The width and height of the picture that it was made from.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.size.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.size.height
    }

    /// The smallest rectangle that holds every pixel which is not transparent.
    #[inline]
    pub fn ink(&self) -> Rect {
        self.texture.ink()
    }

    /// The class of its alpha, over its whole size.
    #[inline]
    pub fn alpha(&self) -> Alpha {
        self.texture.alpha().max(if self.ink().size() == self.size { Alpha::Opaque } else { Alpha::Cutout })
    }

    /// The pixel at `point`; transparent outside.
    #[inline]
    pub fn pixel(&self, point: impl Into<Point>) -> u32 {
        self.texture.pixel(point.into())
    }

    /// The picture that it was made from.
    pub fn to_image(&self) -> Image {
        let mut image = Image::new(self.size.width, self.size.height).expect("a sprite has the size of an image");
        image.canvas().blit(self, Point::ZERO);
        image
    }
}

impl From<Image> for Sprite {
    fn from(image: Image) -> Self {
        Self::new(&image)
    }
}

impl fmt::Debug for Sprite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sprite({}, {:?})", self.size, self.alpha())
    }
}

/// Where the cells of a sprite sheet lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SheetLayout {
    /// The size of each cell.
    pub cell: Size,
    /// The pixels before the first column and above the first row.
    pub margin: u32,
    /// The pixels between cells.
    pub spacing: u32,
}

impl SheetLayout {
    /// The columns and rows of whole cells in a sheet of `size`.
    pub fn count(self, size: Size) -> Size {
        let along =
            |length: u32, cell: u32| match length.checked_sub(self.margin).and_then(|rest| rest.checked_sub(cell)) {
                Some(after_first) if cell > 0 => 1 + after_first / cell.saturating_add(self.spacing),
                _ => 0,
            };
        Size::new(along(size.width, self.cell.width), along(size.height, self.cell.height))
    }

    /// The whole cells in a sheet of `size`, row by row.
    pub fn cells(self, size: Size) -> impl Iterator<Item = Rect> {
        let count = self.count(size);
        let start = move |index: u32, cell: u32| (self.margin + index * cell.saturating_add(self.spacing)) as i32;
        (0..count.height).flat_map(move |row| {
            (0..count.width).map(move |column| {
                Rect::at(Point::new(start(column, self.cell.width), start(row, self.cell.height)), self.cell)
            })
        })
    }
}

/// Cells of this size with nothing between them.
impl<S: Into<Size>> From<S> for SheetLayout {
    fn from(cell: S) -> Self {
        Self { cell: cell.into(), margin: 0, spacing: 0 }
    }
}
