//! LED signs and panels.

use crate::table::Table;

pub fn rows(_table: &mut Table) {}
