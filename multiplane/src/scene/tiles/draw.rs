//! Drawing a tile layer, as a [`Plane`]: flat at zoom 1, and then through the view.

use core::ops::Range;
use core::time::Duration;

use super::fit::{Fit, Sorted};
use super::placed::PlacedTile;
use super::{Tile, TileLayer};
use crate::canvas::Sheet;
use crate::color::over;
use crate::kernel::{CellRow, PROBED};
use crate::scene::View;
use crate::{Alpha, Blend, Canvas, Color, Paint, Plane, Point, Rect, Sampling, Size, Transform};

impl TileLayer {
    /// Draws the layer as `view` sees it at `time`. The paint's colours apply to each tile, as in
    /// Tiled, so overlapping tiles show through one another.
    pub fn draw(&self, canvas: &mut Canvas, view: &View, paint: Paint, time: Duration) {
        let tiles = self.sheet(view, paint, time);
        canvas.clip(view.viewport()).draw_plane(&tiles.plane, tiles.place, tiles.paint);
    }

    pub(in crate::scene) fn sheet(&self, view: &View, paint: Paint, time: Duration) -> TileSheet<'_> {
        let (paint, place) = (view.paint(paint), view.transform());
        let (is_tidy, is_smooth) = (self.is_tidy(), paint.sampling == Some(Sampling::Smooth));
        let mut each = Paint { sampling: Some(Sampling::Nearest), ..Paint::DEFAULT };
        let mut whole = paint;
        // Where it makes no difference, the paint is applied once, to the whole.
        if is_smooth || !is_tidy {
            (each.tint, whole.tint) = (paint.tint, Color::WHITE);
            each.color_transform = whole.color_transform.take();
        }
        // Tiles can meet the canvas one by one only when they are composed straight onto it.
        let is_moved_only = place.is_translation() && (!is_smooth || place.offset == place.offset.snapped());
        if !is_tidy && is_moved_only && paint.blend != Blend::Copy && paint.flip == each.flip {
            (each.blend, whole.blend) = (paint.blend, Blend::Over);
        }
        let plane = TilePlane { layer: self, bounds: self.bounds(), is_tidy, paint: each, time };
        TileSheet { plane, place, paint: whole }
    }
}

/// A tile layer as one view sees it at one time.
pub(in crate::scene) struct TileSheet<'a> {
    plane: TilePlane<'a>,
    place: Transform,
    paint: Paint,
}

impl TileSheet<'_> {
    pub fn as_sheet(&self) -> Sheet<'_> {
        Sheet { plane: &self.plane, place: self.place, paint: self.paint, overlaps_itself: !self.plane.is_tidy }
    }
}

/// A tile layer at one time.
struct TilePlane<'a> {
    layer: &'a TileLayer,
    bounds: Rect,
    is_tidy: bool,
    /// How each tile is drawn.
    paint: Paint,
    time: Duration,
}

/// The most cells in a [`Run`].
const LONGEST_RUN: usize = u64::BITS as usize;

/// Cells side by side, and the anchor of the first.
struct Run<'a> {
    anchor: Point,
    tiles: &'a [Option<Tile>],
}

