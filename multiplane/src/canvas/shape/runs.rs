//! Paints the pixels of a shape as they are found.

use core::ops::Range;

use super::Fill;
use crate::kernel::filter::put_runs;
use crate::{Blend, Canvas, Paint, Plane, Rect, SimdLevel, Transform, kernel};

/// Takes the runs and rectangles that make up a shape, clips them and paints them.
pub(super) struct Runs<'a, 'c> {
    pub clip: Rect,
    canvas: &'a mut Canvas<'c>,
    ink: Ink<'a>,
}

/// A [`Fill`], made ready once for all the runs.
enum Ink<'a> {
    Opaque(u32),
    Blended(u32, Blend),
    Picture { plane: &'a dyn Plane, place: Transform, paint: &'a Paint },
}

impl<'a, 'c> Runs<'a, 'c> {
    /// `transform` is the shape's.
    #[inline]
    pub fn new(canvas: &'a mut Canvas<'c>, fill: &'a Fill, transform: &Transform) -> Self {
        let ink = match *fill {
            Fill::Solid(color, Blend::Over) if color.a == 255 => Ink::Opaque(color.to_pixel()),
            Fill::Solid(color, blend) => Ink::Blended(color.to_pixel(), blend),
            Fill::Picture { plane, place, ref paint } => Ink::Picture { plane, place: *transform * place, paint },
        };
        Self { clip: canvas.clip_rect(), canvas, ink }
    }

    pub fn level(&self) -> SimdLevel {
        self.canvas.simd()
    }

    /// Adds a run in each of the clip's rows from `first` on.
    pub fn add_rows(&mut self, mut first: i32, rows: &[Range<i32>]) {
        if let Ink::Opaque(pixel) = self.ink {
            return put_runs(&mut self.canvas.target, self.canvas.corner, first, rows, pixel);
        }
        for alike in rows.chunk_by(|above, below| above == below) {
            let top = first;
            first += alike.len() as i32;
            self.add(Rect::spanning(alike[0].clone(), top..first));
        }
    }

    /// `y` is one of the clip's rows.
    #[inline]
    pub fn add_run(&mut self, y: i32, columns: Range<i32>) {
        self.add_rows(y, &[columns]);
    }

    pub fn add(&mut self, rect: Rect) {
        let rect = rect.intersection(self.clip);
        let on_target = Rect::at(rect.corner() - self.clip.corner(), rect.size());
        match self.ink {
            _ if rect.is_empty() => {}
            Ink::Opaque(pixel) => kernel::fill(&mut self.canvas.target, on_target, pixel, Blend::Over),
            Ink::Blended(pixel, blend) => kernel::fill(&mut self.canvas.target, on_target, pixel, blend),
            Ink::Picture { plane, place, paint } => self.canvas.clip(rect).draw_plane(plane, place, *paint),
        }
    }

    /// Adds `outer` but for `inner`, which is inside it.
    pub fn add_frame(&mut self, outer: Rect, inner: Rect) {
        if inner.is_empty() {
            return self.add(outer);
        }
        self.add(Rect::spanning(outer.columns(), outer.y..inner.y));
        self.add(Rect::spanning(outer.x..inner.x, inner.rows()));
        self.add(Rect::spanning(inner.right()..outer.right(), inner.rows()));
        self.add(Rect::spanning(outer.columns(), inner.bottom()..outer.bottom()));
    }
}
