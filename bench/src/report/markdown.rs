//! Tables that read well both rendered and in a terminal.

use std::iter;

use super::mean_lead;
use crate::engine;
use crate::options::Options;
use crate::race::{FILL, Timing};
use crate::table::{Brief, GROWTH, Row};

/// A rival is marked if more of its pixels differ than rounding a position explains.
const MOST_DIFFERING: f64 = 0.01;

pub fn markdown(rows: &[Row], options: &Options) -> String {
    let (growth, plain): (Vec<&Row>, Vec<&Row>) = rows.iter().partition(|row| row.grown.is_some());
    let threads = if options.threads == 1 { "one thread".into() } else { format!("{} threads", options.threads) };
    let mut parts = vec![format!("Median microseconds, with {} on {threads}.", options.simd_level())];
    if !plain.is_empty() {
        parts.push(if options.wide { wide_table(&plain) } else { headline_table(&plain) });
    }
    if !growth.is_empty() {
        parts.push(growth_table(&growth));
    }
    if let Some(mean) = mean_lead(rows).filter(|_| !options.wide) {
        let least = rows.iter().filter_map(Row::lead).fold(f64::INFINITY, f64::min);
        parts.push(format!("Lead over the fastest rival: {mean:.2}× as a geometric mean, and {least:.2}× at least."));
    }
    if rows.iter().flat_map(|row| &row.outcome.timings).any(|timing| differing(timing).is_some()) {
        parts.push(
            "A percentage is the share of a rival's pixels that are not Multiplane's. Blend2D and vello_cpu \
             anti-alias the edges of a turned picture, and SDL moves it to whole pixels."
                .into(),
        );
    }
    parts.extend(engine::absences(options));
    parts.join("\n\n")
}

fn headline_table(rows: &[&Row]) -> String {
    let mut engines = Vec::new();
    for timing in rows.iter().flat_map(|row| &row.outcome.timings) {
        if !engines.contains(&timing.engine) {
            engines.push(timing.engine);
        }
    }
    table(&[&engines[..], &["Lead"]].concat(), rows, |row| {
        let times = engines.iter().map(|engine| row.outcome.timing(engine).map(time).unwrap_or_default());
        times.chain([times_as_much(row.lead())]).collect()
    })
}

fn wide_table(rows: &[&Row]) -> String {
    table(&["Multiplane", "Peak heap", "Fastest rival", "Lead", "Fills"], rows, |row| {
        vec![
            time(row.ours()),
            bytes(row.outcome.peak_bytes),
            row.fastest_rival().map(|rival| format!("{} {}", rival.engine, time(rival))).unwrap_or_default(),
            times_as_much(row.lead()),
            row.outcome.timing(FILL).map(|fill| figure(row.ours().median_us / fill.median_us)).unwrap_or_default(),
        ]
    })
}

fn growth_table(rows: &[&Row]) -> String {
    let larger = format!("At {GROWTH}× the size");
    table(&["Multiplane", &larger, "Growth", "A fill's growth", "Peak heap", &larger], rows, |row| {
        let grown = row.grown.as_ref().unwrap_or(&row.outcome);
        vec![
            time(row.ours()),
            time(&grown.timings[0]),
            times_as_much(Some(grown.timings[0].median_us / row.ours().median_us)),
            times_as_much(
                grown
                    .timing(FILL)
                    .zip(row.outcome.timing(FILL))
                    .map(|(large, small)| large.median_us / small.median_us),
            ),
            bytes(row.outcome.peak_bytes),
            bytes(grown.peak_bytes),
        ]
    })
}

/// Each row's workload and size, and then its `figures` under `headings`.
fn table(headings: &[&str], rows: &[&Row], figures: impl Fn(&Row) -> Vec<String>) -> String {
    let has_wasm = rows.iter().any(|row| row.in_wasm.is_some());
    let headings = ["Workload", "Size"].iter().chain(headings).chain(has_wasm.then_some(&"In wasm"));
    let headings: Vec<String> = headings.map(|&heading| heading.into()).collect();
    let cells = |row: &&Row| {
        let in_wasm = has_wasm.then(|| row.in_wasm.map(brief).unwrap_or_default());
        [format!("`{}`", row.workload), row.size.clone()].into_iter().chain(figures(row)).chain(in_wasm).collect()
    };
    let mut lines: Vec<Vec<String>> = iter::once(headings).chain(rows.iter().map(cells)).collect();
    let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..lines[0].len()).map(width).collect();
    let rule = |(column, &width): (usize, &usize)| "-".repeat(width - 1) + if column < 2 { "-" } else { ":" };
    lines.insert(1, widths.iter().enumerate().map(rule).collect());

    let pad = |(column, cell): (usize, &String)| match widths[column] {
        width if column < 2 => format!("| {cell:width$} "),
        width => format!("| {cell:>width$} "),
    };
    let lines = lines.iter().map(|line| line.iter().enumerate().map(pad).collect::<String>() + "|");
    lines.collect::<Vec<_>>().join("\n")
}

fn differing(timing: &Timing) -> Option<f64> {
    timing.differing.filter(|&share| share > MOST_DIFFERING)
}

fn time(timing: &Timing) -> String {
    let mark = differing(timing).map(|share| format!("({:.0}%) ", share * 100.0));
    mark.unwrap_or_default() + &figure(timing.median_us)
}

fn brief(Brief { median_us, lead }: Brief) -> String {
    figure(median_us) + &lead.map(|lead| format!(" ({}×)", figure(lead))).unwrap_or_default()
}

fn times_as_much(ratio: Option<f64>) -> String {
    ratio.map(|ratio| figure(ratio) + "×").unwrap_or_default()
}

fn bytes(count: Option<usize>) -> String {
    let Some(count) = count else { return String::new() };
    match count {
        0..1000 => format!("{count} B"),
        1000..1_000_000 => figure(count as f64 / 1e3) + " kB",
        _ => figure(count as f64 / 1e6) + " MB",
    }
}

/// At least three significant digits.
fn figure(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 4.0) as usize;
    format!("{value:.decimals$}")
}
