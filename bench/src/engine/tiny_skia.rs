//! tiny-skia. It takes our `B G R A` bytes for `R G B A`, which changes none of the work.

use multiplane::{Color, Image, Point, Size, Transform};
use tiny_skia::{BlendMode, FilterQuality, IntSize, Pixmap, PixmapPaint};

use super::Rival;
use super::replay::{Surface, Usage, if_plain, image_of_bytes};
use crate::buffer::Buffer;

pub const RIVAL: Rival = Rival::new("tiny-skia", if_plain::<TinySkia>);

struct TinySkia {
    pixmap: Pixmap,
    paint: PixmapPaint,
}

impl Surface for TinySkia {
    type Way = ();

    fn new((): (), pixels: Buffer, usage: &Usage) -> Self {
        let bytes = bytemuck::cast_slice(pixels.to_image().pixels()).to_vec();
        let pixmap =
            IntSize::from_wh(pixels.size.width, pixels.size.height).and_then(|size| Pixmap::from_vec(bytes, size));
        let paint = PixmapPaint {
            opacity: 1.0,
            blend_mode: if usage.opaque { BlendMode::Source } else { BlendMode::SourceOver },
            quality: if usage.is_smooth() { FilterQuality::Bilinear } else { FilterQuality::Nearest },
        };
        Self { pixmap: pixmap.expect("no picture is empty"), paint }
    }

    fn clear(&mut self, Color { r, g, b, a }: Color) {
        self.pixmap.fill(tiny_skia::Color::from_rgba8(b, g, r, a));
    }

    fn blit(&mut self, source: &Self, at: Point) {
        self.pixmap.draw_pixmap(at.x, at.y, source.pixmap.as_ref(), &source.paint, Default::default(), None);
    }

    fn draw(&mut self, source: &Self, Transform { x_axis, y_axis, offset }: Transform) {
        let [sx, ky, kx, sy, tx, ty] = [x_axis.x, x_axis.y, y_axis.x, y_axis.y, offset.x, offset.y].map(|it| it as f32);
        let place = tiny_skia::Transform::from_row(sx, ky, kx, sy, tx, ty);
        self.pixmap.draw_pixmap(0, 0, source.pixmap.as_ref(), &source.paint, place, None);
    }

    fn picture(&self) -> Image {
        image_of_bytes(self.pixmap.data(), Size::new(self.pixmap.width(), self.pixmap.height()))
    }
}
