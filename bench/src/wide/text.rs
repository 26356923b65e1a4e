//! Text layout and drawing.

use crate::table::Table;

pub fn rows(_table: &mut Table) {}
