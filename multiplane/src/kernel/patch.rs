//! The fastest blit: a rectangle of a texture that is already clipped, with its own colours.

use core::marker::PhantomData;

use fearless_simd::prelude::*;

use super::aligned::{Block, Later};
use super::brush::{Add, Brush, Cutout, Over, Replace};
use super::texture::{GROUP, TINY};
use super::{Alpha, SPECIALIZES, SimdLevel, Target, Texture, dispatch};
use crate::Size;

/// Rows of a texture, and where on a target they go. It is small, as lists of them are long.
#[derive(Clone, Copy)]
pub(super) struct Patch<'a> {
    pub first: *const u32,
    pub shape: Shape,
    /// The index of its corner in the target's buffer.
    pub offset: u32,
    /// The target's row that its corner is in.
    pub top: u32,
    pub texture: PhantomData<&'a Texture>,
}

/// The size of a patch, and how it is drawn.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub(super) struct Shape {
    kind: Kind,
    last_column: u16,
    last_row: u16,
    stride_in_groups: u16,
}

/// The loop that draws a patch.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(2))]
struct Kind {
    mix: Mix,
    form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mix {
    Over(Alpha),
    Add,
}

/// The most common sizes have a loop of their own.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Any,
    Width8,
    Width16,
    Width24,
    Width32,
    /// So wide that the CPU does not fetch the next patch in time by itself.
    Wide,
    /// All of a [tiny](Texture::is_tiny) texture.
    Tiny,
}

impl Shape {
    /// `size` must not be empty, and `stride` must be whole groups.
    #[inline(always)]
    pub fn new(size: Size, stride: u32, alpha: Alpha) -> Self {
        // A table, as widths cannot be predicted.
        const BY_GROUPS: [Form; 6] = [Form::Any, Form::Width8, Form::Width16, Form::Width24, Form::Width32, Form::Any];
        let form = match size.width {
            TINY if size.height == TINY && stride == TINY && alpha == Alpha::Cutout => Form::Tiny,
            96.. => Form::Wide,
            width => BY_GROUPS[if width % GROUP == 0 { (width / GROUP).min(5) as usize } else { 0 }],
        };
        let (last_column, last_row) = ((size.width - 1) as u16, (size.height - 1) as u16);
        Self {
            kind: Kind { mix: Mix::Over(alpha), form },
            last_column,
            last_row,
            stride_in_groups: (stride / GROUP) as u16,
        }
    }
}

impl Patch<'_> {
    /// The same patch, to be added to the target and not drawn over it.
    #[inline]
    pub fn added(mut self) -> Self {
        self.shape.kind.mix = Mix::Add;
        self
    }

    /// # Safety
    /// As for [`draw_patches`].
    #[inline]
    pub unsafe fn draw(self, target: &mut Target) {
        if self.shape.kind != (Kind { mix: Mix::Over(Alpha::Cutout), form: Form::Tiny }) {
            // SAFETY: the caller's promise.
            return unsafe { draw_patches(target, &[self]) };
        }
        // Entering a loop over patches would take a third as long as drawing this one.
        let to = target.as_mut_ptr().wrapping_add(self.offset as usize);
        // SAFETY: the caller's promise.
        unsafe { draw_tiny(target.level.at_most_256_bits(), self.first, to, target.grid().stride()) };
    }
}

/// # Safety
/// As for [`Block::draw`].
#[inline(never)]
unsafe fn draw_tiny(level: SimdLevel, from: *const u32, to: *mut u32, stride: usize) {
    // SAFETY: the caller's promise.
    dispatch!(level, simd => unsafe {
        Block { from, step: TINY as usize, to, stride, width: TINY, height: TINY }.draw(simd, Cutout, None);
    });
}

/// Draws each patch over the target. This is the one copy of their loops.
///
/// # Safety
/// Each patch must be inside the target, and its rows inside its texture's memory.
#[inline(never)]
pub(super) unsafe fn draw_patches(target: &mut Target, mut patches: &[Patch]) {
    let surface = Surface { pixels: target.as_mut_ptr(), stride: target.grid().stride() };
    dispatch!(target.level, simd => while let Some(first) = patches.first() {
        let Kind { mix, form } = first.shape.kind;
        // SAFETY: the caller's promise.
        patches = unsafe {
            match mix {
                Mix::Over(Alpha::Cutout) if form == Form::Tiny => surface.draw_tiny(simd, patches),
                Mix::Over(Alpha::Opaque) => surface.draw_form(simd, form, patches, Replace),
                Mix::Over(Alpha::Cutout) => surface.draw_form(simd, form, patches, Cutout),
                Mix::Over(Alpha::Translucent) => surface.draw_form(simd, form, patches, Over),
                Mix::Add => surface.draw_form(simd, form, patches, Add),
            }
        };
    });
}

