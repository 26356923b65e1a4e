use multiplane::scene::{Camera, Grid, Layer, Orientation, RenderOrder, Stagger, TileLayer};
use multiplane::{Bounds, Image, Paint, Point, Rect};
use proptest::prelude::*;

use crate::frame;
use crate::scenes::{Recipe, any_recipe, grids};
use crate::support::{assert_close, seeded};

#[test]
fn cells_lie_where_tiled_puts_them() {
    let corner = |size, orientation, cell| Grid::new(size, orientation).cell_rect(cell).corner();
    let hexagons = |stagger| Orientation::Staggered { stagger, side: 6 };
    assert_eq!(corner((16, 8), Orientation::Orthogonal, (2, -3)), Point::new(32, -24));
    assert_eq!(corner((64, 32), Orientation::Isometric { rows: 5 }, (2, 1)), Point::new(160, 48));
    assert_eq!(corner((14, 12), hexagons(Stagger::OddRows), (2, 3)), Point::new(35, 27));
    assert_eq!(corner((14, 12), hexagons(Stagger::EvenRows), (2, 3)), Point::new(28, 27));
    assert_eq!(corner((14, 12), hexagons(Stagger::OddColumns), (-1, 3)), Point::new(-10, 42));
    assert_eq!(corner((32, 32), Orientation::Oblique { skew: Point::new(16, 8) }, (1, 2)), Point::new(80, 72));
}

#[test]
fn the_corner_of_a_hexagons_box_belongs_to_its_neighbour() {
    let grid = Grid::new((20, 20), Orientation::Staggered { stagger: Stagger::OddRows, side: 10 });
    let cells = [(21.0, 31.0), (21.0, 35.5), (30.0, 30.5), (39.0, 49.0)].map(|position| grid.cell_at(position));
    assert_eq!(cells, [(0, 1), (1, 2), (1, 2), (1, 3)].map(Point::from));
}

/// Every tile of `cells`, drawn one by one, with no culling.
fn painted(recipe: &Recipe, cells: Rect, area: Rect) -> Image {
    let (grid, tileset) = (recipe.grid, recipe.tileset());
    let mut cells: Vec<_> = cells.rows().flat_map(|y| cells.columns().map(move |x| Point { x, y })).collect();
    cells.sort_by_key(|&Point { x, y }| match (grid.orientation, grid.order) {
        (Orientation::Isometric { .. } | Orientation::Staggered { .. }, _) => (grid.cell_rect((x, y)).y, x),
        (_, RenderOrder::RightDown) => (y, x),
        (_, RenderOrder::RightUp) => (-y, x),
        (_, RenderOrder::LeftDown) => (y, -x),
        (_, RenderOrder::LeftUp) => (-y, -x),
    });
    let mut image = Image::new(area.width, area.height).unwrap();
    for (cell, tile) in cells.into_iter().filter_map(|cell| Some((grid.cell_rect(cell), recipe.tile(cell)?))) {
        let art = tileset.get(tile).unwrap();
        let top = cell.bottom() - tile.flip().apply_to_size(art.sprite.size()).height as i32;
        image.canvas().draw(
            &art.sprite,
            Point::new(cell.x, top) + art.offset - area.corner(),
            Paint::flip(tile.flip()),
        );
    }
    image
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn c11_a_view_is_a_crop_of_the_whole(recipe in any_recipe(), corner in (-90..90, -90..90), size in (1..70_u32, 1..70_u32), snap: bool, endless: bool) {
        let cells = Rect::new(-7, -5, 20, 12);
        let all = cells.rows().flat_map(|y| cells.columns().map(move |x| Point { x, y }));
        let tiles = if endless {
            let mut tiles = TileLayer::endless(recipe.tileset(), recipe.grid);
            all.for_each(|cell| tiles.set(cell, recipe.tile(cell)));
            tiles
        } else {
            TileLayer::from_tiles(recipe.tileset(), recipe.grid, cells, all.map(|cell| recipe.tile(cell)).collect()).unwrap()
        };
        let camera = Camera::new(size).with_corner(corner).with_snap(snap);
        assert_close(&frame(&Layer::new(tiles), &camera), &painted(&recipe, cells, Rect::at(corner.into(), size.into())), 0);
    }

    #[test]
    fn a_cell_is_found_from_its_middle(grid in grids(), cell in (-50..50, -50..50)) {
        let middle = match grid.orientation {
            Orientation::Oblique { .. } => grid.lattice().apply(Bounds::at(cell, (1, 1)).center()),
            _ => Bounds::from(grid.cell_rect(cell)).center(),
        };
        prop_assert_eq!(grid.cell_at(middle), Point::from(cell));
    }
}
