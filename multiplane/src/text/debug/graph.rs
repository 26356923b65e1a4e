//! A graph of the latest frames' times.

use core::time::Duration;

use crate::text::Align;
use crate::{Canvas, Color, Point, Rate, Rect, Size};

const FRAMES: usize = 160;
const LABEL_HEIGHT: u32 = 15;
/// The height of a bar that just fits the budget: half the room for bars.
const BUDGET_HEIGHT: u32 = 16;

/// A bar for each of the last 160 frames, under their mean and worst times.
///
/// A bar is green within the budget, yellow up to twice that, and red beyond. The graph reads no
/// clock, so it can show the time between frames or the time spent on any part of one.
///
/// ```
/// # use multiplane::{Image, text::FrameGraph};
/// # let mut image = Image::new(320, 180)?;
/// # let (mut canvas, frame_time) = (image.canvas(), std::time::Duration::from_millis(5));
/// let mut graph = FrameGraph::default();
/// graph.push(frame_time);
/// graph.draw(&mut canvas, (0, 0));
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct FrameGraph {
    budget: Duration,
    /// Microseconds, oldest first. The last `count` are real.
    times: [u32; FRAMES],
    count: usize,
}

impl FrameGraph {
    /// What [`draw`](Self::draw) covers.
    pub const SIZE: Size = Size::new(FRAMES as u32, LABEL_HEIGHT + 2 * BUDGET_HEIGHT);

    /// An empty graph whose budget is one frame at `fps`.
    pub fn new(fps: Rate) -> Self {
        Self { budget: fps.time_of(1), times: [0; FRAMES], count: 0 }
    }

    /// Adds the latest frame's time.
    pub fn push(&mut self, time: Duration) {
        self.times.copy_within(1.., 0);
        self.times[FRAMES - 1] = time.as_micros().try_into().unwrap_or(u32::MAX);
        self.count = FRAMES.min(self.count + 1);
    }

    /// The mean of the times shown.
    pub fn mean(&self) -> Duration {
        Duration::from_micros(self.times.iter().copied().map(u64::from).sum::<u64>() / self.count.max(1) as u64)
    }

    /// The longest of the times shown.
    pub fn worst(&self) -> Duration {
        Duration::from_micros(self.times.iter().copied().max().unwrap_or(0).into())
    }

    /// Draws the graph with its top-left corner at `at`.
    pub fn draw(&self, canvas: &mut Canvas, at: impl Into<Point>) {
        let mut canvas = canvas.sub(Rect::at(at.into(), Self::SIZE));
        canvas.fill_rect(Self::SIZE, Color::BLACK.with_alpha(160));
        let bottom = Self::SIZE.height as i32;
        for (x, &micros) in (0..).zip(&self.times).skip(FRAMES - self.count) {
            let budgets = Duration::from_micros(micros.into()).div_duration_f64(self.budget);
            let height = ((budgets * f64::from(BUDGET_HEIGHT) + 0.5) as u32).clamp(1, 2 * BUDGET_HEIGHT);
            // By the bar's height, so that the jitter of a loop which holds its rate stays green.
            let color = match budgets {
                _ if height <= BUDGET_HEIGHT + 1 => 0x4ade80,
                ..=2.0 => 0xfacc15,
                _ => 0xf87171,
            };
            canvas.fill_rect((x, bottom - height as i32, 1, height), Color::hex(color));
        }
        canvas.fill_rect((0, bottom - BUDGET_HEIGHT as i32, Self::SIZE.width, 1), Color::WHITE.with_alpha(96));
        let millis = |time: Duration| time.as_secs_f64() * 1000.0;
        canvas.text(format_args!("{:.1} ms", millis(self.mean())), (1, 0), Align::Left);
        canvas.text(format_args!("max {:.1}", millis(self.worst())), (FRAMES as i32 - 2, 0), Align::Right);
    }
}

/// A budget of 60 frames a second.
impl Default for FrameGraph {
    fn default() -> Self {
        Self::new(Rate::per_second(60))
    }
}