impl<'a> TilePlane<'a> {
    #[inline]
    fn place(&self, tile: Option<Tile>, anchor: Point) -> Option<PlacedTile<'a>> {
        let (tile, tileset) = (tile?, &*self.layer.tileset);
        let art = tileset.get(tile)?;
        Some(PlacedTile { art: tileset.showing(art, self.time), tile, size: art.size_in(self.layer.grid.cell), anchor })
    }

    /// The tile, if any, of each cell that can reach into `area`, from back to front.
    #[inline]
    fn cells(&self, area: Rect) -> impl Iterator<Item = Option<PlacedTile<'a>>> {
        let TileLayer { grid, cells, reach, .. } = self.layer;
        let first = area.corner() - Point::new(reach.right(), reach.bottom()) + Point::new(1, 1);
        let end = Point::new(area.right(), area.bottom()) - reach.corner();
        let window = if area.is_empty() { area } else { Rect::spanning(first.x..end.x, first.y..end.y) };
        let mut tile_in = cells.reader();
        grid.lines_in(cells.extent(), window).flatten().map(move |(cell, anchor)| self.place(tile_in(cell), anchor))
    }

    /// The cells of a tidy layer that `area` touches, in runs that lie together in memory. Where the
    /// layer stores none, the run is cut short.
    #[inline]
    fn runs(&self, area: Rect) -> impl Iterator<Item = Run<'a>> {
        let TileLayer { grid, cells, .. } = self.layer;
        let along = |pixels: Range<i32>, cell: u32| match pixels.is_empty() || cell == 0 {
            true => 0..0,
            false => pixels.start.div_euclid(cell as i32)..(pixels.end - 1).div_euclid(cell as i32) + 1,
        };
        let window = Rect::spanning(along(area.columns(), grid.cell.width), along(area.rows(), grid.cell.height));
        let window = window.intersection(cells.extent());
        window.rows().flat_map(move |y| {
            let mut first = Point::new(window.x, y);
            core::iter::from_fn(move || {
                let block = (first.x < window.right()).then(|| cells.block(first))?;
                let length = (window.right().min(block.rect.right()).abs_diff(first.x) as usize).min(LONGEST_RUN);
                let start = y.abs_diff(block.rect.y) as usize * block.rect.width as usize
                    + first.x.abs_diff(block.rect.x) as usize;
                let run =
                    Run { anchor: grid.anchor(first), tiles: block.tiles.get(start..start + length).unwrap_or(&[]) };
                first.x += length as i32;
                Some(run)
            })
        })
    }

    /// Draws tiles that cannot overlap, and so may come in any order.
    fn compose_tidy(&self, canvas: &mut Canvas) {
        let TileLayer { tileset, grid, fits, .. } = self.layer;
        let (arts, cell) = (tileset.arts(), grid.cell);
        for Run { anchor, tiles } in self.runs(canvas.clip_rect()) {
            let anchor_of =
                |index: u32| Point { x: anchor.x.wrapping_add_unsigned(index.wrapping_mul(cell.width)), ..anchor };
            let sprite_in = move |index: u32| {
                Some(&arts.get(Tile::bits(*tiles.get(index as usize)?).wrapping_sub(1) as usize)?.sprite)
            };
            let corner_of = |index| anchor_of(index) - Point::new(0, cell.height as i32);
            let Sorted { solid, cutout, other } = fits.sort(tiles);
            let rest = canvas.pave(CellRow { corner: corner_of(0), cell, solid, cutout }, sprite_in);
            canvas.blit_row(rest.filter_map(|index| Some((sprite_in(index)?, corner_of(index)))));
            for placed in other.filter_map(|index| self.place(tiles[index as usize], anchor_of(index))) {
                match placed.as_blit() {
                    Some((sprite, corner)) => canvas.blit(sprite, corner),
                    None => placed.draw(canvas, self.paint),
                }
            }
        }
    }

    /// Whether opaque tiles cover all of `area`.
    fn is_paved(&self, area: Rect) -> bool {
        let TileLayer { grid, reach, .. } = self.layer;
        let fills_cell = |tile: &Option<Tile>| {
            if self.layer.fits.of(*tile) == Fit::Solid {
                return true;
            }
            let placed = self.place(*tile, Point::ZERO);
            placed.is_some_and(|placed| {
                placed.size == grid.cell && placed.corner().is_some() && placed.art.sprite.alpha() == Alpha::Opaque
            })
        };
        let is_full = |run: Run| !run.tiles.is_empty() && run.tiles.iter().all(fills_cell);
        self.is_tidy && reach.size() == grid.cell && self.bounds.encloses(area) && self.runs(area).all(is_full)
    }

    /// [`Plane::pixels`] of a tidy layer with a plain paint. `locate` gives a point's cell, and its place in that.
    ///
    /// All the cells are read before any picture, so that the CPU can wait for many at once.
    #[inline(always)]
    fn look_up(&self, points: &[Point], pixels: &mut [u32], locate: impl Fn(Point) -> [Point; 2]) {
        let TileLayer { tileset, cells, fits, .. } = self.layer;
        let (arts, mut tile_in, mut tiles) = (tileset.arts(), cells.reader(), [None; PROBED]);
        let (columns, rows) = (self.bounds.columns(), self.bounds.rows());
        for (points, pixels) in points.chunks(PROBED).zip(pixels.chunks_mut(PROBED)) {
            for (tile, &point) in tiles.iter_mut().zip(points) {
                let is_inside = columns.contains(&point.x) && rows.contains(&point.y);
                *tile = if is_inside { tile_in(locate(point)[0]) } else { None };
            }
            for ((pixel, &tile), &point) in pixels.iter_mut().zip(&tiles).zip(points) {
                *pixel = match fits.of(tile) {
                    Fit::Empty => 0,
                    Fit::Other => self.pixel(point),
                    Fit::Solid | Fit::Cutout => arts[Tile::bits(tile) as usize - 1].sprite.pixel(locate(point)[1]),
                };
            }
        }
    }

    /// The one tile that can reach `point` of a tidy layer.
    #[inline]
    fn placed_under(&self, point: Point) -> Option<PlacedTile<'a>> {
        let Size { width, height } = self.layer.grid.cell;
        let cell = Point::new(point.x.checked_div_euclid(width as i32)?, point.y.checked_div_euclid(height as i32)?);
        self.place(self.layer.get(cell), self.layer.grid.anchor(cell))
    }

    /// `under` with `placed` drawn over it at `point`.
    #[inline]
    fn pixel_over(&self, under: u32, placed: PlacedTile, point: Point) -> u32 {
        match placed.pixel(point).filter(|_| self.paint.color_transform.is_none()) {
            Some(0) => under,
            Some(pixel) if self.paint.is_plain_over() => over(pixel, under),
            _ => {
                let mut pixel = [under];
                if let Ok(mut canvas) = Canvas::new(&mut pixel, 1, 1) {
                    placed.draw(&mut canvas.scrolled(point), self.paint);
                }
                pixel[0]
            }
        }
    }
}

