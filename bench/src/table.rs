//! The rows of a run.

use std::fmt::Display;
use std::io::{self, IsTerminal};

use crate::options::Options;
use crate::race::{FILL, Outcome, Race, Timing};

/// How many times larger the second job of a [growth](Table::growth) row is.
pub const GROWTH: u32 = 10;

/// What another build of the benchmark found in a row.
#[derive(Clone, Copy)]
pub struct Brief {
    pub median_us: f64,
    pub lead: Option<f64>,
}

/// One workload at one size.
pub struct Row {
    pub workload: String,
    pub size: String,
    pub outcome: Outcome,
    /// In a growth row, the outcome of the larger job.
    pub grown: Option<Outcome>,
    pub in_wasm: Option<Brief>,
}

impl Row {
    pub fn ours(&self) -> &Timing {
        &self.outcome.timings[0]
    }

    pub fn fastest_rival(&self) -> Option<&Timing> {
        let rivals = self.outcome.timings[1..].iter().filter(|timing| timing.engine != FILL);
        rivals.min_by(|a, b| a.median_us.total_cmp(&b.median_us))
    }

    /// How many times faster than the fastest rival Multiplane is.
    pub fn lead(&self) -> Option<f64> {
        self.fastest_rival().map(|rival| rival.median_us / self.ours().median_us)
    }
}

/// Runs the rows that the options ask for, and keeps their results.
pub struct Table<'a> {
    pub options: &'a Options,
    rows: Vec<Row>,
}

impl<'a> Table<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self { options, rows: Vec::new() }
    }

    /// Adds a row. `size` says how large the job is, as in `640x360` or `10 kB`. `run` prepares the
    /// job and races it, and is not called for a row that is filtered out.
    pub fn row(&mut self, workload: &str, size: impl Display, run: impl FnOnce(Race) -> Outcome) {
        if self.starts(workload) {
            let outcome = run(Race::new(self.options));
            self.rows.push(Row {
                workload: workload.into(),
                size: size.to_string(),
                outcome,
                grown: None,
                in_wasm: None,
            });
        }
    }

    /// Adds a row that shows how a job of the usual `size` grows. `run` is told how many times that
    /// size to make the job: 1, then [`GROWTH`].
    pub fn growth(&mut self, workload: &str, size: impl Display, mut run: impl FnMut(Race, u32) -> Outcome) {
        if self.starts(workload) {
            let [outcome, grown] = [1, GROWTH].map(|times| run(Race::new(self.options), times));
            self.rows.push(Row {
                workload: workload.into(),
                size: size.to_string(),
                outcome,
                grown: Some(grown),
                in_wasm: None,
            });
        }
    }

    /// Says why the rows whose names have this `start` are left out, if any may have been asked for.
    #[cfg_attr(not(feature = "system"), expect(dead_code, reason = "the other rows need nothing"))]
    pub fn skip(&self, start: &str, why: &str) {
        if self.options.may_want(start) {
            eprintln!("{start}* is left out: {why}");
        }
    }

    pub fn into_rows(self) -> Vec<Row> {
        show_progress("");
        self.rows
    }

    fn starts(&self, workload: &str) -> bool {
        let wanted = self.options.wants_workload(workload);
        if wanted {
            show_progress(workload);
        }
        wanted
    }
}

fn show_progress(workload: &str) {
    if io::stderr().is_terminal() {
        eprint!("{workload:60}\r");
    }
}
