//! Drawing a tile layer, as a [`Plane`]: flat at zoom 1, and then through the view.

use core::ops::Range;
use core::time::Duration;

use super::fit::{Fit, Sorted};
use super::placed::PlacedTile;
use super::{Tile, TileLayer};
use crate::canvas::Sheet;
use crate::kernel::CellRow;
use crate::scene::View;
use crate::{Alpha, Blend, Canvas, Color, Paint, Plane, Point, Rect, Sampling, Transform};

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
pub(super) struct TilePlane<'a> {
    pub layer: &'a TileLayer,
    pub bounds: Rect,
    pub is_tidy: bool,
    /// How each tile is drawn.
    pub paint: Paint,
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
    pub fn place(&self, tile: Option<Tile>, anchor: Point) -> Option<PlacedTile<'a>> {
        let (tile, tileset) = (tile?, &*self.layer.tileset);
        let art = tileset.get(tile)?;
        Some(PlacedTile { art: tileset.showing(art, self.time), tile, size: art.size_in(self.layer.grid.cell), anchor })
    }

    /// The tile, if any, of each cell that can reach into `area`, from back to front.
    #[inline]
    pub fn cells(&self, area: Rect) -> impl Iterator<Item = Option<PlacedTile<'a>>> {
        let (TileLayer { grid, cells, .. }, window) = (self.layer, self.layer.anchors_reaching(area));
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
        self.look_up(point)
    }

    fn pixels(&self, points: &[Point], pixels: &mut [u32]) {
        self.look_up_all(points, pixels);
    }
}