/// A target's buffer, in two registers. Its methods draw patches for as long as they are of the first one's
/// kind, and return the rest. Each needs the promise that was made to [`draw_patches`].
#[derive(Clone, Copy)]
struct Surface {
    pixels: *mut u32,
    stride: usize,
}

type Patches<'p, 'a> = &'p [Patch<'a>];

impl Surface {
    #[inline(always)]
    unsafe fn draw_tiny<'p, 'a, S: Simd>(self, simd: S, patches: Patches<'p, 'a>) -> Patches<'p, 'a> {
        #[cfg(target_arch = "x86_64")]
        if const { super::lanes::width::<S>() > TINY as usize }
            && let Some(narrower) = simd.level().as_avx2()
        {
            // SAFETY: the caller's promise.
            return unsafe { self.draw::<_, _, TINY, TINY, false>(narrower, patches, Cutout) };
        }
        // SAFETY: the caller's promise.
        unsafe { self.draw::<S, _, TINY, TINY, false>(simd, patches, Cutout) }
    }

    #[inline(always)]
    unsafe fn draw_form<'p, 'a, S: Simd, B: Brush>(
        self,
        simd: S,
        form: Form,
        patches: Patches<'p, 'a>,
        brush: B,
    ) -> Patches<'p, 'a> {
        // SAFETY: the caller's promise.
        unsafe {
            if const { !SPECIALIZES } {
                return self.draw::<S, _, 0, 0, false>(simd, patches, brush);
            }
            match form {
                Form::Width8 => self.draw::<S, _, 8, 0, false>(simd, patches, brush),
                Form::Width16 => self.draw::<S, _, 16, 0, false>(simd, patches, brush),
                Form::Width24 if const { !B::REPLACES } => self.draw::<S, _, 24, 0, false>(simd, patches, brush),
                Form::Width32 => self.draw::<S, _, 32, 0, false>(simd, patches, brush),
                Form::Wide if const { !B::REPLACES && !B::IS_UNBATCHED } => {
                    self.draw::<S, _, 0, 0, true>(simd, patches, brush)
                }
                _ => self.draw::<S, _, 0, 0, false>(simd, patches, brush),
            }
        }
    }

    /// `WIDTH` and `HEIGHT` are the patches', or 0. A function of its own keeps all that it needs in registers.
    #[inline(never)]
    unsafe fn draw<'p, 'a, S: Simd, B: Brush, const WIDTH: u32, const HEIGHT: u32, const PREFETCHES: bool>(
        self,
        simd: S,
        mut patches: Patches<'p, 'a>,
        brush: B,
    ) -> Patches<'p, 'a> {
        simd.vectorize(
            #[inline(always)]
            move || {
                let kind = patches[0].shape.kind;
                while let [patch, later @ ..] = patches
                    && patch.shape.kind == kind
                {
                    let Shape { last_column, last_row, stride_in_groups, .. } = patch.shape;
                    let block = Block {
                        from: patch.first,
                        step: if HEIGHT > 0 { WIDTH } else { u32::from(stride_in_groups) * GROUP } as usize,
                        to: self.pixels.wrapping_add(patch.offset as usize),
                        stride: self.stride,
                        width: if WIDTH > 0 { WIDTH } else { u32::from(last_column) + 1 },
                        height: if HEIGHT > 0 { HEIGHT } else { u32::from(last_row) + 1 },
                    };
                    let next_patch = || Later { first: later.first().unwrap_or(patch).first, step: block.step };
                    let needed = if B::IS_UNBATCHED { Some(block.rows_ahead()) } else { PREFETCHES.then(next_patch) };
                    // SAFETY: the caller's promise.
                    unsafe { block.draw(simd, brush, needed) };
                    patches = later;
                }
                patches
            },
        )
    }
}
