//! Loading, baking and saving fonts.

use crate::table::Table;

pub fn rows(_table: &mut Table) {}
