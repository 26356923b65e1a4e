//! Several planes at once.
//!
//! Planes that share a scale and a pixel grid are composed into one before they are sampled, so
//! each canvas pixel is fetched once for all of them, and what is hidden is not composed at all.

use super::{Alpha, Canvas, Paint, Plane, Sampling};
use crate::color::over;
use crate::kernel::{Mapping, PROBED};
use crate::{Point, Rect, Transform};

/// The most planes that are composed into one.
const DEPTH: usize = 8;

/// A plane, and how it is to be drawn.
#[derive(Clone, Copy)]
pub(crate) struct Sheet<'a> {
    pub plane: &'a dyn Plane,
    pub place: Transform,
    pub paint: Paint,
    /// Whether the plane composes translucent things over one another. Rounding then makes it
    /// matter whether it is composed alone.
    pub overlaps_itself: bool,
}

impl Canvas<'_> {
    /// Draws each sheet in turn. With nearest sampling the bytes are those of a
    /// [`draw_plane`](Self::draw_plane) of each.
    pub(crate) fn draw_sheets<'a>(&mut self, sheets: impl Iterator<Item = Sheet<'a>>) {
        let mut stack: Option<Stack> = None;
        for sheet in sheets {
            let Some((mapping, sampling)) = self.plane_mapping(sheet.place, &sheet.paint) else { continue };
            let area = mapping.source_rect(self.target.size().into());
            if !stack.as_mut().is_some_and(|stack| stack.try_push(&sheet, mapping, sampling, area))
                && let Some(full) = stack.replace(Stack::new(&sheet, mapping, sampling))
            {
                full.draw(self);
            }
        }
        if let Some(last) = stack {
            last.draw(self);
        }
    }
}

/// One of a stack's planes, whose pixel `origin` is the stack's (0, 0).
#[derive(Clone, Copy)]
struct Member<'a> {
    plane: &'a dyn Plane,
    origin: Point,
}

impl Member<'_> {
    fn alpha(&self, area: Rect) -> Alpha {
        self.plane.alpha(area.translated(self.origin))
    }
}

/// Planes that are drawn as one, with the mapping and paint of the first.
struct Stack<'a> {
    members: [Member<'a>; DEPTH],
    count: usize,
    mapping: Mapping,
    sampling: Sampling,
    paint: Paint,
}

impl<'a> Stack<'a> {
    fn new(sheet: &Sheet<'a>, mapping: Mapping, sampling: Sampling) -> Self {
        let members = [Member { plane: sheet.plane, origin: Point::ZERO }; DEPTH];
        Self { members, count: 1, mapping, sampling, paint: sheet.paint }
    }

    fn members(&self) -> &[Member<'a>] {
        &self.members[..self.count]
    }

    /// Takes `sheet`, whose pixels in `area` show, if that does not change what is drawn.
    fn try_push(&mut self, sheet: &Sheet<'a>, mapping: Mapping, sampling: Sampling, area: Rect) -> bool {
        let is_alike = self.count < DEPTH
            && sampling == self.sampling
            && self.paint.is_plain_over()
            && sheet.paint.is_plain_over();
        let Some(origin) = mapping.shift_from(self.mapping).filter(|_| is_alike) else { return false };
        // Source-over rounds, so two translucent planes do not add up to the same apart from what is under them.
        let keeps_bytes = || {
            sheet.plane.alpha(area) != Alpha::Translucent
                || (!sheet.overlaps_itself && self.alpha(area.translated(Point::ZERO - origin)) != Alpha::Translucent)
        };
        let is_taken = sampling == Sampling::Smooth || self.mapping.as_move().is_some() || keeps_bytes();
        if is_taken {
            self.members[self.count] = Member { plane: sheet.plane, origin };
            self.count += 1;
        }
        is_taken
    }

    fn draw(&self, canvas: &mut Canvas) {
        let plane = if let [only] = self.members() { only.plane } else { self };
        canvas.draw_mapped_plane(plane, self.mapping, self.sampling, &self.paint);
    }
}

impl Plane for Stack<'_> {
    fn bounds(&self) -> Rect {
        let bounds_of = |member: &Member| member.plane.bounds().translated(Point::ZERO - member.origin);
        self.members().iter().map(bounds_of).fold(Rect::default(), Rect::union)
    }

    fn compose(&self, canvas: &mut Canvas) {
        let area = canvas.clip_rect();
        let hidden = self.members()[1..]
            .iter()
            .rposition(|member| member.alpha(area) == Alpha::Opaque)
            .map_or(0, |index| index + 1);
        for Member { plane, origin } in &self.members()[hidden..] {
            plane.compose(&mut canvas.scrolled(*origin).clip(plane.bounds()));
        }
    }

    fn alpha(&self, area: Rect) -> Alpha {
        let mut worst = Alpha::Cutout;
        for member in self.members() {
            match member.alpha(area) {
                Alpha::Opaque => return Alpha::Opaque,
                alpha => worst = worst.max(alpha),
            }
        }
        worst
    }

    fn pixels(&self, points: &[Point], pixels: &mut [u32]) {
        let (moved, found) = (&mut [Point::ZERO; PROBED], &mut [[0; PROBED]; DEPTH]);
        for (points, pixels) in points.chunks(PROBED).zip(pixels.chunks_mut(PROBED)) {
            let (count, mut shown) = (points.len().min(pixels.len()), 0);
            for (Member { plane, origin }, own) in self.members().iter().rev().zip(&mut *found) {
                moved.iter_mut().zip(points).for_each(|(moved, &point)| *moved = point + *origin);
                plane.pixels(&moved[..count], own);
                shown += 1;
                if own[..count].iter().all(|&pixel| Alpha::of(pixel) == Alpha::Opaque) {
                    break;
                }
            }
            for (index, pixel) in pixels[..count].iter_mut().enumerate() {
                *pixel = found[..shown].iter().rfold(0, |under, own| over(own[index], under));
            }
        }
    }
}
