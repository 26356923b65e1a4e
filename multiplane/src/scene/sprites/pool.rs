//! Working memory for calls that take `&self`.

use alloc::vec::Vec;
use core::fmt;

/// Lists that are lent out and kept for reuse: as many as threads have drawn at once.
pub(super) struct Pool<T> {
    #[cfg(feature = "std")]
    lists: std::sync::Mutex<Vec<Vec<T>>>,
    #[cfg(not(feature = "std"))]
    lists: core::cell::RefCell<Vec<Vec<T>>>,
}

impl<T> Pool<T> {
    /// Runs `work` with an empty list.
    pub fn lend(&self, work: impl FnOnce(&mut Vec<T>)) {
        let mut list = self.lists().pop().unwrap_or_default();
        work(&mut list);
        list.clear();
        self.lists().push(list);
    }

    fn lists(&self) -> impl core::ops::DerefMut<Target = Vec<Vec<T>>> {
        #[cfg(feature = "std")]
        return self.lists.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        #[cfg(not(feature = "std"))]
        return self.lists.borrow_mut();
    }
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { lists: Default::default() }
    }
}

impl<T> Clone for Pool<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> fmt::Debug for Pool<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Pool")
    }
}
