//! vello_cpu. It takes our `B G R A` bytes for `R G B A`, which changes none of the work.

use std::sync::Arc;

use multiplane::{Color, Image, Point, Size, Transform};
use vello_cpu::color::AlphaColor;
use vello_cpu::kurbo::{Affine, Rect};
use vello_cpu::peniko::{ImageQuality, ImageSampler};
use vello_cpu::{ImageSource, Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit};

use super::Rival;
use super::replay::{Surface, Usage, if_plain, image_of_bytes};
use crate::buffer::Buffer;

pub const RIVAL: Rival = Rival::new("vello_cpu", if_plain::<Vello>);

struct Vello {
    pixmap: Arc<Pixmap>,
    sampler: ImageSampler,
    opaque: bool,
    /// Only a target has one.
    recording: Option<Recording>,
}

/// The drawing since the last finish.
struct Recording {
    context: RenderContext,
    resources: Resources,
    /// `None` if nothing was drawn.
    start: Option<TargetInit>,
}

impl Vello {
    fn recording(&mut self) -> &mut Recording {
        self.recording.as_mut().expect("only a target is drawn on")
    }
}

impl Surface for Vello {
    type Way = ();

    fn new((): (), pixels: Buffer, usage: &Usage) -> Self {
        let (width, height) = (pixels.size.width as u16, pixels.size.height as u16);
        let mut pixmap = Pixmap::new(width, height);
        pixmap.data_as_u8_slice_mut().copy_from_slice(bytemuck::cast_slice(pixels.to_image().pixels()));
        pixmap.set_may_have_transparency(!usage.opaque);
        let quality = if usage.is_smooth() { ImageQuality::Medium } else { ImageQuality::Low };
        let recording =
            || Recording { context: RenderContext::new(width, height), resources: Resources::new(), start: None };
        Self {
            pixmap: Arc::new(pixmap),
            sampler: ImageSampler { quality, ..ImageSampler::default() },
            opaque: usage.opaque,
            recording: usage.target.then(recording),
        }
    }

    fn clear(&mut self, Color { r, g, b, a }: Color) {
        self.recording().start = Some(TargetInit::Clear(AlphaColor::from_rgba8(b, g, r, a)));
    }

    fn blit(&mut self, source: &Self, at: Point) {
        self.draw(source, at.into());
    }

    fn draw(&mut self, source: &Self, Transform { x_axis, y_axis, offset }: Transform) {
        let Recording { context, start, .. } = self.recording();
        start.get_or_insert(TargetInit::SrcOver);
        context.set_transform(Affine::new([x_axis.x, x_axis.y, y_axis.x, y_axis.y, offset.x, offset.y]));
        context
            .set_paint(vello_cpu::Image { image: ImageSource::Pixmap(source.pixmap.clone()), sampler: source.sampler });
        context.fill_rect(&Rect::new(0.0, 0.0, source.pixmap.width().into(), source.pixmap.height().into()));
    }

    fn finish(&mut self) {
        let Some(Recording { context, resources, start }) = &mut self.recording else { return };
        let Some(target_init) = start.take() else { return };
        let pixmap = Arc::make_mut(&mut self.pixmap);
        context.flush();
        context.render_with(&mut *pixmap, resources, RasterizerSettings { target_init, ..Default::default() });
        context.reset();
        pixmap.set_may_have_transparency(!self.opaque);
    }

    fn picture(&self) -> Image {
        image_of_bytes(
            self.pixmap.data_as_u8_slice(),
            Size::new(self.pixmap.width().into(), self.pixmap.height().into()),
        )
    }
}
