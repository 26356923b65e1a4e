//! Buffers that end at a page which faults when touched, so that a stray access ends the test.

#![allow(unsafe_code, reason = "guard pages need mmap")]

use multiplane::{Canvas, Image, ImageView, Size};

const PADDING: u32 = 0xdead_beef;

/// Which end of the buffer touches its guard page.
#[derive(Clone, Copy, Debug)]
pub enum Against {
    Start,
    End,
}

/// A picture in a guarded buffer, with padding between its rows.
pub struct Guarded {
    buffer: Buffer,
    size: Size,
    stride: usize,
}

impl Guarded {
    pub fn new(image: &Image, padding: usize, against: Against) -> Self {
        let (size, stride) = (image.size(), image.width() as usize + padding);
        let mut buffer = Buffer::new(stride * size.height as usize - padding, against);
        buffer.fill(PADDING);
        buffer
            .chunks_mut(stride)
            .zip(image.view().rows())
            .for_each(|(to, from)| to[..from.len()].copy_from_slice(from));
        Self { buffer, size, stride }
    }

    pub fn canvas(&mut self) -> Canvas<'_> {
        Canvas::with_stride(&mut self.buffer, self.size.width, self.size.height, self.stride).unwrap()
    }

    pub fn view(&self) -> ImageView<'_> {
        ImageView::with_stride(&self.buffer, self.size.width, self.size.height, self.stride).unwrap()
    }

    /// The picture, after checking that the padding is as it was.
    pub fn finish(self) -> Image {
        let mut padding = self.buffer.chunks(self.stride).flat_map(|row| &row[self.size.width as usize..]);
        assert!(padding.all(|&pixel| pixel == PADDING), "the stride's padding was written");
        self.view().to_image()
    }
}

struct Buffer {
    mapping: *mut libc::c_void,
    mapped_bytes: usize,
    pixels: *mut [u32],
}

impl Buffer {
    fn new(length: usize, against: Against) -> Self {
        /// A multiple of every system's page size.
        const PAGE: usize = 1 << 16;
        let usable = (length * 4).next_multiple_of(PAGE);
        let mapped_bytes = usable + 2 * PAGE;
        // SAFETY: a fresh private mapping, of which only the middle is made usable and handed out.
        unsafe {
            let mapping = libc::mmap(
                std::ptr::null_mut(),
                mapped_bytes,
                libc::PROT_NONE,
                libc::MAP_PRIVATE | libc::MAP_ANON,
                -1,
                0,
            );
            assert_eq!(libc::mprotect(mapping.byte_add(PAGE), usable, libc::PROT_READ | libc::PROT_WRITE), 0);
            let start = match against {
                Against::Start => PAGE,
                Against::End => PAGE + usable - length * 4,
            };
            Self {
                mapping,
                mapped_bytes,
                pixels: std::ptr::slice_from_raw_parts_mut(mapping.byte_add(start).cast(), length),
            }
        }
    }
}

impl std::ops::Deref for Buffer {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        // SAFETY: the pixels stay mapped for as long as the buffer lives.
        unsafe { &*self.pixels }
    }
}

impl std::ops::DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [u32] {
        // SAFETY: as above, and nothing else points to them.
        unsafe { &mut *self.pixels }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: this is the mapping made in `new`, and no borrow of it is left.
        unsafe { libc::munmap(self.mapping, self.mapped_bytes) };
    }
}
