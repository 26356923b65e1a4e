//! The job for a small texture that is turned.
//!
//! Its rows are only a few vectors long, so finding their exact ends would cost as much as drawing
//! them. Instead it is drawn in upright strips, each a vector wide and about as high as the texture's
//! [outline](Outline) is there, and lanes that miss the texture come out transparent.

use core::mem::MaybeUninit;
use core::ops::Range;

use fearless_simd::prelude::*;

#[cfg(target_arch = "x86_64")]
use super::blocks::{Blocks, Taps};
use super::brush::Brush;
use super::lanes::{self, Pixels, WIDEST_VECTOR, width};
use super::mapping::ONE;
use super::outline::Outline;
use super::pipeline::{Job, draw_vector};
use super::scattered::{self, LISTED, Samples};
use super::{Alpha, Blend, Ink, Mapping, Sampling, Target, Texture};
use crate::{Point, Rect, Size};

/// With these, a vector that starts on the texture ends before its 8-bit positions wrap round to it.
const LARGEST_SIDE: u32 = 126;
const LARGEST_STEP: i64 = 4 * ONE;

/// A texture, and where the target's pixels sample it.
pub(crate) struct Stamp<'a> {
    texture: &'a Texture,
    mapping: Mapping,
    sampling: Sampling,
    outline: Outline,
    /// Holds every pixel that the texture touches. The target is no narrower than its strips.
    rect: Rect,
}

impl<'a> Stamp<'a> {
    /// `mapping` leads into the texture's ink. `None` if another job has to, or should, draw it.
    #[inline]
    pub fn new(
        target: &Target,
        texture: &'a Texture,
        mapping: Mapping,
        sampling: Sampling,
        blend: Blend,
    ) -> Option<Self> {
        let (Mapping { u, v }, size) = (mapping, texture.ink().size());
        let longest_step = (u.right.abs() + v.right.abs()).max(u.down.abs() + v.down.abs());
        let is_small = size.width.max(size.height) <= LARGEST_SIDE
            && (ONE / 2..=LARGEST_STEP).contains(&longest_step)
            && u.right.abs() + v.right.abs() >= ONE / 4;
        let is_zoom = mapping.stretches_rows() && sampling == Sampling::Nearest;
        if !is_small || is_zoom || blend == Blend::Copy || size.is_empty() {
            return None;
        }
        let outline = Outline::new(texture, sampling);
        let rect = outline.bounds(mapping)?.intersection(target.size().into());
        let has_room = rect.width.next_multiple_of(WIDEST_VECTOR as u32) <= target.size().width;
        has_room.then_some(Self { texture, mapping, sampling, outline, rect })
    }

