//! Multiplane beside its rivals, in one process and on the same scenes.
//!
//! A [`scene`] says what to draw, each [`engine`] draws it its own best way, a [`race`] times them
//! in turns, and the [`report`] compares them. The rows are in [`headline`] and [`wide`].

#![cfg_attr(target_family = "wasm", allow(dead_code, reason = "some helpers serve only the C rivals"))]

use std::error::Error;

use clap::Parser;

mod buffer;
mod engine;
mod headline;
mod memory;
#[cfg(target_family = "wasm")]
mod node;
mod options;
mod race;
mod report;
mod scene;
mod table;
mod wasm;
mod wide;

#[cfg(target_family = "wasm")]
fn main() {
    let options = options::Options::try_parse_from(node::arguments());
    let report = options.map_err(Box::from).and_then(|options| run(&options));
    node::print(&report.unwrap_or_else(|error| error.to_string()));
}

#[cfg(not(target_family = "wasm"))]
fn main() -> Result<(), Box<dyn Error>> {
    use std::io::{self, Write};

    let options = options::Options::parse();
    rayon::ThreadPoolBuilder::new().num_threads(options.threads.into()).build_global()?;
    match writeln!(io::stdout(), "{}", run(&options)?) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Runs the races that the options ask for, and returns the report.
fn run(options: &options::Options) -> Result<String, Box<dyn Error>> {
    for absence in engine::absences(options) {
        eprintln!("{absence}");
    }

    let mut table = table::Table::new(options);
    if options.wide {
        wide::rows(&mut table);
    } else {
        headline::rows(&mut table);
    }
    let mut rows = table.into_rows();
    if rows.is_empty() {
        return Err("no workload has such a name".into());
    }

    if let Some(script) = &options.wasm {
        wasm::add_timings(&mut rows, script)?;
    }
    if let Some(path) = &options.svg {
        std::fs::write(path, report::chart(&rows))?;
    }
    Ok(if options.json { report::json(&rows) } else { report::markdown(&rows, options) })
}
