//! Where cells lie. A cell's *anchor*, on which its tile stands, is the bottom-left corner of its box.

use core::ops::Range;

use crate::{Bounds, Point, Rect, Size, Transform, Vec2};

/// The shape and arrangement of a layer's cells. It converts from the size of a plain square cell.
///
/// ```
/// use multiplane::{Point, scene::{Grid, Orientation}};
///
/// let grid = Grid::new((64, 32), Orientation::Isometric { rows: 10 });
/// assert_eq!(grid.cell_rect((0, 0)), (288, 0, 64, 32).into());
/// assert_eq!(grid.cell_at((352.0, 32.0)), Point::new(1, 0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The size of the box round one cell.
    pub cell: Size,
    /// How the cells are arranged.
    pub orientation: Orientation,
    /// Which of two overlapping tiles is in front, on an orthogonal or oblique grid.
    pub order: RenderOrder,
}

/// How cells are arranged, as in Tiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Orientation {
    /// Rectangles in rows and columns.
    #[default]
    Orthogonal,
    /// Diamonds, with x running down to the right and y down to the left.
    Isometric {
        /// The rows of the map. The last one touches the layer's left edge.
        rows: u32,
    },
    /// Hexagons, or diamonds if `side` is 0, with every other row or column moved by half a cell.
    Staggered {
        /// Which cells are moved.
        stagger: Stagger,
        /// The length of the two edges that are upright if rows are moved, and level if columns are.
        side: u32,
    },
    /// Rows and columns that lean.
    Oblique {
        /// How far each row is to the right of the one above, and each column below the one before.
        skew: Point,
    },
}

/// The cells of a staggered grid that are moved by half a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stagger {
    /// Odd rows are moved right.
    OddRows,
    /// Even rows are moved right.
    EvenRows,
    /// Odd columns are moved down.
    OddColumns,
    /// Even columns are moved down.
    EvenColumns,
}

/// The direction along each row, and then from row to row, in which tiles are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RenderOrder {
    /// From the top left.
    #[default]
    RightDown,
    /// From the bottom left.
    RightUp,
    /// From the top right.
    LeftDown,
    /// From the bottom right.
    LeftUp,
}

impl Stagger {
    pub(super) fn moves_rows(self) -> bool {
        matches!(self, Self::OddRows | Self::EvenRows)
    }

    /// 1 if that row or column is moved, and else 0.
    pub(super) fn shift(self, index: i64) -> i64 {
        (index & 1) ^ i64::from(matches!(self, Self::EvenRows | Self::EvenColumns))
    }
}

impl Grid {
    /// A grid drawn from the top left.
    pub fn new(cell: impl Into<Size>, orientation: Orientation) -> Self {
        Self { cell: cell.into(), orientation, order: RenderOrder::RightDown }
    }

    /// The box round a cell, in the layer's pixels.
    pub fn cell_rect(&self, cell: impl Into<Point>) -> Rect {
        let size = self.box_size();
        Rect::at(self.anchor(cell.into()) - Point::new(0, size.height as i32), size)
    }

    /// The cell that holds a position in the layer.
    pub fn cell_at(&self, position: impl Into<Vec2>) -> Point {
        let position = position.into();
        let estimate = self.lattice().inverse().unwrap_or_default().apply(position).pixel();
        let Orientation::Staggered { stagger, side } = self.orientation else { return estimate };
        // How many times a cell would have to grow to reach the position.
        let distance = |&cell: &Point| {
            let bounds = Bounds::from(self.cell_rect(cell));
            let Vec2 { x, y } = ((position - bounds.center()) / bounds.size()).map(f64::abs);
            let (across, along, length) =
                if stagger.moves_rows() { (x, y, bounds.size().y) } else { (y, x, bounds.size().x) };
            across.max(along + across * (1.0 - f64::from(side) / length))
        };
        let near = (0..9).map(|index| estimate + Point::new(index % 3 - 1, index / 3 - 1));
        near.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(estimate)
    }

    /// The pixels that a block of cells covers, rounded as in Tiled.
    pub fn bounds(&self, cells: Rect) -> Rect {
        let exact = self.lattice().apply_to_bounds(cells);
        let boxes = self.outermost(cells).map(|cell| self.cell_rect(cell)).fold(Rect::default(), Rect::union);
        match self.orientation {
            Orientation::Oblique { .. } => exact.pixels(),
            Orientation::Isometric { .. } => Rect { y: exact.min.y as i32, height: exact.size().y as u32, ..boxes },
            _ => boxes,
        }
    }

