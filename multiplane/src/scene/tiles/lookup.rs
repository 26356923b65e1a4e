//! Single pixels of a tile layer, for a view from so far away that most are never seen.

use super::draw::TilePlane;
use super::fit::Fit;
use super::placed::PlacedTile;
use super::{Orientation, Tile, TileLayer};
use crate::color::over;
use crate::kernel::{CellSet, PROBED};
use crate::{Canvas, Point, Rect, Size};

impl TilePlane<'_> {
    pub(super) fn look_up(&self, point: Point) -> u32 {
        let tiles = self.cells(Rect::at(point, Size::new(1, 1)).intersection(self.bounds)).flatten();
        tiles.fold(0, |under, placed| self.pixel_over(under, placed, point))
    }

    /// Finding the cells near a point takes many divisions, which this shares among all the `points`.
    pub(super) fn look_up_all(&self, points: &[Point], pixels: &mut [u32]) {
        let Size { width, height } = self.layer.grid.cell;
        if self.is_tidy && width.is_power_of_two() && height.is_power_of_two() && width.max(height) < 1 << 31 {
            let (across, down) = (width.ilog2(), height.ilog2());
            let (right, bottom) = (width as i32 - 1, height as i32 - 1);
            self.look_up_tidy(points, pixels, |Point { x, y }| Place {
                block: Point::new(x >> across, y >> down),
                within: Point::new(x & right, y & bottom),
            });
        } else if let Some(motif) = Motif::of(self.layer) {
            match self.is_tidy {
                true => self.look_up_tidy(points, pixels, |point| motif.place_of(point)),
                false => self.look_up_in(&motif, points, pixels),
            }
        } else {
            pixels.iter_mut().zip(points).for_each(|(pixel, &point)| *pixel = self.look_up(point));
        }
    }

    /// Here a block is a cell. All cells are read before any picture, so that the CPU can wait for many at once.
    #[inline(always)]
    fn look_up_tidy(&self, points: &[Point], pixels: &mut [u32], place_of: impl Fn(Point) -> Place) {
        let TileLayer { tileset, grid, cells, fits, .. } = self.layer;
        let (arts, mut tile_in, mut tiles) = (tileset.arts(), cells.reader(), [None; PROBED]);
        let (columns, rows, is_plain) = (self.bounds.columns(), self.bounds.rows(), self.paint.is_plain_over());
        let anchor = Point::new(0, grid.cell.height as i32);
        for (points, pixels) in points.chunks(PROBED).zip(pixels.chunks_mut(PROBED)) {
            for (tile, &point) in tiles.iter_mut().zip(points) {
                let is_inside = columns.contains(&point.x) && rows.contains(&point.y);
                *tile = if is_inside { tile_in(place_of(point).block) } else { None };
            }
            for ((pixel, &tile), &point) in pixels.iter_mut().zip(&tiles).zip(points) {
                let within = place_of(point).within;
                *pixel = match fits.of(tile) {
                    Fit::Empty => 0,
                    Fit::Solid | Fit::Cutout if is_plain => arts[Tile::bits(tile) as usize - 1].sprite.pixel(within),
                    _ => self.place(tile, anchor).map_or(0, |placed| self.pixel_over(0, placed, within)),
                };
            }
        }
    }

    fn look_up_in(&self, motif: &Motif, points: &[Point], pixels: &mut [u32]) {
        let (mut tile_in, members) = (self.layer.cells.reader(), &motif.members[..motif.count]);
        for (pixel, &point) in pixels.iter_mut().zip(points) {
            let Place { block, within } = motif.place_of(point);
            // Which of them reach the point cannot be predicted, so there is no branch on it.
            let reaches = |member: &Member| u64::from(member.reach.contains(within) & self.bounds.contains(point));
            let near = CellSet(members.iter().rfold(0, |near, member| near << 1 | reaches(member)));
            let first = motif.first_cell_of(block);
            let tiles = near
                .map(|index| members[index as usize])
                .filter_map(|it| self.place(tile_in(first + it.cell), it.anchor));
            *pixel = tiles.fold(0, |under, placed| self.pixel_over(under, placed, within));
        }
    }

    /// `under` with `placed` drawn over it at `point`.
    #[inline(always)]
    fn pixel_over(&self, under: u32, placed: PlacedTile, point: Point) -> u32 {
        match placed.pixel(point).filter(|_| self.paint.color_transform.is_none()) {
            Some(pixel) if self.paint.is_plain_over() => over(pixel, under),
            Some(0) => under,
            _ => self.draw_on_pixel(under, placed, point),
        }
    }

    #[inline(never)]
    fn draw_on_pixel(&self, under: u32, placed: PlacedTile, point: Point) -> u32 {
        let mut pixel = [under];
        if let Ok(mut canvas) = Canvas::new(&mut pixel, 1, 1) {
            placed.draw(&mut canvas.scrolled(point), self.paint);
        }
        pixel[0]
    }
}

