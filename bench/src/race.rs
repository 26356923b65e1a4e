//! Timing several ways of doing one job, in turns, so that all meet the same noise.

use std::hint::black_box;
use std::time::Duration;

use multiplane::{Canvas, Image, Size};
use web_time::Instant;

use crate::buffer::Buffer;
use crate::engine::{self, Entrant};
use crate::memory;
use crate::options::Options;
use crate::scene::{BACKGROUND, FRAMES, Filling, Scene};

/// The name that the library runs under.
pub const OURS: &str = "multiplane";
/// The name of the yardstick for jobs with no rival.
pub const FILL: &str = "one fill";

const ROUNDS: u32 = 12;
const FEWEST_SAMPLES: usize = 3;
/// Long enough for reading the clock not to count.
const SHORTEST_SAMPLE: Duration = Duration::from_micros(20);
/// The levels by which two filters may round a channel apart.
const TOLERANCE: u8 = 8;

/// One engine's result.
pub struct Timing {
    pub engine: &'static str,
    pub median_us: f64,
    /// The share of its pixels that are not Multiplane's, where the pictures were compared.
    pub differing: Option<f64>,
}

/// The result of a race.
pub struct Outcome {
    /// Multiplane's comes first.
    pub timings: Vec<Timing>,
    /// The most heap that Multiplane's first run held, unless it ran in another process.
    pub peak_bytes: Option<usize>,
}

impl Outcome {
    pub fn timing(&self, engine: &str) -> Option<&Timing> {
        self.timings.iter().find(|timing| timing.engine == engine)
    }
}

/// One row's runners. Enter Multiplane first, then what it is measured against, and [`run`](Self::run).
#[must_use]
pub struct Race<'a> {
    options: &'a Options,
    runners: Vec<Runner<'a>>,
}

impl<'a> Race<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self { options, runners: Vec::new() }
    }

    /// Enters Multiplane. What `job` returns is kept from the optimiser.
    pub fn ours<T>(self, job: impl FnMut() -> T + 'a) -> Self {
        self.enter(OURS, job)
    }

    /// Enters Multiplane, drawing on a frame of `size` that keeps its pixels between runs.
    pub fn draws(self, size: impl Into<Size>, draw: impl FnMut(&mut Canvas) + 'a) -> Self {
        let job = self.on_frame(size.into(), draw);
        self.ours(job)
    }

    /// Enters a rival. Of several with one name, the fastest is reported.
    pub fn rival<T>(self, name: &'static str, job: impl FnMut() -> T + 'a) -> Self {
        if self.options.wants_rival(name) { self.enter(name, job) } else { self }
    }

    /// Enters the filling of a frame of `size`, for a job that has no rival.
    pub fn beside_fill(self, size: impl Into<Size>) -> Self {
        let job = self.on_frame(size.into(), |canvas| canvas.clear(BACKGROUND));
        self.enter(FILL, job)
    }

    /// Races every engine on `scene`, and compares their pictures.
    pub fn scene(self, scene: &'a Scene) -> Outcome {
        let entrants = [engine::ours(scene, self.options)].into_iter().chain(engine::rivals(scene, self.options));
        self.engines(entrants.collect())
    }

    /// Races the engines that can fill a frame of `size` in that way, and compares their pictures.
    pub fn filling(self, filling: &Filling, size: Size) -> Outcome {
        let entrants = engine::fillers(filling, size, self.options);
        self.engines(entrants)
    }

    /// Times only Multiplane on `scene`, beside a fill of its frame.
    pub fn alone(self, scene: &'a Scene) -> Outcome {
        let ours = engine::ours(scene, self.options);
        self.beside_fill(scene.size).engines(vec![ours])
    }

    fn engines(mut self, mut entrants: Vec<Entrant<'a>>) -> Outcome {
        let peak_bytes = Some(memory::peak_of(|| entrants[0].engine.draw(0)));
        let ours = entrants[0].engine.picture();
        for (place, Entrant { name, mut engine }) in entrants.into_iter().enumerate() {
            let differing = (name != OURS).then(|| {
                engine.draw(0);
                differing_share(&engine.picture(), &ours)
            });
            let mut frames = (0..FRAMES).cycle().skip(1);
            let job = Box::new(move || engine.draw(frames.next().unwrap_or(0)));
            self.runners.insert(place, Runner { differing, ..Runner::new(name, job) });
        }
        Outcome { timings: self.time(), peak_bytes }
    }

    /// Times those entered.
    pub fn run(mut self) -> Outcome {
        let peak_bytes = Some(memory::peak_of(&mut self.runners[0].job));
        Outcome { timings: self.time(), peak_bytes }
    }

    fn enter<T>(mut self, name: &'static str, mut job: impl FnMut() -> T + 'a) -> Self {
        self.runners.push(Runner::new(name, Box::new(move || drop(black_box(job())))));
        self
    }

    fn on_frame<F: FnMut(&mut Canvas)>(&self, size: Size, mut draw: F) -> impl FnMut() + use<F> {
        let (mut frame, level) = (Buffer::frame(size, self.options), self.options.simd_level());
        move || draw(black_box(&mut frame.canvas().with_simd(level)))
    }

    fn time(mut self) -> Vec<Timing> {
        let turn = self.options.budget / (ROUNDS * self.runners.len() as u32);
        for round in 1..=ROUNDS {
            for runner in &mut self.runners {
                if runner.spent < turn * round || runner.samples.len() < FEWEST_SAMPLES {
                    runner.take_turn(turn, self.options.rest);
                }
            }
        }
        let mut fastest: Vec<Timing> = Vec::new();
        for timing in self.runners.into_iter().map(Runner::into_timing) {
            match fastest.iter_mut().find(|best| best.engine == timing.engine) {
                Some(best) if timing.median_us < best.median_us => *best = timing,
                Some(_) => {}
                None => fastest.push(timing),
            }
        }
        fastest
    }
}

