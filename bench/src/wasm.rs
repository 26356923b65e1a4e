//! The timings of this benchmark's WebAssembly build, beside those of this one.

use std::error::Error;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, iter};

use serde_json::Value;

use crate::race::{FILL, OURS};
use crate::table::{Brief, Row};

/// Has Node.js run `script` with this program's arguments, and adds what it finds to the rows that both have.
pub fn add_timings(rows: &mut [Row], script: &Path) -> Result<(), Box<dyn Error>> {
    let mut node = Command::new("node");
    // Else a short row would end before V8 has optimised its loops.
    node.arg("--no-liftoff").arg(script).arg("--json").stderr(Stdio::inherit());
    node.args(arguments_without_files());
    let output = node.output().map_err(|error| format!("node: {error}"))?.stdout;
    let failure = |_| format!("{} gave no timings: {}", script.display(), String::from_utf8_lossy(&output));
    let timings: Vec<Value> = serde_json::from_slice(&output).map_err(failure)?;
    for row in rows {
        let fastest = |is_wanted: fn(&Value) -> bool| {
            let in_row = timings.iter().filter(|it| it["workload"] == row.workload && it["size"] == row.size);
            in_row.filter(|it| is_wanted(&it["engine"])).filter_map(|it| it["median_us"].as_f64()).reduce(f64::min)
        };
        let rival = fastest(|engine| engine != OURS && engine != FILL);
        let ours = fastest(|engine| engine == OURS);
        row.in_wasm = ours.map(|median_us| Brief { median_us, lead: rival.map(|rival| rival / median_us) });
    }
    Ok(())
}

/// This program's arguments, but for the options that name a file.
fn arguments_without_files() -> impl Iterator<Item = String> {
    let (mut arguments, names_file) =
        (env::args().skip(1), |it: &str| it.starts_with("--wasm") || it.starts_with("--svg"));
    iter::from_fn(move || {
        loop {
            match arguments.next()? {
                kept if !names_file(&kept) => return Some(kept),
                option if !option.contains('=') => drop(arguments.next()),
                _ => {}
            }
        }
    })
}