/// Which copy of a [`Motif`] a point is in, and where in that.
struct Place {
    block: Point,
    within: Point,
}

/// A block of pixels at the origin whose pattern of cells repeats all over a layer.
struct Motif {
    /// Neither is 0.
    period: Point,
    /// From a cell to its like in the next block to the right, and in the next one down.
    cell_steps: [Point; 2],
    /// The cells that can reach into the block, from back to front.
    members: [Member; MOST_MEMBERS],
    count: usize,
}

const MOST_MEMBERS: usize = 32;

#[derive(Clone, Copy, Default)]
struct Member {
    cell: Point,
    anchor: Point,
    reach: Rect,
}

impl Motif {
    /// `None` if the grid has none, or too many tiles overlap.
    fn of(layer: &TileLayer) -> Option<Self> {
        let cell_steps = match layer.grid.orientation {
            Orientation::Orthogonal => [(1, 0), (0, 1)],
            Orientation::Isometric { .. } => [(1, -1), (1, 1)],
            Orientation::Staggered { stagger, .. } if stagger.moves_rows() => [(1, 0), (0, 2)],
            Orientation::Staggered { .. } => [(2, 0), (0, 1)],
            Orientation::Oblique { .. } => return None,
        }
        .map(Point::from);
        let [(left, top), (right, _), (_, bottom)] = [Point::ZERO, cell_steps[0], cell_steps[1]]
            .map(|cell| layer.grid.exact_anchor(cell.x.into(), cell.y.into()));
        let side = |length: i64| (1..=1 << 16).contains(&length).then_some(length as i32);
        let period = Point::new(side(right - left)?, side(bottom - top)?);
        let mut motif = Self { period, cell_steps, members: [Member::default(); _], count: 0 };
        let window = layer.anchors_reaching(Rect::spanning(0..period.x, 0..period.y));
        for (cell, anchor) in layer.grid.lines_in(Rect::EVERYTHING, window).flatten() {
            *motif.members.get_mut(motif.count)? = Member { cell, anchor, reach: layer.reach.translated(anchor) };
            motif.count += 1;
        }
        Some(motif)
    }

    #[inline(always)]
    fn place_of(&self, Point { x, y }: Point) -> Place {
        let Point { x: width, y: height } = self.period;
        Place {
            block: Point::new(x.div_euclid(width), y.div_euclid(height)),
            within: Point::new(x.rem_euclid(width), y.rem_euclid(height)),
        }
    }

    /// The cell that is to `block` as cell (0, 0) is to the one at the origin.
    #[inline]
    fn first_cell_of(&self, block: Point) -> Point {
        let times = |step: Point, count: i32| Point::new(step.x.saturating_mul(count), step.y.saturating_mul(count));
        times(self.cell_steps[0], block.x) + times(self.cell_steps[1], block.y)
    }
}
