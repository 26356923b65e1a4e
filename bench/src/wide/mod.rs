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

mod conversions;
mod drawing;
#[cfg(feature = "wide")]
mod fonts;
#[cfg(feature = "wide")]
mod game;
mod growth;
#[cfg(feature = "wide")]
mod maps;
#[cfg(feature = "wide")]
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
    for rows in [game::rows, maps::rows, text::rows, fonts::rows, signs::rows, screens::rows] {
        rows(table);
    }
}
