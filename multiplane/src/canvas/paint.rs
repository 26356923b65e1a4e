//! The options of one drawing call.

use super::{Alpha, Blend, ColorTransform, Sampling};
use crate::kernel::{Ink, Tint};
use crate::{Color, Flip};

/// How a picture is drawn. Start from one option, and add others with the `with_` methods.
///
/// ```
/// use multiplane::{Blend, Color, Paint};
///
/// let ghost = Paint::tint(Color::CYAN).with_opacity(0.5).with_blend(Blend::Add);
/// assert_eq!(ghost.tint, Color::CYAN.with_alpha(128));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    /// Mirrors the picture within its own box, before any transform.
    pub flip: Flip,
    /// `None` leaves the choice to the [sprite](crate::Sprite::with_sampling), or else is nearest.
    pub sampling: Option<Sampling>,
    /// Changes the colours, before the tint.
    pub color_transform: Option<ColorTransform>,
    /// Multiplies the colours. Its alpha is the opacity.
    pub tint: Color,
    /// How the result meets the canvas.
    pub blend: Blend,
}

impl Paint {
    /// The picture as it is, over the canvas.
    pub const DEFAULT: Self =
        Self { flip: Flip::NONE, sampling: None, color_transform: None, tint: Color::WHITE, blend: Blend::Over };
    /// The default with smooth sampling.
    pub const SMOOTH: Self = Self::DEFAULT.with_sampling(Sampling::Smooth);

    /// The default with a tint.
    pub const fn tint(tint: Color) -> Self {
        Self::DEFAULT.with_tint(tint)
    }

    /// The default with an opacity from 0 to 1.
    pub const fn opacity(opacity: f64) -> Self {
        Self::DEFAULT.with_opacity(opacity)
    }

    /// The default with a blend mode.
    pub const fn blend(blend: Blend) -> Self {
        Self::DEFAULT.with_blend(blend)
    }

    /// The default with a flip.
    pub const fn flip(flip: Flip) -> Self {
        Self::DEFAULT.with_flip(flip)
    }

    /// Multiplies the tint so far by `tint`.
    #[must_use]
    pub const fn with_tint(self, tint: Color) -> Self {
        Self { tint: self.tint.tinted(tint), ..self }
    }

    /// Multiplies the opacity so far by `opacity`, from 0 to 1.
    #[must_use]
    pub const fn with_opacity(self, opacity: f64) -> Self {
        Self { tint: self.tint.faded(opacity), ..self }
    }

    /// Sets the blend mode.
    #[must_use]
    pub const fn with_blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// Sets the flip.
    #[must_use]
    pub const fn with_flip(self, flip: Flip) -> Self {
        Self { flip, ..self }
    }

    /// Sets the sampling.
    #[must_use]
    pub const fn with_sampling(self, sampling: Sampling) -> Self {
        Self { sampling: Some(sampling), ..self }
    }

    /// Sets the colour transform.
    #[must_use]
    pub const fn with_color_transform(self, color_transform: ColorTransform) -> Self {
        Self { color_transform: Some(color_transform), ..self }
    }

    /// Whether pixels go over the canvas with their own colours.
    #[inline]
    pub(crate) fn is_plain_over(&self) -> bool {
        self.blend == Blend::Over && self.keeps_color()
    }

    #[inline]
    pub(super) fn keeps_color(&self) -> bool {
        self.tint == Color::WHITE && self.color_transform.is_none()
    }

    #[inline]
    pub(super) fn ink(&self, alpha: Alpha) -> Ink<'_> {
        Ink {
            color_transform: self.color_transform.as_ref(),
            tint: if self.tint == Color::WHITE { Tint::WHITE } else { Tint::new(self.tint) },
            ..Ink::plain(alpha, self.blend)
        }
    }
}

impl Default for Paint {
    fn default() -> Self {
        Self::DEFAULT
    }
}
