//! Shapes, beside embedded-graphics.

use std::convert::Infallible;
use std::hint::black_box;

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::{self as eg, DrawTarget, Drawable, IntoStorage, Pixel, Primitive, RgbColor};
use embedded_graphics::primitives::{Circle, Line, PrimitiveStyle, Rectangle, Triangle};
use fastrand::Rng;
use multiplane::shape::Shape;
use multiplane::{Canvas, Color, Image, Rect, Size, Vec2};

use crate::table::Table;

const FRAME: Size = Size::new(640, 360);
const THIN: PrimitiveStyle<Rgb888> = PrimitiveStyle::with_stroke(Rgb888::RED, 1);
const SOLID: PrimitiveStyle<Rgb888> = PrimitiveStyle::with_fill(Rgb888::RED);

/// Three points, each within 60 pixels of a place in the frame.
type Corners = [(i32, i32); 3];

pub fn rows(table: &mut Table) {
    row(table, "plot", |it, [a, ..]| it.plot(a, Color::RED), |it, [a, ..]| Pixel(a, Rgb888::RED).draw(it));
    row(
        table,
        "line",
        |it, [a, b, _]| it.line(a, b, Color::RED),
        |it, [a, b, _]| Line::new(a, b).into_styled(THIN).draw(it),
    );
    for diameter in [4, 8, 32, 256] {
        let radius = f64::from(diameter) / 2.0;
        row(
            table,
            &format!("circle-{diameter}"),
            |it, [a, ..]| it.stroke(Shape::circle(a, radius), 1, Color::RED),
            |it, [a, ..]| Circle::with_center(a, diameter).into_styled(THIN).draw(it),
        );
        row(
            table,
            &format!("disc-{diameter}"),
            |it, [a, ..]| it.fill(Shape::circle(a, radius), Color::RED),
            |it, [a, ..]| Circle::with_center(a, diameter).into_styled(SOLID).draw(it),
        );
    }
    row(
        table,
        "triangle",
        |it, corners| it.fill(Shape::polygon(&corners.map(Vec2::from)), Color::RED),
        |it, [a, b, c]| Triangle::new(a, b, c).into_styled(SOLID).draw(it),
    );
}

/// Both are inlined into their loops, as in a program. A call through a pointer takes longer than a plot.
fn row(
    table: &mut Table,
    name: &str,
    ours: impl Fn(&mut Canvas, Corners),
    theirs: impl Fn(&mut PlainFrame, [eg::Point; 3]) -> Result<(), Infallible>,
) {
    table.row(&format!("game/{name}"), format!("{FRAME}, 1000"), |race| {
        let mut rng = Rng::with_seed(6);
        let mut corners = || {
            let (x, y) = (rng.i32(0..640), rng.i32(0..360));
            [(); 3].map(|()| (x + rng.i32(-60..60), y + rng.i32(-60..60)))
        };
        let (places, mut frame): (Vec<Corners>, _) = ((0..1000).map(|_| corners()).collect(), PlainFrame::new());
        let rival = || {
            let frame = black_box(&mut frame);
            places.iter().try_for_each(|corners| theirs(frame, corners.map(Into::into)))
        };
        race.draws(FRAME, |canvas| places.iter().for_each(|&corners| ours(canvas, corners)))
            .rival("embedded-graphics", rival)
            .run()
    });
}

/// The leanest 640x360 target that embedded-graphics can have: a check and a store a pixel.
pub struct PlainFrame(pub Image);

impl PlainFrame {
    pub fn new() -> Self {
        Self(Image::new(FRAME.width, FRAME.height).expect("the frame is small"))
    }
}

impl eg::OriginDimensions for PlainFrame {
    fn size(&self) -> eg::Size {
        eg::Size::new(FRAME.width, FRAME.height)
    }
}

impl DrawTarget for PlainFrame {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        let frame = self.0.pixels_mut();
        for Pixel(point, color) in pixels {
            let (x, y) = (point.x as u32, point.y as u32);
            if x < FRAME.width && y < FRAME.height {
                frame[(y * FRAME.width + x) as usize] = 0xff00_0000 | color.into_storage();
            }
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: Rgb888) -> Result<(), Infallible> {
        let area = Rect::from(*area).intersection(FRAME.into());
        for y in area.rows().filter(|_| !area.is_empty()) {
            let start = y as usize * FRAME.width as usize + area.x as usize;
            self.0.pixels_mut()[start..][..area.width as usize].fill(0xff00_0000 | color.into_storage());
        }
        Ok(())
    }
}
