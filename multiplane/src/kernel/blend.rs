//! The last stage: a source pixel meets the destination.

use fearless_simd::prelude::*;

use super::lanes::{Channels, Limit, Pixels, channel_as_float, div255, float_as_channel, times_alpha};

/// How a source pixel combines with the pixel under it.
///
/// From [`Multiply`](Self::Multiply) on, these are the separable modes of CSS and SVG.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blend {
    /// The source in front: `s + round(d * (255 - sa) / 255)`.
    #[default]
    Over,
    /// The source replaces the destination, alpha and all.
    Copy,
    /// The sum, up to 255: light and fire.
    Add,
    /// The product, which darkens: shadows.
    Multiply,
    /// The product of the complements, which lightens.
    Screen,
    /// Multiplies where the destination is dark, and screens where it is light.
    Overlay,
    /// The darker of the two.
    Darken,
    /// The lighter of the two.
    Lighten,
    /// Brightens the destination by the source.
    ColorDodge,
    /// Darkens the destination by the source.
    ColorBurn,
    /// Multiplies where the source is dark, and screens where it is light.
    HardLight,
    /// A gentler [`HardLight`](Self::HardLight).
    SoftLight,
    /// The lighter minus the darker.
    Difference,
    /// [`Difference`](Self::Difference) with less contrast.
    Exclusion,
}

impl Blend {
    /// Every mode.
    pub const ALL: [Self; 14] = [
        Self::Over,
        Self::Copy,
        Self::Add,
        Self::Multiply,
        Self::Screen,
        Self::Overlay,
        Self::Darken,
        Self::Lighten,
        Self::ColorDodge,
        Self::ColorBurn,
        Self::HardLight,
        Self::SoftLight,
        Self::Difference,
        Self::Exclusion,
    ];

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn apply<S: Simd>(self, source: Pixels<S>, under: Pixels<S>) -> Pixels<S> {
        match self {
            Self::Over => over::<S>(source, under),
            Self::Copy => source,
            Self::Add => add::<S>(source, under),
            Self::ColorDodge | Self::ColorBurn | Self::SoftLight => self.curved::<S>(source, under),
            _ => self.separable::<S>(source, under),
        }
    }

    /// `s·(1 − da) + d·(1 − sa) + sa·da·B(s/sa, d/da)` where `B` needs no division, as `s + d` less
    /// what that counts too much.
    #[inline(always)]
    fn separable<S: Simd>(self, source: Pixels<S>, under: Pixels<S>) -> Pixels<S> {
        let (s, d) = (Channels::<S>::of(source), Channels::<S>::of(under));
        let (sa, da) = (Channels::<S>::alpha_of(source).blue_red, Channels::<S>::alpha_of(under).blue_red);
        let excess = Channels::<S> {
            blue_red: div255::<S>(self.excess::<S>([s.blue_red, sa], [d.blue_red, da])),
            green_alpha: div255::<S>(self.excess::<S>([s.green_alpha, sa], [d.green_alpha, da])),
        };
        let excess = match self {
            Self::Difference | Self::Exclusion => excess.pixels() + (excess.pixels() & 0x00ff_ffff),
            _ => excess.pixels(),
        };
        // Each channel ends between 0 and 255, so the carries between them cancel.
        source + under - excess
    }

    /// In 255ths, and only half of it for the colours of a difference or an exclusion.
    #[inline(always)]
    fn excess<S: Simd>(self, [s, sa]: [S::u16s; 2], [d, da]: [S::u16s; 2]) -> S::u16s {
        match self {
            Self::Darken => (s * da).max(d * sa),
            Self::Lighten | Self::Difference => (s * da).min(d * sa),
            Self::Multiply => s * (da - d) + d * sa,
            Self::HardLight | Self::Overlay => {
                let is_dark = if self == Self::HardLight { (s + s).simd_le(sa) } else { (d + d).simd_le(da) };
                let apart = s * (da - d) + d * (sa - s);
                is_dark.select(apart, sa * da - apart)
            }
            _ => s * d,
        }
    }

    /// That formula in floating point, where `B` divides or takes a root.
    #[inline(always)]
    fn curved<S: Simd>(self, source: Pixels<S>, under: Pixels<S>) -> Pixels<S> {
        let (sa, da) = (channel_as_float::<S>(source, 24), channel_as_float::<S>(under, 24));
        let mut color = Pixels::<S>::splat(source.token(), 0);
        for shift in [0, 8, 16] {
            let (s, d) = (channel_as_float::<S>(source, shift), channel_as_float::<S>(under, shift));
            let both = self.curved_channel::<S>([s.at_most(sa), sa], [d.at_most(da), da]);
            color |= float_as_channel::<S>((s + d + (both - s * da - d * sa) * (1.0 / 255.0)).at_most(255.0), shift);
        }
        with_alpha_of::<S>(color, over::<S>(source, under))
    }

    #[inline(always)]
    fn curved_channel<S: Simd>(self, [s, sa]: [S::f32s; 2], [d, da]: [S::f32s; 2]) -> S::f32s {
        // A tiny divisor in place of 0 sends the quotient to its limit, and keeps 0 / 0 at 0.
        const TINY: f32 = 1e-9;
        match self {
            Self::ColorDodge => sa * da.at_most(d * sa / (sa - s).at_least(TINY)),
            Self::ColorBurn => sa * (da - da.at_most((da - d) * sa / s.at_least(TINY))),
            _ => {
                let (straight, strength) = (d / da.at_least(TINY), s + s - sa);
                let lifted = straight
                    .simd_le(0.25)
                    .select(((straight * 16.0 - 12.0) * straight + 4.0) * straight, straight.sqrt());
                let reach = strength.simd_le(0.0).select(straight - straight * straight, lifted - straight);
                d * sa + da * strength * reach
            }
        }
    }
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn over<S: Simd>(source: Pixels<S>, under: Pixels<S>) -> Pixels<S> {
    add::<S>(source, times_alpha::<S>(under, !source))
}

#[inline(always)]
pub(super) fn add<S: Simd>(a: Pixels<S>, b: Pixels<S>) -> Pixels<S> {
    a.to_bytes().saturating_add(b.to_bytes()).bitcast()
}

#[inline(always)]
fn with_alpha_of<S: Simd>(color: Pixels<S>, alpha: Pixels<S>) -> Pixels<S> {
    (color & 0x00ff_ffff) | (alpha & 0xff00_0000)
}
