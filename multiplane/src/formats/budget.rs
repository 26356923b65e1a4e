//! A total that grows as a file is read.

use super::Error;

/// A count that may not pass a limit. Spend it before the memory that it stands for.
#[derive(Clone)]
pub(super) struct Budget {
    what: &'static str,
    limit: u64,
    spent: u64,
}

impl Budget {
    pub const fn new(what: &'static str, limit: u64) -> Self {
        Self { what, limit, spent: 0 }
    }

    pub fn spend(&mut self, count: u64) -> Result<(), Error> {
        self.spent = self.spent.saturating_add(count);
        Error::check_limit(self.what, self.spent, self.limit)
    }
}
