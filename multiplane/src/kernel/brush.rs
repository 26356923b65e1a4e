//! Colour and blend as one step, and the choice of the cheapest step that gives the right bytes.

use fearless_simd::prelude::*;

use super::lanes::{self, Channels, EXACT_Q15, Pixels};
use super::pipeline::Job;
use super::{Blend, ColorTransform, SPECIALIZES, Target, Tint, blend, dispatch};

/// What is known of a picture's alpha, from most to least. The more, the faster it draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Alpha {
    /// Every pixel is opaque.
    Opaque,
    /// Every pixel is opaque or fully transparent.
    Cutout,
    /// Any alpha may occur.
    Translucent,
}

impl Alpha {
    /// The class of one pixel. That of a picture is the `max` of its pixels'.
    #[inline]
    pub const fn of(pixel: u32) -> Self {
        match pixel {
            0xff00_0000.. => Self::Opaque,
            0 => Self::Cutout,
            _ => Self::Translucent,
        }
    }
}

/// What to do with source pixels, and what is known of them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ink<'a> {
    pub alpha: Alpha,
    /// Bits to set in every source pixel: the alpha of a buffer that keeps none, and so is opaque.
    pub forced_bits: u32,
    pub color_transform: Option<&'a ColorTransform>,
    pub tint: Tint,
    pub blend: Blend,
}

impl Ink<'_> {
    #[inline]
    pub const fn plain(alpha: Alpha, blend: Blend) -> Self {
        Self { alpha, forced_bits: 0, color_transform: None, tint: Tint::WHITE, blend }
    }

    /// Whether source pixels reach the blend with their own colours.
    #[inline]
    fn keeps_color(&self) -> bool {
        self.color_transform.is_none() && self.tint == Tint::WHITE
    }

    /// Whether what was under the source has no effect.
    #[inline]
    pub(super) fn replaces(&self) -> bool {
        self.blend == Blend::Copy || (self.blend == Blend::Over && self.alpha == Alpha::Opaque && self.keeps_color())
    }

    /// Whether source pixels go on the target as they are.
    #[inline]
    pub(super) fn copies(&self) -> bool {
        self.replaces() && self.keeps_color() && self.forced_bits == 0
    }

    /// Whether each source pixel either goes on the target as it is, or leaves it.
    #[inline]
    pub(super) fn is_plain_cutout(&self) -> bool {
        self.blend == Blend::Over && self.alpha == Alpha::Cutout && self.keeps_color()
    }

    /// Runs `job` at the target's SIMD level, with the cheapest brush for this ink.
    #[inline(always)]
    pub(super) fn draw(&self, target: &mut Target, job: impl Job) {
        dispatch!(target.level, simd => self.draw_at(simd, target, job));
    }

    #[inline(always)]
    fn draw_at<S: Simd>(&self, simd: S, target: &mut Target, job: impl Job) {
        let only_tinted = self.forced_bits == 0 && self.color_transform.is_none();
        match self.blend {
            _ if self.keeps_color() && self.replaces() => {
                job.run(simd, target, ReplaceForcing { forced_bits: self.forced_bits })
            }
            _ if const { SPECIALIZES } && self.is_plain_cutout() => job.run(simd, target, Cutout),
            Blend::Over if self.keeps_color() => job.run(simd, target, Over),
            Blend::Over if const { SPECIALIZES } && only_tinted => job.run(simd, target, TintedOver(self.tint)),
            _ => job.run_rare(simd, target, AnyInk { ink: *self, opaque_target: target.opaque }),
        }
    }
}

/// Recolours source pixels and blends them with those under them.
pub(super) trait Brush: Copy {
    /// Each source pixel either replaces the one under it or leaves it, by its top bit.
    const IS_CUTOUT: bool = false;
    /// The result does not depend on the pixel under the source.
    const REPLACES: bool = false;
    /// No batch draws with it, so the target is seldom in the cache.
    const IS_UNBATCHED: bool = false;

    fn mix<S: Simd>(self, source: Pixels<S>, under: Pixels<S>) -> Pixels<S>;
}

#[derive(Clone, Copy)]
pub(super) struct Replace;

impl Brush for Replace {
    const REPLACES: bool = true;

    #[inline(always)]
    fn mix<S: Simd>(self, source: Pixels<S>, _: Pixels<S>) -> Pixels<S> {
        source
    }
}

#[derive(Clone, Copy)]
struct ReplaceForcing {
    forced_bits: u32,
}

impl Brush for ReplaceForcing {
    const REPLACES: bool = true;

