//! Refusing work that would run out of memory, since a failed allocation aborts the process.

use std::{fmt, hint, io};

/// Asks the system for the `bytes` that `what` will take. None is touched or kept.
pub(crate) fn check_available(bytes: u64, what: fmt::Arguments) -> io::Result<()> {
    let mut room = Vec::<u8>::new();
    let is_granted = usize::try_from(bytes).is_ok_and(|bytes| room.try_reserve_exact(bytes).is_ok());
    // An allocation that nothing sees may be optimised away.
    hint::black_box(&room);
    if is_granted {
        return Ok(());
    }
    let why = format!("there is not enough memory for {what}, which takes {} MiB", bytes >> 20);
    Err(io::Error::new(io::ErrorKind::OutOfMemory, why))
}

/// The most bytes that deflate packs into one: 258 in two bits.
pub(crate) const BEST_DEFLATE_RATIO: u64 = 258 * 4;
