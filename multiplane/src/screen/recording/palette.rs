//! A frame as indices into 256 colours: its very own if they fit, and else the means of close ones.

use std::array;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::ImageView;

const PALETTE_SIZE: usize = 256;
/// Unchanged pixels become transparent in runs of so many. Smaller holes break up more repeats than they save.
const SHORTEST_HOLE: usize = 32;
/// How much an error in red, green and blue is noticed.
const WEIGHTS: [f64; 3] = [3.0, 4.0, 2.0];

pub(super) struct Indexed<'a> {
    pub(super) indices: &'a [u8],
    /// `R G B` for each index.
    pub(super) palette: Vec<u8>,
    pub(super) transparent: Option<u8>,
}

/// The working memory, kept from frame to frame.
#[derive(Default)]
pub(super) struct Indexer {
    ids: FxHashMap<u32, u32>,
    /// In the order of their ids, until they are grouped.
    colors: Vec<Tally>,
    pixel_ids: Vec<u32>,
    index_of_id: Vec<u8>,
    indices: Vec<u8>,
}

/// A colour and how often it occurs.
#[derive(Clone, Copy)]
struct Tally {
    id: u32,
    rgb: [u8; 3],
    count: u32,
}

impl Indexer {
    /// Indexes a `frame` of opaque and 0 pixels, which is drawn over `shown`.
    ///
    /// One that `is_wiped` afterwards gets a transparent index, or some decoders wipe it with a colour.
    pub(super) fn index(&mut self, frame: ImageView, shown: ImageView, is_wiped: bool) -> Indexed<'_> {
        self.count(frame, Some(shown));
        if self.colors.len() == PALETTE_SIZE + 1 && self.ids.contains_key(&0) {
            // Without holes, the colours may just fit.
            self.count(frame, None);
        }
        if is_wiped {
            self.tally(0, 0);
        }
        let transparent_id = self.ids.get(&0).copied();
        self.index_of_id.clear();
        self.index_of_id.resize(self.colors.len(), 0);
        self.colors.retain(|color| Some(color.id) != transparent_id);
        let mut palette = if transparent_id.is_some() { vec![0; 3] } else { Vec::new() };
        for group in group(&mut self.colors, PALETTE_SIZE - palette.len() / 3) {
            group.iter().for_each(|color| self.index_of_id[color.id as usize] = (palette.len() / 3) as u8);
            palette.extend(Spread::of(group).mean.map(|channel| channel.round() as u8));
        }
        self.indices.clear();
        self.indices.extend(self.pixel_ids.iter().map(|&id| self.index_of_id[id as usize]));
        Indexed { indices: &self.indices, palette, transparent: transparent_id.map(|_| 0) }
    }

    /// Gives each colour an id, and each pixel its colour's. Runs that equal `shown` count as transparent.
    fn count(&mut self, frame: ImageView, shown: Option<ImageView>) {
        self.ids.clear();
        self.colors.clear();
        self.pixel_ids.clear();
        let mut shown_rows = shown.map(ImageView::rows);
        for row in frame.rows() {
            let mut shown_runs = shown_rows.as_mut().and_then(Iterator::next).unwrap_or(&[]).chunks(SHORTEST_HOLE);
            for run in row.chunks(SHORTEST_HOLE) {
                if shown_runs.next() == Some(run) {
                    let id = self.tally(0, run.len() as u32);
                    self.pixel_ids.extend(run.iter().map(|_| id));
                } else {
                    for &pixel in run {
                        let id = self.tally(pixel, 1);
                        self.pixel_ids.push(id);
                    }
                }
            }
        }
    }

    #[inline]
    fn tally(&mut self, pixel: u32, count: u32) -> u32 {
        let id = *self.ids.entry(pixel).or_insert_with(|| {
            let (id, [_, r, g, b]) = (self.colors.len() as u32, pixel.to_be_bytes());
            self.colors.push(Tally { id, rgb: [r, g, b], count: 0 });
            id
        });
        self.colors[id as usize].count += count;
        id
    }
}

/// At most `limit` groups of close colours, made by halving whichever group has the largest error.
fn group(colors: &mut [Tally], limit: usize) -> Vec<&[Tally]> {
    if colors.len() <= limit {
        return colors.chunks(1).collect();
    }
    let mut by_error = BinaryHeap::from([(0, 0, colors.len())]);
    while by_error.len() < limit
        && let Some((_, start, end)) = by_error.pop()
    {
        let middle = start + halve(&mut colors[start..end]);
        for (start, end) in [(start, middle), (middle, end)] {
            // A lone colour, which cannot be halved, ranks below any other group.
            let error = Spread::of(&colors[start..end]).error.iter().sum::<f64>() as u64 + 1;
            by_error.push((if end - start > 1 { error } else { 0 }, start, end));
        }
    }
    by_error.into_iter().map(|(_, start, end)| &colors[start..end]).collect()
}

/// Puts the colours that are below the mean of their widest channel first, and returns their number.
fn halve(colors: &mut [Tally]) -> usize {
    let Spread { mean, error } = Spread::of(colors);
    let widest = (0..3).max_by(|&a, &b| error[a].total_cmp(&error[b])).unwrap_or(0);
    let mut below = 0;
    for index in 0..colors.len() {
        if f64::from(colors[index].rgb[widest]) < mean[widest] {
            colors.swap(below, index);
            below += 1;
        }
    }
    below.clamp(1, colors.len() - 1)
}

/// The mean of a group in each channel, and the weighted squared error of showing it as that.
struct Spread {
    mean: [f64; 3],
    error: [f64; 3],
}

impl Spread {
    fn of(colors: &[Tally]) -> Self {
        let (mut total, mut sums, mut squares) = (0, [0; 3], [0; 3]);
        for color in colors {
            // A large flat area must not take the whole palette from small details.
            let weight = u64::from(color.count.min(1024));
            total += weight;
            for (channel, value) in color.rgb.map(u64::from).into_iter().enumerate() {
                sums[channel] += weight * value;
                squares[channel] += weight * value * value;
            }
        }
        let mean = sums.map(|sum| sum as f64 / total as f64);
        let error = array::from_fn(|c| WEIGHTS[c] * (squares[c] as f64 - sums[c] as f64 * mean[c]));
        Self { mean, error }
    }
}
