//! Shapes, filters and sprite files.

use crate::table::Table;

pub fn rows(_table: &mut Table) {}
