//! Adobe's Bitmap Distribution Format, version 2.1 and 2.2.

mod read;
mod revise;
mod write;

pub(super) use read::read;
pub(super) use revise::revise;
pub(super) use write::write;
