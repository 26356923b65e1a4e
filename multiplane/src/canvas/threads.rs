//! Drawing on several cores, when that is quicker.
//!
//! Waking a thread takes as long as some whole frames do, so a canvas's size cannot say whether it pays. How long the
//! same drawing took the last time can. The clock decides only how many bands there are, and never a pixel.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use super::Canvas;
use crate::kernel::crew::{self, Helper};

/// The fewest pixels in a band. What a drawing does besides touching pixels, it does again for each band.
const SMALLEST_BAND: u64 = 1 << 15;
/// The least work that is worth waking a helper for.
const WORTH_WAKING: Duration = Duration::from_micros(70);
/// The least that is worth handing to one which is awake, as it is for about this long after its last.
const WORTH_HANDING: Duration = Duration::from_micros(12);
/// What a pixel is taken to cost in a drawing that has not been timed: a few blits.
const USUAL_NANOSECONDS: f32 = 0.5;

/// What one closure in the program last cost.
#[derive(Clone, Copy)]
struct Record {
    /// The address of its code.
    code: usize,
    nanoseconds_a_pixel: f32,
}

/// What a thread knows of its own drawing.
struct History {
    /// The latest first.
    records: [Record; 16],
    last_end: Option<Instant>,
}

std::thread_local! {
    static HISTORY: RefCell<History> =
        const { RefCell::new(History::BLANK) };
}

impl History {
    const BLANK: Self = Self { records: [Record { code: 0, nanoseconds_a_pixel: 0.0 }; _], last_end: None };

    /// The bands that `pixels` of the drawing at `code` are worth `now`.
    fn bands(&self, code: usize, pixels: u64, now: Instant) -> usize {
        let record = self.records.iter().find(|record| record.code == code);
        let nanoseconds = pixels as f32 * record.map_or(USUAL_NANOSECONDS, |record| record.nanoseconds_a_pixel);
        let is_busy = self.last_end.is_some_and(|end| now - end < WORTH_HANDING);
        let least = if is_busy { WORTH_HANDING } else { WORTH_WAKING };
        ((nanoseconds / least.as_nanos() as f32) as u64).clamp(1, pixels / SMALLEST_BAND) as usize
    }

    fn note(&mut self, latest: Record, end: Instant) {
        let place = self.records.iter().position(|record| record.code == latest.code);
        let replaced = place.unwrap_or(self.records.len() - 1);
        self.records[..=replaced].rotate_right(1);
        (self.records[0], self.last_end) = (latest, Some(end));
    }
}

/// Runs `draw` on as many bands as its cost is worth.
pub(super) fn draw<F: Fn(&mut Canvas) + Sync>(canvas: &mut Canvas, draw: &F) {
    let code: fn(&F, &mut Canvas) = |draw, canvas| draw(canvas);
    draw_and_note(canvas, code as usize, draw);
}

fn draw_and_note(canvas: &mut Canvas, code: usize, draw: &(dyn Fn(&mut Canvas) + Sync)) {
    let pixels = canvas.target.size().area();
    let helpers = if pixels < 2 * SMALLEST_BAND { &[] } else { crew::helpers() };
    if helpers.is_empty() {
        return draw(canvas);
    }
    let bands = HISTORY.with_borrow(|history| history.bands(code, pixels, Instant::now()));
    let work = share(canvas, &helpers[..helpers.len().min(bands - 1)], draw);
    let record = Record { code, nanoseconds_a_pixel: work.as_nanos() as f32 / pixels as f32 };
    HISTORY.with_borrow_mut(|history| history.note(record, Instant::now()));
}

/// Draws a band here and one on each of the `helpers`, and returns the time that they took together.
fn share(canvas: &mut Canvas, helpers: &[Helper], draw: &(dyn Fn(&mut Canvas) + Sync)) -> Duration {
    let (above, below) = helpers.split_at(helpers.len() / 2);
    let height = (canvas.target.size().height * (above.len() as u32 + 1)).div_ceil(helpers.len() as u32 + 1);
    let (mut halves, [mut upper_work, mut lower_work]) = (canvas.bands(height), [Duration::ZERO; 2]);
    match (halves.next(), halves.next().zip(below.split_first())) {
        (Some(mut upper), Some((mut lower, (helper, below)))) => helper
            .join(|| upper_work = share(&mut upper, above, draw), &mut || lower_work = share(&mut lower, below, draw)),
        (Some(mut whole), None) => {
            let start = Instant::now();
            draw(&mut whole);
            upper_work = start.elapsed();
        }
        (None, _) => {}
    }
    upper_work + lower_work
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_helpers_draws_each_row_once() {
        static HELPERS: [Helper; 6] = [const { Helper::new() }; _];
        // The last has no thread, and so never takes its band.
        HELPERS[..5].iter().for_each(Helper::start);
        for (count, height) in (0..=HELPERS.len()).flat_map(|count| [1, 2, 5, 64].map(|height| (count, height))) {
            let mut pixels = vec![0; height as usize];
            share(&mut Canvas::new(&mut pixels, 1, height).unwrap(), &HELPERS[..count], &|band| {
                band.clip_rect().rows().zip(band.rows_mut()).for_each(|(y, row)| row[0] += y as u32 + 1);
            });
            assert!(pixels.into_iter().eq(1..=height), "{count} helpers, {height} rows");
        }
    }

    #[test]
    fn each_band_has_enough_work_and_enough_pixels() {
        let (mut history, end) = (History::BLANK, Instant::now());
        let [clear, sprites, shader] = [1, 2, 3];
        for (code, nanoseconds_a_pixel) in [(clear, 9.0), (sprites, 0.7), (shader, 1e9), (clear, 0.07)] {
            history.note(Record { code, nanoseconds_a_pixel }, end);
        }
        let bands = |code, after| [640 * 360, 1920 * 1080].map(|pixels| history.bands(code, pixels, end + after));
        let frame = Duration::from_millis(16);
        // The clear takes 16 and 145 µs, and the sprites ten times that.
        assert_eq!([bands(clear, frame), bands(sprites, frame)], [[1, 2], [2, 20]]);
        assert_eq!(bands(clear, Duration::ZERO), [1, 12]);
        assert_eq!(bands(shader, frame), [7, 63]);
    }
}