    /// The transform from cells to pixels, but for any stagger. Cell (0, 0) spans (0, 0) to (1, 1).
    pub fn lattice(&self) -> Transform {
        let Vec2 { x: width, y: height } = self.cell.into();
        match self.orientation {
            Orientation::Orthogonal => Transform::stretch(width, height),
            Orientation::Isometric { rows } => Transform {
                x_axis: Vec2::new(width, height) * 0.5,
                y_axis: Vec2::new(-width, height) * 0.5,
                offset: Vec2::new(libm::floor(f64::from(rows) * width * 0.5), 0.0),
            },
            Orientation::Staggered { stagger, side } => {
                let (x, y) = self.half_steps(stagger, side);
                let (x, y) = if stagger.moves_rows() { (2 * x, y) } else { (x, 2 * y) };
                Transform::stretch(x as f64, y as f64)
            }
            Orientation::Oblique { skew } => Transform {
                x_axis: Vec2::new(width, skew.y.into()),
                y_axis: Vec2::new(skew.x.into(), height),
                offset: Vec2::ZERO,
            },
        }
    }

    /// Whether its cells are more than lines. If they are not, any number of them could meet in one pixel.
    pub(crate) fn has_area(&self) -> bool {
        /// The most that a cell's box may be to the cell.
        const FLATTEST: f64 = 64.0;
        let box_area = self.cell.area() as f64;
        box_area > 0.0 && self.lattice().determinant().abs() * FLATTEST >= box_area
    }

    /// The bottom-left corner of a cell's box.
    #[inline]
    pub(super) fn anchor(&self, cell: Point) -> Point {
        let (x, y) = self.exact_anchor(cell.x.into(), cell.y.into());
        let narrow = |value: i64| value.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        Point::new(narrow(x), narrow(y))
    }

    #[inline]
    pub(super) fn exact_anchor(&self, x: i64, y: i64) -> (i64, i64) {
        let (width, height) = (held(self.cell.width), held(self.cell.height));
        match self.orientation {
            Orientation::Orthogonal => (x * width, (y + 1) * height),
            Orientation::Isometric { rows } => {
                let left = i64::from(rows) * width / 2 - width / 2;
                // Cells of odd height round as in Tiled, which starts them half a pixel down.
                (left + ((x - y) * width).div_euclid(2), ((x + y + 2) * height).div_euclid(2) + height % 2)
            }
            Orientation::Staggered { stagger, side } => {
                let (across, down) = self.half_steps(stagger, side);
                let height = i64::from(self.box_size().height);
                if stagger.moves_rows() {
                    ((2 * x + stagger.shift(y)) * across, y * down + height)
                } else {
                    (x * across, (2 * y + stagger.shift(x)) * down + height)
                }
            }
            Orientation::Oblique { skew } => (x * width + (y + 1) * held(skew.x), (y + 1) * height + x * held(skew.y)),
        }
    }

    /// The cells of a block among which are those that lie farthest out on each side.
    pub(super) fn outermost(&self, cells: Rect) -> impl Iterator<Item = Point> {
        let depth = if matches!(self.orientation, Orientation::Staggered { .. }) { 2 } else { 1 };
        let ends = move |range: Range<i32>| range.clone().take(depth).chain(range.rev().take(depth));
        ends(cells.rows()).flat_map(move |y| ends(cells.columns()).map(move |x| Point { x, y }))
    }

    /// The step from a staggered cell to its neighbour down and to the right.
    pub(super) fn half_steps(&self, stagger: Stagger, side: u32) -> (i64, i64) {
        let step = |length: u32, side: u32| (held(length) - held(side)) / 2 + held(side);
        let (side_x, side_y) = if stagger.moves_rows() { (0, side) } else { (side, 0) };
        (step(self.cell.width, side_x), step(self.cell.height, side_y))
    }

    /// A staggered cell is made of whole halves, so an odd size loses a pixel.
    fn box_size(&self) -> Size {
        let Orientation::Staggered { stagger, side } = self.orientation else { return self.cell };
        let (x, y) = self.half_steps(stagger, side);
        let (side_x, side_y) = if stagger.moves_rows() { (0, side) } else { (side, 0) };
        Size::new((2 * x - held(side_x)) as u32, (2 * y - held(side_y)) as u32)
    }
}

impl<S: Into<Size>> From<S> for Grid {
    fn from(cell: S) -> Self {
        Self::new(cell, Orientation::Orthogonal)
    }
}

/// A length held to what no picture exceeds, so that its product with any cell fits an `i64`.
#[inline]
fn held(length: impl Into<i64>) -> i64 {
    length.into().clamp(-1 << 24, 1 << 24)
}