    #[inline(always)]
    fn mix<S: Simd>(self, source: Pixels<S>, _: Pixels<S>) -> Pixels<S> {
        source | self.forced_bits
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cutout;

impl Brush for Cutout {
    const IS_CUTOUT: bool = true;

    #[inline(always)]
    fn mix<S: Simd>(self, source: Pixels<S>, under: Pixels<S>) -> Pixels<S> {
        lanes::cutout_over::<S>(source, under)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Over;

impl Brush for Over {
    #[inline(always)]
    fn mix<S: Simd>(self, source: Pixels<S>, under: Pixels<S>) -> Pixels<S> {
        blend::over::<S>(source, under)
    }
}

/// [`Over`] for a source of one alpha, which leaves a share of what is under it that is known beforehand.
#[derive(Clone, Copy)]
pub(super) struct EvenlyOver {
    pub alpha: u8,
}

impl Brush for EvenlyOver {
    #[inline(always)]
    fn mix<S: Simd>(self, source: Pixels<S>, under: Pixels<S>) -> Pixels<S> {
        let share = S::i16s::splat(source.token(), EXACT_Q15[usize::from(!self.alpha)] as i16);
        blend::add::<S>(source, Channels::<S>::of(under).scaled(share).pixels())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Add;

impl Brush for Add {
    const IS_UNBATCHED: bool = true;

    #[inline(always)]
    fn mix<S: Simd>(self, source: Pixels<S>, under: Pixels<S>) -> Pixels<S> {
        blend::add::<S>(source, under)
    }
}

#[derive(Clone, Copy)]
struct TintedOver(Tint);

impl Brush for TintedOver {
    #[inline(always)]
    fn mix<S: Simd>(self, source: Pixels<S>, under: Pixels<S>) -> Pixels<S> {
        blend::over::<S>(self.0.apply::<S>(source), under)
    }
}

/// The whole pipeline, behind a call for each vector, so that no job holds a copy of it.
#[derive(Clone, Copy)]
pub(super) struct AnyInk<'a> {
    ink: Ink<'a>,
    opaque_target: bool,
}

impl AnyInk<'_> {
    /// Runs `job` in a loop of its own for the blend mode, for a job too quick to afford the calls.
    #[inline(always)]
    pub fn specialize<S: Simd>(self, simd: S, target: &mut Target, job: impl Job) {
        macro_rules! a_loop_for {
            ($($mode:ident)*) => {
                match self.ink.blend {
                    $(Blend::$mode if const { SPECIALIZES } && self.ink.color_transform.is_none() => {
                        job.run(simd, target, InMode::<{ Blend::$mode as usize }>(self));
                    })*
                    _ => job.run(simd, target, self),
                }
            };
        }
        a_loop_for!(Copy Add Multiply Screen Overlay Darken Lighten ColorDodge ColorBurn HardLight SoftLight Difference Exclusion);
    }

    /// Tints and blends. The branches go the same way for every vector, so they cost little.
    #[inline(always)]
    fn finish<S: Simd>(&self, blend: Blend, mut source: Pixels<S>, mut under: Pixels<S>) -> Pixels<S> {
        if self.ink.tint != Tint::WHITE {
            source = self.ink.tint.apply::<S>(source);
        }
        if self.opaque_target && !matches!(blend, Blend::Over | Blend::Copy | Blend::Add) {
            // A transparent pixel must leave even the top byte alone: jobs are free to skip it.
            under |= !source.simd_eq(0).to_vector().bitcast::<Pixels<S>>() & 0xff00_0000;
        }
        blend.apply::<S>(source, under)
    }

    #[inline(never)]
    fn mix_apart<S: Simd>(&self, source: Pixels<S>, under: Pixels<S>) -> Pixels<S> {
        source.token().vectorize(
            #[inline(always)]
            move || {
                let source =
                    if let Some(transform) = self.ink.color_transform { transform.apply::<S>(source) } else { source };
                self.finish::<S>(self.ink.blend, source, under)
            },
        )
    }
}

impl Brush for AnyInk<'_> {
    #[inline(always)]
    fn mix<S: Simd>(self, source: Pixels<S>, under: Pixels<S>) -> Pixels<S> {
        self.mix_apart::<S>(source | self.ink.forced_bits, under)
    }
}

/// An ink with no colour transform, whose blend mode is `Blend::ALL[MODE]`.
#[derive(Clone, Copy)]
struct InMode<'a, const MODE: usize>(AnyInk<'a>);

impl<const MODE: usize> Brush for InMode<'_, MODE> {
    #[inline(always)]
    fn mix<S: Simd>(self, source: Pixels<S>, under: Pixels<S>) -> Pixels<S> {
        self.0.finish::<S>(const { Blend::ALL[MODE] }, source | self.0.ink.forced_bits, under)
    }
}
