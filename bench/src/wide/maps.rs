//! Maps and cameras.

use crate::table::Table;

pub fn rows(_table: &mut Table) {}
