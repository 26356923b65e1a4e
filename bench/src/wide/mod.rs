//! The wide table: every feature, beside a rival or else beside one fill of its frame.
//!
//! Each area has a file, and names its rows `area/job`:
//!
//! ```text
//! table.row("text/wrap", "10 kB", |race| {
//!     let text = "word ".repeat(2000);
//!     race.draws((640, 360), |canvas| draw_wrapped(canvas, &text)).beside_fill((640, 360)).run()
//! });
//! ```

use crate::table::Table;

#[cfg(feature = "system")]
mod commands;
mod conversions;
#[cfg(feature = "system")]
mod corpus;
mod drawing;
#[cfg(feature = "system")]
mod fonts;
#[cfg(feature = "wide")]
mod game;
mod growth;
#[cfg(feature = "wide")]
mod images;
#[cfg(feature = "wide")]
mod maps;
#[cfg(feature = "system")]
mod screens;
#[cfg(feature = "wide")]
mod signs;
#[cfg(feature = "wide")]
mod text;

pub fn rows(table: &mut Table) {
    drawing::rows(table);
    conversions::rows(table);
    growth::rows(table);
    #[cfg(feature = "wide")]
    for rows in [game::rows, maps::rows, text::rows, signs::rows, images::rows] {
        rows(table);
    }
    #[cfg(feature = "system")]
    for rows in [fonts::rows, corpus::rows, screens::rows, commands::rows] {
        rows(table);
    }
}
