//! Where a frame goes in a window, and which of its pixels is under the mouse.

use crate::{Canvas, Color, ImageView, Paint, Rect, Size, Transform, Vec2};

/// How a frame is fitted to a window. It keeps its shape, and stays in the middle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scaling {
    /// The largest whole multiple that fits, so that all pixels are equally large. In a window
    /// smaller than the frame, as `Fit`.
    #[default]
    Integer,
    /// As large as fits.
    Fit,
    /// Large enough to cover the window, cutting off what sticks out.
    Fill,
    /// An `App`'s frame takes the window's size, in pixels of the display's
    /// scale rounded to a whole number. This suits tools.
    Resize,
}

impl Scaling {
    /// Where a frame goes in a window of so many physical pixels.
    pub fn place(self, frame: impl Into<Size>, window: impl Into<Size>) -> Placement {
        let (frame, window) = (frame.into(), window.into());
        if frame.is_empty() || window.is_empty() {
            return Placement { frame, rect: Rect::new(0, 0, 0, 0) };
        }
        let ratios = Vec2::from(window) / Vec2::from(frame);
        let (fit, fill) = (ratios.x.min(ratios.y), ratios.x.max(ratios.y));
        let scale = match self {
            Self::Integer | Self::Resize if fit >= 1.0 => fit.floor(),
            Self::Fill => fill,
            _ => fit,
        };
        let size = (Vec2::from(frame) * scale).snapped().max(Vec2::ONE);
        let corner = ((Vec2::from(window) - size) * 0.5).pixel();
        Placement { frame, rect: Rect::at(corner, Size::new(size.x as u32, size.y as u32)) }
    }
}

/// A frame's place in a window, also for a window of your own.
///
/// ```
/// use multiplane::screen::Scaling;
/// use multiplane::{Point, Rect};
///
/// let placement = Scaling::Integer.place((320, 180), (700, 400));
/// assert_eq!(placement.rect(), Rect::new(30, 20, 640, 360));
/// assert_eq!(placement.to_frame((33, 21)).pixel(), Point::new(1, 0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    frame: Size,
    rect: Rect,
}

impl Placement {
    /// The window's pixels that the frame covers.
    pub fn rect(self) -> Rect {
        self.rect
    }

    /// What the window's pixel at `position` shows of the frame. On the border, that is outside the frame.
    pub fn to_frame(self, position: impl Into<Vec2>) -> Vec2 {
        let center = position.into().map(|coordinate| coordinate.floor() + 0.5);
        self.transform().inverse().map_or(Vec2::splat(-1.0), |inverse| inverse.apply(center))
    }

    /// Covers the window with the frame, over black, and a black border.
    pub fn draw(self, window: &mut Canvas, frame: ImageView) {
        let (rect, all) = (self.rect, window.clip_rect());
        let is_shrunk = rect.width < self.frame.width || rect.height < self.frame.height;
        if is_shrunk || rect.is_empty() {
            window.clear(Color::BLACK);
        } else {
            window.fill_rect(Rect::spanning(all.columns(), all.y..rect.y), Color::BLACK);
            window.fill_rect(Rect::spanning(all.columns(), rect.bottom()..all.bottom()), Color::BLACK);
            window.fill_rect(Rect::spanning(all.x..rect.x, rect.rows()), Color::BLACK);
            window.fill_rect(Rect::spanning(rect.right()..all.right(), rect.rows()), Color::BLACK);
        }
        window.draw(frame.opaque(), self.transform(), if is_shrunk { Paint::SMOOTH } else { Paint::DEFAULT });
    }

    fn transform(self) -> Transform {
        // A hair to the left and up, so that no pixel's centre falls exactly between two of the frame's,
        // where drawing and the mouse might round apart.
        const HAIR: f64 = 1.0 / 65536.0;
        let scale = Vec2::from(self.rect.size()) / Vec2::from(self.frame);
        let hair = scale.map(|scale| if scale.fract() == 0.0 { 0.0 } else { HAIR });
        Transform::translate(Vec2::from(self.rect.corner()) - hair) * Transform::stretch(scale.x, scale.y)
    }
}
