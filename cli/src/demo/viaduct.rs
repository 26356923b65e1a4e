//! The viaduct: a few spans, cut into tiles and laid end to end.

use multiplane::scene::{Layer, Tile, TileLayer, Tileset};
use multiplane::{Color, Point, Size, SizeError, Vec2};

use super::JOURNEY;
use super::paint::{chance, noise, picture, with_reflection};

/// The top of the rails.
pub const RAILS: i32 = 140;
const SPAN: i32 = 48;
const ARCH_RADIUS: f64 = 19.0;
/// The row that each arch springs from.
const SPRING: i32 = 31;
const HEIGHT: u32 = 38;
/// The painted spans and their reflection, in tiles.
const SHEET: Size = Size::new(15, 4);
const TILE: u32 = 16;

const DARK: Color = Color::hex(0x1f1840);
const STONE: Color = Color::hex(0x30235a);
const PALE: Color = Color::hex(0x432d69);
const SUNLIT: Color = Color::hex(0xc8627a);

pub fn layer() -> Result<Layer, SizeError> {
    let Size { width, height } = Size::new(SHEET.width * TILE, SHEET.height * TILE);
    let sheet = with_reflection(&picture(width, HEIGHT, masonry), height - HEIGHT, 1.2);
    // One sheet more on the left, and two on the right, fill the frame at both ends of the journey.
    let columns = JOURNEY as u32 / TILE + 3 * SHEET.width;
    let tile_at = |cell: Point| Some(Tile::new((cell.y as u32 * SHEET.width + cell.x as u32 % SHEET.width) as usize));
    let tiles =
        TileLayer::from_fn(Tileset::sheet(&sheet, (TILE, TILE)), (TILE, TILE), (columns, SHEET.height), tile_at)?;
    Ok(Layer::new(tiles).with_offset((-(width as i32), RAILS)))
}

fn masonry(Point { x, y }: Point) -> Color {
    let from_center = Vec2::new(f64::from(x % SPAN - SPAN / 2) + 0.5, f64::from((y - SPRING).min(0)));
    let into_stone = from_center.length() - ARCH_RADIUS;
    let ivy = 17.0 * noise(f64::from(x) / f64::from(SHEET.width * TILE), 9, 6) + 5.0 * chance(x, 2);
    match y {
        0 => Color::hex(0xfdb377),
        1 if x % 4 < 2 => DARK,
        1 => STONE,
        2 => SUNLIT,
        _ if f64::from(y) < ivy + 2.0 => Color::hex(if chance(x, y) < 0.25 { 0x3f6670 } else { 0x24405a }),
        3 | 4 => PALE,
        5 => DARK,
        6 if x % 4 < 2 => DARK,
        _ if y == SPRING && into_stone > -1.5 => PALE,
        _ if into_stone < 0.0 => Color::TRANSPARENT,
        _ if y == SPRING + 1 || y >= HEIGHT as i32 - 2 => DARK,
        _ if into_stone < 1.1 && from_center.x < 6.0 => SUNLIT,
        _ if into_stone < 3.8 && y < SPRING => {
            let wedge = from_center.y.atan2(from_center.x).to_degrees() / 13.0;
            if wedge.rem_euclid(1.0) < 0.2 { DARK } else { PALE }
        }
        _ if into_stone < 4.8 && y < SPRING => DARK,
        _ => block(x, y),
    }
}

/// Courses of blocks, of which only a few stand out.
fn block(x: i32, y: i32) -> Color {
    let (course, along) = (y / 3, x + y / 3 % 2 * 3);
    match chance(along / 6 % 40, course) {
        ..0.16 if y % 3 < 2 && along % 6 < 5 => PALE,
        0.8.. if y % 3 == 2 => DARK,
        _ => STONE,
    }
}
