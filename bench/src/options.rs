//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use multiplane::{SimdLevel, Size};

/// Times Multiplane beside its rivals.
///
/// Blend2D is loaded from the path in BLEND2D_LIB, and pixman and SDL3 from the folder in
/// RIVALS_LIB_DIR. Without those, the system's libraries are tried.
#[derive(clap::Parser)]
#[command(after_help = "Example:\n  multiplane-bench -w 'cut*,text' -e blend2d --size 640x360 --budget 0.2")]
pub struct Options {
    /// Time every feature, in place of the headline set
    #[arg(long)]
    pub wide: bool,
    /// Only these workloads; a name may end in *
    #[arg(short, long, value_delimiter = ',', value_name = "NAMES")]
    workload: Vec<String>,
    /// Only these rivals
    #[arg(short, long, value_delimiter = ',', value_name = "NAMES")]
    engine: Vec<String>,
    /// The frame sizes
    #[arg(long, value_delimiter = ',', value_name = "WxH", value_parser = size, default_value = "1920x1080,640x360")]
    size: Vec<Size>,
    /// The time to spend on a row
    #[arg(short, long, value_name = "SECONDS", value_parser = seconds, default_value = "0.8")]
    pub budget: Duration,

    /// Draw other scenes of the same kind
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Make sprites, tiles and frames 3 pixels wider and taller
    #[arg(long)]
    odd: bool,
    /// Start the frame 4 bytes past a cache line
    #[arg(long)]
    pub unaligned: bool,
    /// Leave so many pixels between the frame's rows
    #[arg(long, value_name = "PIXELS", default_value_t = 0)]
    pub padding: u16,
    /// Hold Multiplane and Blend2D to an instruction set, such as avx2
    #[arg(long, value_name = "LEVEL", value_parser = simd)]
    pub simd: Option<SimdLevel>,
    /// The threads that Multiplane and Blend2D draw with
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    pub threads: u16,
    /// Sleep before each run, as a program does between frames, so that threads have to wake
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub rest: Option<Duration>,

    /// Also time the WebAssembly build of this benchmark, whose script Node.js runs
    #[arg(long, value_name = "SCRIPT", conflicts_with_all = ["json", "rest", "simd", "threads"])]
    pub wasm: Option<PathBuf>,

    /// Print JSON in place of Markdown
    #[arg(long)]
    pub json: bool,
    /// Also draw a chart
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
}

impl Options {
    pub fn wants_workload(&self, name: &str) -> bool {
        matches_any(&self.workload, name)
    }

    /// Whether a workload whose name has this `start` can be wanted.
    #[cfg_attr(not(feature = "system"), allow(dead_code, reason = "the other rows need nothing"))]
    pub fn may_want(&self, start: &str) -> bool {
        self.wants_workload(start) || self.workload.iter().any(|pattern| pattern.starts_with(start))
    }

    pub fn wants_rival(&self, name: &str) -> bool {
        matches_any(&self.engine, name)
    }

    /// The length to use for a side that is usually `usual`.
    pub fn side(&self, usual: u32) -> u32 {
        if self.odd { usual + 3 } else { usual }
    }

    pub fn frame_sizes(&self) -> impl Iterator<Item = Size> {
        self.size.iter().map(|size| Size::new(self.side(size.width), self.side(size.height)))
    }

    pub fn simd_level(&self) -> SimdLevel {
        self.simd.unwrap_or_else(SimdLevel::best)
    }
}

fn matches_any(patterns: &[String], name: &str) -> bool {
    let matches = |pattern: &String| pattern.strip_suffix('*').map_or(name == pattern, |start| name.starts_with(start));
    patterns.is_empty() || patterns.iter().any(matches)
}

fn size(text: &str) -> Result<Size, &'static str> {
    let side = |side: &str| side.parse().ok().filter(|side| (1..=8192).contains(side));
    text.split_once('x')
        .and_then(|(width, height)| Some(Size::new(side(width)?, side(height)?)))
        .ok_or("expected WxH, both from 1 to 8192")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).ok_or("expected seconds, 0 or more")
}

fn simd(name: &str) -> Result<SimdLevel, String> {
    let names = || SimdLevel::available().map(SimdLevel::name).collect::<Vec<_>>().join(", ");
    SimdLevel::available().find(|level| level.name() == name).ok_or_else(|| format!("this CPU has {}", names()))
}
