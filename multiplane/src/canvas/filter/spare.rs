//! Working memory for what is drawn in two steps.

use alloc::vec::Vec;
use core::fmt;

use crate::kernel::check_size;
use crate::{Canvas, SimdLevel, Size, SizeError};

/// A buffer that grows to the largest canvas that has been asked of it. Its canvases hold any pixels.
#[derive(Clone, Default)]
pub(crate) struct Spare(Vec<u32>);

impl Spare {
    pub fn canvas(&mut self, size: Size, level: SimdLevel) -> Result<Canvas<'_>, SizeError> {
        check_size(size)?;
        self.0.resize(self.0.len().max(size.area() as usize), 0);
        Ok(Canvas::new(&mut self.0, size.width, size.height)?.with_simd(level))
    }

    /// A canvas as large as the clip of `model`, at its SIMD level.
    pub fn like(&mut self, model: &Canvas) -> Canvas<'_> {
        self.canvas(model.clip_rect().size(), model.simd()).expect("it has the size of a canvas")
    }
}

impl fmt::Debug for Spare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Spare({} pixels)", self.0.len())
    }
}