impl Plane for TilePlane<'_> {
    fn bounds(&self) -> Rect {
        self.bounds
    }

    fn compose(&self, canvas: &mut Canvas) {
        if self.is_tidy && self.paint.is_plain_over() {
            return self.compose_tidy(canvas);
        }
        let mut tiles = self.cells(canvas.clip_rect()).flatten();
        if !self.paint.is_plain_over() {
            return tiles.for_each(|placed| placed.draw(canvas, self.paint));
        }
        // Upright tiles go in batches, each of which ends at a tile that is not.
        loop {
            let mut other = None;
            canvas.blit_all(tiles.by_ref().map_while(|placed| {
                let blit = placed.as_blit();
                other = blit.is_none().then_some(placed);
                blit
            }));
            let Some(placed) = other else { return };
            placed.draw(canvas, self.paint);
        }
    }

    fn alpha(&self, area: Rect) -> Alpha {
        if self.paint.tint.a < 255 || self.paint.color_transform.is_some() {
            return Alpha::Translucent;
        }
        if self.is_paved(area) { Alpha::Opaque } else { self.layer.alpha.max(Alpha::Cutout) }
    }

    fn pixel(&self, point: Point) -> u32 {
        if !self.bounds.contains(point) {
            0
        } else if self.is_tidy {
            self.placed_under(point).map_or(0, |placed| self.pixel_over(0, placed, point))
        } else {
            let tiles = self.cells(Rect::at(point, Size::new(1, 1))).flatten();
            tiles.fold(0, |under, placed| self.pixel_over(under, placed, point))
        }
    }

    fn pixels(&self, points: &[Point], pixels: &mut [u32]) {
        let Size { width, height } = self.layer.grid.cell;
        let (right, down) = (width as i32, height as i32);
        if !(self.is_tidy && self.paint.is_plain_over() && right > 0 && down > 0) {
            pixels.iter_mut().zip(points).for_each(|(pixel, &point)| *pixel = self.pixel(point));
        } else if width.is_power_of_two() && height.is_power_of_two() {
            let (across, along) = (width.ilog2(), height.ilog2());
            self.look_up(points, pixels, |Point { x, y }| {
                [Point::new(x >> across, y >> along), Point::new(x & (right - 1), y & (down - 1))]
            });
        } else {
            self.look_up(points, pixels, |Point { x, y }| {
                [
                    Point::new(x.div_euclid(right), y.div_euclid(down)),
                    Point::new(x.rem_euclid(right), y.rem_euclid(down)),
                ]
            });
        }
    }
}
