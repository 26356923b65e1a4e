//! Files, terminals and windows as screens.

use crate::table::Table;

pub fn rows(_table: &mut Table) {}