struct Runner<'a> {
    name: &'static str,
    job: Box<dyn FnMut() + 'a>,
    differing: Option<f64>,
    /// Microseconds a run.
    samples: Vec<f64>,
    quickest: Duration,
    spent: Duration,
}

impl<'a> Runner<'a> {
    fn new(name: &'static str, job: Box<dyn FnMut() + 'a>) -> Self {
        Self { name, job, differing: None, samples: Vec::new(), quickest: Duration::MAX, spent: Duration::ZERO }
    }

    fn take_turn(&mut self, turn: Duration, rest: Option<Duration>) {
        let start = Instant::now();
        // The first run refills the caches that the others emptied. To a slow job that is nothing.
        let cold = self.time_runs(1);
        if self.quickest > (turn * 4).max(Duration::from_millis(20)) {
            self.samples.push(cold);
        } else {
            loop {
                rest.into_iter().for_each(std::thread::sleep);
                let sample = self.time_runs(if rest.is_some() { 1 } else { self.runs_in_sample(turn) });
                self.samples.push(sample);
                if start.elapsed() >= turn {
                    break;
                }
            }
        }
        self.spent += start.elapsed();
    }

    /// Whole cycles of a scene's frames where they fit, as few sprites make frames unequal.
    fn runs_in_sample(&self, turn: Duration) -> u32 {
        let cycle = self.quickest * FRAMES as u32;
        let cycles = SHORTEST_SAMPLE.as_nanos().div_ceil(cycle.as_nanos().max(1)) as u32;
        if cycle > turn { 1 } else { cycles * FRAMES as u32 }
    }

    fn time_runs(&mut self, runs: u32) -> f64 {
        let start = Instant::now();
        (0..runs).for_each(|_| (self.job)());
        let elapsed = start.elapsed();
        self.quickest = self.quickest.min(elapsed / runs);
        elapsed.as_secs_f64() * 1e6 / f64::from(runs)
    }

    fn into_timing(mut self) -> Timing {
        self.samples.sort_by(f64::total_cmp);
        Timing { engine: self.name, median_us: self.samples[self.samples.len() / 2], differing: self.differing }
    }
}

/// Frames are opaque, and not every engine keeps their alpha, so only colours are compared.
fn differing_share(theirs: &Image, ours: &Image) -> f64 {
    let apart = |a: u32, b: u32| (0..3).any(|i| a.to_le_bytes()[i].abs_diff(b.to_le_bytes()[i]) > TOLERANCE);
    let differing = theirs.pixels().iter().zip(ours.pixels()).filter(|&(&a, &b)| apart(a, b)).count();
    differing as f64 / ours.pixels().len() as f64
}
