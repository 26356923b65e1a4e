//! Multiplane beside its rivals, in one process and on the same scenes.
//!
//! A [`scene`] says what to draw, each [`engine`] draws it its own best way, a [`race`] times them
//! in turns, and the [`report`] compares them. The rows are in [`headline`] and [`wide`].

use std::error::Error;
use std::fs;
use std::io::{self, Write};

use clap::Parser;

mod buffer;
mod engine;
mod headline;
mod memory;
mod options;
mod race;
mod report;
mod scene;
mod table;
mod wide;

fn main() -> Result<(), Box<dyn Error>> {
    let options = options::Options::parse();
    rayon::ThreadPoolBuilder::new().num_threads(options.threads.into()).build_global()?;
    for absence in engine::absences(&options) {
        eprintln!("{absence}");
    }

    let mut table = table::Table::new(&options);
    if options.wide {
        wide::rows(&mut table);
    } else {
        headline::rows(&mut table);
    }
    let rows = table.into_rows();
    if rows.is_empty() {
        return Err("no workload has such a name".into());
    }

    if let Some(path) = &options.svg {
        fs::write(path, report::chart(&rows))?;
    }
    let text = if options.json { report::json(&rows) } else { report::markdown(&rows, &options) };
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
