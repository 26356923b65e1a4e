//! The job for a source that is scaled or turned.
//!
//! Samples that replace or leave the target's pixels go straight there. Others go to a buffer, from which they
//! are blitted. Two short loops are faster than one long one, and no sampler is compiled for each brush.

use core::mem::MaybeUninit;

use super::aligned::{Rows, draw_rows};
#[cfg(target_arch = "x86_64")]
use super::blocks::{Blocks, Taps};
use super::sampler::{Line, Mode, Sampler};
use super::spans::{Span, Spans};
use super::zoom::Zoom;
use super::{Grid, Ink, Mapping, SPECIALIZES, Sampling, Target};
use crate::{Rect, Size};

/// The pixels that are sampled before any is blitted.
const BUFFERED: usize = if cfg!(feature = "std") { 4096 } else { 128 };
const MOST_PIECES: usize = BUFFERED / 64;

/// Draws the target's pixels whose samples lie wholly inside `source`. With smooth sampling,
/// `mapping` leads [to the first tap](Mapping::to_first_tap).
pub(crate) fn sample(target: &mut Target, source: Grid, mapping: Mapping, sampling: Sampling, ink: &Ink) {
    if const { SPECIALIZES } && sampling == Sampling::Nearest {
        if let Some(enlarged) = Zoom::<false>::new(target, source, mapping) {
            return ink.draw(target, enlarged);
        } else if let Some(shrunk) = Zoom::<true>::new(target, source, mapping) {
            return ink.draw(target, shrunk);
        }
    }
    #[cfg(target_arch = "x86_64")]
    if const { SPECIALIZES }
        && !mapping.stretches_rows()
        && let taps = if sampling == Sampling::Smooth { Taps::Smooth } else { Taps::Nearest }
        && let Some(blocks) = Blocks::new(target, source, mapping, taps, ink)
    {
        return blocks.draw(target);
    }
    let (size, apron) = (source.size(), u32::from(sampling == Sampling::Smooth));
    let inside = Size::new(size.width.saturating_sub(apron), size.height.saturating_sub(apron));
    let mode = match sampling {
        Sampling::Smooth => Mode::Smooth,
        Sampling::Nearest if ink.is_plain_cutout() => Mode::NearestCutout,
        Sampling::Nearest => Mode::Nearest,
    };
    let (spans, mut sampler) =
        (mapping.spans(inside, target.size()), Sampler::new(target.level, source, mapping, mode));
    if ink.copies() || matches!(mode, Mode::NearestCutout) {
        let (pixels, stride) = (target.as_mut_ptr(), target.grid().stride());
        for span in spans {
            let to = pixels.wrapping_add(span.y as usize * stride + span.x as usize);
            // SAFETY: a span is inside the target, and all its taps are inside the source.
            unsafe { sampler.push(Line::new(mapping, span, to, to.wrapping_add(2 * stride))) };
        }
        sampler.finish();
    } else {
        draw_buffered(target, spans, &mut sampler, mapping, ink);
    }
}

/// A rectangle of the target, and where its samples start in the buffer.
#[derive(Clone, Copy)]
struct Piece {
    rect: Rect,
    first: *const u32,
}

/// The room in the buffer for a row of samples.
fn room_for(length: usize) -> usize {
    length.next_multiple_of(8)
}

#[repr(align(64))]
struct Buffer([MaybeUninit<u32>; BUFFERED]);

/// All the taps of `spans` are inside the sampler's source.
#[inline(never)]
fn draw_buffered(target: &mut Target, spans: Spans, sampler: &mut Sampler, mapping: Mapping, ink: &Ink) {
    let mut buffer = Buffer([const { MaybeUninit::uninit() }; _]);
    let (buffer, stride) = (buffer.0.as_mut_ptr().cast::<u32>(), target.grid().stride());
    let mut pieces = [Piece { rect: Rect::default(), first: buffer }; MOST_PIECES];
    let flush = |target: &mut Target, sampler: &mut Sampler, pieces: &[Piece]| {
        sampler.finish();
        for &Piece { rect, first } in pieces {
            // SAFETY: the rectangle is made of spans, and their pixels have just been sampled.
            draw_rows(target, unsafe { Rows::new(rect, first, room_for(rect.width as usize) as isize) }, ink);
        }
    };
    let (mut used, mut count) = (0, 0);
    for mut rest in spans {
        while rest.length > 0 {
            let span = Span { length: rest.length.min(BUFFERED), ..rest };
            (rest.x, rest.length) = (rest.x + span.length as i32, rest.length - span.length);
            let room = room_for(span.length);
            if used + room > BUFFERED || count == MOST_PIECES {
                flush(target, sampler, &pieces[..count]);
                (used, count) = (0, 0);
            }
            let to = buffer.wrapping_add(used);
            let under = target.as_mut_ptr().wrapping_add(span.y as usize * stride + span.x as usize);
            // SAFETY: the buffer has room for the span.
            unsafe { sampler.push(Line::new(mapping, span, to, under)) };
            used += room;
            let rect = Rect::new(span.x, span.y, span.length as u32, 1);
            match pieces[..count].last_mut().map(|last| &mut last.rect) {
                Some(last) if (last.x, last.bottom(), last.width) == (rect.x, rect.y, rect.width) => last.height += 1,
                _ => (pieces[count], count) = (Piece { rect, first: to }, count + 1),
            }
        }
    }
    flush(target, sampler, &pieces[..count]);
}
