//! Sampling with a load for each sample, which works at any scale and angle.
//!
//! The samples are listed first and then read, because the CPU cannot look far enough ahead in one
//! loop that does both.

use core::mem::MaybeUninit;

use fearless_simd::prelude::*;

use super::brush::Brush;
use super::lanes::{self, Pixels, WIDEST_VECTOR, width};
use super::mapping::{FRACTION_BITS, ONE};
use super::pipeline::draw_vector;
use super::sampler::{Course, Line, Position, bilinear};

/// The vectors that are listed at a time.
pub(super) const LISTED: usize = if cfg!(feature = "std") { 160 } else { 16 };

/// A vector's samples, and where they go.
pub(super) struct Samples<S: Simd> {
    /// Of each lane's first tap.
    pub index: S::i32s,
    /// The position across in the low half of a lane and the one down in the high half, with 8 bits after the point.
    /// A list that is read and blended in separate passes has the pixels here between them.
    pub values: Pixels<S>,
    pub to: *mut u32,
}

impl<S: Simd> Samples<S> {
    #[inline(always)]
    pub fn narrow(u: S::i32s, v: S::i32s) -> Pixels<S> {
        (u.bitcast::<Pixels<S>>() >> 16) | (v.bitcast::<Pixels<S>>() & 0xffff_0000)
    }

    #[inline(always)]
    pub fn mix(&self, taps: [[Pixels<S>; 2]; 2]) -> Pixels<S> {
        bilinear::<S>(taps, (self.values << 16).bitcast(), self.values.bitcast())
    }
}

/// A position in each lane, as the index of its pixel and the fractions beyond that.
#[derive(Clone, Copy)]
struct Places<S: Simd> {
    index: S::i32s,
    u: S::i32s,
    v: S::i32s,
}

impl<S: Simd> Places<S> {
    const FRACTION: i32 = ONE as i32 - 1;

    #[inline(always)]
    fn from_fn(simd: S, stride: usize, position: impl Fn(usize) -> Position) -> Self {
        Self {
            index: S::i32s::from_fn(simd, |lane| position(lane).index(stride) as i32),
            u: S::i32s::from_fn(simd, |lane| position(lane).u as i32) & Self::FRACTION,
            v: S::i32s::from_fn(simd, |lane| position(lane).v as i32) & Self::FRACTION,
        }
    }

    #[inline(always)]
    fn plus(self, other: Self, stride: usize) -> Self {
        let (u, v) = (self.u + other.u, self.v + other.v);
        let carried = (u >> FRACTION_BITS) + (v.simd_gt(Self::FRACTION).to_vector() & stride as i32);
        Self { index: self.index + other.index + carried, u: u & Self::FRACTION, v: v & Self::FRACTION }
    }

    #[inline(always)]
    fn samples(self, to: *mut u32) -> Samples<S> {
        Samples { index: self.index, values: Samples::<S>::narrow(self.u, self.v), to }
    }
}

/// # Safety
/// As for [`Sampler::push`](super::sampler::Sampler::push).
#[inline(never)]
pub(super) unsafe fn read<S: Simd, const SMOOTH: bool>(simd: S, course: &Course, lines: &[Line], brush: impl Brush) {
    let (step, stride, lanes) = (course.step, course.source.stride(), width::<S>());
    let source = course.source.buffer().as_ptr();
    simd.vectorize(
        #[inline(always)]
        move || {
            let leads = Places::from_fn(simd, stride, |lane| Position::ZERO.after(lane, step));
            let advance = Places::from_fn(simd, stride, |_| Position::ZERO.after(lanes, step));
            let vector_at = {
                #[inline(always)]
                |first: Position| leads.plus(Places::from_fn(simd, stride, |_| first), stride)
            };
            let (mut list, mut listed) = ([const { MaybeUninit::<Samples<S>>::uninit() }; LISTED], 0);
            // SAFETY: each vector that is listed is within a line, and the list is read as far as it is written.
            unsafe {
                for &Line { start, length, to, needed } in lines {
                    let mut places = vector_at(start);
                    let Some(last) = length.checked_sub(lanes) else {
                        // Lanes past the end read the first pixel, which has all its taps if any has.
                        places.index &= lanes::first_lanes(simd, length).bitcast::<S::i32s>();
                        let mut pixels = [MaybeUninit::new(0); WIDEST_VECTOR];
                        let to = to.cast::<MaybeUninit<u32>>();
                        to.copy_to_nonoverlapping(pixels.as_mut_ptr(), length);
                        draw::<S, SMOOTH>(
                            source,
                            stride,
                            course.ahead,
                            &[places.samples(pixels.as_mut_ptr().cast())],
                            brush,
                        );
                        to.copy_from_nonoverlapping(pixels.as_ptr(), length);
                        continue;
                    };
                    let mut x = 0;
                    while x < length {
                        // There is always room for the last vector, which may overlap the one before.
                        let count = (last - x).div_ceil(lanes).min(LISTED - 1 - listed);
                        for slot in &mut list[listed..listed + count] {
                            lanes::prefetch(needed.wrapping_add(x));
                            slot.write(places.samples(to.add(x)));
                            (places, x) = (places.plus(advance, stride), x + lanes);
                        }
                        listed += count;
                        if x >= last {
                            list[listed].write(vector_at(start.after(last, step)).samples(to.add(last)));
                            (listed, x) = (listed + 1, length);
                        }
                        if listed >= LISTED - 1 {
                            draw::<S, SMOOTH>(
                                source,
                                stride,
                                course.ahead,
                                list[..core::mem::take(&mut listed)].assume_init_ref(),
                                brush,
                            );
                        }
                    }
                }
                draw::<S, SMOOTH>(source, stride, course.ahead, list[..listed].assume_init_ref(), brush);
            }
        },
    );
}

/// # Safety
/// Each vector must be fit for [`draw_vector`], and its taps readable in rows that are `stride` apart.
#[inline(never)]
pub(super) unsafe fn draw<S: Simd, const SMOOTH: bool>(
    source: *const u32,
    stride: usize,
    ahead: Option<isize>,
    list: &[Samples<S>],
    brush: impl Brush,
) {
    let Some(first) = list.first() else { return };
    first.index.token().vectorize(
        #[inline(always)]
        move || {
            for samples in list {
                if let Some(ahead) = ahead {
                    for lane in [0, width::<S>() / 2] {
                        let needed = source.wrapping_offset(samples.index[lane] as isize).wrapping_offset(ahead);
                        (0..=usize::from(SMOOTH)).for_each(|row| lanes::prefetch(needed.wrapping_add(row * stride)));
                    }
                }
                // SAFETY: the caller's promise.
                unsafe {
                    let pixels = if SMOOTH {
                        samples.mix(lanes::gather_squares::<S>(source, stride as isize, &samples.index))
                    } else {
                        lanes::gather_stored::<S>(source, &samples.index)
                    };
                    draw_vector(pixels.token(), samples.to, pixels, brush);
                }
            }
        },
    );
}