    pub fn draw(self, target: &mut Target, ink: &Ink) {
        if self.rect.is_empty() {
            return;
        }
        let least_alpha = if self.sampling == Sampling::Smooth { Alpha::Translucent } else { Alpha::Cutout };
        let ink = Ink { alpha: ink.alpha.max(least_alpha), ..*ink };
        #[cfg(target_arch = "x86_64")]
        if const { super::SPECIALIZES }
            && let Some(blocks) = self.as_blocks(target, &ink)
        {
            return blocks.simd.vectorize(
                #[inline(always)]
                || {
                    self.for_each_strip(
                        blocks.simd,
                        target.size(),
                        #[inline(always)]
                        |x, rows| blocks.draw_strip(target, x, rows),
                    )
                },
            );
        }
        ink.draw(target, &self);
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn as_blocks(&self, target: &Target, ink: &Ink<'a>) -> Option<Blocks<'a>> {
        let (mapping, taps) = match self.sampling {
            Sampling::Nearest => (self.mapping, Taps::Nearest),
            Sampling::Smooth => (self.mapping.to_first_tap(), Taps::Fading),
        };
        Blocks::new(target, self.texture.padded_grid(), mapping, taps, ink)
    }

    /// Calls `draw` with the first column and the rows of each strip.
    #[inline(always)]
    fn for_each_strip<S: Simd>(&self, simd: S, target: Size, mut draw: impl FnMut(i32, Range<i32>)) {
        let lanes = width::<S>() as i32;
        let strips = self.rect.width.div_ceil(lanes as u32) as i32;
        let left = self.rect.x.min(target.width as i32 - strips * lanes);
        for first in (0..strips).step_by(width::<S>()) {
            let rect = Rect { x: left + first * lanes, ..self.rect };
            let [tops, bottoms] = self.outline.rows_of_strips(simd, self.mapping, rect);
            for strip in 0..lanes.min(strips - first) {
                draw(rect.x + strip * lanes, tops[strip as usize]..bottoms[strip as usize]);
            }
        }
    }

    /// Hands `draw` the samples of all the strips, a list at a time.
    #[inline(never)]
    fn list<S: Simd>(&self, simd: S, target: &mut Target, draw: &mut dyn FnMut(&mut [Samples<S>])) {
        let (pixels, size, stride, finder) =
            (target.as_mut_ptr(), target.size(), target.grid().stride(), self.finder());
        let Mapping { u, v } = match self.sampling {
            Sampling::Nearest => self.mapping,
            Sampling::Smooth => self.mapping.to_first_tap().within(Point::new(-1, -1)),
        };
        simd.vectorize(
            #[inline(always)]
            move || {
                let (mut list, mut length) = ([const { MaybeUninit::<Samples<S>>::uninit() }; LISTED], 0);
                self.for_each_strip(
                    simd,
                    size,
                    #[inline(always)]
                    |x, Range { start: mut y, end: bottom }| {
                        let mut us = lanes::ramp(simd) * u.right as i32 + u.at(x, y) as i32;
                        let mut vs = lanes::ramp(simd) * v.right as i32 + v.at(x, y) as i32;
                        let mut to = pixels.wrapping_add(y as usize * stride + x as usize);
                        while y < bottom {
                            let count = ((bottom - y) as usize).min(LISTED - length);
                            for slot in &mut list[length..length + count] {
                                lanes::prefetch(to);
                                slot.write(finder.samples(us, vs, to));
                                (us, vs, to) = (us + u.down as i32, vs + v.down as i32, to.wrapping_add(stride));
                            }
                            (y, length) = (y + count as i32, length + count);
                            if length == LISTED {
                                // SAFETY: all have been written.
                                draw(unsafe { list[..core::mem::take(&mut length)].assume_init_mut() });
                            }
                        }
                    },
                );
                // SAFETY: that many have been written.
                draw(unsafe { list[..length].assume_init_mut() });
            },
        );
    }

    #[inline(always)]
    fn finder(&self) -> Finder {
        let (size, stride) = (self.texture.ink().size(), self.texture.stride() as u32);
        let apron = u32::from(self.sampling == Sampling::Smooth);
        let before = apron * (stride + 1);
        Finder {
            origin: self.texture.first_pixel().wrapping_sub(before as usize),
            stride,
            last: (size.height - 1 + apron) << 16 | (size.width - 1 + apron),
            outside: before + size.height * stride,
            is_tight: size.width == stride,
        }
    }
}

impl Job for &Stamp<'_> {
    #[inline(always)]
    fn run<S: Simd, B: Brush>(self, simd: S, target: &mut Target, brush: B) {
        if const { B::REPLACES } {
            unreachable!("a stamp draws transparent pixels round its texture");
        }
        let (finder, sampling) = (self.finder(), self.sampling);
        // SAFETY: the samples were found in this texture, for vectors inside the target.
        self.list(simd, target, &mut |list| unsafe {
            if const { B::IS_CUTOUT } {
                return scattered::draw::<S, false>(finder.origin, 0, None, list, brush);
            }
            finder.read(simd, sampling, list);
            simd.vectorize(
                #[inline(always)]
                move || {
                    list.iter().for_each(
                        #[inline(always)]
                        |read| draw_vector(simd, read.to, read.values, brush),
                    )
                },
            );
        });
    }
}

/// Finds a texture's pixels. A smooth sample's positions are those of its last tap.
#[derive(Clone, Copy)]
struct Finder {
    origin: *const u32,
    stride: u32,
    /// The last column and the last row with anything to sample, in the halves.
    last: u32,
    /// The index of transparent taps after the texture.
    outside: u32,
    /// Whether no transparent column parts a row from the next.
    is_tight: bool,
}

impl Finder {
    #[inline(always)]
    fn samples<S: Simd>(self, u: S::i32s, v: S::i32s, to: *mut u32) -> Samples<S> {
        let simd = u.token();
        let positions = Samples::<S>::narrow(u, v);
        let whole: S::i16s = (positions.bitcast::<S::u16s>() >> 8).bitcast();
        // A position before the texture has wrapped round to one after it.
        let is_outside = whole.simd_gt(Pixels::<S>::splat(simd, self.last).bitcast::<S::i16s>()).to_vector();
        let index = lanes::dot_halves::<S>(whole, [1, self.stride as i16]).bitcast::<Pixels<S>>()
            | is_outside.bitcast::<Pixels<S>>();
        Samples { index: index.min(self.outside).bitcast(), values: positions, to }
    }

    /// Puts each vector's pixels in place of its positions. Blending them in the same loop would be slower.
    ///
    /// # Safety
    /// The samples must be this finder's.
    #[inline(never)]
    unsafe fn read<S: Simd>(self, simd: S, sampling: Sampling, list: &mut [Samples<S>]) {
        simd.vectorize(
            #[inline(always)]
            move || {
                for samples in list {
                    // SAFETY: the caller's promise.
                    samples.values = unsafe {
                        match sampling {
                            Sampling::Nearest => lanes::gather_stored::<S>(self.origin, &samples.index),
                            Sampling::Smooth => self.smooth(samples),
                        }
                    };
                }
            },
        );
    }

    /// # Safety
    /// `samples` must be this finder's, for smooth sampling.
    #[cfg_attr(not(unoptimized), inline(always))]
    unsafe fn smooth<S: Simd>(self, samples: &Samples<S>) -> Pixels<S> {
        // SAFETY: the texture's margins hold the taps that are not in it.
        let mut taps = unsafe { lanes::gather_squares::<S>(self.origin, self.stride as isize, &samples.index) };
        if self.is_tight {
            let column = samples.values & 0xff00;
            let left = !column.simd_eq(0).to_vector().bitcast::<Pixels<S>>();
            let right = !column.simd_eq(self.stride << 8).to_vector().bitcast::<Pixels<S>>();
            taps = [[taps[0][0] & left, taps[0][1] & right], [taps[1][0] & left, taps[1][1] & right]];
        }
        samples.mix(taps)
    }
}
